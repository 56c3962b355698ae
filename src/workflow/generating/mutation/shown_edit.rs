//! An edit of a solution as users and scripts see it: its place, and the lines that it changes.

use serde::Serialize;
use similar::{Algorithm, DiffTag, capture_diff_slices};

use super::subject::Subject;
use crate::lang::edits::Edit;

const BYTE_ORDER_MARK: char = '\u{feff}';

/// The names of the fields are promised to scripts.
#[derive(Serialize)]
pub struct ShownEdit {
    pub path: String,
    /// The line and the character at which `old` starts. Both count from 1.
    pub line: usize,
    pub column: usize,
    pub old: String,
    pub new: String,
    #[serde(skip)]
    pub hunks: Vec<Hunk>,
}

/// Some neighbouring lines of the source, and those that take their place.
pub struct Hunk {
    /// The number of the first removed line.
    pub line: usize,
    pub removed: Vec<String>,
    pub added: Vec<String>,
}

impl ShownEdit {
    pub fn of(subject: &Subject, edit: &Edit) -> Self {
        let text = &subject.text;
        let before = text[..edit.span.start]
            .rsplit('\n')
            .next()
            .unwrap_or_default();
        let before = before.trim_start_matches(BYTE_ORDER_MARK);
        let after = text[edit.span.end..].lines().next().unwrap_or_default();
        let old = &text[edit.span.clone()];
        let lines_with = |middle: &str| -> Vec<String> {
            let whole = format!("{before}{middle}{after}");
            whole.lines().map(str::to_owned).collect()
        };
        let line = subject.line_of(edit.span.start);
        Self {
            path: subject.source.label.clone(),
            line,
            column: before.chars().count() + 1,
            old: old.to_owned(),
            new: edit.new.clone(),
            hunks: hunks(line, &lines_with(old), &lines_with(&edit.new)),
        }
    }
}

/// An edit of a type and of its formats has lines in between that stay as they are.
fn hunks(first_line: usize, old_lines: &[String], new_lines: &[String]) -> Vec<Hunk> {
    let mut hunks: Vec<Hunk> = Vec::new();
    for operation in capture_diff_slices(Algorithm::Myers, old_lines, new_lines) {
        if operation.tag() == DiffTag::Equal {
            continue;
        }
        let mut added = new_lines[operation.new_range()].to_vec();
        // A statement that is removed leaves an empty line.
        added.retain(|line| !line.trim().is_empty());
        hunks.push(Hunk {
            line: first_line + operation.old_range().start,
            removed: old_lines[operation.old_range()].to_vec(),
            added,
        });
    }
    hunks
}
