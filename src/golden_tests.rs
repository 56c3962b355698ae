//! Compares text that a unit test has made with its saved copy in `tests/golden/`.

use std::fs;
use std::path::Path;

use similar::{Algorithm, DiffTag, capture_diff_slices, group_diff_ops};

const HOW_TO_BLESS: &str = "If the new text is right, run the test again with JUDGE_TEST_BLESS=1.";
const CONTEXT_LINES: usize = 3;

/// Panics unless `text` equals the file at `relative_path`, which starts from `tests/golden/`.
/// With `JUDGE_TEST_BLESS=1`, it writes the file instead.
#[track_caller]
pub fn assert_golden(relative_path: &str, text: &str) {
    let label = format!("tests/golden/{relative_path}");
    let path = Path::new(env!("CARGO_MANIFEST_DIR")).join(&label);
    if std::env::var_os("JUDGE_TEST_BLESS").is_some() {
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(&path, text).unwrap();
        return;
    }
    let saved = match fs::read_to_string(&path) {
        Ok(saved) => saved,
        Err(cause) => panic!("cannot read {label}: {cause}\n{HOW_TO_BLESS}"),
    };
    if saved != text {
        let diff = unified_diff(&saved, text);
        panic!("{label} differs:\n--- saved\n+++ new\n{diff}{HOW_TO_BLESS}");
    }
}

/// The crate's own formatter needs its `text` feature, which the judge is built without.
fn unified_diff(old: &str, new: &str) -> String {
    let old_lines: Vec<&str> = old.split_inclusive('\n').collect();
    let new_lines: Vec<&str> = new.split_inclusive('\n').collect();
    let operations = capture_diff_slices(Algorithm::Myers, &old_lines, &new_lines);
    let mut diff = String::new();
    for hunk in group_diff_ops(operations, CONTEXT_LINES) {
        let old_start = hunk[0].old_range().start + 1;
        let new_start = hunk[0].new_range().start + 1;
        let old_count: usize = hunk
            .iter()
            .map(|operation| operation.old_range().len())
            .sum();
        let new_count: usize = hunk
            .iter()
            .map(|operation| operation.new_range().len())
            .sum();
        diff += &format!("@@ -{old_start},{old_count} +{new_start},{new_count} @@\n");
        for operation in hunk {
            if operation.tag() == DiffTag::Equal {
                push_lines(&mut diff, ' ', &old_lines[operation.old_range()]);
            } else {
                push_lines(&mut diff, '-', &old_lines[operation.old_range()]);
                push_lines(&mut diff, '+', &new_lines[operation.new_range()]);
            }
        }
    }
    diff
}

fn push_lines(diff: &mut String, sign: char, lines: &[&str]) {
    for line in lines {
        diff.push(sign);
        diff.push_str(line);
        if !line.ends_with('\n') {
            diff.push_str("\n\\ No newline at end of file\n");
        }
    }
}

#[test]
fn a_mismatch_is_shown_as_a_unified_diff() {
    let diff = unified_diff("1\n2\n3\n4\n5\n", "1\n2\n3\n4\nfive");
    assert_eq!(
        diff,
        "@@ -2,4 +2,4 @@\n 2\n 3\n 4\n-5\n+five\n\\ No newline at end of file\n"
    );
}
