//! Proposes one name in place of another: a variable that is alike, another field, or an opposite
//! such as `max` for `min`.

use std::collections::HashSet;
use std::ops::Range;

use super::code::TokenKind;
use super::dialect::NewNumber;
use super::edit::{Edit, EditKind};
use super::outline::{ValueKind, Variable};
use super::place::Place;
use super::usage::Shape;

const OPPOSITE_COST: u32 = 16;
const FIELD_COST: u32 = 20;
/// This is for a pair such as `i` and `j`, or `x1` and `x2`.
const SIMILAR_NAME_COST: u32 = 19;
const VARIABLE_COST: u32 = 25;
const NUMBER_FOR_VARIABLE_COST: u32 = 40;
/// This many variables are tried in place of a 0, a 1 or a 2, or of a whole index.
const NEAREST_NUMBER_COUNT: usize = 3;
/// Only this many variables are tried in place of one, those with similar names or mentioned
/// nearby.
const MAX_OTHER_VARIABLES: usize = 14;
const SIMILAR_LETTERS: [&str; 7] = ["ijk", "nmk", "xyz", "abc", "lr", "uv", "hw"];
const BUILT_IN_EXTREMES: [&str; 10] = [
    "min",
    "fmin",
    "min_element",
    "min_by_key",
    "MIN",
    "INT_MIN",
    "LONG_MIN",
    "LLONG_MIN",
    "INT32_MIN",
    "INT64_MIN",
];

pub fn propose(place: Place, edits: &mut Vec<Edit>) {
    propose_for_index(place, edits);
    if matches!(place.text(), "0" | "1" | "2") && !place.code.is_member(place.index) {
        for name in nearest_numbers(place) {
            let edit = place.replace(name, EditKind::Name, NUMBER_FOR_VARIABLE_COST);
            edits.push(place.with_stand_in(edit, name));
        }
    }
    if !place.code.is(place.index, TokenKind::Word) {
        return;
    }
    if let Some(variable) = place.variable_at(place.index) {
        propose_variables(place, variable, edits);
        if place.previous() == "[" && place.text_at(place.index + 1) == "]" {
            propose_element(place, edits);
        }
        return;
    }
    let word = place.text();
    for &[first, second] in place.dialect.opposites {
        if word == first || word == second {
            let other = if word == first { second } else { first };
            edits.push(place.replace(other, EditKind::Name, OPPOSITE_COST));
        }
    }
    if let Some(other) = other_extreme(word)
        && (BUILT_IN_EXTREMES.contains(&word)
            || BUILT_IN_EXTREMES.contains(&other.as_str())
            || place.usage.mention_count(&other) > 0)
    {
        edits.push(place.replace(other, EditKind::Name, OPPOSITE_COST));
    }
    if place.code.is_member(place.index) && place.usage.fields.contains(&word) {
        for &field in &place.usage.fields {
            edits.push(place.replace(field, EditKind::Name, FIELD_COST));
        }
    }
}

/// Turns a name such as `chmin` into `chmax`, and the other way round.
fn other_extreme(name: &str) -> Option<String> {
    for [least, greatest] in [["min", "max"], ["Min", "Max"], ["MIN", "MAX"]] {
        if name.contains(least) {
            return Some(name.replace(least, greatest));
        }
        if name.contains(greatest) {
            return Some(name.replace(greatest, least));
        }
    }
    None
}

/// Turns `a[k - 1]` into `a[i]`, and `a[i]` into `i`.
fn propose_for_index(place: Place, edits: &mut Vec<Edit>) {
    let code = place.code;
    let index = code.inside(place.index);
    if place.text() != "[" || !place.follows_value() {
        return;
    }
    let mut propose = |tokens: Range<usize>, new: &str| {
        let edit = place.replace_tokens(tokens, new, EditKind::Name, NUMBER_FOR_VARIABLE_COST);
        edits.push(place.with_stand_in(edit, new));
    };
    let element = place.index - 1..code.skip(place.index);
    if index.len() > 1 {
        for name in nearest_numbers(place) {
            propose(index.clone(), name);
        }
    } else if place.operand_at(element.start) == Some(element.clone())
        && !place.is_written(&element)
    {
        propose(element, code.written(index));
    }
}

