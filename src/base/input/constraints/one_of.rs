//! The input rule `c is one of red green`: each token of a variable is one of a few choices.

use fastrand::Rng;

use super::support::{RuleSummary, Sentence, SentenceNotation, TokenRule, TokenSet};
use crate::error::Result;
use crate::input::bounds::Bounds;
use crate::input::spec::number::{self, Number, ONE, Range};
use crate::input::spec::{Constraint, Variable};

pub const NOTATION: SentenceNotation = SentenceNotation {
    phrases: &["one of"],
    parse,
};

pub fn summary(variable: Variable, choices: &[String]) -> RuleSummary<'_> {
    RuleSummary {
        token_rule: Some(TokenRule {
            variable,
            allowed: TokenSet::Choices(choices),
        }),
        decides_token_kind: true,
        ..RuleSummary::NONE
    }
}

fn parse(sentence: &Sentence) -> Result<Vec<Constraint>> {
    match (sentence.subjects, sentence.predicate) {
        (&[variable], ["one", "of", choices @ ..]) if !choices.is_empty() => {
            let choices: Vec<String> = choices.iter().map(|&choice| choice.to_owned()).collect();
            Ok(vec![Constraint::OneOf(variable, choices)])
        }
        _ => Ok(Vec::new()),
    }
}

pub fn text(name: &str, choices: &[String]) -> String {
    format!("{name} is one of {}", choices.join(" "))
}

/// Sets the variable's kind and range. It is a number if all its choices are. Otherwise it is a
/// *word* (a string), and its range is that of their lengths.
pub fn add_bounds(variable: Variable, choices: &[String], bounds: &mut Bounds) {
    let facts = &mut bounds.facts[variable];
    let numbers: Option<Vec<Number>> = choices.iter().map(|choice| number::parse(choice)).collect();
    let measures: Vec<Number> = match numbers {
        Some(numbers) => numbers,
        None => {
            facts.is_word = true;
            choices
                .iter()
                .map(|choice| choice.chars().count() as Number * ONE)
                .collect()
        }
    };
    facts.range = Range::covering(&measures).unwrap_or(Range::only(0));
}

pub fn accepts(choices: &[String], token: &str) -> bool {
    choices.iter().any(|choice| choice == token)
}

pub fn generate(choices: &[String], random: &mut Rng) -> Option<String> {
    random.choice(choices).cloned()
}

/// Whether the constraint lists the choices of this variable.
pub fn is_about(constraint: &Constraint, wanted: Variable) -> bool {
    matches!(constraint, Constraint::OneOf(variable, _) if *variable == wanted)
}
