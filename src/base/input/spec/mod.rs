//! The data that a *spec* is made of. A spec describes a problem's input by a layout, such as `n`
//! and then `a[n]`, and by rules, such as `1 <= n <= 100`.
//!
//! `model.rs` has the [`Spec`] with its layout and rules, `expr.rs` the arithmetic expressions in
//! them, and `number.rs` exact numbers and ranges. `formula.rs` parses expressions and comparisons
//! from text, and `resolve.rs` looks up the variable names in them.

mod expr;
pub mod formula;
mod model;
pub mod number;
mod resolve;

pub use expr::{Expr, Leaf, Operator};
pub use model::{
    Chain, Constraint, Count, Field, Graph, Item, Pattern, Property, RESERVED, Relation, Rule,
    SortOrder, Spec, Variable, repeated_variables,
};
pub use resolve::parse_whole;
