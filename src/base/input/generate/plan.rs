//! Columns whose elements depend on each other, such as permutations and trees.

use super::maker::{Maker, Snag};
use crate::input::spec::number::{Number, ONE, Range};
use crate::input::spec::{Constraint, Expr, Leaf, Property, Relation, Variable};
use crate::input::style::{Order, Style, Values, around_zero, distinct};

impl Maker<'_> {
    /// Makes them beforehand.
    pub(super) fn plan(
        &mut self,
        variables: &[Variable],
        rules: &[usize],
        length: usize,
        are_tests: bool,
    ) -> Result<(), Snag> {
        let (bounds, style) = (self.known.bounds, self.style);
        variables.iter().for_each(|&it| self.planned[it].clear());
        let label = |vertex: usize, first: i128| (vertex as i128 + first) * ONE;
        let said = || {
            rules
                .iter()
                .map(|&rule| (rule, &bounds.spec.rules[rule].constraint))
        };
        for (rule, constraint) in said() {
            match constraint {
                Constraint::Is(it, Property::Permutation(first)) => {
                    self.planned[*it] = (0..length).map(|at| label(at, *first)).collect();
                    style.arrange(&mut self.random, &mut self.planned[*it]);
                }
                Constraint::Is(it, Property::Parents(root)) => {
                    let mut labels: Vec<usize> = (0..=length).collect();
                    let links = bounds.facts[*it].links.iter().map(|&at| &bounds.links[at]);
                    // Unless a rule says so, a parent need not come before its child.
                    if style.order == Order::Random
                        && links.into_iter().all(|it| !it.right.has_index())
                    {
                        self.random.shuffle(&mut labels[1..]);
                    }
                    self.planned[*it] = vec![0; length];
                    for (parent, child) in style
                        .parents(&mut self.random, length + 1)
                        .into_iter()
                        .zip(1..)
                    {
                        self.planned[*it][labels[child] - 1] = label(labels[parent], *root);
                    }
                }
                Constraint::Graph(graph) => {
                    let vertices = self.known.count(&graph.vertices).ok_or(Snag::Rule(rule))?;
                    let edges = style
                        .edges(&mut self.random, graph, vertices, length)
                        .ok_or(Snag::Rule(rule))?;
                    let is_before = |a: usize, b: usize| {
                        let (a, b) = (Expr::Variable(graph.ends[a]), Expr::Variable(graph.ends[b]));
                        bounds.links.iter().any(|it| {
                            it.left == a && it.right == b && it.relation != Relation::Unequal
                        })
                    };
                    let (rises, falls) = (is_before(0, 1), is_before(1, 0));
                    let turned = edges.into_iter().map(|[u, v]| {
                        if rises && u > v || falls && u < v {
                            [v, u]
                        } else {
                            [u, v]
                        }
                    });
                    let [us, vs] = graph.ends;
                    (self.planned[us], self.planned[vs]) = turned
                        .map(|[u, v]| (label(u, graph.first), label(v, graph.first)))
                        .unzip();
                }
                _ => {}
            }
        }
        for &variable in variables.iter().filter(|&&it| !bounds.facts[it].is_word) {
            let order = said().find_map(|(_, it)| match *it {
                Constraint::Is(
                    it,
                    Property::Sorted {
                        is_strict,
                        is_falling,
                    },
                ) if it == variable => Some((is_strict, is_falling)),
                _ => None,
            });
            let is_distinct = order.is_some_and(|it| it.0)
                || said().any(|it| *it.1 == Constraint::Distinct(vec![variable]));
            let is_arranged =
                style.order != Order::Random && !are_tests && !bounds.facts[variable].is_size;
            if self.planned[variable].is_empty() && (order.is_some() || is_distinct || is_arranged)
            {
                let unplaced = |leaf: Leaf| {
                    if let Leaf::Index = leaf {
                        bounds.before_any_input(leaf)
                    } else {
                        self.known.possible(leaf)
                    }
                };
                let range = self
                    .reachable(bounds.narrow(variable, &unplaced), length)
                    .ok_or(Snag::Variable(variable))?;
                let mut values = self
                    .values(variable, range, length, is_distinct)
                    .ok_or(Snag::Variable(variable))?;
                let order = order.map_or(style.order, |(_, is_falling)| {
                    if is_falling {
                        Order::Falling
                    } else {
                        Order::Rising
                    }
                });
                Style { order, ..style }.arrange(&mut self.random, &mut values);
                self.planned[variable] = values;
            }
        }
        Ok(())
    }

    fn values(
        &mut self,
        variable: Variable,
        range: Range,
        length: usize,
        is_distinct: bool,
    ) -> Option<Vec<Number>> {
        if is_distinct {
            let is_near = matches!(self.style.values, Values::Tiny | Values::Small);
            let range = if is_near {
                around_zero(range, 2 * length as i128 * ONE)
            } else {
                range
            };
            let (range, step) = self.with_parity(variable, range);
            return distinct(&mut self.random, range, step, length);
        }
        let first = self.number(variable, range)?;
        (0..length)
            .map(|_| {
                if self.style.order == Order::Equal {
                    Some(first)
                } else {
                    self.number(variable, range)
                }
            })
            .collect()
    }
}
