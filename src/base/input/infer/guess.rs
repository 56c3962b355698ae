//! Fills what no statement says with what the examples show.

use std::collections::BTreeSet;

use super::slots::{Slot, first_holding};
use super::walk::Example;
use crate::input::bounds::Bounds;
use crate::input::spec::number::{Number, ONE};
use crate::input::spec::{
    Chain, Constraint, Expr, Graph, Operator, Pattern, Property, Relation, Rule, Spec, Variable,
};

const SMALL_ALPHABET: usize = 4;

pub struct Guesser<'a> {
    pub spec: &'a mut Spec,
    pub slots: &'a [Slot<'a>],
    pub examples: &'a [Example<'a>],
}

/// The numbers that are read before `variable`, are still known at it, and could be a size.
pub fn scalars_before(slots: &[Slot], variable: Variable) -> Vec<Variable> {
    let is_outer =
        |it: &Slot| it.depth < slots[variable].depth || it.column == slots[variable].column;
    let fits = |it: &Slot| {
        it.range.is_some() && it.decimals == 0 && !it.is_array && !it.is_typed && is_outer(it)
    };
    let mut all: Vec<Variable> = (0..variable).filter(|&it| fits(&slots[it])).collect();
    // Those of the test come before the number of tests.
    all.sort_by_key(|&it| {
        (
            slots[it].line == slots[variable].line,
            std::cmp::Reverse(slots[it].depth),
        )
    });
    all
}

/// Every graph that two neighbouring columns could be.
pub fn graphs(slots: &[Slot], shape: [bool; 3]) -> Vec<Constraint> {
    let [is_simple, is_connected, is_tree] = shape;
    let mut all: Vec<Constraint> = Vec::new();
    for (u, slot) in slots
        .iter()
        .enumerate()
        .filter(|(_, it)| it.depth > 0 && !it.is_array && !it.is_typed)
    {
        let is_pair = slot.line.contains(&(u + 1))
            && !slots[u + 1].is_array
            && slots[u..=u + 1].iter().all(|it| it.range.is_some());
        let sizes = scalars_before(slots, u)
            .into_iter()
            .filter(|&n| is_pair && slots[n].depth < slot.depth);
        for (n, first) in sizes.flat_map(|n| [(n, 1), (n, 0)]) {
            // A tree has one edge fewer than it has vertices.
            let vertices = match &slot.column {
                _ if !is_tree => Some(Expr::Variable(n)),
                Some(Expr::Binary(Operator::Minus, both)) if both[1] == Expr::whole(1) => {
                    Some(both[0].clone())
                }
                _ => None,
            };
            if let Some(vertices) = vertices.filter(|it| it.variables() == [n]) {
                all.push(Constraint::Graph(Graph {
                    ends: [u, u + 1],
                    vertices,
                    first,
                    is_simple,
                    is_connected,
                    is_tree,
                }));
            }
        }
    }
    all
}

pub fn parent_arrays(slots: &[Slot], variable: Variable) -> Vec<Constraint> {
    let is_one_short = |column: &Expr| {
        column
            .variables()
            .iter()
            .any(|&n| *column == Expr::Variable(n).plus(-1))
    };
    let roots = [1, 0]
        .into_iter()
        .filter(|_| slots[variable].column.as_ref().is_some_and(is_one_short));
    roots
        .map(|root| Constraint::Is(variable, Property::Parents(root)))
        .collect()
}

