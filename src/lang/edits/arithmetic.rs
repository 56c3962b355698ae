//! Proposes edits of formulas: a value that is off by one, a division that should round up, two
//! operands in the wrong order, an operand too many, and forgotten brackets.
//!
//! An *operand* is a name, a literal or a bracket, with its indexes, calls and members.

use std::ops::Range;

use super::code::TokenKind;
use super::edit::{Edit, EditKind};
use super::outline::Purpose;
use super::place::{COMPARISONS, PRODUCTS, Place, SUMS};
use super::usage::{Shape, index_count};

const OFF_BY_ONE_COST: u32 = 16;
const FACTOR_OFF_BY_ONE_COST: u32 = 24;
const ROUNDING_COST: u32 = 20;
const EXCHANGE_COST: u32 = 22;
const DROPPED_OPERAND_COST: u32 = 32;
const READING_COST: u32 = 10;
const READING_WORDS: [&str; 5] = ["input", "next", "parse", "read", "readline"];
const BRACKETS_COST: u32 = 12;
/// A call of one of these gives a number.
const NUMBER_FUNCTIONS: [&str; 11] = [
    "abs", "count", "index", "int", "len", "length", "max", "min", "size", "strlen", "sum",
];
/// The order of the arguments makes no difference to these.
const SYMMETRIC_FUNCTIONS: [&str; 5] = ["max", "min", "swap", "gcd", "__gcd"];

pub fn propose(place: Place, edits: &mut Vec<Edit>) {
    propose_exchange_of_indexes(place, edits);
    let Some(operand) = place.operand_at(place.index) else {
        return;
    };
    propose_exchange(place, &operand, edits);
    propose_brackets(place, &operand, edits);
    let is_whole_statement =
        operand == place.expression.tokens && place.expression.purpose == Purpose::Effect;
    if !is_whole_statement && !place.is_written(&operand) && is_number(place, &operand) {
        propose_off_by_one(place, &operand, edits);
        propose_rounding_up(place, &operand, edits);
        propose_dropping(place, &operand, edits);
    }
}

fn is_number(place: Place, operand: &Range<usize>) -> bool {
    let code = place.code;
    let start = operand.start;
    if code.is_literal(start) {
        return code.is(start, TokenKind::Number);
    }
    let neighbours = [place.previous(), place.text_at(operand.end)];
    let is_in_formula = neighbours
        .iter()
        .any(|text| SUMS.contains(text) || PRODUCTS.contains(text));
    let last = operand.end - 1;
    let is_number_call =
        code.text(last) == ")" && NUMBER_FUNCTIONS.contains(&code.before(code.partner(last)));
    let Some(variable) = place.variable_at(start) else {
        return is_in_formula || is_number_call || neighbours == ["[", "]"];
    };
    let shape = place.usage.shape_of(variable.name);
    if operand.len() == 1 {
        return place.holds_number(variable);
    }
    let is_element = code.text(last) == "]" && shape == Shape::Indexed(index_count(code, start));
    let is_field = code.is_member(last);
    is_in_formula || is_number_call || is_element || is_field
}

/// Edits that would do the same as another are left out. So a sum is changed only at its end, and a
/// comparison only on its right.
fn propose_off_by_one(place: Place, operand: &Range<usize>, edits: &mut Vec<Edit>) {
    let previous = place.previous();
    let next = place.text_at(operand.end);
    let written = place.code.written(operand.clone());
    let is_literal = place.code.is_literal(operand.start);
    let is_factor = PRODUCTS.contains(&previous) || PRODUCTS.contains(&next);
    let ends_sum = !SUMS.contains(&next) && !PRODUCTS.contains(&next);
    // To change what is read makes up for many slips, and is seldom what the author meant.
    let extra_cost = if place.code.has(operand.clone(), &READING_WORDS) {
        READING_COST
    } else {
        0
    };
    for sign in SUMS {
        let changed = place.operation(written, sign, "1");
        let mut propose = |new: String, cost: u32| {
            edits.push(place.replace_tokens(
                operand.clone(),
                new,
                EditKind::OffByOne,
                cost + extra_cost,
            ));
        };
        if is_factor && !is_literal && place.text() != "(" {
            propose(format!("({changed})"), FACTOR_OFF_BY_ONE_COST);
        }
        // With integers, `i < n + 1` is `i <= n`.
        let is_other_operator = matches!((previous, sign), ("<" | ">=", "+") | ("<=" | ">", "-"));
        if ends_sum
            && (is_factor || !is_literal)
            && !COMPARISONS.contains(&next)
            && !is_other_operator
        {
            propose(changed, OFF_BY_ONE_COST);
        }
    }
}

