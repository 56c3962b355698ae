//! Adds an upper limit on the size of values to a *spec*, which has an input's layout and rules.
//!
//! A *value* is any number but a count, or a *label* such as a tree's vertex or an element of a
//! permutation. Those are as large as the input is long.

use super::bounds::Bounds;
use super::spec::number::{self, ONE, Range};
use super::spec::{Chain, Constraint, Expr, Property, Relation, Rule, Spec, Variable};
use crate::error::{Result, bail};

/// Gives a copy of the spec in which every value is between `-max_value` and `max_value`.
pub fn with_values_up_to(spec: &Spec, max_value: u64) -> Result<Spec> {
    let bounds = Bounds::of(spec);
    let limit = i128::from(max_value);
    let mut capped = spec.clone();
    for (variable, facts) in bounds.facts.iter().enumerate() {
        if facts.is_word || facts.is_size || is_label(variable, spec) {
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
        capped.rules.push(Rule::stated(Constraint::Chain(chain)));
    }
    let length_limits = length_limits(&Bounds::of(&capped), limit);
    capped.rules.extend(length_limits);
    Ok(capped)
}

/// An array whose values have to differ is no longer than the number of values that are left.
fn length_limits(bounds: &Bounds, max_value: i128) -> Vec<Rule> {
    let values_of = |variable: Variable| {
        let facts = &bounds.facts[variable];
        let is_capped = !facts.is_word && facts.range.absolute().high <= max_value * ONE;
        is_capped.then(|| (facts.range.high - facts.range.low) / bounds.step(variable) + 1)
    };
    let mut rules: Vec<Rule> = Vec::new();
    for summary in bounds.spec.rule_summaries() {
        let mut key: Vec<Variable> = summary.unique_key.unwrap_or_default().to_vec();
        if summary.order.is_some_and(|order| order.is_strict) {
            key = Vec::from_iter(summary.last_column);
        }
        let mut rows: Option<i128> = Some(1);
        for &variable in &key {
            rows = rows
                .zip(values_of(variable))
                .and_then(|(rows, values)| rows.checked_mul(values));
        }
        if let Some(&first) = key.first()
            && let Some(length) = bounds.facts[first].column_length
            && let Some(rows) = rows.filter(|&rows| rows <= i128::from(u32::MAX))
        {
            let chain = Chain::pair(length.clone(), Relation::AtMost, Expr::whole(rows));
            rules.push(Rule::stated(Constraint::Chain(chain)));
        }
    }
    rules
}

fn is_label(variable: Variable, spec: &Spec) -> bool {
    spec.rules.iter().any(|rule| match &rule.constraint {
        Constraint::Graph(graph)
        | Constraint::Forest(graph)
        | Constraint::AcyclicDirected(graph) => graph.ends.contains(&variable),
        Constraint::Is(
            subject,
            Property::Permutation(_) | Property::PermutationInTable(_) | Property::Parents(_),
        ) => *subject == variable,
        _ => false,
    })
}
