//! Turns what a statement says into rules, and lists what it could not.

use super::slots::{Slot, first_holding, holding};
use super::walk::Example;
use crate::input::spec::number::Number;
use crate::input::spec::{Chain, Constraint, Expr, Property, Relation, Rule, Spec, Variable};
use crate::input::statement::{Clause, Statement, base, subscript};
use crate::text::{clip, escape};

const INDICES: [&str; 3] = ["i", "j", "k"];

pub struct Stater<'a> {
    pub spec: &'a mut Spec,
    pub slots: &'a [Slot<'a>],
    pub examples: &'a [Example<'a>],
    pub statement: &'a Statement,
}

/// What became of something that a clause says.
#[derive(Clone, Copy, PartialEq, PartialOrd, Eq, Ord)]
pub enum Fate {
    Unsaid,
    Expressed,
    Unexpressed,
}

impl Fate {
    pub fn of(is_expressed: bool) -> Self {
        if is_expressed {
            Fate::Expressed
        } else {
            Fate::Unexpressed
        }
    }
}

impl Stater<'_> {
    pub fn all(&mut self) {
        let clauses = &self.statement.clauses;
        // Kinds of token come first, since they decide what a bound is about.
        let kinds: Vec<Fate> = (0..clauses.len()).map(|at| self.kinds_in(at)).collect();
        let chains: Vec<Fate> = clauses
            .iter()
            .map(|clause| self.chains_in(clause))
            .collect();
        for (at, clause) in clauses.iter().enumerate() {
            let fate = self.phrases_in(at).max(kinds[at]).max(chains[at]);
            if fate == Fate::Unexpressed || fate == Fate::Unsaid && clause.is_a_promise() {
                let doubt = clip(&escape(&clause.text), 160);
                self.spec
                    .unchecked
                    .extend(Some(doubt).filter(|it| !self.spec.unchecked.contains(it)));
            }
        }
        self.spec.rules.sort_by_key(|rule| !matches!(&rule.constraint, Constraint::Chain(it) if it.relations[..] != [Relation::Equal]));
    }

    pub fn is_word(&self, variable: Variable) -> bool {
        self.spec
            .rules
            .iter()
            .any(|it| matches!(it.constraint, Constraint::Matches(it, _) if it == variable))
    }

    pub fn words(&self) -> Vec<Variable> {
        (0..self.slots.len())
            .filter(|&it| self.is_word(it))
            .collect()
    }

    /// Those that a name in the statement stands for: `x_i` may be `x1` and `x2`.
    pub fn variables_named(&self, name: &str) -> Vec<Variable> {
        let named = |is_it: &dyn Fn(&str) -> bool| {
            (0..self.slots.len())
                .filter(|&it| is_it(&self.spec.names[it]))
                .collect()
        };
        let (own, numbered) = (base(name), format!("{}{}", base(name), subscript(name)));
        let is_said = |known: &str| self.statement.mentions(known);
        let choices: [Vec<Variable>; 3] = [
            named(&|it| it == numbered && is_said(it)),
            named(&|it| it == own && is_said(it)),
            named(&|it| {
                it.strip_prefix(own)
                    .is_some_and(|rest| rest.parse::<u8>().is_ok())
                    && is_said(it)
            }),
        ];
        choices
            .into_iter()
            .find(|all| !all.is_empty())
            .unwrap_or_default()
    }

    /// One expression for each variable that its names stand for. `first` is the number of the first row.
    pub fn resolve(&self, expr: &Expr<String>, first: i128) -> Option<Vec<Expr>> {
        let most = expr
            .variables()
            .iter()
            .map(|name| self.variables_named(name).len())
            .fold(1, usize::max);
        let one = |which: usize| {
            expr.resolve(&|name: &String| match &self.variables_named(name)[..] {
                [] if name == "i" => Ok(Expr::Index.plus(first - 1)),
                // As in "a string of length n", where n is not in the input.
                [] if self.statement.lengths.contains(name) => {
                    self.words().first().map(|&it| Expr::size_of(it)).ok_or(())
                }
                [] => Err(()),
                all => Ok(Expr::Variable(all[which.min(all.len() - 1)])),
            })
        };
        (0..most).map(|which| one(which).ok()).collect()
    }

    /// Adds the first that holds in the examples.
    pub fn adopt_first(&mut self, constraints: Vec<Constraint>) -> bool {
        let found = first_holding(self.spec, constraints, self.examples);
        found.map(|constraint| self.add(constraint)).is_some()
    }

    /// Adds all that hold in the examples, and returns how many did.
    pub fn adopt_all(&mut self, constraints: Vec<Constraint>) -> usize {
        let holds = holding(self.spec, &constraints, self.examples);
        constraints
            .into_iter()
            .zip(holds)
            .filter(|it| it.1)
            .map(|it| self.add(it.0))
            .count()
    }

    fn add(&mut self, constraint: Constraint) {
        let replaces = |old: &Constraint| match (old, &constraint) {
            (Constraint::Matches(old, _), Constraint::Matches(new, _))
            | (Constraint::Real(old, _), Constraint::Real(new, _)) => old == new,
            (Constraint::Graph(old), Constraint::Graph(new)) => old.ends == new.ends,
            // Limits that are given again are those of a larger subtask.
            (Constraint::Chain(old), Constraint::Chain(new))
                if old.groups.len() == 3 && new.groups.len() == 3 =>
            {
                let top = |chain: &Chain| chain.groups[2][0].constant();
                old == new
                    || old.groups[..2] == new.groups[..2]
                        && top(old).is_some()
                        && top(old) < top(new)
            }
            _ => *old == constraint,
        };
        let at = self
            .spec
            .rules
            .iter()
            .position(|rule| replaces(&rule.constraint));
        let after_pattern = match &constraint {
            Constraint::Chain(chain) if chain.relations == [Relation::Equal] => self.spec.rules.iter().position(|it| matches!(it.constraint, Constraint::Matches(it, _) if chain.groups[0] == [Expr::size_of(it)])),
            _ => None,
        };
        match (at, after_pattern) {
            (Some(at), _) => self.spec.rules[at] = Rule::stated(constraint),
            (_, pattern) => self.spec.rules.insert(
                pattern.map_or(self.spec.rules.len(), |at| at + 1),
                Rule::stated(constraint),
            ),
        }
    }

    fn chains_in(&mut self, clause: &Clause) -> Fate {
        let mut fate = Fate::Unsaid;
        for (name, is_strict, is_falling) in &clause.orders {
            let order = Property::Sorted {
                is_strict: *is_strict,
                is_falling: *is_falling,
            };
            let all = self
                .variables_named(name)
                .into_iter()
                .map(|it| Constraint::Is(it, order));
            fate = fate.max(Fate::of(self.adopt_first(all.collect())));
        }
        clause
            .chains
            .iter()
            .fold(fate, |fate, chain| fate.max(self.chain(chain, clause)))
    }

    fn chain(&mut self, chain: &Chain<String>, clause: &Clause) -> Fate {
        let names: Vec<String> = chain
            .groups
            .iter()
            .flatten()
            .flat_map(Expr::variables)
            .collect();
        let is_index = |name: &String| {
            INDICES.contains(&name.as_str()) && self.variables_named(name).is_empty()
        };
        let is_in_a_row = names.iter().any(|name| !subscript(name).is_empty());
        let is_foreign = chain.relations == [Relation::Unequal]
            && names.iter().all(|it| self.variables_named(it).is_empty());
        let is_an_aside = (names.iter().any(is_index) || is_foreign) && !is_in_a_row
            || !clause.is_a_promise()
                && (chain.relations.contains(&Relation::Equal) && !clause.is_bare
                    || clause.is_conditional());
        if names.is_empty() || is_an_aside {
            return Fate::Unsaid;
        } else if clause.is_conditional() {
            return Fate::Unexpressed;
        }
        let is_one_element = |name: &String| {
            let is_column = self
                .variables_named(name)
                .iter()
                .any(|&it| self.spec.names[it] == base(name) && self.slots[it].depth > 0);
            is_column
                && subscript(name).split(',').any(|it| {
                    it.parse::<u8>().is_ok()
                        || it.contains(['+', '-'])
                        || !self.variables_named(it).is_empty() && !INDICES.contains(&it)
                })
        };
        if let ([left, right], &[relation]) = (&names[..], &chain.relations[..])
            && left != right
            && let ([column], true) = (
                &self.variables_named(left)[..],
                self.variables_named(left) == self.variables_named(right),
            )
        {
            return Fate::of(self.adopt_first(between_elements(
                *column,
                relation,
                subscript(left),
                subscript(right),
            )));
        } else if names.iter().any(is_one_element) {
            return Fate::Unexpressed;
        }
        let first = names
            .iter()
            .filter_map(|name| self.statement.name(base(name))?.first)
            .next()
            .unwrap_or(1);
        let mut is_whole = true;
        let groups = chain.groups.iter().map(|group| {
            let resolved: Vec<Option<Vec<Expr>>> =
                group.iter().map(|it| self.resolve(it, first)).collect();
            is_whole &= resolved.iter().all(Option::is_some);
            resolved.into_iter().flatten().flatten().collect()
        });
        let whole = Chain {
            groups: groups.collect(),
            relations: chain.relations.clone(),
        };
        // What is left of a chain that names something unknown still holds.
        let mut is_expressed = is_whole;
        for part in parts(whole) {
            let is_on_a_word = part
                .groups
                .iter()
                .flatten()
                .any(|it| matches!(it, Expr::Variable(it) if self.is_word(*it)));
            let is_ordering = part
                .relations
                .iter()
                .any(|it| matches!(it, Relation::Below | Relation::AtMost));
            is_expressed &= !(is_on_a_word && is_ordering)
                && self.adopt_first(vec![Constraint::Chain(self.unfolded(part))]);
        }
        Fate::of(is_expressed)
    }

    /// `|x| <= 5` as `-5 <= x <= 5`.
    fn unfolded(&self, chain: Chain) -> Chain {
        let inner = |it: &Expr| {
            if let Expr::Bars(inner) = it {
                Some((**inner).clone())
                    .filter(|it| matches!(it, Expr::Variable(it) if !self.is_word(*it)))
            } else {
                None
            }
        };
        let groups = match &chain.groups[..] {
            [zero, rest @ ..] if zero[..] == [Expr::Number(0)] => rest,
            all => all,
        };
        let ([sizes, top], Some(Relation::AtMost)) = (groups, chain.relations.last()) else {
            return chain;
        };
        let sizes: Option<Vec<Expr>> = sizes.iter().map(inner).collect();
        let both_ways = |(all, top): (Vec<Expr>, Number)| {
            Chain::between(Expr::Number(-top), all, Expr::Number(top))
        };
        sizes
            .zip(top[0].constant())
            .map_or(chain.clone(), both_ways)
    }
}

