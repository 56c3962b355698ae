//! Reads a *picture* of the input, which shows its lines by their variables alone, as AtCoder does:
//!
//! ```text
//! N M
//! A_1 A_2 ... A_N
//! u_1 v_1
//! ...
//! u_M v_M
//! ```
//!
//! A browser may break such a picture at every name, so its meaning is taken from the subscripts.
//! A *run* is all the names with one base, such as `u_1` to `u_M`.

use super::model::{Declaration, Position, StatedLayout, Step};
use crate::input::spec::Expr;
use crate::input::spec::formula::{Token, TokenKind};
use crate::input::statement::names::{base_name, subscript, subscripts};
use crate::input::statement::sentence::Sentence;
use crate::input::statement::series::count_between;

/// The lines of a picture are kept as one sentence, with this token between them.
pub const LINE_BREAK: &str = "\n";
const DOTS: &[&str] = &["...", ":", "."];
/// A longer word is prose.
const MAX_UNMARKED_NAME_BYTES: usize = 2;
/// A run with one of these bases stands for lines that a later picture shows: `query_1`.
const QUERY_BASES: &[&str] = &["query", "op", "operation", "event"];
const TEST_BASES: &[&str] = &["case", "test", "testcase"];

pub fn is_line_of_picture(line: &[Token]) -> bool {
    let is_pictured =
        |token: &Token| is_name(token) || DOTS.contains(&&*token.text) || token.text == ",";
    let ends_like_sentence = line.len() > 1 && line[line.len() - 1].text == ".";
    line.iter().all(is_pictured) && !ends_like_sentence
}

fn is_name(token: &Token) -> bool {
    token.kind == TokenKind::Name
        || (token.kind == TokenKind::Word
            && token.text.is_ascii()
            && token.text.len() <= MAX_UNMARKED_NAME_BYTES)
}

/// Adds the steps of a picture, which is the sentence with this `index`.
pub fn read_picture(layout: &mut StatedLayout, picture: &Sentence, index: usize) {
    layout.is_pictured = true;
    let tokens = &picture.tokens;
    let mut is_read = vec![false; tokens.len()];
    // The rows that the latest run has started go on up to this token.
    let mut end_of_rows = 0;
    // A picture that follows `query_1 ... query_Q` shows the inside of those rows.
    let shows_rows = matches!(layout.steps.last(), Some(Step::Rows(_)));
    for (start, token) in tokens.iter().enumerate() {
        if !is_name(token) || is_read[start] {
            continue;
        }
        let starts_line = if start == 0 {
            !shows_rows
        } else {
            tokens[start - 1].text == LINE_BREAK
        };
        let mut declaration = Declaration::new(
            &token.text,
            Position {
                sentence: index,
                token: start,
            },
        );
        let mut run = run_from(tokens, start);
        let field = field_number(tokens, start);
        if field.is_some() {
            run.retain(|&position| subscripts(&tokens[position].text).pop() == field);
        }
        let Some(shape) = shape_of(tokens, &run) else {
            if starts_line && start >= end_of_rows {
                layout.steps.push(Step::NewLine);
            }
            add_value(layout, declaration);
            continue;
        };
        for &position in &run {
            is_read[position] = true;
        }
        if start >= end_of_rows {
            if let Some(rows) = shape.rows {
                layout.steps.push(Step::Rows(Some(rows)));
                end_of_rows = run[run.len() - 1];
            } else if starts_line {
                layout.steps.push(Step::NewLine);
            }
        }
        let base = base_name(&token.text);
        let lowercase = base.to_lowercase();
        layout.has_tests |= TEST_BASES.contains(&lowercase.as_str());
        if !TEST_BASES.contains(&lowercase.as_str()) && !QUERY_BASES.contains(&lowercase.as_str()) {
            declaration.written = format!("{base}_i");
            declaration.count = shape.count;
            declaration.first_index = subscripts(&token.text)
                .last()
                .and_then(|first| first.parse().ok());
            if let Some(field) = field {
                declaration.written = format!("{base}_{{i,{field}}}");
                declaration.count = None;
                declaration.first_index = None;
            }
            add_value(layout, declaration);
        }
    }
}

/// Returns the `2` of the `x_{1,2}` in `x_{1,1} y_{1,1} x_{1,2} y_{1,2}`. Since the bases take
/// turns on that line, each name is a variable of its own, and no element of an array.
fn field_number(tokens: &[Token], position: usize) -> Option<&str> {
    let [_, field] = subscripts(&tokens[position].text)[..] else {
        return None;
    };
    let is_break = |token: &Token| token.text == LINE_BREAK;
    let start = tokens[..position].iter().rposition(is_break);
    let line = tokens[start.map_or(0, |start| start + 1)..]
        .split(is_break)
        .next()?;
    let bases: Vec<&str> = line.iter().map(|token| base_name(&token.text)).collect();
    let takes_turns = matches!(bases[..], [x, y, again, ..] if x != y && x == again);
    (takes_turns && line.iter().all(is_name)).then_some(field)
}

fn add_value(layout: &mut StatedLayout, declaration: Declaration) {
    if let Some(index) = layout.declare(declaration) {
        layout.steps.push(Step::Value(index));
    }
}

/// Lists the positions of the run that starts at a token.
fn run_from(tokens: &[Token], start: usize) -> Vec<usize> {
    let is_in_run = |position: &usize| {
        let name = &tokens[*position].text;
        base_name(name) == base_name(&tokens[start].text) && !subscript(name).is_empty()
    };
    if !is_in_run(&start) {
        return Vec::new();
    }
    (start..tokens.len()).filter(is_in_run).collect()
}

/// How many values a run stands for.
struct Shape {
    rows: Option<Expr<String>>,
    /// How many values each row has, or the whole run if it has no rows.
    count: Option<Expr<String>>,
}

/// Returns `None` for a run with no dots, such as that of `x_1 y_1 x_2 y_2`, whose names are
/// separate variables.
fn shape_of(tokens: &[Token], run: &[usize]) -> Option<Shape> {
    let (&first, &last) = (run.first()?, run.last()?);
    let covered = &tokens[first..last];
    let first_subscripts = subscripts(&tokens[first].text);
    let last_name = &tokens[last].text;
    if !covered
        .iter()
        .any(|token| DOTS.contains(&token.text.as_str()))
    {
        return None;
    }
    if let [first_row, first_column] = first_subscripts[..] {
        // `A_{HW}` has no comma between its two subscripts.
        let whole = subscript(last_name);
        let (last_row, last_column) = whole.split_once(',').or(whole.split_at_checked(1))?;
        return Some(Shape {
            rows: count_between(first_row, last_row),
            count: count_between(first_column, last_column),
        });
    }
    let length = count_between(first_subscripts.first()?, subscript(last_name));
    let base = base_name(last_name);
    let lowercase = base.to_lowercase();
    let has_rows = covered
        .iter()
        .any(|token| is_name(token) && base_name(&token.text) != base)
        || QUERY_BASES.contains(&lowercase.as_str())
        || TEST_BASES.contains(&lowercase.as_str());
    // A run that stands alone may be on one line or on many. The samples tell which.
    Some(if has_rows {
        Shape {
            rows: length,
            count: None,
        }
    } else {
        Shape {
            rows: None,
            count: length,
        }
    })
}
