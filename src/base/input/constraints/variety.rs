//! The input rules `a has at most 10 different values` and `s has at most 10 different characters`.
//!
//! Values are counted in a *column*, which is one array or one `repeat`, and characters in one
//! *word*, which is a string. `generate/palette.rs` keeps a generated column to the limit.

use std::collections::HashSet;

use super::support::{ColumnFault, RuleSummary, Sentence, SentenceNotation};
use crate::error::Result;
use crate::input::bounds::{Bounds, Link};
use crate::input::known::Known;
use crate::input::spec::number::{Number, ONE, Range};
use crate::input::spec::{Constraint, Expr, Leaf, Variable};

pub const NOTATION: SentenceNotation = SentenceNotation {
    phrases: &[],
    parse,
};

pub fn values_summary(variable: Variable) -> RuleSummary<'static> {
    RuleSummary {
        last_column: Some(variable),
        ..RuleSummary::NONE
    }
}

pub fn characters_summary() -> RuleSummary<'static> {
    RuleSummary::NONE
}

fn parse(sentence: &Sentence) -> Result<Vec<Constraint>> {
    let spec = sentence.spec;
    let (&[variable], ["at", "most", most @ .., "different", noun]) =
        (sentence.subjects, sentence.predicate)
    else {
        return Ok(Vec::new());
    };
    let constraint = match *noun {
        // If a variable is called `different`, it is part of the amount of a plain count.
        "value" | "values" if spec.find_variable("different").is_err() => {
            spec.check_is_repeated(variable)?;
            Constraint::DifferentValues
        }
        "character" | "characters" => Constraint::DifferentCharacters,
        _ => return Ok(Vec::new()),
    };
    let most = spec.parse_expr(&most.join(" "))?;
    spec.check_comes_before(&most, variable)?;
    Ok(vec![constraint(variable, most)])
}

/// `noun` is what the rule counts, in the singular.
pub fn text(variable: Variable, most: &Expr, noun: &str, names: &[String]) -> String {
    let most = most.text(names);
    let ending = if most == "1" { "" } else { "s" };
    format!(
        "{} has at most {most} different {noun}{ending}",
        names[variable]
    )
}

/// Records the limit, and that it has to allow a value.
pub fn add_values_bounds<'a>(variable: Variable, most: &'a Expr, bounds: &mut Bounds<'a>) {
    bounds.facts[variable].variety_limits.push(most);
    bounds
        .links
        .push(Link::implied(Expr::whole(1), most.clone()));
}

/// Records the rule, and that it has to allow a character.
pub fn add_characters_bounds(word: Variable, most: &Expr, rule: usize, bounds: &mut Bounds) {
    bounds.facts[word].token_rules.push(rule);
    bounds
        .links
        .push(Link::implied(Expr::whole(1), most.clone()));
}

/// Evaluates a limit, as high as it can be with the leaves in these ranges.
pub fn limit(most: &Expr, leaf_range: &dyn Fn(Leaf) -> Range) -> usize {
    usize::try_from((most.range(leaf_range).high / ONE).max(0)).unwrap_or(usize::MAX)
}

pub fn check_column(variable: Variable, most: &Expr, known: &Known) -> Option<ColumnFault> {
    let most = limit(most, &|leaf| known.range_assuming_nothing(leaf));
    let mut seen: HashSet<Number> = HashSet::new();
    for (position, value) in known.columns[variable].iter().enumerate() {
        seen.insert(value.number);
        if seen.len() > most {
            return Some(ColumnFault::new(
                position,
                format!("it brings the count to {}", seen.len()),
            ));
        }
    }
    None
}

pub fn accepts_word(word: &str, most: &Expr, leaf_range: &dyn Fn(Leaf) -> Range) -> bool {
    let characters: HashSet<char> = word.chars().collect();
    characters.len() <= limit(most, leaf_range)
}
