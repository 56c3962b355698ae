//! Builds the solutions of some problems, and judges each on all of its cases.
//!
//! `judging.rs` leads through the steps: `prepare.rs` builds the programs, `schedule.rs` hands the
//! cases to the workers, and `conclusion.rs` sums up each solution's cases.
//!
//! `assignment.rs` has the types that those steps hand on, and `duplicates.rs` finds the cases that
//! repeat an earlier one.

mod assignment;
mod conclusion;
mod duplicates;
mod judging;
mod prepare;
mod schedule;

pub use assignment::Assignment;
pub use conclusion::{conclude_on_one_case, summarise};
pub use judging::{JudgedSolution, JudgingOptions, judge_solutions};
pub use prepare::prepare_one;
