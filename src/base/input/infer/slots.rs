//! What the examples show of each variable of a layout.

use super::walk::{Example, tokens_of};
use crate::input::bounds::Bounds;
use crate::input::read::read;
use crate::input::spec::number::{self, DECIMALS, Range};
use crate::input::spec::{Constraint, Expr, Field, Item, Rule, Spec, Variable};
use crate::input::text::integer;

pub struct Slot<'a> {
    pub tokens: Vec<&'a str>,
    /// `None` if some token is no number, or is a string of digits such as 007.
    pub range: Option<Range>,
    pub decimals: u32,
    pub is_array: bool,
    pub is_count: bool,
    /// The length of the array, or of the innermost `repeat`, that it is in.
    pub column: Option<Expr>,
    /// How many arrays and `repeat`s it is in.
    pub depth: usize,
    /// The variables on its line, itself among them.
    pub line: Vec<Variable>,
    /// Its line is one of several forms.
    pub is_typed: bool,
}

pub fn slots<'a>(spec: &Spec, examples: &[Example<'a>]) -> Vec<Slot<'a>> {
    let bounds = Bounds::for_reading(spec);
    let slot = |(tokens, variable): (Vec<&'a str>, Variable)| {
        let is_number = |token: &&str| {
            integer(token.split('.').next().unwrap_or(token)).is_some() || token.starts_with("-0.")
        };
        let numbers: Option<Vec<_>> = tokens
            .iter()
            .map(|it| number::parse(it).filter(|_| is_number(it)))
            .collect();
        let range = numbers.map(|all| Range {
            low: all.iter().copied().min().unwrap_or(number::ONE),
            high: all.into_iter().max().unwrap_or(number::ONE),
        });
        let decimals = tokens
            .iter()
            .filter_map(|token| Some(token.split_once('.')?.1.len() as u32))
            .max();
        let facts = &bounds.facts[variable];
        Slot {
            decimals: decimals
                .filter(|_| range.is_some())
                .unwrap_or(0)
                .min(DECIMALS),
            tokens,
            range,
            is_array: false,
            is_count: bounds
                .counts
                .iter()
                .any(|count| count.variables().contains(&variable)),
            column: facts.column.clone().flatten(),
            depth: facts.depth,
            line: Vec::new(),
            is_typed: false,
        }
    };
    let mut all: Vec<Slot> = tokens_of(&spec.layout, spec.names.len(), examples)
        .into_iter()
        .zip(0..)
        .map(slot)
        .collect();
    note_lines(&spec.layout, &mut all);
    all
}

fn note_lines(items: &[Item], slots: &mut [Slot]) {
    for item in items {
        match item {
            Item::Repeat(_, body) => note_lines(body, slots),
            Item::Line(forms) => {
                for (form, field) in forms
                    .iter()
                    .flat_map(|form| form.iter().map(move |field| (form, field)))
                {
                    let Some(slot) = field.variable().map(|it| &mut slots[it]) else {
                        continue;
                    };
                    slot.line = form.iter().filter_map(Field::variable).collect();
                    (slot.is_array, slot.is_typed) =
                        (matches!(field, Field::Many(..)), forms.len() > 1);
                }
            }
        }
    }
}

impl Slot<'_> {
    /// It could be a string that happens to hold only digits.
    pub fn may_be_digits(&self) -> bool {
        !self.is_count
            && !self.is_array
            && self
                .tokens
                .iter()
                .all(|it| it.bytes().all(|byte| byte.is_ascii_digit()))
    }

    /// Numbers in some places and letters in others, as when a `repeat` runs over lines of two kinds.
    pub fn is_mixed(&self) -> bool {
        let numbers = self
            .tokens
            .iter()
            .filter(|token| number::parse(token).is_some())
            .count();
        numbers > 0 && numbers < self.tokens.len()
    }
}

/// Which of the constraints hold in all the examples, given the spec's kinds of token.
pub fn holding(spec: &Spec, constraints: &[Constraint], examples: &[Example]) -> Vec<bool> {
    let is_kind = |rule: &&Rule| {
        matches!(
            rule.constraint,
            Constraint::Matches(..) | Constraint::Real(..) | Constraint::OneOf(..)
        )
    };
    let kinds = spec
        .rules
        .iter()
        .filter(is_kind)
        .map(|rule| rule.constraint.clone());
    let trial = Spec {
        rules: constraints
            .iter()
            .cloned()
            .chain(kinds)
            .map(Rule::guess)
            .collect(),
        ..spec.clone()
    };
    let (bounds, mut holds) = (Bounds::for_reading(&trial), vec![true; constraints.len()]);
    for example in examples {
        let broken = read(&bounds, example.text).map(|reading| reading.broken);
        holds
            .iter_mut()
            .zip(0..)
            .for_each(|(holds, at): (_, usize)| {
                *holds &= broken.as_ref().is_ok_and(|it| it[at].is_none())
            });
    }
    holds
}

/// The first of the constraints that holds.
pub fn first_holding(
    spec: &Spec,
    constraints: Vec<Constraint>,
    examples: &[Example],
) -> Option<Constraint> {
    let holds = if constraints.is_empty() {
        Vec::new()
    } else {
        holding(spec, &constraints, examples)
    };
    constraints
        .into_iter()
        .zip(holds)
        .find(|it| it.1)
        .map(|it| it.0)
}
