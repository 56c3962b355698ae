//! Works out points from the results of cases, and whether a solution got what was expected of it.
//!
//! A problem's [`Scheme`] says what each case is worth, and which [`Group`]s the cases form. Judging
//! a case gives a [`ScoredCase`]. [`tally()`] adds those up to the scores of the groups and the total,
//! and [`Expectation::unmet`] checks them against the solution's entry under `[expect]`.
//!
//! Every imported format is translated to this one model. Nothing here reads a file or runs a
//! program. docs/scoring.md describes the rules for users.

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
