//! Adds an upper limit on the size of values to a *spec*, which has an input's layout and rules.
//!
//! A *value* is any number but a count, or a *label* such as a tree's vertex or an element of a
//! permutation. Those are as large as the input is long.

use super::bounds::Bounds;
use super::spec::number::{self, ONE, Range};
use super::spec::{Chain, Constraint, Expr, Relation, Rule, Spec};
use crate::error::{Result, bail};

/// Gives a copy of the spec in which every value is between `-max_value` and `max_value`.
pub fn with_values_up_to(spec: &Spec, max_value: u64) -> Result<Spec> {
    let bounds = Bounds::of(spec);
    let limit = i128::from(max_value);
    let mut capped = spec.clone();
    for (variable, facts) in bounds.facts.iter().enumerate() {
        let is_label = spec
            .rule_summaries()
            .any(|summary| summary.fixed_by_plan.contains(&variable));
        if facts.is_word || facts.is_size || is_label {
            continue;
        }
        let Range { low: least, high } = facts.range.absolute();
        if least > limit * ONE {
            bail!(
                "--max-value {max_value} leaves no value for `{}`",
                spec.names[variable],
                help = "make it at least {}",
                number::to_short_text(least)
            );
        }
        if high <= limit * ONE {
            continue;
        }
        let value = Expr::Variable(variable);
        // A number with no lower bound is generated from 1 on, and a rule would change that.
        let chain = if facts.range.has_lower_bound() {
            Chain::between(Expr::whole(-limit), vec![value], Expr::whole(limit))
        } else {
            Chain::pair(value, Relation::AtMost, Expr::whole(limit))
        };
        capped.rules.push(Rule {
            constraint: Constraint::Chain(chain),
            is_guess: false,
        });
    }
    Ok(capped)
}
