//! The input rules `s has distinct characters` and `s uses the first k letters`, which limit the
//! characters of a *word* (a string) beyond its pattern. Its *alphabet* is the pattern's class.

use std::collections::HashSet;

use super::support::{RuleSummary, Sentence, SentenceNotation};
use crate::error::Result;
use crate::input::bounds::{Bounds, Link};
use crate::input::known::Known;
use crate::input::spec::{Constraint, Expr, Property, Variable};

pub const NOTATION: SentenceNotation = SentenceNotation {
    phrases: &[],
    parse,
};

pub fn summary() -> RuleSummary<'static> {
    RuleSummary::NONE
}

fn parse(sentence: &Sentence) -> Result<Vec<Constraint>> {
    Ok(match (sentence.subjects, sentence.predicate) {
        (&[word], ["distinct", "characters"]) => {
            vec![Constraint::Is(word, Property::DistinctCharacters)]
        }
        (&[word], ["the", "first", count @ .., "letters"]) => {
            let count = sentence.spec.parse_expr(&count.join(" "))?;
            sentence.spec.check_comes_before(&count, word)?;
            vec![Constraint::FirstLetters(word, count)]
        }
        _ => Vec::new(),
    })
}

pub fn distinct_text(name: &str) -> String {
    format!("{name} has distinct characters")
}

pub fn first_letters_text(word: Variable, count: &Expr, names: &[String]) -> String {
    format!(
        "{} uses the first {} letters",
        names[word],
        count.text(names)
    )
}

/// Records the rule, and that the word is no longer than its alphabet.
pub fn add_distinct_bounds(word: Variable, rule: usize, bounds: &mut Bounds) {
    bounds.facts[word].token_rules.push(rule);
    if let Some(alphabet) = bounds.facts[word].alphabet {
        let longest = Expr::whole(alphabet.len() as i128);
        bounds
            .links
            .push(Link::implied(Expr::size_of(word), longest));
    }
}

/// Records the rule, and that there has to be a letter to use.
pub fn add_first_letters_bounds(word: Variable, count: &Expr, rule: usize, bounds: &mut Bounds) {
    bounds.facts[word].token_rules.push(rule);
    bounds
        .links
        .push(Link::implied(Expr::whole(1), count.clone()));
    let distinct = Constraint::Is(word, Property::DistinctCharacters);
    if bounds
        .spec
        .rules
        .iter()
        .any(|rule| rule.constraint == distinct)
    {
        let length = Expr::size_of(word);
        let length = bounds.equal_of(&length).unwrap_or(length);
        bounds.links.push(Link::implied(length, count.clone()));
    }
}

pub fn has_distinct_characters(word: &str) -> bool {
    let mut seen: HashSet<char> = HashSet::new();
    word.chars().all(|character| seen.insert(character))
}

pub fn uses_only(word: &str, letters: &[char]) -> bool {
    word.chars().all(|character| letters.contains(&character))
}

/// Returns the letters that a word may use here. A word with no alphabet has `a-z`, and free text
/// may have its spaces besides.
pub fn first_letters(word: Variable, count: &Expr, known: &Known) -> Vec<char> {
    let alphabet: Vec<char> = match known.bounds.facts[word].alphabet {
        Some(alphabet) => alphabet.to_vec(),
        None => ('a'..='z').collect(),
    };
    let letters = alphabet.into_iter().filter(|&character| character != ' ');
    letters
        .take(known.count(count).unwrap_or(0))
        .chain([' '])
        .collect()
}
