//! Searches for an input that a solution fails on, and shrinks it.

mod bench;
mod counts;
mod cuts;
mod format;
mod numbers;
mod reduce;
mod search;
mod text;

pub use bench::{Bench, Failure, Recipe};
pub use reduce::{Shrunk, shrink};
pub use search::{Plan, search};