/// Turns `count[i]` into `count[a[i]]`.
fn propose_element(place: Place, edits: &mut Vec<Edit>) {
    let variables = place.outline.variables_in(place.expression.scope);
    let is_list = |name: &&str| {
        place.usage.shape_of(name) == Shape::Indexed(1)
            && *name != place.code.before(place.index - 1)
    };
    let lists = variables.map(|variable| variable.name).filter(is_list);
    if let Some(list) = lists.min_by_key(|name| place.usage.distance_to(name, place.index)) {
        let element = format!("{list}[{}]", place.text());
        let edit = place.replace(&element, EditKind::Name, NUMBER_FOR_VARIABLE_COST);
        edits.push(place.with_stand_in(edit, &element));
    }
}

/// Lists the few variables for numbers that are mentioned nearest to the token.
fn nearest_numbers(place: Place<'_>) -> Vec<&str> {
    let variables = place.outline.variables_in(place.expression.scope);
    let numbers = variables.filter(|variable| place.holds_number(variable));
    let mut names: Vec<&str> = numbers.map(|variable| variable.name).collect();
    names.sort_by_key(|&name| (place.usage.distance_to(name, place.index), name));
    names.dedup();
    names.truncate(NEAREST_NUMBER_COUNT);
    names
}

fn propose_variables(place: Place, variable: &Variable, edits: &mut Vec<Edit>) {
    let mut seen_names: HashSet<&str> = HashSet::from([variable.name]);
    let mut others: Vec<&Variable> = Vec::new();
    for other in place.outline.variables_in(place.expression.scope) {
        // A variable is hidden by a later one of the same name.
        if seen_names.insert(other.name) && are_alike(place, variable, other) {
            others.push(other);
        }
    }
    others.sort_by_key(|other| {
        let distance = place.usage.distance_to(other.name, place.index);
        (!are_similar(variable.name, other.name), distance)
    });
    others.truncate(MAX_OTHER_VARIABLES);

    let operand = place.operand_at(place.index);
    let is_written = operand.is_some_and(|operand| place.is_written(&operand));
    if !is_written && place.holds_number(variable) {
        for number in ["0", "1"] {
            edits.push(place.replace(number, EditKind::Constant, NUMBER_FOR_VARIABLE_COST));
        }
    }
    for (position, other) in others.into_iter().enumerate() {
        let mut cost = VARIABLE_COST + position as u32;
        if are_similar(variable.name, other.name) {
            cost = SIMILAR_NAME_COST;
        }
        let mut edit = place.replace(other.name, EditKind::Name, cost);
        if place.holds_number(variable) && place.holds_number(other) {
            edit.stand_in = (place.dialect.stand_in)(NewNumber {
                text: other.name,
                old_variable: Some(variable.name),
                is_written,
            });
        }
        edits.push(edit);
    }
}

/// Whether one variable is likely to compile and to run in place of the other.
fn are_alike(place: Place, first: &Variable, second: &Variable) -> bool {
    let shape_of = |variable: &Variable| match variable.kind {
        ValueKind::Number => Shape::Plain,
        ValueKind::Other(_) | ValueKind::Unknown => place.usage.shape_of(variable.name),
    };
    let shapes = [shape_of(first), shape_of(second)];
    if first.kind == ValueKind::Unknown || second.kind == ValueKind::Unknown {
        // A list may be only indexed under one name, and only looped over under another.
        let is_list = |shape: &Shape| matches!(shape, Shape::Object | Shape::Indexed(1));
        return shapes[0] == shapes[1] || shapes.iter().all(is_list);
    }
    let is_indexed_here = place.text_at(place.index + 1) == "[";
    first.kind == second.kind || (is_indexed_here && shapes[0] == shapes[1])
}

/// Whether two names differ in one character, or are single letters that often go together.
fn are_similar(first: &str, second: &str) -> bool {
    if first.len() == 1 && second.len() == 1 {
        return SIMILAR_LETTERS
            .iter()
            .any(|letters| letters.contains(first) && letters.contains(second));
    }
    strsim::hamming(first, second) == Ok(1) || other_extreme(first).as_deref() == Some(second)
}
