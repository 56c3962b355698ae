//! The input rule `a has every value from 1 to k`: each of those integers comes at least once in a
//! *column*, which is all the values of a variable in one array or one `repeat`.

use std::collections::HashSet;
use std::slice;

use fastrand::Rng;

use super::support::{ColumnFault, RuleSummary, Sentence, SentenceNotation, label_at};
use crate::error::Result;
use crate::input::bounds::{Bounds, Link};
use crate::input::known::Known;
use crate::input::spec::number::{self, Number};
use crate::input::spec::{Constraint, EveryValue, Expr};

pub const NOTATION: SentenceNotation = SentenceNotation {
    phrases: &[],
    parse,
};

pub fn summary(every: &EveryValue) -> RuleSummary<'_> {
    RuleSummary {
        last_column: Some(every.variable),
        fixed_by_plan: slice::from_ref(&every.variable),
        ..RuleSummary::NONE
    }
}

fn parse(sentence: &Sentence) -> Result<Vec<Constraint>> {
    let (
        &[variable],
        [
            "every",
            "value",
            "from",
            first @ ("0" | "1"),
            "to",
            last @ ..,
        ],
    ) = (sentence.subjects, sentence.predicate)
    else {
        return Ok(Vec::new());
    };
    let last = sentence.spec.parse_expr(&last.join(" "))?;
    sentence.spec.check_is_repeated(variable)?;
    sentence.spec.check_comes_before(&last, variable)?;
    Ok(vec![Constraint::EveryValue(EveryValue {
        variable,
        first: i128::from(*first == "1"),
        last,
    })])
}

pub fn text(every: &EveryValue, names: &[String]) -> String {
    format!(
        "{} has every value from {} to {}",
        names[every.variable],
        every.first,
        every.last.text(names)
    )
}

fn value_count(every: &EveryValue) -> Expr {
    every.last.clone().plus(1 - every.first)
}

/// Makes the generator choose a column that is long enough.
pub fn add_bounds(every: &EveryValue, bounds: &mut Bounds) {
    for length in bounds.facts[every.variable].column_lengths.clone() {
        bounds.add_later_sizes(&every.last, length);
        bounds
            .links
            .push(Link::implied(value_count(every), length.clone()));
    }
}

pub fn check_column(every: &EveryValue, known: &Known) -> Option<ColumnFault> {
    let column = &known.columns[every.variable];
    let seen: HashSet<Number> = column.iter().map(|value| value.number).collect();
    let mut wanted = (0..known.count(&value_count(every))?).map(|rank| label_at(rank, every.first));
    let missing = wanted.find(|value| !seen.contains(value))?;
    let reason = format!("{} does not come", number::to_short_text(missing));
    Some(ColumnFault::at_end(column, reason))
}

/// Puts each of the wanted values somewhere in a column that has been drawn freely.
pub fn include_values(every: &EveryValue, values: &mut [Number], known: &Known, random: &mut Rng) {
    let mut positions: Vec<usize> = (0..values.len()).collect();
    random.shuffle(&mut positions);
    positions.truncate(known.count(&value_count(every)).unwrap_or(0));
    for (rank, position) in positions.into_iter().enumerate() {
        values[position] = label_at(rank, every.first);
    }
}
