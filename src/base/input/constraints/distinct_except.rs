//! The input rule `a is distinct except 0`: no value but the *marker*, here 0, comes twice in a
//! column. A *column* is all the values of a variable in one array or one `repeat`.
//!
//! A marker usually stands for a missing value. `generate/markers.rs` draws such a column.

use std::collections::HashSet;
use std::slice;

use super::support::{ColumnFault, RuleSummary, Sentence, SentenceNotation};
use crate::error::Result;
use crate::input::known::Known;
use crate::input::spec::number::{self, Number};
use crate::input::spec::{Constraint, Property, Variable};

pub const NOTATION: SentenceNotation = SentenceNotation {
    phrases: &["distinct except"],
    parse,
};

pub fn summary(variable: &Variable) -> RuleSummary<'_> {
    RuleSummary {
        last_column: Some(*variable),
        fixed_by_plan: slice::from_ref(variable),
        ..RuleSummary::NONE
    }
}

fn parse(sentence: &Sentence) -> Result<Vec<Constraint>> {
    if let (&[variable], ["distinct", "except", marker]) = (sentence.subjects, sentence.predicate)
        && let Some(marker) = number::parse(marker)
    {
        sentence.spec.check_is_repeated(variable)?;
        let property = Property::DistinctExcept(marker);
        return Ok(vec![Constraint::Is(variable, property)]);
    }
    Ok(Vec::new())
}

pub fn text(name: &str, marker: Number) -> String {
    format!(
        "{name} is distinct except {}",
        number::to_short_text(marker)
    )
}

pub fn check_column(variable: Variable, marker: Number, known: &Known) -> Option<ColumnFault> {
    let mut seen: HashSet<Number> = HashSet::new();
    let position = known.columns[variable]
        .iter()
        .position(|value| value.number != marker && !seen.insert(value.number))?;
    Some(ColumnFault::new(position, "it repeats an earlier value"))
}
