//! Works out points from the results of cases, and whether a solution got what was expected of it.
//!
//! A problem's [`Scheme`] says what each case is worth, and which [`Group`]s the cases form.
//! Judging a case gives a [`ScoredCase`]. [`tally()`] adds those up to the scores of the groups and
//! the total, and [`Expectation::unmet`] checks them against the solution's entry under `[expect]`.
//!
//! - `score.rs` has the score of one case.
//! - `group.rs` has a subtask, and `aggregate.rs` the ways to combine the scores in one.
//! - `scheme.rs` shares out the points, and `tally.rs` adds up what a solution has earned.
//! - `objective.rs` compares the scores of an optimisation problem.
//! - `expectation.rs` says what a solution should get. `unmet.rs` checks that after a run, and
//!   `fail_fast.rs` during one.
//!
//! The scoring rules of every imported problem are translated to this one model. Nothing here reads
//! a file or runs a program. docs/scoring.md describes the rules for users.

mod aggregate;
mod expectation;
mod fail_fast;
mod group;
mod objective;
mod scheme;
mod score;
mod tally;
#[cfg(test)]
mod tests;
mod unmet;

pub use aggregate::Aggregate;
pub use expectation::{ExpectRule, Expectation, ExpectedScore};
pub use fail_fast::{EarlyDecision, FailFastTracker};
pub use group::{Group, PassMark, is_within};
pub use objective::{Objective, Previous, Standing};
pub use scheme::{ListedCase, Scheme, UnpricedCases};
pub use score::{Award, MaxScore, Score, ScoredCase, format_points};
pub use tally::{GroupResult, ScoreTotals, tally};
pub use unmet::Coverage;
