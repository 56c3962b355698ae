//! The input rule `sum n <= 2e5`: over the whole input, an expression adds up to at most a limit.
//! The expression, here `n`, is the *term*.
//!
//! This file has no check. `Known::push` keeps the running total of each sum, and reports the value
//! that takes it over its limit, whether an input is being read or generated.

use super::support::RuleSummary;
use crate::error::Result;
use crate::input::bounds::{Bounds, Link, SumLimit};
use crate::input::known::Known;
use crate::input::spec::number::{ONE, Range};
use crate::input::spec::{Constraint, Expr, Spec, Variable};

pub fn summary() -> RuleSummary<'static> {
    RuleSummary {
        limits_total: true,
        ..RuleSummary::NONE
    }
}

/// Returns `None` if the formula is not a sum.
pub fn parse(spec: &Spec, text: &str) -> Result<Option<Constraint>> {
    let Some((term, limit)) = text
        .strip_prefix("sum ")
        .and_then(|rest| rest.split_once("<="))
    else {
        return Ok(None);
    };
    Ok(Some(Constraint::Sum(
        spec.parse_expr(term)?,
        spec.parse_expr(limit)?,
    )))
}

pub fn text(term: &Expr, limit: &Expr, names: &[String]) -> String {
    format!("sum {} <= {}", term.text(names), limit.text(names))
}

/// Records that no single term is above the limit, and that the total grows each time the term's
/// last variable gets a value.
pub fn add_bounds<'a>(sum: SumLimit<'a>, bounds: &mut Bounds<'a>) {
    bounds
        .links
        .push(Link::implied(sum.term.clone(), sum.limit.clone()));
    if let Some(last_variable) = sum.term.variables().into_iter().max() {
        bounds.facts[last_variable].completed_sums.push(sum);
    }
}

/// How much of what is left of a sum one term may take.
#[derive(Clone, Copy, PartialEq)]
pub enum Allowance {
    /// The term gets as much as each of the later ones.
    EqualShare,
    /// The term may leave the later ones no more than their least values.
    AllThatIsSpare,
}

/// Narrows the range in which a variable is generated, so that the sum has room for `later_turns`
/// more terms. The variable may be in the term, or may be the number of terms. Any other keeps its
/// range.
pub fn leave_room(
    sum: &SumLimit,
    variable: Variable,
    range: Range,
    later_turns: usize,
    allowance: Allowance,
    known: &Known,
) -> Range {
    let bounds = known.bounds;
    let least_term = sum
        .term
        .range(&|leaf| bounds.range_before_input(leaf))
        .low
        .max(0);
    let remaining = sum
        .limit
        .range(&|leaf| known.range_within_bounds(leaf))
        .high
        - known.totals[sum.rule];
    let term_variables = sum.term.variables();
    if term_variables.contains(&variable) {
        let later_turns = later_turns as i128;
        let allowed = match allowance {
            Allowance::EqualShare => remaining / (later_turns + 1),
            Allowance::AllThatIsSpare => {
                remaining - least_term.saturating_mul(later_turns).min(remaining)
            }
        };
        // A share is raised to the least term, but never beyond what is left.
        let allowed = Expr::Number(allowed.max(least_term).min(remaining));
        let link = Link::implied(sum.term.clone(), allowed);
        return bounds.narrow_by(&link, variable, range, &|leaf| {
            known.range_within_bounds(leaf)
        });
    }
    // Given `1 <= n` and `sum n <= 100`, there can be no more than 100 tests.
    let counts_the_terms = term_variables
        .iter()
        .any(|&summed| bounds.facts[summed].column_length == Some(&Expr::Variable(variable)));
    if least_term > 0 && counts_the_terms {
        let most_terms = (remaining / least_term).saturating_mul(ONE);
        return Range {
            high: range.high.min(most_terms),
            ..range
        };
    }
    range
}
