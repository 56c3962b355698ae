//! Judges one program on one case. [`CaseJudge`] is the way in.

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
