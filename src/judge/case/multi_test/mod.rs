//! Works with the single tests of a case that holds several: finds the one that fails, and finds
//! the lines of the case's answer that belong to one.
//!
//! The problem's spec tells where the tests are in the input. Nothing describes the answer, so its
//! division is worked out from its looks, and from what the solution prints for some of the tests.
//!
//! - `lines.rs` holds an answer or an output, and `division.rs` divides it by its looks.
//! - `trials.rs` runs a program on some of the tests, within a budget of time.
//! - `neighbours.rs` tries a guess that the input holds tests at all.
//! - `answer_part.rs` decides which lines answer one test.
//! - `bisect.rs` finds the first test that fails, and `failing_test.rs` what can be said of it.

mod answer_part;
mod bisect;
mod division;
mod failing_test;
mod lines;
mod neighbours;
mod trials;

pub use answer_part::answer_of_one_test;
pub use failing_test::{find_failing_test, may_have_failing_test};
