//! Compares an output with an answer, as streams of bytes of any length.

mod describe;
mod float;
#[cfg(test)]
mod model_tests;
mod row;
mod rules;
mod scan;
mod spot;
mod stream;

pub use describe::{OutputShape, describe};
pub use float::Slack;
pub use row::{DiffRow, DiffSide};
pub use rules::{CompareRules, Strictness};
pub use scan::{Comparison, compare};
