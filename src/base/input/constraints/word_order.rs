//! The input rules `a is before b` and `a is not after b`, which put two *words* (strings) in
//! order. The shorter word comes first, and words of one length are ordered by their characters.
//! That is the order of numbers that are too long to be read as numbers.

use super::support::{RuleSummary, Sentence, SentenceNotation};
use crate::error::Result;
use crate::input::bounds::{Bounds, Link};
use crate::input::known::Known;
use crate::input::spec::{Constraint, Expr, WordOrder, number};

pub const NOTATION: SentenceNotation = SentenceNotation {
    phrases: &["before", "not after"],
    parse,
};

pub fn summary() -> RuleSummary<'static> {
    RuleSummary::NONE
}

fn parse(sentence: &Sentence) -> Result<Vec<Constraint>> {
    let (lower, higher, is_strict) = match (sentence.subjects, sentence.predicate) {
        (&[lower], ["before", higher]) => (lower, higher, true),
        (&[lower], ["not", "after", higher]) => (lower, higher, false),
        _ => return Ok(Vec::new()),
    };
    let higher = sentence.spec.find_variable(higher)?;
    sentence.spec.check_come_equally_often([lower, higher])?;
    Ok(vec![Constraint::WordOrder(WordOrder {
        lower,
        higher,
        is_strict,
    })])
}

pub fn text(order: &WordOrder, names: &[String]) -> String {
    let relation = if order.is_strict {
        "before"
    } else {
        "not after"
    };
    format!(
        "{} is {relation} {}",
        names[order.lower], names[order.higher]
    )
}

/// Has the first word kept, and the second checked against it.
pub fn add_bounds(order: &WordOrder, rule: usize, bounds: &mut Bounds) {
    bounds.facts[order.lower.min(order.higher)].keeps_words = true;
    let later = &mut bounds.facts[order.lower.max(order.higher)];
    later.token_rules.push(rule);
    let lengths = Link::implied(Expr::size_of(order.lower), Expr::size_of(order.higher));
    bounds.links.push(lengths);
}

/// Checks the word that comes second in the input.
pub fn accepts_later(order: &WordOrder, later: &str, known: &Known) -> bool {
    let first = order.lower.min(order.higher);
    let words = &known.words[first];
    let position = if known.is_finished(first) {
        known.index
    } else {
        words.len().saturating_sub(1)
    };
    let Some(earlier) = words.get(position) else {
        return true;
    };
    let mut ordering = earlier.len().cmp(&later.len()).then(earlier[..].cmp(later));
    // A variable that other rules make a number may have a sign or a point.
    if !known.bounds.facts[first].is_word
        && let [Some(earlier), Some(later)] = [earlier.as_str(), later].map(number::parse)
    {
        ordering = earlier.cmp(&later);
    }
    if first == order.higher {
        ordering = ordering.reverse();
    }
    ordering.is_lt() || (ordering.is_eq() && !order.is_strict)
}
