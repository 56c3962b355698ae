//! Compares a program's output with the answer, as streams of bytes of any length.
//!
//! [`compare`] only finds out whether and where the two differ, and is as fast as it can be.
//! [`describe`] then reads both again, to put that difference into words and a small diff.

mod describe;
mod diff;
mod float;
mod focus;
#[cfg(test)]
mod model_tests;
mod row;
mod rules;
mod scan;
mod stream;
mod surroundings;

pub use describe::{OutputShape, describe};
pub use float::Slack;
pub use row::{DiffRow, DiffSide};
pub use rules::{CompareRules, Strictness};
pub use scan::{Comparison, compare};
