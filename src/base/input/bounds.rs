//! What a spec implies for each variable: its kind, its place, and the values that are open to it.

use super::spec::number::{self, ENDLESS, Number, ONE, Range};
use super::spec::{
    Chain, Constraint, Count, Expr, Field, Item, Leaf, Operator, Property, Relation, Spec, Variable,
};

/// One comparison out of a chain.
pub struct Link {
    pub left: Expr,
    pub relation: Relation,
    pub right: Expr,
    /// `None` if it follows from the others, and is only there to look ahead.
    pub rule: Option<usize>,
}

/// What is known of one variable before any input is.
#[derive(Clone)]
pub struct Facts {
    pub is_word: bool,
    pub decimals: u32,
    /// Of its value, or of its length if it is a word.
    pub range: Range,
    /// Those that it is in, by their positions in [`Bounds::links`].
    pub links: Vec<usize>,
    /// The length of the array or of the innermost `repeat` that it is in.
    pub column: Option<Count>,
    /// How many arrays and `repeat`s it is in.
    pub depth: usize,
    /// It decides how long the input is, or how many vertices there are.
    pub is_size: bool,
}

pub struct Bounds<'a> {
    pub spec: &'a Spec,
    pub links: Vec<Link>,
    pub facts: Vec<Facts>,
    /// The length of every array and `repeat`.
    pub counts: Vec<&'a Expr>,
}

impl Link {
    /// Whether it can hold, with its leaves in these ranges.
    pub fn can_hold(&self, of: &dyn Fn(Leaf) -> Range) -> bool {
        let (left, right) = (self.left.range(of), self.right.range(of));
        match self.relation {
            Relation::Below => left.low < right.high,
            Relation::AtMost => left.low <= right.high,
            Relation::Equal => left.low <= right.high && right.low <= left.high,
            Relation::Unequal => left.single().is_none() || left != right,
        }
    }
}

impl<'a> Bounds<'a> {
    pub fn of(spec: &'a Spec) -> Self {
        let mut bounds = Self::for_reading(spec);
        // Bounds travel one link a round.
        for variable in (0..5).flat_map(|_| 0..spec.names.len()) {
            let narrowed = bounds.narrow(variable, &|leaf| bounds.before_any_input(leaf));
            if !narrowed.is_empty() {
                bounds.facts[variable].range = narrowed;
            }
        }
        bounds
    }

    /// Without working out the ranges.
    pub fn for_reading(spec: &'a Spec) -> Self {
        let open = Facts {
            is_word: false,
            decimals: 0,
            range: Range::ALL,
            links: Vec::new(),
            column: None,
            depth: 0,
            is_size: false,
        };
        let mut bounds = Self {
            spec,
            links: Vec::new(),
            facts: vec![open; spec.names.len()],
            counts: Vec::new(),
        };
        bounds.place(&spec.layout, None, 0);
        for (at, rule) in spec.rules.iter().enumerate() {
            bounds.learn(&rule.constraint, at);
        }
        for count in bounds.counts.clone() {
            bounds.link(Expr::Number(0), Relation::AtMost, count.clone(), None);
            count
                .variables()
                .into_iter()
                .for_each(|it| bounds.facts[it].is_size = true);
        }
        for at in 0..bounds.links.len() {
            let Link { left, right, .. } = &bounds.links[at];
            let mut all = [left.variables(), right.variables()].concat();
            let is_length = matches!(left, Expr::Bars(_))
                && left.variables().iter().all(|&it| bounds.facts[it].is_word);
            right
                .variables()
                .into_iter()
                .for_each(|it| bounds.facts[it].is_size |= is_length);
            all.sort_unstable();
            all.dedup();
            all.into_iter()
                .for_each(|variable| bounds.facts[variable].links.push(at));
        }
        bounds
    }

    fn place(&mut self, items: &'a [Item], column: Option<&'a Count>, depth: usize) {
        for item in items {
            let fields = match item {
                Item::Line(forms) => forms.iter().flatten(),
                Item::Repeat(count, body) => {
                    self.counts.extend(count);
                    self.place(body, Some(count), depth + 1);
                    continue;
                }
            };
            for field in fields {
                let (variable, column, depth) = match field {
                    Field::Literal(_) => continue,
                    Field::One(variable) => (*variable, column, depth),
                    Field::Many(variable, count) => {
                        self.counts.extend(count);
                        (*variable, Some(count), depth + 1)
                    }
                };
                (self.facts[variable].column, self.facts[variable].depth) =
                    (column.cloned(), depth);
            }
        }
    }

