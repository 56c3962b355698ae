//! Checks the rules that are about a whole column, such as that it is a permutation or a tree.

use std::collections::HashSet;

use super::known::Known;
use super::spec::number::{Number, ONE};
use super::spec::{Constraint, Property, Variable};

/// Which vertices are joined so far.
pub struct Components(Vec<usize>);

impl Components {
    pub fn of(vertices: usize) -> Self {
        Self((0..vertices).collect())
    }

    fn leader(&mut self, mut vertex: usize) -> usize {
        while self.0[vertex] != vertex {
            self.0[vertex] = self.0[self.0[vertex]];
            vertex = self.0[vertex];
        }
        vertex
    }

    /// Returns false if they were joined already.
    pub fn join(&mut self, u: usize, v: usize) -> bool {
        let (u, v) = (self.leader(u), self.leader(v));
        self.0[u] = v;
        u != v
    }
}

/// The variable at whose column's end a rule can be checked.
pub fn last_column(constraint: &Constraint) -> Option<Variable> {
    match constraint {
        Constraint::Is(
            it,
            Property::Sorted { .. } | Property::Permutation(_) | Property::Parents(_),
        ) => Some(*it),
        Constraint::Distinct(all) => all.iter().copied().max(),
        Constraint::Graph(graph) => graph.ends.into_iter().max(),
        _ => None,
    }
}

/// The position of the first element that breaks the rule, and how it does.
pub fn first_fault(constraint: &Constraint, known: &Known) -> Option<(usize, &'static str)> {
    let column = |it: Variable| known.columns[it].iter().map(|value| value.number);
    let vertex = |number: Number, first: i128, count: usize| {
        usize::try_from(number / ONE - first)
            .ok()
            .filter(|&it| it < count && number % ONE == 0)
    };
    let length = known.columns[last_column(constraint)?].len();
    match constraint {
        Constraint::Is(
            it,
            Property::Sorted {
                is_strict,
                is_falling,
            },
        ) => {
            let is_out = |(a, b): (Number, Number)| {
                if a == b {
                    *is_strict
                } else {
                    (a > b) != *is_falling
                }
            };
            column(*it)
                .zip(column(*it).skip(1))
                .position(is_out)
                .map(|at| (at + 1, "it is out of order"))
        }
        Constraint::Is(it, Property::Permutation(first)) => {
            let mut is_seen = vec![false; length];
            column(*it)
                .enumerate()
                .find_map(|(at, number)| match vertex(number, *first, length) {
                    None => Some((at, "it is out of range")),
                    Some(place) => std::mem::replace(&mut is_seen[place], true)
                        .then_some((at, "it is there twice")),
                })
        }
        Constraint::Is(it, Property::Parents(root)) => {
            let mut components = Components::of(length + 1);
            column(*it).enumerate().find_map(|(at, number)| {
                match vertex(number, *root, length + 1) {
                    None => Some((at, "there is no such vertex")),
                    Some(parent) => {
                        (!components.join(at + 1, parent)).then_some((at, "it closes a cycle"))
                    }
                }
            })
        }
        Constraint::Distinct(all) => {
            let mut seen: HashSet<Vec<Number>> = HashSet::with_capacity(length);
            let row = |at: usize| {
                all.iter()
                    .filter_map(|&it| Some(known.columns[it].get(at)?.number))
                    .collect()
            };
            (0..length)
                .find(|&at| !seen.insert(row(at)))
                .map(|at| (at, "it is there twice"))
        }
        Constraint::Graph(graph) => {
            let (count, last) = (known.count(&graph.vertices)?, length.saturating_sub(1));
            if graph.is_connected && count > length + 1 {
                return Some((last, "there are too few edges to connect it"));
            }
            let mut components = Components::of(if graph.is_connected { count } else { 0 });
            let (mut seen, mut joins): (HashSet<[usize; 2]>, usize) = Default::default();
            for (at, (u, v)) in column(graph.ends[0]).zip(column(graph.ends[1])).enumerate() {
                let Some((u, v)) = vertex(u, graph.first, count).zip(vertex(v, graph.first, count))
                else {
                    return Some((at, "there is no such vertex"));
                };
                let has_joined = graph.is_connected && components.join(u, v);
                joins += usize::from(has_joined);
                match () {
                    _ if graph.is_simple && u == v => return Some((at, "it is a loop")),
                    _ if graph.is_tree && !has_joined => return Some((at, "it closes a cycle")),
                    _ if graph.is_simple
                        && !graph.is_tree
                        && !seen.insert([u.min(v), u.max(v)]) =>
                    {
                        return Some((at, "it is there twice"));
                    }
                    _ => {}
                }
            }
            (graph.is_connected && joins + 1 < count).then_some((last, "it is not connected"))
        }
        _ => None,
    }
}
