//! Compares a program's output with the answer, which is the expected output, as streams of bytes
//! of any length.
//!
//! [`compare`] only finds out whether and where the two differ, and is as fast as it can be.
//! [`describe()`] then reads both again, to put that difference into words and a small diff.
//!
//! - `rules.rs` has the settings that say what counts as the same.
//! - `scan.rs` has `compare`. It reads through `stream.rs`, and leaves tolerances to `float.rs`.
//! - `describe.rs` has `describe`. It reads the text near the difference with `surroundings.rs`,
//!   picks out the token with `focus.rs`, and makes the diff with `diff.rs`, whose rows are in
//!   `row.rs`.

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
pub use float::ToleranceUsed;
pub use row::{DiffRow, DiffSide};
pub use rules::{CompareRules, Strictness};
pub use scan::{Comparison, compare};
