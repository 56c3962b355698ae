//! Puts the first difference between the expected answer and a program's output into words, such as
//! "line 3, token 2: expected 12, got 22".
//!
//! For each of the two texts, `Surroundings` holds the bytes near the difference, and `Focus` picks
//! out the token there. `expected` is always about the answer, and `got` about the output.

use std::io::{self, BufRead};

use super::diff::diff_rows;
use super::focus::{Focus, TOKEN_WIDTH};
use super::row::DiffRow;
use super::rules::CompareRules;
use super::scan::Mismatch;
use super::surroundings::Surroundings;
use crate::text::invisible_name;

/// In what way an output is wrong, as far as that calls for a hint.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum OutputShape {
    /// The output has nothing but whitespace.
    Empty,
    /// The output is right as far as it goes.
    CutShort,
    /// The output has the whole answer, and then more.
    Extra,
    /// The output is wrong in some other way.
    Wrong,
}

/// What a report says about a wrong output.
pub struct Difference {
    /// One line that says where the first difference is, and what each text has there.
    pub message: String,
    pub shape: OutputShape,
    /// A small diff of the lines around that place.
    pub rows: Vec<DiffRow>,
    /// A remark that names the character at that place, if it is one that cannot be seen.
    pub invisible: Option<String>,
}

/// Describes a mismatch that `compare` found. Both readers must be at the start of their texts
/// again.
pub fn describe(
    answer: &mut dyn BufRead,
    output: &mut dyn BufRead,
    mismatch: Mismatch,
    rules: CompareRules,
) -> io::Result<Difference> {
    let in_answer = Surroundings::read(answer, mismatch.answer_offset)?;
    let in_output = Surroundings::read(output, mismatch.output_offset)?;
    let shared_bytes = shared_token_bytes(&in_answer, &in_output);
    let expected = Focus::new(&in_answer, shared_bytes);
    let got = Focus::new(&in_output, shared_bytes);
    Ok(Difference {
        message: message(&expected, &got, shared_bytes),
        shape: output_shape(&expected, &got, shared_bytes),
        rows: diff_rows(&expected, &got, rules),
        invisible: invisible_character_remark("the answer file", &expected)
            .or_else(|| invisible_character_remark("the output", &got)),
    })
}

/// Counts the bytes that the two differing tokens have in common before the mismatch: 2 for `1234`
/// and `1299`. The count is 0 if the mismatch is at the start of a token, or in whitespace.
fn shared_token_bytes(in_answer: &Surroundings, in_output: &Surroundings) -> usize {
    if !in_answer.is_at_token() && !in_output.is_at_token() {
        return 0;
    }
    in_answer
        .token_bytes_before()
        .min(in_output.token_bytes_before())
}

fn output_shape(expected: &Focus, got: &Focus, shared_bytes: usize) -> OutputShape {
    if got.is_at_end_of_text() && got.surroundings.is_at_start() && !expected.is_at_end_of_text() {
        OutputShape::Empty
    } else if is_cut_short(expected, got, shared_bytes) {
        OutputShape::CutShort
    } else if expected.is_at_end_of_text() && !got.is_at_end_of_text() {
        OutputShape::Extra
    } else {
        OutputShape::Wrong
    }
}

/// Whether the output is right as far as it goes, and the answer has more.
fn is_cut_short(expected: &Focus, got: &Focus, shared_bytes: usize) -> bool {
    let answer = expected.surroundings;
    let output = got.surroundings;
    if !output.is_at_end() {
        return false;
    }
    if shared_bytes == 0 {
        return !answer.is_at_end();
    }
    // The output ends inside a token. But `12` for `123` is just a wrong number if a newline
    // follows it, or if `123` is the answer's last token.
    output.after.is_empty() && !answer.ends_within(expected.bytes_to_token_end())
}

fn invisible_character_remark(text_name: &str, focus: &Focus) -> Option<String> {
    let character = focus.character_at_mismatch()?;
    Some(format!(
        "{text_name} has {} (U+{:04X}) on line {}",
        invisible_name(character)?,
        u32::from(character),
        focus.surroundings.line_number
    ))
}

/// Writes the line that says where the texts differ, and what each has there.
fn message(expected: &Focus, got: &Focus, shared_bytes: usize) -> String {
    // An output that stops at a line's end is missing the answer's next line, not an empty token.
    if expected.is_at_end_of_inner_line() && got.is_at_end_of_text() {
        let next_line = expected.surroundings.line_number + 1;
        return format!("line {next_line}: expected more lines, got end of output");
    }
    if expected.is_at_end_of_text() && got.is_at_end_of_inner_line() {
        let next_line = got.surroundings.line_number + 1;
        return format!("line {next_line}: expected end of output, got more lines");
    }

    // The position is the one in the output, unless the output has ended.
    let position = if got.is_at_end_of_text() {
        expected.surroundings
    } else {
        got.surroundings
    };
    let line = position.line_number;
    if expected.token() == got.token() {
        return format!(
            "line {line}: the spacing differs: expected {}, got {}",
            expected.describe_spacing(),
            got.describe_spacing()
        );
    }
    // A token that starts before the mismatch is among `tokens_begun` already.
    let token_number = if shared_bytes == 0 {
        position.tokens_begun + 1
    } else {
        position.tokens_begun
    };
    let mut place = format!("line {line}, token {token_number}");
    // Deep inside a long token, the token's number is not enough to find the place.
    if shared_bytes > TOKEN_WIDTH {
        place += &format!(", byte {}", position.column + 1);
    }
    format!(
        "{place}: expected {}, got {}",
        expected.describe_token(),
        got.describe_token()
    )
}
