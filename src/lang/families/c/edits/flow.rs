//! Proposes edits of the order in which the statements of C or C++ run.
//!
//! An edit's *context* is the code that has to be repeated for a program to hold it beside the
//! original.

use std::ops::Range;

use super::reader::Reader;
use crate::lang::edits::{Edit, EditKind};

const ELSE_COST: u32 = 20;
const WHILE_FOR_IF_COST: u32 = 22;
const BREAK_COST: u32 = 28;
const ORDER_COST: u32 = 30;

/// Proposes to exchange two simple statements, if one mentions the variable that the other starts
/// with.
pub fn propose_other_order(reader: &mut Reader, first: Range<usize>, second: Range<usize>) {
    let code = reader.code;
    let is_simple = |statement: &Range<usize>| {
        !statement.is_empty()
            && reader.outline.expression_at(statement.start).is_some()
            && code.is_name(statement.start)
    };
    let depends = code.has(second.clone(), &[code.text(first.start)])
        || code.has(first.clone(), &[code.text(second.start)]);
    if is_simple(&first) && is_simple(&second) && depends {
        let edit = Edit::exchange(
            code.source,
            code.bytes(first),
            code.bytes(second),
            EditKind::Statement,
            ORDER_COST,
        );
        reader.outline.edits.push(edit);
    }
}

/// Proposes to leave the loop at the end of the block of an `if`.
pub fn propose_break(reader: &mut Reader, body: Range<usize>) {
    let code = reader.code;
    let jumps = code
        .find(
            body.start + 1..body.end - 1,
            &["break", "continue", "return"],
        )
        .is_some();
    if reader.loop_depth > 0 && code.text(body.start) == "{" && body.len() > 2 && !jumps {
        let last = body.end - 2;
        let new = format!("{} break;", code.text(last));
        let mut edit = Edit::new(code.span(last), new, EditKind::Statement, BREAK_COST);
        edit.context = code.bytes(body);
        reader.outline.edits.push(edit);
    }
}

/// Proposes to join the `if` that follows these tokens to them.
pub fn propose_else(reader: &mut Reader, first: Range<usize>) {
    let code = reader.code;
    let last_else = code
        .outer_tokens(first.clone())
        .filter(|&index| code.text(index) == "else");
    if last_else
        .last()
        .is_some_and(|index| code.text(index + 1) != "if")
    {
        return;
    }
    let mut edit = Edit::new(
        code.span(first.end),
        "else if",
        EditKind::Statement,
        ELSE_COST,
    );
    edit.context = code.bytes(first.start..first.end + 1);
    reader.outline.edits.push(edit);
}

/// Proposes to part the `else if` at this token from the `if` that starts at `start`.
pub fn propose_without_else(reader: &mut Reader, start: usize, keyword: usize) {
    let code = reader.code;
    let span = code.bytes(keyword..keyword + 2);
    let mut edit = Edit::new(span, "if", EditKind::Statement, ELSE_COST);
    edit.context = code.bytes(start..keyword + 2);
    reader.outline.edits.push(edit);
}

/// Proposes `while` for the `if` at this token, or the other way round.
pub fn propose_other_repetition(reader: &mut Reader, keyword: usize) {
    let other = match reader.code.text(keyword) {
        "if" => "while",
        "while" => "if",
        _ => return,
    };
    let outline = &mut reader.outline;
    outline.propose(
        keyword..keyword + 1,
        other,
        EditKind::Statement,
        WHILE_FOR_IF_COST,
    );
}
