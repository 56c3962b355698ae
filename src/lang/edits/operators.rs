//! Proposes edits of operators: one for another, a negation more or less, and a clause less.
//!
//! An edit's *cost* says how unusual the slip is that it would mend.

use super::dialect::{Swap, swap};
use super::edit::{Edit, EditKind};
use super::outline::Purpose;
use super::place::{COMPARISONS, Place};

/// The swaps of binary operators that all languages have.
const SWAPS: &[Swap] = &[
    swap("<", "<=", 10),
    swap("<", ">", 22),
    swap("<", "!=", 30),
    swap("<", ">=", 30),
    swap("<", "==", 34),
    swap("<=", "<", 10),
    swap("<=", "==", 22),
    swap("<=", ">=", 22),
    swap("<=", ">", 32),
    swap("<=", "!=", 34),
    swap(">", ">=", 10),
    swap(">", "<", 22),
    swap(">", "!=", 30),
    swap(">", "<=", 30),
    swap(">", "==", 34),
    swap(">=", ">", 10),
    swap(">=", "==", 22),
    swap(">=", "<=", 22),
    swap(">=", "<", 32),
    swap(">=", "!=", 34),
    swap("==", "!=", 20),
    swap("==", "<=", 18),
    swap("==", ">=", 18),
    swap("==", "<", 32),
    swap("==", ">", 32),
    swap("!=", "==", 20),
    swap("!=", "<", 24),
    swap("!=", ">", 24),
    swap("!=", "<=", 34),
    swap("!=", ">=", 34),
    swap("+", "-", 18),
    swap("+", "*", 32),
    swap("-", "+", 18),
    swap("*", "+", 30),
    swap("<<", ">>", 26),
    swap(">>", "<<", 26),
    swap("&", "|", 24),
    swap("&", "^", 30),
    swap("|", "&", 24),
    swap("|", "^", 26),
    swap("^", "|", 26),
    swap("^", "&", 30),
    swap("=", "+=", 22),
    swap("+=", "=", 20),
    swap("+=", "-=", 20),
    swap("+=", "*=", 34),
    swap("-=", "+=", 20),
    swap("-=", "=", 28),
    swap("*=", "+=", 28),
    swap("*=", "=", 30),
    swap("|=", "=", 22),
    swap("|=", "^=", 26),
    swap("|=", "&=", 26),
    swap("&=", "|=", 26),
    swap("^=", "|=", 26),
];
const AND_FOR_OR_COST: u32 = 18;
const DIVISION_SWAP_COST: u32 = 28;
const NEGATION_COST: u32 = 24;
const DROPPED_CLAUSE_COST: u32 = 28;
/// A clause of a condition ends at one of these, or at an `and` or an `or`.
const CLAUSE_ENDS: [&str; 15] = [
    "(", ")", "[", "]", "{", "}", ",", ";", "?", ":", "=", "if", "else", "for", "return",
];

pub fn propose(place: Place, edits: &mut Vec<Edit>) {
    let text = place.text();
    let dialect = place.dialect;
    if place.index == place.expression.tokens.start {
        propose_negation(place, edits);
    }
    if text == dialect.and || text == dialect.or {
        propose_for_junction(place, edits);
    } else if place.follows_value() || matches!(text, "++" | "--" | ".." | "..=") {
        let mut propose = |new: &str, cost: u32| {
            edits.push(place.replace(new, EditKind::Operator, cost));
        };
        for swap in SWAPS.iter().chain(dialect.operator_swaps) {
            if swap.old == text && suits_its_expression(place, swap) {
                propose(swap.new, swap.cost);
            }
        }
        if text == dialect.division {
            propose("%", DIVISION_SWAP_COST);
            propose("*", DIVISION_SWAP_COST);
        } else if matches!(text, "%" | "*") {
            propose(dialect.division, DIVISION_SWAP_COST);
        }
    } else if text == dialect.not.trim_end() || text == "-" {
        let up_to_operand =
            place.code.span(place.index).start..place.code.span(place.index + 1).start;
        edits.push(Edit::new(
            up_to_operand,
            "",
            EditKind::Operator,
            NEGATION_COST,
        ));
    }
}

/// A comparison is negated by another operator, so this is only for a condition with none.
fn propose_negation(place: Place, edits: &mut Vec<Edit>) {
    let tokens = place.expression.tokens.clone();
    let not = place.dialect.not;
    if place.expression.purpose != Purpose::Condition
        || place.code.has(tokens.clone(), &COMPARISONS)
        || place.text() == not.trim_end()
    {
        return;
    }
    let condition = place.code.written(tokens.clone());
    let negated = if place.operand_at(tokens.start) == Some(tokens.clone()) {
        format!("{not}{condition}")
    } else {
        format!("{not}({condition})")
    };
    edits.push(place.replace_tokens(tokens, negated, EditKind::Operator, NEGATION_COST));
}

/// Proposes the other of `and` and `or`, and to drop the clause on either side.
fn propose_for_junction(place: Place, edits: &mut Vec<Edit>) {
    let Place {
        code,
        dialect,
        index,
        ..
    } = place;
    let other = if place.text() == dialect.and {
        dialect.or
    } else {
        dialect.and
    };
    edits.push(place.replace(other, EditKind::Operator, AND_FOR_OR_COST));

    let ends_clause = |token: usize| {
        let text = place.text_at(token);
        text.is_empty() || text == dialect.and || text == dialect.or || CLAUSE_ENDS.contains(&text)
    };
    let is_opening = |token: usize| !place.text_at(token).is_empty() && code.partner(token) > token;
    let is_closing = |token: usize| !place.text_at(token).is_empty() && code.partner(token) < token;
    let mut end = index + 1;
    while is_opening(end) || !ends_clause(end) {
        end = code.skip(end);
    }
    let mut start = index;
    while start > 0 && (is_closing(start - 1) || !ends_clause(start - 1)) {
        start = code.partner(start - 1).min(start - 1);
    }
    if start == index || end == index + 1 {
        return;
    }
    let later_clause = code.span(index - 1).end..code.span(end - 1).end;
    let mut dropped = vec![later_clause];
    // If a junction of the same kind comes before, that one drops the earlier clause.
    if code.before(start) != place.text() {
        dropped.push(code.span(start).start..code.span(index + 1).start);
    }
    for span in dropped {
        edits.push(Edit::new(span, "", EditKind::Operator, DROPPED_CLAUSE_COST));
    }
}

/// Between `=` and `==`, a slip is to assign in a condition, or to compare in place of a statement.
fn suits_its_expression(place: Place, swap: &Swap) -> bool {
    let purpose = place.expression.purpose;
    match [swap.old, swap.new] {
        ["=", "=="] => purpose == Purpose::Condition,
        ["==", "="] => purpose == Purpose::Effect,
        _ => true,
    }
}
