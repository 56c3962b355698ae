//! Finds, by a spec, which numbers of a text count and label which of its parts.

use std::collections::BTreeMap;

use super::bounds::{Bounds, Link};
use super::read::{Met, read};
use super::sequence::{Sequence, Span};
use super::spec::{Constraint, Count, Expr, Property, Relation, Spec, Variable};
use super::text::{Place, Text};

/// What a variable's tokens are to the parts that another counts.
#[derive(Clone, Copy, PartialEq)]
enum Tie {
    Length,
    Label,
    Permutation,
    Parent,
    FirstEnd,
    SecondEnd,
}

/// Outer ones come first. There are none if the text does not have the layout.
pub fn sequences(spec: &Spec, text: &Text) -> Vec<Sequence> {
    let bounds = Bounds::for_reading(spec);
    let Ok(reading) = read(&bounds, text) else {
        return Vec::new();
    };
    let ties: Vec<Option<(Tie, Variable, i128)>> = (0..spec.names.len())
        .map(|it| tie_of(it, &bounds))
        .collect();
    let mut latest: Vec<Option<Place>> = vec![None; spec.names.len()];
    let (mut counted, mut uncounted): (BTreeMap<Place, Sequence>, Vec<Sequence>) =
        Default::default();
    let mut permutations: BTreeMap<(Place, Variable), Vec<Place>> = BTreeMap::new();
    for met in reading.met {
        let slope = |count: &Count| {
            count
                .as_ref()?
                .slope()
                .and_then(|(it, step)| Some((latest[it]?, step)))
        };
        let (count, span) = match met {
            Met::Array(count, (line, first)) => (
                count,
                Span::Tokens {
                    line,
                    first,
                    step: slope(count).map_or(1, |it| it.1),
                },
            ),
            Met::Repeat(count, starts) => {
                let mut bounds: Vec<usize> = starts
                    .into_iter()
                    .rev()
                    .step_by(slope(count).map_or(1, |it| it.1))
                    .collect();
                bounds.reverse();
                (count, Span::Blocks(bounds))
            }
            Met::Token(variable, place) => {
                let tie = ties[variable]
                    .and_then(|(tie, count, first)| Some((tie, latest[count]?, first)));
                if let Some((tie, count, first)) = tie {
                    let sequence = counted.entry(count).or_insert(Sequence {
                        count: Some(count),
                        first: 1,
                        ..Sequence::default()
                    });
                    sequence.first = sequence.first.min(first);
                    match tie {
                        Tie::Length => sequence.spans.push(Span::Characters(place)),
                        Tie::Label => sequence.labels.push(place),
                        Tie::Permutation => permutations
                            .entry((count, variable))
                            .or_default()
                            .push(place),
                        Tie::Parent => sequence.parents.push(place),
                        Tie::FirstEnd => sequence.edges.push([place; 2]),
                        Tie::SecondEnd => sequence
                            .edges
                            .last_mut()
                            .into_iter()
                            .for_each(|edge| edge[1] = place),
                    }
                } else if bounds.facts[variable].is_word {
                    uncounted.push(Sequence::of(None, Span::Characters(place)));
                }
                latest[variable] = Some(place);
                continue;
            }
        };
        match slope(count) {
            Some((count, _)) => counted
                .entry(count)
                .or_insert(Sequence {
                    count: Some(count),
                    first: 1,
                    ..Sequence::default()
                })
                .spans
                .push(span),
            None => uncounted.extend(count.is_none().then(|| Sequence::of(None, span))),
        }
    }
    for ((count, _), places) in permutations {
        counted.entry(count).or_default().permutations.push(places);
    }
    counted.into_values().chain(uncounted).collect()
}

/// With the variable that counts, and the number of the first part.
fn tie_of(variable: Variable, bounds: &Bounds) -> Option<(Tie, Variable, i128)> {
    let counter = |count: &Expr| count.slope().filter(|it| it.1 == 1).map(|it| it.0);
    let (facts, own) = (&bounds.facts[variable], Expr::Variable(variable));
    let column = || counter(facts.column.as_ref()?.as_ref()?);
    let by_rule = bounds
        .spec
        .rules
        .iter()
        .find_map(|rule| match &rule.constraint {
            Constraint::Is(it, Property::Permutation(_)) if *it == variable => {
                Some((Tie::Permutation, column()?, 1))
            }
            Constraint::Is(it, Property::Parents(root)) if *it == variable => {
                Some((Tie::Parent, column()?, *root))
            }
            Constraint::Graph(graph) if graph.is_tree && graph.ends.contains(&variable) => {
                let tie = if graph.ends.iter().min() == Some(&variable) {
                    Tie::FirstEnd
                } else {
                    Tie::SecondEnd
                };
                Some((tie, counter(&graph.vertices)?, graph.first))
            }
            _ => None,
        });
    let links = || facts.links.iter().map(|&at| &bounds.links[at]);
    let first = i128::from(
        !links().any(|it| it.left == Expr::Number(0) && it.right == own && it.rule.is_some()),
    );
    let by_link = |link: &Link| match link.relation {
        Relation::Equal if link.left == Expr::size_of(variable) => {
            Some((Tie::Length, counter(&link.right)?, 1))
        }
        Relation::Below | Relation::AtMost if link.left == own && !facts.is_size => Some((
            Tie::Label,
            counter(&link.right).filter(|&it| {
                it < variable
                    && bounds.facts[it].depth <= facts.depth
                    && (bounds.facts[it].is_size || bounds.facts[it].depth < facts.depth)
            })?,
            first,
        )),
        _ => None,
    };
    by_rule.or_else(|| links().find_map(by_link))
}

/// An input of several tests as smaller inputs: each test alone if they are few, or else two halves.
pub fn split_tests(spec: &Spec, text: &Text) -> Vec<Text> {
    const FEW: usize = 4;
    let bounds = Bounds::for_reading(spec);
    let last = read(&bounds, text)
        .ok()
        .and_then(|mut reading| reading.met.pop());
    let Some(Met::Repeat(_, starts)) = last.filter(|_| spec.test_count().is_some()) else {
        return Vec::new();
    };
    let tests = starts.len() - 1;
    let each = if tests <= FEW { 1 } else { tests.div_ceil(2) };
    let part = |first: usize| {
        let last = tests.min(first + each);
        let count = vec![(last - first).to_string()];
        Text {
            lines: [&[count], &text.lines[starts[first]..starts[last]]].concat(),
        }
    };
    (0..tests)
        .step_by(each)
        .filter(|_| tests > 1)
        .map(part)
        .collect()
}
