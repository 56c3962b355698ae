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
    let (&[one, other], ["coprime"]) = (sentence.subjects, sentence.predicate) else {
        return Ok(Vec::new());
    };
    let [earlier, later] = [one.min(other), one.max(other)];
    // A single `k` can be compared with each value of a later array.
    let [of_earlier, of_later] = [earlier, later].map(|each| sentence.spec.counts_around(each));
    if !of_later.starts_with(&of_earlier) || earlier == later {
        sentence.spec.check_come_equally_often([one, other])?;
    }
    Ok(vec![Constraint::Coprime([earlier, later])])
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
