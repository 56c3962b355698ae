//! Proposes to turn `i32` into `i64` in Rust, or the other way round. Rust converts no type by
//! itself, so besides each single place, all places are changed at once.

use std::ops::Range;

use crate::lang::edits::{Change, Edit, EditKind, Goal, Outline, TokenKind};

const SINGLE_COST: u32 = 15;
const EVERYWHERE_COST: u32 = 25;
/// An edit of more places than this at once would be no small one.
const MAX_PLACES_AT_ONCE: usize = 8;

/// `items` are the tokens of the functions and constants that the program uses.
pub fn propose(outline: &mut Outline, items: &[Range<usize>], goal: Goal) {
    let code = outline.code;
    let type_pairs: &[[&str; 2]] = match goal {
        Goal::Mend => &[["i32", "i64"], ["u32", "u64"]],
        Goal::Break => &[["i64", "i32"], ["u64", "u32"]],
    };
    let mut edits: Vec<Edit> = Vec::new();
    for &[old, new] in type_pairs {
        let mut changes: Vec<Change> = Vec::new();
        for index in items.iter().cloned().flatten() {
            if code.text(index).ends_with(old) {
                let span = code.span(index);
                let new = code.text(index).replace(old, new);
                edits.push(Edit::new(
                    span.clone(),
                    &new,
                    EditKind::IntegerType,
                    SINGLE_COST,
                ));
                changes.push(Change { span, new });
            }
        }
        if changes.len() <= MAX_PLACES_AT_ONCE {
            let kind = EditKind::IntegerType;
            edits.extend(Edit::of_changes(
                code.source,
                changes,
                kind,
                EVERYWHERE_COST,
            ));
        }
    }
    // With no other clue, rustc takes the `0` of `let mut sum = 0;` for an `i32`.
    for index in items.iter().cloned().flatten() {
        let is_first_value = code.is(index, TokenKind::Number)
            && code.before(index) == "="
            && code.text(index.wrapping_sub(3)) == "mut"
            && code.text(index).bytes().all(|byte| byte.is_ascii_digit());
        if goal == Goal::Mend && is_first_value {
            let new = format!("{}i64", code.text(index));
            edits.push(Edit::new(
                code.span(index),
                new,
                EditKind::IntegerType,
                SINGLE_COST,
            ));
        }
    }
    for mut edit in edits {
        // A type flows through the whole function, so only a site of all its body can hold the
        // edit.
        let is_around =
            |item: &&Range<usize>| code.bytes((*item).clone()).contains(&edit.span.start);
        if let Some(function) = items.iter().rfind(is_around) {
            let body = code.bytes(code.inside(code.partner(function.end - 1)));
            edit.context = body.start.min(edit.span.start)..body.end.max(edit.span.end);
        }
        outline.edits.push(edit);
    }
}
