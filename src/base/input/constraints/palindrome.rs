//! The input rule `s is a palindrome`: a *word* (a string) reads the same backwards. Said of a
//! number, it is about the digits.

use super::support::{RuleSummary, Sentence, SentenceNotation};
use crate::error::Result;
use crate::input::bounds::Bounds;
use crate::input::spec::{Constraint, Property, Variable};

pub const NOTATION: SentenceNotation = SentenceNotation {
    phrases: &["a palindrome"],
    parse,
};

pub fn summary() -> RuleSummary<'static> {
    RuleSummary::NONE
}

fn parse(sentence: &Sentence) -> Result<Vec<Constraint>> {
    Ok(match (sentence.subjects, sentence.predicate) {
        (&[word], ["a", "palindrome"]) => vec![Constraint::Is(word, Property::Palindrome)],
        _ => Vec::new(),
    })
}

pub fn text(name: &str) -> String {
    format!("{name} is a palindrome")
}

pub fn add_bounds(word: Variable, rule: usize, bounds: &mut Bounds) {
    bounds.facts[word].token_rules.push(rule);
}

pub fn accepts(word: &str) -> bool {
    word.chars().eq(word.chars().rev())
}

/// Whether a variable has this rule.
pub fn is_demanded(variable: Variable, bounds: &Bounds) -> bool {
    let palindrome = Constraint::Is(variable, Property::Palindrome);
    let mut rules = bounds.facts[variable].token_rules.iter();
    rules.any(|&rule| bounds.spec.rules[rule].constraint == palindrome)
}

/// Replaces the second half of a word by the mirror image of the first.
pub fn mirrored(word: &str) -> String {
    let mut characters: Vec<char> = word.chars().collect();
    let length = characters.len();
    for position in 0..length / 2 {
        characters[length - 1 - position] = characters[position];
    }
    String::from_iter(characters)
}
