//! The input rule `p is a parent array with roots 0`: a column has the parent of every vertex of a
//! forest, and a *marker*, here 0, for each root. The vertices count from 1.
//!
//! A *column* is all the values of a variable in one array or one `repeat`. `generate/markers.rs`
//! draws such a column, since other rules may say how many roots it has.

use std::slice;

use super::support::{
    ColumnFault, Components, RuleSummary, Sentence, SentenceNotation, position_of_label,
};
use crate::error::{Result, bail};
use crate::input::bounds::{Bounds, Link};
use crate::input::known::Known;
use crate::input::spec::number::{self, Number};
use crate::input::spec::{Constraint, Expr, Property, Variable};

pub const NOTATION: SentenceNotation = SentenceNotation {
    phrases: &["a parent array with roots"],
    parse,
};

pub fn summary(variable: &Variable) -> RuleSummary<'_> {
    RuleSummary {
        last_column: Some(*variable),
        fixed_by_plan: slice::from_ref(variable),
        is_graph: true,
        ..RuleSummary::NONE
    }
}

fn parse(sentence: &Sentence) -> Result<Vec<Constraint>> {
    let (&[variable], ["a", "parent", "array", "with", "roots", marker]) =
        (sentence.subjects, sentence.predicate)
    else {
        return Ok(Vec::new());
    };
    sentence.spec.check_is_repeated(variable)?;
    match number::parse(marker) {
        Some(marker) if marker <= 0 => {
            let property = Property::ParentsWithRoots(marker);
            Ok(vec![Constraint::Is(variable, property)])
        }
        _ => bail!(
            "the value that marks a root has to be 0 or less, since the vertices count from 1",
            help = "write `p is a parent array with roots 0`, or `with roots -1`"
        ),
    }
}

pub fn text(name: &str, marker: Number) -> String {
    let marker = number::to_short_text(marker);
    format!("{name} is a parent array with roots {marker}")
}

/// Bounds each value by the marker and the last vertex.
pub fn add_bounds(variable: Variable, marker: Number, bounds: &mut Bounds) {
    let parent = Expr::Variable(variable);
    if let Some(vertices) = bounds.facts[variable].column_length {
        let link = Link::implied(parent.clone(), vertices.clone());
        bounds.links.push(link);
    }
    bounds
        .links
        .push(Link::implied(Expr::Number(marker), parent));
}

pub fn check_column(variable: Variable, marker: Number, known: &Known) -> Option<ColumnFault> {
    let column = &known.columns[variable];
    let mut components = Components::new(column.len());
    for (child, value) in column.iter().enumerate() {
        if value.number == marker {
            continue;
        }
        let Some(parent) = position_of_label(value.number, 1, column.len()) else {
            return Some(ColumnFault::new(child, "there is no such vertex"));
        };
        if !components.join(child, parent) {
            let reason = "with this parent, a vertex is its own ancestor";
            return Some(ColumnFault::new(child, reason));
        }
    }
    None
}