/// Turns `x & 1 == 0` into `(x & 1) == 0`, and `1 << k - 1` into `(1 << k) - 1`.
fn propose_brackets(place: Place, first: &Range<usize>, edits: &mut Vec<Edit>) {
    let Some(second) = place.operand_at(first.end + 1) else {
        return;
    };
    let next = place.text_at(second.end);
    let is_operator = place.outline.expression_at(first.end).is_some();
    let binds_too_loosely = match place.text_at(first.end) {
        "&" | "|" | "^" => COMPARISONS.contains(&next) || SUMS.contains(&next),
        "<<" | ">>" => SUMS.contains(&next),
        _ => false,
    };
    if is_operator && binds_too_loosely {
        let tokens = first.start..second.end;
        let new = format!("({})", place.code.written(tokens.clone()));
        edits.push(place.replace_tokens(tokens, new, EditKind::Operator, BRACKETS_COST));
    }
}

/// Turns `a * b` into `a` or `b`, and `a + b` likewise. A literal is changed in other ways.
fn propose_dropping(place: Place, operand: &Range<usize>, edits: &mut Vec<Edit>) {
    let code = place.code;
    let next = place.text_at(operand.end);
    let is_after = |operators: &[&str]| {
        operators.contains(&place.previous())
            && operand.start - 1 > place.expression.tokens.start
            && code.follows_value(operand.start - 1)
    };
    let span = if code.is_literal(operand.start) {
        return;
    } else if is_after(&PRODUCTS) || (is_after(&SUMS) && !PRODUCTS.contains(&next)) {
        code.span(operand.start - 2).end..code.bytes(operand.clone()).end
    } else if next == "*" || (next == "+" && place.previous() != "-") {
        code.span(operand.start).start..code.span(operand.end + 1).start
    } else {
        return;
    };
    edits.push(Edit::new(
        span,
        "",
        EditKind::Operator,
        DROPPED_OPERAND_COST,
    ));
}

/// Turns `a / b` into `(a + b - 1) / b`.
fn propose_rounding_up(place: Place, dividend: &Range<usize>, edits: &mut Vec<Edit>) {
    if place.text_at(dividend.end) != place.dialect.division || PRODUCTS.contains(&place.previous())
    {
        return;
    }
    let Some(divisor) = place.operand_at(dividend.end + 1) else {
        return;
    };
    let code = place.code;
    let mut written = code.written(dividend.clone());
    if place.text() == "(" && code.skip(dividend.start) == dividend.end {
        written = code.written(code.inside(dividend.start));
    }
    let divisor = code.written(divisor);
    let raised = match divisor.parse::<u64>() {
        Ok(number) => place.operation(written, "+", &number.saturating_sub(1).to_string()),
        Err(_) => place.operation(&place.operation(written, "+", divisor), "-", "1"),
    };
    let new = format!("({raised})");
    edits.push(place.replace_tokens(dividend.clone(), new, EditKind::OffByOne, ROUNDING_COST));
}

/// Turns `a - b` into `b - a`, and likewise for a division, for arguments and for `cin >> a >> b`.
fn propose_exchange(place: Place, first: &Range<usize>, edits: &mut Vec<Edit>) {
    let separator = place.text_at(first.end);
    let Some(second) = place.operand_at(first.end + 1) else {
        return;
    };
    let is_in_longer_formula = place.previous() == "-"
        || PRODUCTS.contains(&place.previous())
        || PRODUCTS.contains(&place.text_at(second.end));
    let is_in_symmetric_call = place.previous() == "("
        && SYMMETRIC_FUNCTIONS.contains(&place.code.before(first.start - 1));
    let (Some(left), Some(right)) = (
        place.variable_at(first.start),
        place.variable_at(second.start),
    ) else {
        return;
    };
    let are_alike = left.kind == right.kind
        && place.usage.shape_of(left.name) == place.usage.shape_of(right.name);
    let has_order = match separator {
        "," | ">>" => are_alike && !is_in_symmetric_call,
        _ => matches!(separator, "-" | "/" | "//" | "%"),
    };
    if has_order && !is_in_longer_formula {
        edits.push(exchange(place, first.clone(), second));
    }
}

/// Turns `a[i][j]` into `a[j][i]`.
fn propose_exchange_of_indexes(place: Place, edits: &mut Vec<Edit>) {
    let code = place.code;
    let second = code.skip(place.index);
    if place.text() == "[" && place.follows_value() && place.text_at(second) == "[" {
        edits.push(exchange(
            place,
            code.inside(place.index),
            code.inside(second),
        ));
    }
}

fn exchange(place: Place, first: Range<usize>, second: Range<usize>) -> Edit {
    let code = place.code;
    Edit::exchange(
        code.source,
        code.bytes(first),
        code.bytes(second),
        EditKind::Name,
        EXCHANGE_COST,
    )
}
