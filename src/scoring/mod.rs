//! Points, and what solutions promise. One model serves every format, and it is pure.

mod expectation;
mod fail_fast;
mod objective;
mod scheme;
mod score;
mod tally;
#[cfg(test)]
mod tests;

pub use expectation::{Coverage, ExpectRule, Expectation, ExpectedScore, UnmetExpectation};
pub use fail_fast::{EarlyDecision, FailFastTracker};
pub use objective::{Objective, Previous, Standing};
pub use scheme::{Aggregate, Group, PassMark, Scheme, is_within};
pub use score::{Award, MaxScore, Score, ScoredCase, figure};
pub use tally::{GroupResult, ScoreTotals, tally};
