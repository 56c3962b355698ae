//! The input rules about an element that later values name, such as `s[r][c] = "."` where `r c`
//! follows the grid. Such a rule is called a *lookup*, and its later variables are its *pointers*.
//!
//! `element.rs` parses and prints the rule. It is checked each time that a pointer gets a value,
//! and says nothing if there is no such element. `generate/pointers.rs` steers the pointers.

use std::slice;

use crate::input::bounds::Bounds;
use crate::input::known::Known;
use crate::input::sequence_rule::{Addend, RunningTotal, Scope};
use crate::input::spec::number::{Number, ONE, Range};
use crate::input::spec::{Comparison, Element, ElementDemand, Expr, Leaf, Sign, Variable};

/// The generator aims at this many suitable elements, since random values may have none.
pub static AT_LEAST_ONE: Comparison = Comparison {
    sign: Sign::AtLeast,
    bound: Expr::Number(ONE),
};

#[derive(Clone, Copy, PartialEq)]
pub enum Finding {
    /// The rule holds, or still can when the other pointers get their values.
    Possible,
    NoSuchElement,
    Broken,
}

/// An element, or a character of a word.
#[derive(Clone, Copy)]
pub struct Cell {
    /// The row from 0. It is 0 if the rule has only one index.
    pub row: usize,
    pub position: usize,
    /// The element's value, or the character's code.
    pub value: Number,
}

/// The cells that suit a rule. The generator lists them once for all the rows that point into them.
pub struct Targets {
    /// The variable that has the cells. The list is dropped when that gets a new value.
    pub variable: Variable,
    /// Which word of its column has the cells, under a rule such as `s[i] = "a"`.
    pub word: usize,
    pub cells: Vec<Cell>,
}

pub fn is_pointer(element: &Element, variable: Variable) -> bool {
    let is_in_bound = matches!(&element.demand, ElementDemand::Compared(comparison) if comparison.bound.mentions(variable));
    variable > element.variable
        && (is_in_bound || element.indexes.iter().any(|index| index.mentions(variable)))
}

pub fn has_rows(element: &Element) -> bool {
    element.indexes.len() > 1
}

/// Records that the elements have to be kept, and that one of them has to suit the rule.
pub fn add_bounds<'a>(element: &'a Element, rule: usize, bounds: &mut Bounds<'a>) {
    for (variable, facts) in bounds.facts.iter_mut().enumerate() {
        if is_pointer(element, variable) {
            facts.lookups.push(rule);
        }
    }
    let variable = element.variable;
    let facts = &mut bounds.facts[variable];
    let ElementDemand::Compared(comparison) = &element.demand else {
        facts.keeps_words = true;
        if let ElementDemand::IsCharacter(character) = &element.demand {
            facts.token_rules.push(rule);
            facts.running_totals.push(RunningTotal {
                rule,
                scope: Scope::Column,
                addend: Addend::Characters(slice::from_ref(character)),
                limit: Some(&AT_LEAST_ONE),
            });
        }
        return;
    };
    facts.keeps_table |= has_rows(element);
    if comparison
        .bound
        .variables()
        .into_iter()
        .all(|used| used < variable)
    {
        facts.running_totals.push(RunningTotal {
            rule,
            scope: if has_rows(element) {
                Scope::Table
            } else {
                Scope::Column
            },
            addend: Addend::OneIf(comparison.link(Expr::Variable(variable))),
            limit: Some(&AT_LEAST_ONE),
        });
    }
}

/// Checks the element that the pointers name. `leaf_range` has their values.
pub fn look_up(element: &Element, known: &Known, leaf_range: &dyn Fn(Leaf) -> Range) -> Finding {
    let mut row = 0;
    let mut position = 0;
    for index in &element.indexes {
        let Some(label) = index.range(leaf_range).single() else {
            return Finding::Possible;
        };
        let Ok(from_zero) = usize::try_from(label / ONE - 1) else {
            return Finding::NoSuchElement;
        };
        row = position;
        position = from_zero;
    }
    match value_at(element, row, position, known) {
        None => Finding::NoSuchElement,
        Some(value) if suits(element, value, leaf_range) => Finding::Possible,
        Some(_) => Finding::Broken,
    }
}

fn suits(element: &Element, value: Number, leaf_range: &dyn Fn(Leaf) -> Range) -> bool {
    match &element.demand {
        ElementDemand::Compared(comparison) => {
            comparison.link(Expr::Number(value)).can_hold(leaf_range)
        }
        ElementDemand::IsCharacter(character) => value == *character as Number,
        ElementDemand::IsNotCharacter(character) => value != *character as Number,
    }
}

/// Returns the position in its column of the word that a row stands for.
pub fn word_position(element: &Element, row: usize, known: &Known) -> usize {
    if has_rows(element) {
        row
    } else if known.bounds.facts[element.variable].depth == 0 {
        // A name that stands on several lines means its latest word.
        known.words[element.variable].len().saturating_sub(1)
    } else {
        known.position(element.variable)
    }
}

fn value_at(element: &Element, row: usize, position: usize, known: &Known) -> Option<Number> {
    let variable = element.variable;
    if let ElementDemand::Compared(_) = element.demand {
        let values = if has_rows(element) {
            known.tables[variable].row(row)?
        } else {
            &known.columns[variable]
        };
        return Some(values.get(position)?.number);
    }
    let row = word_position(element, row, known);
    let word = known.words[variable].get(row)?;
    // Walking along a long word for each query would be slow.
    let has_only_single_bytes =
        known.columns[variable].get(row)?.size == word.len() as Number * ONE;
    if has_only_single_bytes {
        return word.as_bytes().get(position).map(|&byte| byte.into());
    }
    word.chars()
        .nth(position)
        .map(|character| character as Number)
}

/// Lists the cells that the pointers may name, in reading order.
pub fn suitable_cells(element: &Element, known: &Known) -> Vec<Cell> {
    let variable = element.variable;
    let rows = match element.demand {
        _ if !has_rows(element) => 1,
        ElementDemand::Compared(_) => known.tables[variable].row_ends.len(),
        _ => known.words[variable].len(),
    };
    // The list serves all the later rows, so it cannot depend on the current one.
    let leaf_range = |leaf: Leaf| match leaf {
        Leaf::Value(used) | Leaf::Size(used) if used < variable && !known.is_finished(used) => {
            known.range_within_bounds(leaf)
        }
        _ => known.bounds.range_before_input(leaf),
    };
    let mut cells: Vec<Cell> = Vec::new();
    for row in 0..rows {
        let mut position = 0;
        while let Some(value) = value_at(element, row, position, known) {
            if suits(element, value, &leaf_range) {
                cells.push(Cell {
                    row,
                    position,
                    value,
                });
            }
            position += 1;
        }
    }
    cells
}
