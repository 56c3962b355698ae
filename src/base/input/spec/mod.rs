//! The data that a spec is made of: its layout, its rules, and the formulas and numbers in them.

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
