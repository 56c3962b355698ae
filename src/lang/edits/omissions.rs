//! Proposes what is often forgotten in a formula or a condition: a modulus, an absolute value, and
//! a test for zero.

use std::ops::Range;

use super::edit::{Edit, EditKind};
use super::outline::Purpose;
use super::place::Place;

const MODULUS_COST: u32 = 20;
const ABSOLUTE_VALUE_COST: u32 = 28;
const TEST_FOR_ZERO_COST: u32 = 42;

pub fn propose(place: Place, edits: &mut Vec<Edit>) {
    let value = value_at(place);
    if let Some(modulus) = place.usage.modulus {
        propose_modulus(place, value.clone(), modulus, edits);
    }
    if let Some(value) = value
        && place
            .code
            .find(value.start + 1..value.end, &["-"])
            .is_some()
    {
        let new = (place.dialect.absolute_value)(place.code.written(value.clone()));
        edits.push(place.replace_tokens(value, new, EditKind::Operator, ABSOLUTE_VALUE_COST));
    }
    propose_test_for_zero(place, edits);
}

/// Gives the value that starts at the token, if all of it is assigned or returned.
fn value_at(place: Place) -> Option<Range<usize>> {
    let code = place.code;
    let expression = place.expression;
    let is_whole_expression = place.index == expression.tokens.start
        && matches!(expression.purpose, Purpose::Value | Purpose::InitialValue);
    let is_assigned =
        matches!(place.previous(), "=" | "+=") && expression.purpose == Purpose::Effect;
    if !is_whole_expression && !is_assigned {
        return None;
    }
    let end = code.find(place.index..expression.tokens.end, &[",", ")"]);
    Some(place.index..end.unwrap_or(expression.tokens.end))
}

/// Turns `x = a * b` into `x = (a * b) % MOD`, `x += a` into `x = (x + a) % MOD`, and
/// `(a - b) % MOD` into `(a - b + MOD) % MOD`.
fn propose_modulus(
    place: Place,
    value: Option<Range<usize>>,
    modulus: &str,
    edits: &mut Vec<Edit>,
) {
    let code = place.code;
    let mut propose = |tokens: Range<usize>, new: String| {
        let edit = place.replace_tokens(tokens, new, EditKind::Operator, MODULUS_COST);
        edits.push(place.with_stand_in(edit, modulus));
    };
    let reduced = |formula: &str| place.operation(&format!("({formula})"), "%", modulus);

    if let Some(value) = value
        && code.find(value.clone(), &["+", "*"]).is_some()
    {
        propose(value.clone(), reduced(code.written(value)));
    }
    let statement = place.expression.tokens.clone();
    if let Some(operator @ ("+" | "*")) = place.text().strip_suffix('=')
        && place.expression.purpose == Purpose::Effect
        && code.find(statement.clone(), &[",", place.text()]) == Some(place.index)
    {
        let target = code.written(statement.start..place.index);
        let operand = code.written(place.index + 1..statement.end);
        let mut formula = place.operation(target, operator, operand);
        if code
            .find(place.index..statement.end, &["+", "-", "?", "if"])
            .is_some()
        {
            formula = place.operation(target, operator, &format!("({operand})"));
        }
        propose(statement, place.operation(target, "=", &reduced(&formula)));
    }
    let after = code.skip(place.index);
    let inside = code.inside(place.index);
    let is_reduced = place.text_at(after) == "%" && place.text_at(after + 1) == modulus;
    if place.text() == "(" && is_reduced && code.find(inside.clone(), &["-"]).is_some() {
        propose(
            inside.clone(),
            place.operation(code.written(inside), "+", modulus),
        );
    }
}

/// Turns `sum % 5 == 0` into `sum % 5 == 0 && sum > 0`, for a variable of the condition.
fn propose_test_for_zero(place: Place, edits: &mut Vec<Edit>) {
    let condition = place.expression.tokens.clone();
    let is_simple_condition = place.expression.purpose == Purpose::Condition
        && place
            .code
            .find(condition.clone(), &[place.dialect.or])
            .is_none();
    let variable = place.variable_at(place.index);
    if is_simple_condition && variable.is_some_and(|variable| place.holds_number(variable)) {
        let test = place.operation(place.text(), ">", "0");
        let new = format!(
            "{} {} {test}",
            place.code.written(condition.clone()),
            place.dialect.and
        );
        edits.push(place.replace_tokens(condition, new, EditKind::Operator, TEST_FOR_ZERO_COST));
    }
}
