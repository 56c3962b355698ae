//! Helpers to check and to generate the rules that are about a whole column, such as
//! `p is a permutation`. A *column* is all the values of a variable in one array or one `repeat`.
//!
//! A *label* is the number by which an input names a position or a vertex. Positions count from 0,
//! and labels from 0 or from 1.

use fastrand::Rng;

use crate::input::known::Known;
use crate::input::spec::number::{Number, ONE};
use crate::input::style::Style;

/// The first element of a column that breaks a rule.
pub struct ColumnFault {
    pub position: usize,
    /// The end of the message, such as "it is out of order".
    pub reason: &'static str,
}

impl ColumnFault {
    pub fn new(position: usize, reason: &'static str) -> Self {
        Self { position, reason }
    }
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
    let position = usize::try_from(label / ONE - first_label).ok()?;
    (position < count && label % ONE == 0).then_some(position)
}
