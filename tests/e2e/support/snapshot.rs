//! Compares what users read with a saved copy, once the figures that vary are masked.

use std::path::Path;

use super::{Outcome, REPOSITORY};

/// A figure before one of these is a measurement.
const UNITS: [&str; 5] = [" ms", " MiB", " s\n", " s.", " s,"];

/// Panics unless the outcomes read as the snapshot `name` does. With `JUDGE_TEST_BLESS=1`, it
/// writes the snapshot instead.
#[track_caller]
pub fn assert_snapshot(name: &str, outcomes: &[Outcome]) {
    let shown = outcomes.iter().map(|outcome| {
        let (status, stdout, stderr) = (outcome.status.unwrap(), &outcome.stdout, &outcome.stderr);
        mask(&format!("=== exit {status}\n{stdout}--- stderr\n{stderr}"))
    });
    let shown: String = shown.collect();
    let path = Path::new(REPOSITORY).join(format!("tests/e2e/snapshots/{name}.txt"));
    if std::env::var_os("JUDGE_TEST_BLESS").is_some() {
        std::fs::write(&path, &shown).unwrap();
    }
    let saved = std::fs::read_to_string(&path).unwrap();
    assert!(shown == saved, "{} differs from:\n{shown}", path.display());
}

/// Panics unless `text`, unmasked, equals the file at `relative_path`, which starts from
/// `tests/golden/`. With `JUDGE_TEST_BLESS=1`, it writes the file instead.
#[track_caller]
pub fn assert_golden(relative_path: &str, text: &str) {
    let path = Path::new(REPOSITORY)
        .join("tests/golden")
        .join(relative_path);
    if std::env::var_os("JUDGE_TEST_BLESS").is_some() {
        std::fs::create_dir_all(path.parent().unwrap()).unwrap();
        std::fs::write(&path, text).unwrap();
    }
    let saved = match std::fs::read_to_string(&path) {
        Ok(saved) => saved,
        Err(cause) => panic!("cannot read {}: {cause}", path.display()),
    };
    assert!(
        text == saved,
        "{} differs from:\n{text}\nIf this is right, run the test again with JUDGE_TEST_BLESS=1.",
        path.display()
    );
}

/// Replaces each measurement by `#`, and removes the padding that depends on its width.
fn mask(text: &str) -> String {
    let mut masked = String::new();
    let mut rest = text;
    while let Some(start) = rest.find(|letter: char| letter.is_ascii_digit()) {
        masked += &rest[..start];
        rest = &rest[start..];
        let length = rest.find(|letter: char| !letter.is_ascii_digit() && letter != '.');
        let (figure, after) = rest.split_at(length.unwrap_or(rest.len()));
        let is_limit = masked.ends_with("over ");
        let is_thread_id = masked.ends_with("' (");
        let is_measured = UNITS
            .iter()
            .chain(&[" a second"])
            .any(|unit| after.starts_with(unit));
        if is_measured && !is_limit || is_thread_id {
            // Columns are as wide as their widest figure.
            while masked.ends_with("  ") {
                masked.pop();
            }
            masked.push('#');
        } else {
            masked += figure;
        }
        rest = after;
    }
    masked += rest;
    let lines = masked.lines().map(|line| match line.strip_prefix("  p  ") {
        Some(table_head) => format!("  p  {}\n", table_head.trim_start()),
        None => format!("{}\n", line.replace("' (#) panicked", "' panicked")),
    });
    lines.collect()
}
