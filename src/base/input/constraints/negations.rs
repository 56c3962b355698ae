//! The input rules `a is not constant` and `a is not sorted`. Random values nearly always keep to
//! them, so the generator simply tries again when they do not.
//!
//! They are about a *column*, which is all the values of a variable in one array or one `repeat`.
//! `s has several different characters` is `not constant` for the characters of one string.

use super::sorted;
use super::support::{ColumnFault, RuleSummary, Sentence, SentenceNotation};
use crate::error::Result;
use crate::input::bounds::{Bounds, Link};
use crate::input::known::Known;
use crate::input::spec::{Constraint, Expr, Property, Variable};

pub const NOTATION: SentenceNotation = SentenceNotation {
    phrases: &["not constant", "not sorted"],
    parse,
};

pub fn column_summary(variable: Variable) -> RuleSummary<'static> {
    RuleSummary {
        last_column: Some(variable),
        ..RuleSummary::NONE
    }
}

fn parse(sentence: &Sentence) -> Result<Vec<Constraint>> {
    let &[variable] = sentence.subjects else {
        return Ok(Vec::new());
    };
    let property = match sentence.predicate {
        ["not", "constant"] => Property::NotConstant,
        ["not", "sorted"] => Property::NotSorted,
        ["several", "different", "characters"] => {
            return Ok(vec![Constraint::Is(variable, Property::SeveralCharacters)]);
        }
        _ => return Ok(Vec::new()),
    };
    sentence.spec.check_is_repeated(variable)?;
    Ok(vec![Constraint::Is(variable, property)])
}

/// Records that the column needs two values.
pub fn add_column_bounds(variable: Variable, bounds: &mut Bounds) {
    sorted::add_bounds(variable, bounds);
    for &length in &bounds.facts[variable].column_lengths {
        bounds
            .links
            .push(Link::implied(Expr::whole(2), length.clone()));
    }
}

/// Records the rule, and that the word needs two characters.
pub fn add_word_bounds(word: Variable, rule: usize, bounds: &mut Bounds) {
    bounds.facts[word].token_rules.push(rule);
    bounds
        .links
        .push(Link::implied(Expr::whole(2), Expr::size_of(word)));
}

pub fn check_not_constant(variable: Variable, known: &Known) -> Option<ColumnFault> {
    let column = &known.columns[variable];
    let is_constant = column.iter().all(|value| value.number == column[0].number);
    is_constant.then(|| ColumnFault::at_end(column, "no two values differ"))
}

pub fn check_not_sorted(variable: Variable, known: &Known) -> Option<ColumnFault> {
    let is_sorted = sorted::check_column(variable, sorted::SORTED, known).is_none();
    is_sorted.then(|| ColumnFault::at_end(&known.columns[variable], "all the values are in order"))
}

pub fn has_several_characters(word: &str) -> bool {
    word.chars().any(|character| !word.starts_with(character))
}
