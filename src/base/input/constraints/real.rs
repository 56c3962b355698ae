//! The input rule `p has 6 decimals`: a variable is a real number with at most that many decimals.
//!
//! There is no code here to generate one. [`add_bounds`] records the decimals, and the generator
//! draws every number with as many as are recorded.

use super::support::{RuleSummary, Sentence, SentenceNotation};
use crate::error::Result;
use crate::input::bounds::Bounds;
use crate::input::observation::Observation;
use crate::input::spec::number::{self, Number};
use crate::input::spec::{Constraint, Variable};

pub const NOTATION: SentenceNotation = SentenceNotation {
    phrases: &[],
    parse,
};

pub fn summary() -> RuleSummary<'static> {
    RuleSummary {
        decides_token_kind: true,
        is_needed_to_read: true,
        ..RuleSummary::NONE
    }
}

fn parse(sentence: &Sentence) -> Result<Vec<Constraint>> {
    if sentence.verb == "has"
        && let &[variable] = sentence.subjects
        && let [count, "decimals" | "decimal"] = sentence.predicate
        && let Ok(decimals) = count.parse::<u8>()
    {
        return Ok(vec![Constraint::Real(variable, decimals.into())]);
    }
    Ok(Vec::new())
}

pub fn text(name: &str, decimals: u32) -> String {
    format!("{name} has {decimals} decimals")
}

pub fn add_bounds(variable: Variable, decimals: u32, bounds: &mut Bounds) {
    bounds.facts[variable].decimals = decimals;
}

pub fn accepts(decimals: u32, value: Number) -> bool {
    value % number::step(decimals) == 0
}

/// Guesses that a variable has as many decimals as its samples show, if they show any.
pub fn guess(variable: Variable, observed: &Observation) -> Option<Constraint> {
    (observed.decimals > 0).then_some(Constraint::Real(variable, observed.decimals))
}
