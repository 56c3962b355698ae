//! The values that are known at one point of an input, while it is read or made.

use xxhash_rust::xxh3::xxh3_64;

use super::bounds::Bounds;
use super::spec::number::{self, Number, ONE, Range};
use super::spec::{Constraint, Expr, Field, Item, Leaf, Variable};

#[derive(Clone, Copy)]
pub struct Value {
    /// For a word, a digest that tells it from others.
    pub number: Number,
    /// A word's length, or a number's absolute value.
    pub size: Number,
}

impl Value {
    pub fn of_number(number: Number) -> Self {
        Self {
            number,
            size: number.abs(),
        }
    }

    pub fn of_word(word: &str) -> Self {
        Self {
            number: xxh3_64(word.as_bytes()).into(),
            size: word.chars().count() as Number * ONE,
        }
    }

    /// `None` if a number is wanted and this is none.
    pub fn of_token(token: &str, is_word: bool) -> Option<Self> {
        if is_word {
            Some(Self::of_word(token))
        } else {
            number::parse(token).map(Self::of_number)
        }
    }
}

pub struct Known<'a> {
    pub bounds: &'a Bounds<'a>,
    /// In the row at hand.
    current: Vec<Option<Value>>,
    /// In the latest array or run of a `repeat`.
    pub columns: Vec<Vec<Value>>,
    is_finished: Vec<bool>,
    /// In the innermost array or `repeat`, from 0.
    pub index: usize,
    /// So far, for each rule that is a sum.
    pub sums: Vec<Number>,
    /// For each variable, the sums whose term is complete once it is known.
    pub sums_of: Vec<Vec<(usize, &'a Expr, &'a Expr)>>,
}

/// The variables that a `repeat` makes columns of.
pub fn columns_of(body: &[Item]) -> Vec<Variable> {
    let forms = body.iter().filter_map(|item| {
        if let Item::Line(forms) = item {
            Some(forms)
        } else {
            None
        }
    });
    forms
        .flatten()
        .flatten()
        .filter_map(|it| {
            if let Field::One(it) = it {
                Some(*it)
            } else {
                None
            }
        })
        .collect()
}

impl<'a> Known<'a> {
    pub fn nothing(bounds: &'a Bounds<'a>) -> Self {
        let (variables, rules) = (bounds.facts.len(), &bounds.spec.rules);
        let mut sums_of = vec![Vec::new(); variables];
        for (at, rule) in rules.iter().enumerate() {
            if let Constraint::Sum(term, most) = &rule.constraint
                && let Some(last) = term.variables().into_iter().max()
            {
                sums_of[last].push((at, term, most));
            }
        }
        Self {
            bounds,
            current: vec![None; variables],
            columns: vec![Vec::new(); variables],
            is_finished: vec![false; variables],
            index: 0,
            sums: vec![0; rules.len()],
            sums_of,
        }
    }

    pub fn start_columns(&mut self, variables: &[Variable]) {
        for &variable in variables {
            self.columns[variable].clear();
            (self.current[variable], self.is_finished[variable]) = (None, false);
        }
    }

    /// Forgets the variables of an earlier turn.
    pub fn start_turn(&mut self, body: &[Item], index: usize) {
        self.index = index;
        for item in body {
            match item {
                Item::Repeat(_, inner) => self.start_turn(inner, index),
                Item::Line(forms) => {
                    for variable in forms.iter().flatten().filter_map(Field::variable) {
                        (self.current[variable], self.is_finished[variable]) = (None, false);
                    }
                }
            }
        }
    }

    /// From here on, a rule pairs their elements with those of later columns by position.
    pub fn finish_columns(&mut self, variables: &[Variable]) {
        for &variable in variables {
            (self.current[variable], self.is_finished[variable]) = (None, true);
        }
    }

    /// Returns the first sum that this takes over its bound.
    pub fn push(&mut self, variable: Variable, value: Value) -> Option<usize> {
        self.current[variable] = Some(value);
        self.columns[variable].push(value);
        let mut exceeded = None;
        for at in 0..self.sums_of[variable].len() {
            let (rule, term, most) = self.sums_of[variable][at];
            self.sums[rule] = self.sums[rule].saturating_add(self.exact(term).unwrap_or(0));
            exceeded = exceeded.or(self
                .exact(most)
                .filter(|&most| self.sums[rule] > most)
                .map(|_| rule));
        }
        exceeded
    }

    pub fn forget(&mut self, variable: Variable) {
        self.current[variable] = None;
    }

    /// The value, or else `otherwise`.
    fn leaf_or(&self, leaf: Leaf, otherwise: impl FnOnce() -> Range) -> Range {
        let value = |it: Variable| {
            let paired = || {
                self.columns[it]
                    .get(self.index)
                    .copied()
                    .filter(|_| self.is_finished[it])
            };
            self.current[it].or_else(paired)
        };
        let known = match leaf {
            Leaf::Index => Some((self.index as Number + 1) * ONE),
            Leaf::Value(it) => value(it).map(|value| value.number),
            Leaf::Size(it) => value(it).map(|value| value.size),
        };
        known.map_or_else(otherwise, Range::only)
    }

    /// With no idea of what is unknown.
    pub fn certain(&self, leaf: Leaf) -> Range {
        self.leaf_or(leaf, || Range::ALL)
    }

    /// With what is unknown inside its bounds.
    pub fn possible(&self, leaf: Leaf) -> Range {
        self.leaf_or(leaf, || self.bounds.before_any_input(leaf))
    }

    pub fn exact(&self, expr: &Expr) -> Option<Number> {
        expr.range(&|leaf| self.certain(leaf)).single()
    }

    /// `None` unless it is known and at least 0.
    pub fn count(&self, expr: &Expr) -> Option<usize> {
        usize::try_from(self.exact(expr)?.div_euclid(ONE)).ok()
    }
}
