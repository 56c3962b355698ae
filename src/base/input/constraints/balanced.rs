//! The input rule `s is balanced`: the brackets of a *word* (a string) are properly nested. They
//! are `()`, `[]`, `{}` and `<>`, and any other character may stand anywhere.

use super::number_kind;
use super::support::{RuleSummary, Sentence, SentenceNotation};
use crate::error::Result;
use crate::input::bounds::Bounds;
use crate::input::spec::number::ONE;
use crate::input::spec::{Constraint, Expr, NumberKind, Property, Variable};

const PAIRS: [[char; 2]; 4] = [['(', ')'], ['[', ']'], ['{', '}'], ['<', '>']];
/// The characters of a balanced word that has no pattern.
static ROUND_BRACKETS: [char; 2] = ['(', ')'];

pub const NOTATION: SentenceNotation = SentenceNotation {
    phrases: &["balanced"],
    parse,
};

pub fn summary() -> RuleSummary<'static> {
    RuleSummary {
        decides_token_kind: true,
        forbids_some_lengths: true,
        ..RuleSummary::NONE
    }
}

fn parse(sentence: &Sentence) -> Result<Vec<Constraint>> {
    Ok(match (sentence.subjects, sentence.predicate) {
        (&[word], ["balanced"]) => vec![Constraint::Is(word, Property::Balanced)],
        _ => Vec::new(),
    })
}

pub fn text(name: &str) -> String {
    format!("{name} is balanced")
}

/// Marks the variable as a word, of round brackets unless a pattern says otherwise.
pub fn add_bounds(word: Variable, rule: usize, bounds: &mut Bounds) {
    let facts = &mut bounds.facts[word];
    facts.token_rules.push(rule);
    if !facts.is_word {
        facts.is_word = true;
        facts.range.low = ONE;
        facts.alphabet = Some(&ROUND_BRACKETS);
    }
}

/// Records that a word of nothing but brackets has an even length. It needs the word's pattern.
pub fn add_implied_parity(word: Variable, bounds: &mut Bounds) {
    let is_bracket = |character: &char| PAIRS.as_flattened().contains(character);
    if bounds.facts[word]
        .alphabet
        .is_some_and(|alphabet| alphabet.iter().all(is_bracket))
    {
        number_kind::add_bounds(&Expr::size_of(word), &NumberKind::Even, None, bounds);
    }
}

/// The brackets of a word that are open at one of its positions.
#[derive(Default)]
pub struct OpenBrackets {
    /// The character that closes each, the innermost last.
    closers: Vec<char>,
}

impl OpenBrackets {
    /// Whether a character may come next, if `later` more characters follow it.
    pub fn allows(&self, character: char, later: usize) -> bool {
        match PAIRS.iter().find(|pair| pair.contains(&character)) {
            Some(&[opener, _]) if opener == character => self.closers.len() < later,
            Some(_) => self.closers.last() == Some(&character),
            None => self.closers.len() <= later,
        }
    }

    /// Moves on past a character that is allowed.
    pub fn record(&mut self, character: char) {
        if let Some(&[_, closer]) = PAIRS.iter().find(|[opener, _]| *opener == character) {
            self.closers.push(closer);
        } else {
            self.closers.pop_if(|closer| *closer == character);
        }
    }
}

pub fn accepts(word: &str) -> bool {
    let mut open = OpenBrackets::default();
    for (character, later) in with_later_counts(word) {
        if !open.allows(character, later) {
            return false;
        }
        open.record(character);
    }
    true
}

/// Changes the brackets that cannot stay where they are, which balances a word of even length. The
/// shrinker uses this after it has cut characters.
pub fn rebalanced(word: &str) -> String {
    let mut open = OpenBrackets::default();
    let mut changed = String::new();
    for (character, later) in with_later_counts(word) {
        let opener = PAIRS.iter().find(|[_, closer]| *closer == character);
        let kept = match (open.closers.last(), opener) {
            _ if open.allows(character, later) => character,
            (Some(&closer), _) => closer,
            (None, Some(&[opener, _])) => opener,
            (None, None) => character,
        };
        open.record(kept);
        changed.push(kept);
    }
    changed
}

/// Pairs each character of a word with the number of those after it.
fn with_later_counts(word: &str) -> impl Iterator<Item = (char, usize)> {
    word.chars().zip((0..word.chars().count()).rev())
}
