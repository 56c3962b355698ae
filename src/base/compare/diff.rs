//! Makes the small diff that a report shows around the first difference between the expected answer
//! and a program's output. That place is the *mismatch*, and a `Focus` is one text's view of it.

use std::time::{Duration, Instant};

use similar::{Algorithm, DiffTag, capture_diff_slices_deadline};

use super::focus::{Focus, ROW_WIDTH};
use super::row::{DiffRow, DiffSide};
use super::rules::{CompareRules, Strictness};
use crate::text::{clip, escape};

/// This many equal lines are shown above the mismatch, and after a change.
const CONTEXT_ROWS: usize = 2;
/// At most this many rows are shown from the line of the mismatch downwards.
const MAX_ROWS_FROM_MISMATCH: usize = 6;
/// More lines are diffed than shown, so that the edge of the excerpt does not look like a change.
const MAX_DIFFED_LINES: usize = 24;
/// After this long, the diff algorithm settles for a rougher result.
const DIFF_TIME_LIMIT: Duration = Duration::from_millis(100);

/// Returns the rows of the diff, from top to bottom.
pub fn diff_rows(expected: &Focus, got: &Focus, rules: CompareRules) -> Vec<DiffRow> {
    let mut rows = rows_above(got);
    let rows_below = align(&Excerpt::new(expected, rules), &Excerpt::new(got, rules));
    let mut equal_rows_in_succession = 0;
    for row in rows_below.into_iter().take(MAX_ROWS_FROM_MISMATCH) {
        if row.side == DiffSide::Both {
            equal_rows_in_succession += 1;
        } else {
            equal_rows_in_succession = 0;
        }
        rows.push(row);
        // The diff ends at the first long stretch of equal lines.
        if equal_rows_in_succession == CONTEXT_ROWS {
            break;
        }
    }
    rows
}

/// Returns the last lines of the output that were still right.
fn rows_above(got: &Focus) -> Vec<DiffRow> {
    let mut rows: Vec<DiffRow> = Vec::new();
    let mut line_number = got.surroundings.line_number;
    for text in got.surroundings.lines_above().take(CONTEXT_ROWS) {
        line_number -= 1;
        rows.push(plain_row(DiffSide::Both, line_number, text));
    }
    rows.reverse();
    rows
}

/// Diffs the two excerpts.
fn align(answer: &Excerpt, output: &Excerpt) -> Vec<DiffRow> {
    let deadline = Some(Instant::now() + DIFF_TIME_LIMIT);
    let changes =
        capture_diff_slices_deadline(Algorithm::Myers, &answer.lines, &output.lines, deadline);
    let mut rows: Vec<DiffRow> = Vec::new();
    for change in changes {
        let (tag, in_answer, in_output) = change.as_tag_tuple();
        if tag == DiffTag::Equal {
            for index in in_output.take(CONTEXT_ROWS) {
                rows.push(output.row(DiffSide::Both, index));
            }
            continue;
        }
        // Changed lines alternate, so that each stands beside its counterpart.
        for step in 0..in_answer.len().max(in_output.len()) {
            if step < in_answer.len() {
                rows.push(answer.row(DiffSide::Expected, in_answer.start + step));
            }
            if step < in_output.len() {
                rows.push(output.row(DiffSide::Got, in_output.start + step));
            }
        }
    }
    rows
}

/// The lines of one text that are diffed, starting with the line of the mismatch.
struct Excerpt<'a> {
    focus: &'a Focus<'a>,
    lines: Vec<&'a [u8]>,
}

impl<'a> Excerpt<'a> {
    fn new(focus: &'a Focus, rules: CompareRules) -> Self {
        let mut lines: Vec<&[u8]> = Vec::new();
        // A text that has ended before this line has no line to show.
        if !focus.line.is_empty() || !focus.is_at_end_of_text() {
            lines.push(&focus.line);
        }
        lines.extend(focus.surroundings.lines_below());
        // Under loose rules, later lines may well be right although their text differs, so only the
        // line of the mismatch is diffed.
        let is_loose = rules.strictness == Strictness::Tokens || rules.ignore_case;
        lines.truncate(if is_loose { 1 } else { MAX_DIFFED_LINES });
        if rules.strictness != Strictness::Exact {
            for line in &mut lines {
                *line = line.trim_ascii_end();
            }
        }
        Self { focus, lines }
    }

    /// Makes the row for `lines[index]`. The first line has its differing token marked.
    fn row(&self, side: DiffSide, index: usize) -> DiffRow {
        let line_number = self.focus.surroundings.line_number + index as u64;
        if index > 0 {
            return plain_row(side, line_number, self.lines[index]);
        }
        DiffRow {
            side,
            line: line_number,
            parts: self.focus.row_parts(),
        }
    }
}

/// Makes a row in which no token is marked.
fn plain_row(side: DiffSide, line_number: u64, text: &[u8]) -> DiffRow {
    DiffRow {
        side,
        line: line_number,
        parts: [clip(&escape(text), ROW_WIDTH), String::new(), String::new()],
    }
}
