//! Judges one program on one case. [`CaseJudge`] is the way in.
//!
//! - `case_judge.rs` leads through the steps, and `trusted.rs` uses them to obtain an answer.
//! - `pass.rs` describes one run of the program, and `passes.rs` makes as many as a case needs.
//! - `batch.rs` makes a run on a fixed input, and `interactive.rs` one against an interactor.
//! - `answer_file.rs` compares the output with the answer, and `score.rs` works out the points.
//! - `hints.rs` adds advice, and `excerpts.rs` cuts the texts that a report shows.
//! - `failure.rs` describes a failure to look into. `multi_test/` looks for the test that fails in
//!   a case that holds several, and `explain.rs` for the line of source that is the cause.

mod answer_file;
mod batch;
mod case_judge;
mod excerpts;
mod explain;
mod failure;
mod hints;
mod interactive;
mod multi_test;
mod pass;
mod passes;
mod score;
mod trusted;

pub use case_judge::{CaseJudge, CheckedRun};
pub use excerpts::ExcerptOptions;
pub use explain::{CHECKS_SLOWDOWN, build_with_checks, find_cause, may_have_cause};
pub use failure::FailureToExplain;
pub use multi_test::{answer_of_one_test, find_failing_test, may_have_failing_test};
pub use score::rescore_for;
pub use trusted::TrustedAnswer;