impl Guesser<'_> {
    fn adopt_first(&mut self, constraints: Vec<Constraint>) -> bool {
        let found = first_holding(self.spec, constraints, self.examples);
        found
            .map(|it| self.spec.rules.push(Rule::guess(it)))
            .is_some()
    }

    /// Says which variables are words or reals. `is_word` names those that look like numbers and are not.
    pub fn kinds(&mut self, is_word: &[bool], is_number: &[bool]) {
        for (variable, slot) in self.slots.iter().enumerate() {
            let pattern = Constraint::Matches(variable, alphabet(&slot.tokens));
            if slot.range.is_none() || is_word[variable] {
                self.spec.rules.push(Rule::guess(pattern));
            } else if slot.decimals > 0 {
                self.spec
                    .rules
                    .push(Rule::guess(Constraint::Real(variable, slot.decimals)));
            } else if slot.may_be_digits()
                && slot.line.len() == 1
                && !is_number[variable]
                && slot.tokens.iter().map(|it| it.len() - 1).sum::<usize>() >= 4
            {
                // Digits whose number is given are a string.
                self.spec.rules.push(Rule::guess(pattern));
                if first_holding(self.spec, self.lengths(variable), self.examples).is_none() {
                    self.spec.rules.pop();
                }
            }
        }
    }

    fn lengths(&self, word: Variable) -> Vec<Constraint> {
        let mut sizes = scalars_before(self.slots, word);
        // In a grid, the width is the size that is not the height.
        sizes.sort_by_key(|&it| self.slots[it].is_count);
        let equal = |length: Expr| {
            Constraint::Chain(Chain::pair(Expr::size_of(word), Relation::Equal, length))
        };
        sizes
            .into_iter()
            .map(|it| equal(Expr::Variable(it)))
            .collect()
    }

    pub fn the_rest(&mut self) {
        let stated = self.spec.clone();
        let bounds = Bounds::of(&stated);
        let is_open = |it: Variable| !bounds.facts[it].range.has_top();
        let is_about_open =
            |it: &Constraint| matches!(it, Constraint::Graph(graph) if is_open(graph.ends[0]));
        // Only counts that count nothing else make it likely that pairs are edges.
        let has_own_size = |it: &Constraint| matches!(it, Constraint::Graph(it) if it.is_tree || self.slots[it.ends[0]].column != Some(it.vertices.clone()) && it.vertices.variables().iter().all(|&n| !self.slots[n].is_count));
        let shapes = [[true; 3], [true, true, false], [true, false, false]];
        let candidates = shapes
            .into_iter()
            .flat_map(|shape| graphs(self.slots, shape));
        self.adopt_first(
            candidates
                .filter(|it| is_about_open(it) && has_own_size(it))
                .collect(),
        );

        for variable in 0..self.slots.len() {
            let is_in_graph = |rule: &Rule| matches!(&rule.constraint, Constraint::Graph(it) if it.ends.contains(&variable));
            if bounds.facts[variable].is_word {
                self.word(variable, &bounds);
            } else if !(self.spec.rules.iter().any(is_in_graph)
                || is_open(variable) && self.structure(variable))
            {
                self.range(variable, &bounds);
            }
        }
    }

    fn word(&mut self, word: Variable, bounds: &Bounds) {
        let tokens = &self.slots[word].tokens;
        let is_exact = |it: &usize| bounds.links[*it].relation == Relation::Equal;
        let is_listed = self
            .spec
            .rules
            .iter()
            .any(|it| matches!(it.constraint, Constraint::OneOf(it, _) if it == word));
        let lengths: BTreeSet<usize> = tokens.iter().map(|token| token.chars().count()).collect();
        if is_listed
            || bounds.facts[word].links.iter().any(is_exact)
            || bounds.facts[word].range.single().is_some()
        {
            return;
        }
        let fixed = lengths.first().filter(|&&it| {
            lengths.len() == 1
                && (tokens.len() >= 3 || it == 1)
                && !bounds.facts[word].range.has_top()
        });
        let fixed = fixed.map(|&it| {
            Constraint::Chain(Chain::pair(
                Expr::size_of(word),
                Relation::Equal,
                Expr::whole(it as i128),
            ))
        });
        let varying = self
            .lengths(word)
            .into_iter()
            .filter(|_| lengths.last() > Some(&1));
        if self.adopt_first(varying.chain(fixed).collect()) {
            // Next to its pattern, the two are printed as one.
            let pattern =
                self.spec.rules.iter().position(
                    |it| matches!(it.constraint, Constraint::Matches(it, _) if it == word),
                );
            let length = self.spec.rules.pop();
            let at = pattern.map_or(self.spec.rules.len(), |at| at + 1);
            self.spec.rules.splice(at..at, length);
        }
    }

    /// Returns whether that settles its range too.
    fn structure(&mut self, variable: Variable) -> bool {
        let slot = &self.slots[variable];
        let different = slot.tokens.iter().collect::<BTreeSet<_>>().len();
        if slot.depth == 0 || slot.is_count || slot.is_typed || slot.decimals > 0 || different < 2 {
            return false;
        }
        let permutations = [1, 0]
            .into_iter()
            .filter(|_| different >= 3)
            .map(|it| Constraint::Is(variable, Property::Permutation(it)));
        let parents = parent_arrays(self.slots, variable)
            .into_iter()
            .filter(|_| slot.line.len() == 1 || slot.line[0] == variable && slot.tokens.len() > 4);
        let is_settled = self.adopt_first(permutations.chain(parents).collect());
        if let Some(&Constraint::Is(_, Property::Parents(root))) = self
            .spec
            .rules
            .last()
            .map(|it| &it.constraint)
            .filter(|_| is_settled)
        {
            let earlier = Chain::pair(
                Expr::Variable(variable),
                Relation::AtMost,
                Expr::Index.plus(root - 1),
            );
            self.adopt_first(vec![Constraint::Chain(earlier)]);
        }
        // Samples are often in order by chance, and more so when they are short.
        if !is_settled
            && different >= 6
            && slot.tokens.len() >= 8
            && slot.column.as_ref().is_some_and(|it| {
                it.variables()
                    .iter()
                    .all(|&it| Some(it) != self.spec.test_count())
            })
        {
            let sorted = |is_strict: bool| {
                Constraint::Is(
                    variable,
                    Property::Sorted {
                        is_strict,
                        is_falling: false,
                    },
                )
            };
            self.adopt_first(vec![sorted(true), sorted(false)]);
        }
        is_settled
    }

    fn range(&mut self, variable: Variable, bounds: &Bounds) {
        let (slot, stated, own) = (
            &self.slots[variable],
            bounds.facts[variable].range,
            Expr::Variable(variable),
        );
        let Some(seen) = slot.range else { return };
        let is_cut = self
            .slots
            .iter()
            .any(|it| it.column == Some(own.clone().plus(-1)));
        let low = Expr::Number(match seen.low {
            ..0 => -round_up(seen.absolute().high),
            low if low >= 2 * ONE && is_cut => 2 * ONE,
            low => low.min(ONE) / ONE * ONE,
        });
        let at_most = |left: &Expr, right: Expr| {
            Constraint::Chain(Chain::pair(left.clone(), Relation::AtMost, right))
        };
        // That a count is at least 0 goes without saying, and is no reason to try 0.
        let mut links = bounds.facts[variable]
            .links
            .iter()
            .map(|&at| &bounds.links[at]);
        let has_bottom = stated.has_bottom()
            && (!slot.is_count || links.any(|it| it.rule.is_some() && it.right == own));
        let up_to = |high: Expr| match has_bottom {
            true => at_most(&own, high),
            false => Constraint::Chain(Chain::between(low.clone(), vec![own.clone()], high)),
        };
        if stated.has_top()
            || slot.is_count && slot.line.len() == 1
            || bounds.facts[variable].is_size
                && slot.depth <= usize::from(self.spec.test_count().is_some())
        {
            self.spec
                .rules
                .extend((!has_bottom).then(|| Rule::guess(at_most(&low, own.clone()))));
            return;
        }
        let is_size =
            |it: &Variable| self.slots[*it].is_count && Some(*it) != self.spec.test_count();
        let sizes = scalars_before(self.slots, variable)
            .into_iter()
            .filter(|it| is_size(it) && seen.low >= 0 && slot.decimals == 0);
        let by_size = sizes.flat_map(|n| {
            [-1, 0]
                .into_iter()
                .skip(usize::from(seen.low > 0))
                .map(move |by| Expr::Variable(n).plus(by))
        });
        let highest = if seen.high == ONE && seen.low == 0 {
            ONE
        } else {
            round_up(seen.absolute().high)
        };
        self.adopt_first(
            by_size
                .filter(|_| highest > ONE)
                .chain([Expr::Number(highest)])
                .map(up_to)
                .collect(),
        );
        if let Some(&before) = slot
            .line
            .iter()
            .rfind(|&&it| it < variable)
            .filter(|_| slot.tokens.len() >= 3 && !slot.is_array)
            && self.slots[before]
                .range
                .is_some_and(|it| it.high * 20 >= seen.high)
            && !self.slots[before].is_count
        {
            self.adopt_first(vec![at_most(&Expr::Variable(before), own)]);
        }
    }
}

/// To a power of ten.
fn round_up(number: Number) -> Number {
    std::iter::successors(Some(10 * ONE), |it| it.checked_mul(10))
        .find(|&it| it >= number)
        .unwrap_or(number)
}

/// The characters that were seen, or if there are many, their whole classes.
fn alphabet(tokens: &[&str]) -> Pattern {
    let mut seen: BTreeSet<char> = tokens.iter().flat_map(|token| token.chars()).collect();
    for class in ['a'..='z', 'A'..='Z', '0'..='9'] {
        if seen.iter().filter(|it| class.contains(it)).count() > SMALL_ALPHABET || seen.is_empty() {
            seen.extend(class);
        }
    }
    Pattern::of(seen)
}
