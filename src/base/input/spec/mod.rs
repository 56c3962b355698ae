//! A description of a problem's input, and its notation.

mod expr;
pub mod formula;
mod model;
pub mod number;
mod parse;
mod print;

pub use expr::{Expr, Leaf, Operator};
pub use model::{
    Chain, Constraint, Count, Field, Graph, Item, Pattern, Property, Relation, Rule, Spec, Variable,
};
pub use parse::{RESERVED, parse};
