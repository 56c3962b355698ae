//! Comparisons, such as `1 <= l <= r <= n`.
//!
//! A chain is broken up into *links*, each of which compares two expressions. The reader checks
//! links, and the generator keeps within them, whichever construct they came from. So a chain
//! needs no check or generator of its own.

use super::support::{Reference, ReferenceKind, RuleSummary, counter_of};
use crate::error::Result;
use crate::input::bounds::{Bounds, Link};
use crate::input::spec::{Chain, Constraint, Expr, Relation, Spec, Variable, parse_whole};

pub fn summary() -> RuleSummary<'static> {
    RuleSummary::NONE
}

pub fn parse(spec: &Spec, text: &str) -> Result<Constraint> {
    let help = "a rule is like `1 <= l <= r <= n`, `sum n <= 2e5` or `a is distinct`, and comes below the whole layout";
    let named = parse_whole(text, |parser| parser.chain(), help)?;
    let mut groups: Vec<Vec<Expr>> = Vec::new();
    for group in &named.groups {
        let members = group.iter().map(|member| spec.resolve_names(member));
        groups.push(members.collect::<Result<_>>()?);
    }
    Ok(Constraint::Chain(Chain {
        groups,
        relations: named.relations,
    }))
}

pub fn text(chain: &Chain, names: &[String]) -> String {
    let mut text = String::new();
    for (index, group) in chain.groups.iter().enumerate() {
        let members: Vec<String> = group.iter().map(|member| member.text(names)).collect();
        text += &members.join(", ");
        text += match chain.relations.get(index) {
            Some(Relation::Below) => " < ",
            Some(Relation::AtMost) => " <= ",
            Some(Relation::Equal) => " = ",
            Some(Relation::Unequal) => " != ",
            None => "",
        };
    }
    text
}

/// Links each member to each member of every later group. `1 <= l <= r` gives `1 <= r` too, so that
/// each variable meets its bounds directly. `rule` is the rule that a broken link is blamed on.
pub fn add_bounds(chain: &Chain, rule: Option<usize>, bounds: &mut Bounds) {
    for (from, left_group) in chain.groups.iter().enumerate() {
        for (to, right_group) in chain.groups.iter().enumerate().skip(from + 1) {
            let Some(relation) = relation_across(&chain.relations[from..to]) else {
                continue;
            };
            for left in left_group {
                for right in right_group {
                    bounds.links.push(Link {
                        left: left.clone(),
                        relation,
                        right: right.clone(),
                        rule,
                    });
                }
            }
        }
    }
}

/// Returns what follows for the two ends of a run of comparisons. Nothing follows across a `!=`.
fn relation_across(relations: &[Relation]) -> Option<Relation> {
    if let [only] = relations {
        Some(*only)
    } else if relations.contains(&Relation::Unequal) {
        None
    } else if relations.contains(&Relation::Below) {
        Some(Relation::Below)
    } else {
        Some(Relation::AtMost)
    }
}

/// Finds a link by which a variable depends on counted parts: `|s| = n`, or `i <= n`.
pub fn reference_by_link(variable: Variable, bounds: &Bounds) -> Option<Reference> {
    let itself = Expr::Variable(variable);
    let may_be_zero = bounds
        .links_of(variable)
        .any(|link| link.left == Expr::Number(0) && link.right == itself && link.rule.is_some());
    bounds
        .links_of(variable)
        .find_map(|link| match link.relation {
            Relation::Equal if link.left == Expr::size_of(variable) => Some(Reference {
                kind: ReferenceKind::Length,
                counter: counter_of(&link.right)?,
                first_label: 1,
            }),
            Relation::Below | Relation::AtMost if link.left == itself => {
                let counter = counter_of(&link.right)?;
                can_be_label(variable, counter, bounds).then_some(Reference {
                    kind: ReferenceKind::Label,
                    counter,
                    first_label: if may_be_zero { 0 } else { 1 },
                })
            }
            _ => None,
        })
}

/// Whether `variable <= counter` is likely to mean that the variable names one of that many parts.
/// It does in `i <= n`, but not in `l <= r`, where both are plain numbers of the same row.
fn can_be_label(variable: Variable, counter: Variable, bounds: &Bounds) -> bool {
    let facts = &bounds.facts[variable];
    let counter_facts = &bounds.facts[counter];
    !facts.is_size
        && counter < variable
        && counter_facts.depth <= facts.depth
        && (counter_facts.is_size || counter_facts.depth < facts.depth)
}

/// Makes `left <= right`.
pub fn at_most(left: Expr, right: Expr) -> Constraint {
    Constraint::Chain(Chain::pair(left, Relation::AtMost, right))
}

/// Makes `|word| = length`.
pub fn length_equals(word: Variable, length: Expr) -> Constraint {
    Constraint::Chain(Chain::pair(Expr::size_of(word), Relation::Equal, length))
}
