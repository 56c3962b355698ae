//! Judges one program on one case. [`CaseJudge`] is the way in.
//!
//! - `case_judge.rs` leads through the steps, and `trusted.rs` uses them to obtain an answer.
//! - `pass.rs` describes one run of the program, and `passes.rs` makes as many as a case needs.
//! - `batch.rs` makes a run on a fixed input, and `interactive.rs` one against an interactor.
//! - `answer_file.rs` compares the output with the answer, and `score.rs` works out the points.
//! - `hints.rs` adds advice, and `excerpts.rs` cuts the texts that a report shows.
//! - `explain.rs` looks for the line of source that caused a failure.

mod answer_file;
mod batch;
mod case_judge;
mod excerpts;
mod explain;
mod hints;
mod interactive;
mod pass;
mod passes;
mod score;
mod trusted;

pub use case_judge::CaseJudge;
pub use excerpts::ExcerptOptions;
pub use explain::{FailureToExplain, build_with_checks, explain, is_explainable};
pub use score::rescore_for;
pub use trusted::TrustedAnswer;
