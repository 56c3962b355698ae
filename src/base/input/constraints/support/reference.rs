//! How a construct tells the shrinker that a variable depends on parts that another one counts.
//!
//! Given `1 <= i <= n`, the variable `i` refers to one of the `n` elements. When the shrinker cuts
//! an element and lowers `n`, it has to renumber `i` too.

use crate::input::bounds::Bounds;
use crate::input::spec::{Expr, Variable};

pub struct Reference {
    pub kind: ReferenceKind,
    /// The variable that counts the parts.
    pub counter: Variable,
    /// The number by which the first part is named.
    pub first_label: i128,
}

/// What a variable's tokens are to the counted parts.
#[derive(Clone, Copy, PartialEq)]
pub enum ReferenceKind {
    /// The token is a word with one character for each part.
    Length,
    /// The token names a part by its position.
    Label,
    /// The tokens are a permutation with one element for each part.
    Permutation,
    /// The parts are a tree's vertices, and the token names the parent of one.
    Parent,
    /// The parts are a tree's vertices, and the token names the end of an edge that is read first.
    FirstEnd,
    SecondEnd,
}

/// Returns the `n` of a count such as `n` or `n-1`, which falls by one for each part that is cut.
pub fn counter_of(count: &Expr) -> Option<Variable> {
    let linear = count.as_linear()?;
    (linear.slope == 1).then_some(linear.variable)
}

/// Returns the variable that counts the array or the `repeat` that `variable` is in.
pub fn counter_of_column(variable: Variable, bounds: &Bounds) -> Option<Variable> {
    counter_of(bounds.facts[variable].column_length?)
}
