//! The input rules `n is even` and `n is odd`: parsing, printing, checking and generating.
//!
//! A [`Number`] is fixed-point, so [`ONE`] and `TWO` stand for 1 and 2.

use super::support::{Parity, RuleSummary, Sentence, SentenceNotation, TokenRule, TokenSet};
use crate::error::Result;
use crate::input::spec::number::{Number, ONE, Range, SteppedRange};
use crate::input::spec::{Constraint, Property, Variable};

const TWO: Number = 2 * ONE;

pub const NOTATION: SentenceNotation = SentenceNotation {
    phrases: &["even", "odd"],
    parse,
};

pub fn summary(variable: Variable, parity: Parity) -> RuleSummary<'static> {
    RuleSummary {
        token_rule: Some(TokenRule {
            variable,
            allowed: TokenSet::Integers(parity),
        }),
        ..RuleSummary::NONE
    }
}

fn parse(sentence: &Sentence) -> Result<Vec<Constraint>> {
    Ok(match (sentence.subjects, sentence.predicate) {
        (&[variable], ["even"]) => vec![Constraint::Is(variable, Property::Even)],
        (&[variable], ["odd"]) => vec![Constraint::Is(variable, Property::Odd)],
        _ => Vec::new(),
    })
}

pub fn text(name: &str, parity: Parity) -> String {
    match parity {
        Parity::Even => format!("{name} is even"),
        Parity::Odd => format!("{name} is odd"),
    }
}

pub fn accepts(parity: Parity, value: Number) -> bool {
    (value % TWO == 0) == (parity == Parity::Even)
}

/// Checks a generated token by its last digit.
pub fn accepts_last_digit(parity: Parity, token: &str) -> bool {
    token.ends_with(['1', '3', '5', '7', '9']) == (parity == Parity::Odd)
}

/// Returns the members of a range that have this parity, for the generator to choose from.
pub fn members(parity: Parity, range: Range) -> SteppedRange {
    // To round to odd numbers, add one, round to even numbers, and take the one off again.
    let shift = Range::only(if parity == Parity::Odd { ONE } else { 0 });
    SteppedRange {
        range: range.plus(shift).rounded_inwards(TWO).plus(shift.negated()),
        step: TWO,
    }
}