/// Such as `a_i < a_{i+1}` and `a_i != a_j`.
fn between_elements(
    column: Variable,
    relation: Relation,
    left: &str,
    right: &str,
) -> Vec<Constraint> {
    let is_neighbour = [left, right].iter().any(|it| it.contains(['+', '-']));
    let is_falling = left.contains('+') || right.contains('-');
    match relation {
        Relation::Unequal if !is_neighbour => vec![Constraint::Distinct(vec![column])],
        Relation::Below | Relation::AtMost => vec![Constraint::Is(
            column,
            Property::Sorted {
                is_strict: relation == Relation::Below,
                is_falling,
            },
        )],
        _ => Vec::new(),
    }
}

/// The pieces of a chain between its empty groups.
fn parts(Chain { groups, relations }: Chain) -> Vec<Chain> {
    let mut all = vec![Chain {
        groups: Vec::new(),
        relations: Vec::new(),
    }];
    for (at, group) in groups.into_iter().enumerate() {
        match all.last_mut().filter(|_| !group.is_empty()) {
            Some(part) => {
                part.relations
                    .extend((!part.groups.is_empty()).then(|| relations[at - 1]));
                part.groups.push(group);
            }
            None => all.push(Chain {
                groups: Vec::new(),
                relations: Vec::new(),
            }),
        }
    }
    all.retain(|part| {
        !part.relations.is_empty()
            && part
                .groups
                .iter()
                .flatten()
                .any(|it| !it.variables().is_empty())
    });
    all
}
