//! The input rules `a is distinct` and `x y is distinct`: no value of `a`, or no pair `x y`, occurs
//! twice in one array or one `repeat`. The variables are the *key*, a *column* is all the values of
//! one of them, and a *row* is their values at one position.
//!
//! A key of one variable is generated as a whole column, by [`draw`]. With a longer key, the
//! generator retries a row that it has seen before.

use std::collections::HashSet;

use fastrand::Rng;

use super::support::{ColumnFault, RuleSummary, Sentence, SentenceNotation, names_text};
use crate::error::Result;
use crate::input::known::Known;
use crate::input::members::Members;
use crate::input::spec::number::Number;
use crate::input::spec::{Constraint, Variable};

pub const NOTATION: SentenceNotation = SentenceNotation {
    phrases: &["distinct"],
    parse,
};

pub fn summary(key: &[Variable]) -> RuleSummary<'_> {
    RuleSummary {
        last_column: key.iter().copied().max(),
        fixed_by_plan: if key.len() == 1 { key } else { &[] },
        unique_key: Some(key),
        ..RuleSummary::NONE
    }
}

fn parse(sentence: &Sentence) -> Result<Vec<Constraint>> {
    if sentence.predicate == ["distinct"] && !sentence.subjects.is_empty() {
        return Ok(vec![Constraint::Distinct(sentence.subjects.to_vec())]);
    }
    Ok(Vec::new())
}

pub fn text(key: &[Variable], names: &[String]) -> String {
    format!("{} is distinct", names_text(key, names))
}

/// The rows of a key that have been met so far.
pub struct SeenRows<'a> {
    key: &'a [Variable],
    rows: HashSet<Vec<Number>>,
    /// The rows of a key with one variable, which need no allocation each.
    single_values: HashSet<Number>,
}

impl<'a> SeenRows<'a> {
    pub fn new(key: &'a [Variable], capacity: usize) -> Self {
        let mut seen = Self {
            key,
            rows: HashSet::new(),
            single_values: HashSet::new(),
        };
        if key.len() == 1 {
            seen.single_values.reserve(capacity);
        } else {
            seen.rows.reserve(capacity);
        }
        seen
    }

    /// Returns how many rows the columns have.
    pub fn row_count(&self, known: &Known) -> usize {
        // Variables are numbered in reading order, so this is the column that grows last.
        let last = self.key.iter().max();
        last.map_or(0, |&variable| known.columns[variable].len())
    }

    /// Records the row at this position of the columns, and returns whether it is new.
    pub fn insert(&mut self, position: usize, known: &Known) -> bool {
        if let &[variable] = self.key
            && let Some(value) = known.columns[variable].get(position)
        {
            return self.single_values.insert(value.number);
        }
        let values = self
            .key
            .iter()
            .filter_map(|&variable| known.columns[variable].get(position));
        self.rows.insert(values.map(|value| value.number).collect())
    }
}

pub fn check_column(key: &[Variable], known: &Known) -> Option<ColumnFault> {
    // Variables are numbered in reading order, so this is the column that has just ended.
    let length = known.columns[*key.iter().max()?].len();
    let mut seen = SeenRows::new(key, length);
    let repeated = (0..length).find(|&position| !seen.insert(position, known))?;
    let reason = if key.len() == 1 {
        "it repeats an earlier value"
    } else {
        "an earlier line has the same values"
    };
    Some(ColumnFault::new(repeated, reason))
}

/// Draws `count` different members, in no particular order. Returns `None` if there are fewer.
pub fn draw(members: &Members, count: usize, random: &mut Rng) -> Option<Vec<Number>> {
    let available = members.candidate_count();
    if available < count as i128 {
        return None;
    }
    // This is Floyd's sampling algorithm, which needs no retries. Each draw has one more candidate
    // than the one before, and takes that newest one if it hits one that is taken.
    let mut taken: HashSet<i128> = HashSet::with_capacity(count);
    let mut values: Vec<Number> = Vec::with_capacity(count);
    for newest in available - count as i128..available {
        let drawn = random.i128(0..=newest);
        let chosen = if taken.contains(&drawn) {
            newest
        } else {
            drawn
        };
        taken.insert(chosen);
        values.push(members.candidate(chosen));
    }
    members.move_to_members(&mut values)?;
    Some(values)
}