    fn learn(&mut self, constraint: &Constraint, rule: usize) {
        let length_of = |bounds: &Self, it: Variable| bounds.facts[it].column.clone().flatten();
        match constraint {
            Constraint::Chain(chain) => self.link_all(chain, Some(rule)),
            Constraint::Sum(term, most) => {
                self.link(term.clone(), Relation::AtMost, most.clone(), None)
            }
            Constraint::Real(it, decimals) => self.facts[*it].decimals = *decimals,
            Constraint::Matches(it, pattern) => {
                let low = pattern.head.len().max(1) as i128 * ONE;
                let range = Range {
                    low,
                    high: if pattern.rest.is_some() { ENDLESS } else { low },
                };
                (self.facts[*it].is_word, self.facts[*it].range) = (true, range);
            }
            Constraint::OneOf(it, choices) => {
                let numbers: Option<Vec<Number>> =
                    choices.iter().map(|it| number::parse(it)).collect();
                self.facts[*it].is_word |= numbers.is_none();
                let all = numbers.unwrap_or_else(|| {
                    choices
                        .iter()
                        .map(|it| it.chars().count() as i128 * ONE)
                        .collect()
                });
                self.facts[*it].range = Range {
                    low: all.iter().copied().min().unwrap_or(0),
                    high: all.into_iter().max().unwrap_or(0),
                };
            }
            Constraint::Is(it, Property::Permutation(first) | Property::Parents(first)) => {
                let highest = length_of(self, *it)
                    .map_or(Expr::Number(ENDLESS), |length| length.plus(*first));
                self.link_all(
                    &Chain::between(Expr::whole(*first), vec![Expr::Variable(*it)], highest),
                    None,
                );
            }
            Constraint::Graph(graph) => {
                let (n, ends) = (&graph.vertices, graph.ends.map(Expr::Variable).to_vec());
                n.variables()
                    .into_iter()
                    .for_each(|it| self.facts[it].is_size = true);
                self.link_all(
                    &Chain::between(
                        Expr::whole(graph.first),
                        ends,
                        n.clone().plus(graph.first - 1),
                    ),
                    Some(rule),
                );
                let Some(edges) = length_of(self, graph.ends[0]).filter(|_| !graph.is_tree) else {
                    return;
                };
                if graph.is_simple {
                    let pairs = n
                        .clone()
                        .with(Operator::Times, n.clone().plus(-1))
                        .with(Operator::Divide, Expr::whole(2));
                    self.link(edges.clone(), Relation::AtMost, pairs, None);
                }
                if graph.is_connected {
                    self.link(n.clone().plus(-1), Relation::AtMost, edges, None);
                }
            }
            Constraint::Is(..) | Constraint::Distinct(_) => {}
        }
    }

    fn link_all(&mut self, Chain { groups, relations }: &Chain, rule: Option<usize>) {
        for (from, to) in
            (0..groups.len()).flat_map(|from| (from + 1..groups.len()).map(move |to| (from, to)))
        {
            let between = &relations[from..to];
            let relation = match between {
                [only] => *only,
                _ if between.contains(&Relation::Unequal) => continue,
                _ if between.contains(&Relation::Below) => Relation::Below,
                _ => Relation::AtMost,
            };
            for (left, right) in groups[from]
                .iter()
                .flat_map(|left| groups[to].iter().map(move |right| (left, right)))
            {
                self.link(left.clone(), relation, right.clone(), rule);
            }
        }
    }

    fn link(&mut self, left: Expr, relation: Relation, right: Expr, rule: Option<usize>) {
        self.links.push(Link {
            left,
            relation,
            right,
            rule,
        });
    }

    pub fn step(&self, variable: Variable) -> Number {
        number::step(self.facts[variable].decimals)
    }

    pub fn before_any_input(&self, leaf: Leaf) -> Range {
        match leaf {
            Leaf::Index => Range {
                low: ONE,
                high: ENDLESS,
            },
            Leaf::Value(it) if self.facts[it].is_word => Range::ALL,
            Leaf::Value(it) => self.facts[it].range,
            Leaf::Size(it) => self.facts[it].range.absolute(),
        }
    }

    /// The values that a variable may take, or the lengths if it is a word, given the ranges of the others.
    pub fn narrow(&self, variable: Variable, others: &dyn Fn(Leaf) -> Range) -> Range {
        let links = self.facts[variable].links.iter().map(|&at| &self.links[at]);
        links.fold(self.facts[variable].range, |range, link| {
            self.narrow_by(link, variable, range, others)
        })
    }

    pub fn narrow_by(
        &self,
        link: &Link,
        variable: Variable,
        mut range: Range,
        others: &dyn Fn(Leaf) -> Range,
    ) -> Range {
        let (is_word, step) = (self.facts[variable].is_word, self.step(variable));
        let is_itself = |side: &Expr| match side {
            Expr::Bars(inner) => is_word && **inner == Expr::Variable(variable),
            _ => !is_word && *side == Expr::Variable(variable),
        };
        let gap = Number::from(link.relation == Relation::Below);
        if link.relation == Relation::Unequal || range.is_empty() {
            return range;
        } else if is_itself(&link.left) || is_itself(&link.right) {
            let is_left = is_itself(&link.left);
            let other = if is_left { &link.right } else { &link.left }.range(others);
            if is_left || link.relation == Relation::Equal {
                range.high = range.high.min(other.high - gap);
            }
            if !is_left || link.relation == Relation::Equal {
                range.low = range.low.max(other.low + gap);
            }
            return if step == ONE && range.low % ONE == 0 && range.high % ONE == 0 {
                range
            } else {
                range.on_grid(step)
            };
        }
        // Anywhere else in a formula, each end is moved in for as long as nothing beyond it can hold.
        let can_hold = |own: Range| {
            link.can_hold(&|leaf| match leaf {
                Leaf::Value(it) if it == variable && !is_word => own,
                Leaf::Size(it) if it == variable => own.absolute(),
                other => others(other),
            })
        };
        if !can_hold(range) {
            return Range {
                low: range.high + step,
                ..range
            };
        }
        let Range { low, high } = range.on_grid(step);
        let furthest = |holds: &dyn Fn(Number) -> bool| {
            let (mut good, mut bad) = (0, (high - low) / step + 1);
            let mut probe = bad - 1;
            while bad - good > 1 {
                *(if holds(probe * step) {
                    &mut good
                } else {
                    &mut bad
                }) = probe;
                probe = good + (bad - good) / 2;
            }
            good * step
        };
        Range {
            low: high
                - furthest(&|by| {
                    can_hold(Range {
                        low,
                        high: high - by,
                    })
                }),
            high: low
                + furthest(&|by| {
                    can_hold(Range {
                        low: low + by,
                        high,
                    })
                }),
        }
    }
}
