//! The input rule `a b are coprime`: the two integers have no common divisor above 1. Most random
//! pairs keep to it, so the generator simply draws the second again when it does not.

use super::support::{RuleSummary, Sentence, SentenceNotation, names_text};
use crate::error::Result;
use crate::input::spec::number::{ONE, Range};
use crate::input::spec::{Constraint, Leaf, Variable};

pub const NOTATION: SentenceNotation = SentenceNotation {
    phrases: &["coprime"],
    parse,
};

pub fn summary() -> RuleSummary<'static> {
    RuleSummary::NONE
}

fn parse(sentence: &Sentence) -> Result<Vec<Constraint>> {
    Ok(match (sentence.subjects, sentence.predicate) {
        (&[one, other], ["coprime"]) => vec![Constraint::Coprime([one.min(other), one.max(other)])],
        _ => Vec::new(),
    })
}

pub fn text(pair: &[Variable; 2], names: &[String]) -> String {
    format!("{} are coprime", names_text(pair, names))
}

/// Whether the rule holds. `leaf_range` has the values, and one that is unknown allows anything.
pub fn holds(pair: &[Variable; 2], leaf_range: &dyn Fn(Leaf) -> Range) -> bool {
    let [Some(mut one), Some(mut other)] =
        pair.map(|variable| leaf_range(Leaf::Size(variable)).single())
    else {
        return true;
    };
    while other != 0 {
        [one, other] = [other, one % other];
    }
    one == ONE
}
