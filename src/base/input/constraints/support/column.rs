//! Helpers to check and to generate the rules that are about a whole column, such as
//! `p is a permutation`. A *column* is all the values of a variable in one array or one `repeat`.
//!
//! A *label* is the number by which an input names a position or a vertex. Positions count from 0,
//! and labels from 0 or from 1.

use std::collections::HashSet;

use fastrand::Rng;

use crate::input::known::{Known, Value};
use crate::input::spec::Variable;
use crate::input::spec::number::{Number, ONE, to_integer};
use crate::input::style::Style;

/// The first element of a column that breaks a rule.
pub struct ColumnFault {
    /// The position in the column, or among all the values of a table.
    pub position: usize,
    /// The element's variable, if it is not the one whose column has just ended.
    pub variable: Option<Variable>,
    /// The end of the message, such as "it is out of order".
    pub reason: String,
}

impl ColumnFault {
    pub fn new(position: usize, reason: impl Into<String>) -> Self {
        Self {
            position,
            variable: None,
            reason: reason.into(),
        }
    }

    /// Blames the last of these values, for a fault that shows only when they end.
    pub fn at_end(values: &[Value], reason: impl Into<String>) -> Self {
        Self::new(values.len().saturating_sub(1), reason)
    }
}

/// Finds the first value that is in `seen` already, and adds those before it.
pub fn first_repeat(values: &[Value], seen: &mut HashSet<Number>) -> Option<ColumnFault> {
    let position = values.iter().position(|value| !seen.insert(value.number))?;
    Some(ColumnFault::new(position, "it repeats an earlier value"))
}

/// What a rule's `plan` function is given to draw its columns as a whole, before their tokens are
/// written.
pub struct ColumnPlanner<'a> {
    /// The values that come earlier in the input.
    pub known: &'a Known<'a>,
    pub random: &'a mut Rng,
    pub style: Style,
    /// How many elements each column needs.
    pub length: usize,
    /// The `plan` function puts each column here, at the index of its variable.
    pub planned: &'a mut [Vec<Number>],
}

pub fn label_at(position: usize, first_label: i128) -> Number {
    (position as i128 + first_label) * ONE
}

/// Returns the position that a label names, or `None` if it names none of the `count` positions.
pub fn position_of_label(label: Number, first_label: i128, count: usize) -> Option<usize> {
    let position = usize::try_from(i128::from(to_integer(label)?) - first_label).ok()?;
    (position < count).then_some(position)
}
