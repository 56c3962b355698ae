//! The input rules `a is sorted`, `increasing`, `non-increasing` and `decreasing`: a column is in
//! order. A *column* is all the values of a variable in one array or one `repeat`.
//!
//! The order combines with other rules on the column, so `generate/plan.rs` draws the values, and
//! calls [`arrange`] to put them in order.

use std::slice;

use super::support::{ColumnFault, RuleSummary, Sentence, SentenceNotation};
use crate::error::Result;
use crate::input::bounds::Bounds;
use crate::input::known::Known;
use crate::input::observation::Observation;
use crate::input::spec::{Constraint, Property, SortOrder, Spec, Variable};

/// Short samples are often in order by chance, so no order is guessed from fewer tokens.
const MIN_TOKENS_TO_GUESS: usize = 8;
const MIN_DIFFERENT_TOKENS_TO_GUESS: usize = 6;

pub const SORTED: SortOrder = SortOrder {
    is_strict: false,
    is_falling: false,
};
const INCREASING: SortOrder = SortOrder {
    is_strict: true,
    is_falling: false,
};
const NON_INCREASING: SortOrder = SortOrder {
    is_strict: false,
    is_falling: true,
};
const DECREASING: SortOrder = SortOrder {
    is_strict: true,
    is_falling: true,
};

pub const NOTATION: SentenceNotation = SentenceNotation {
    phrases: &["sorted", "increasing", "decreasing", "non-increasing"],
    parse,
};

pub fn summary(variable: &Variable, order: SortOrder) -> RuleSummary<'_> {
    RuleSummary {
        last_column: Some(*variable),
        fixed_by_plan: slice::from_ref(variable),
        order: Some(order),
        ..RuleSummary::NONE
    }
}

fn constraint(variable: Variable, order: SortOrder) -> Constraint {
    Constraint::Is(variable, Property::Sorted(order))
}

fn word_for(order: SortOrder) -> &'static str {
    match order {
        SORTED => "sorted",
        INCREASING => "increasing",
        NON_INCREASING => "non-increasing",
        DECREASING => "decreasing",
    }
}

fn parse(sentence: &Sentence) -> Result<Vec<Constraint>> {
    for order in [SORTED, INCREASING, NON_INCREASING, DECREASING] {
        if let &[variable] = sentence.subjects
            && sentence.predicate == [word_for(order)]
        {
            return Ok(vec![constraint(variable, order)]);
        }
    }
    Ok(Vec::new())
}

pub fn text(name: &str, order: SortOrder) -> String {
    format!("{name} is {}", word_for(order))
}

/// Words are ordered by their characters, so those have to be kept.
pub fn add_bounds(variable: Variable, bounds: &mut Bounds) {
    let facts = &mut bounds.facts[variable];
    facts.keeps_words |= facts.is_word;
}

pub fn check_column(variable: Variable, order: SortOrder, known: &Known) -> Option<ColumnFault> {
    let column = &known.columns[variable];
    for position in 1..column.len() {
        let ordering = match known.words[variable].get(position - 1..=position) {
            Some([previous, current]) => previous.cmp(current),
            _ => column[position - 1].number.cmp(&column[position].number),
        };
        let is_in_order = if ordering.is_eq() {
            !order.is_strict
        } else {
            ordering.is_gt() == order.is_falling
        };
        if !is_in_order {
            return Some(ColumnFault::new(position, "it is out of order"));
        }
    }
    None
}

/// Puts generated values in order. For a strict order they have to be distinct already.
pub fn arrange(order: SortOrder, values: &mut [impl Ord]) {
    values.sort_unstable();
    if order.is_falling {
        values.reverse();
    }
}

/// Lists the orders that are worth trying on the samples, the stronger first.
pub fn guesses(variable: Variable, observed: &Observation, spec: &Spec) -> Vec<Constraint> {
    let Some(length) = &observed.column_length else {
        return Vec::new();
    };
    // The tests in one input are independent, so their order means nothing.
    let is_one_per_test = spec
        .test_count()
        .is_some_and(|tests| length.mentions(tests));
    if is_one_per_test
        || observed.tokens.len() < MIN_TOKENS_TO_GUESS
        || observed.different_tokens() < MIN_DIFFERENT_TOKENS_TO_GUESS
    {
        return Vec::new();
    }
    vec![
        constraint(variable, INCREASING),
        constraint(variable, SORTED),
    ]
}
