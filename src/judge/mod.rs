//! Judges programs on cases. A failing solution is data; `Err` means that the harness failed.

mod award;
mod batch;
mod case_judge;
mod conclusion;
mod diff;
mod duplicates;
mod ending;
mod excerpts;
mod explain;
mod interactive;
mod output;
mod pass;
mod prepare;
mod protocol;
mod schedule;
mod scratch;
mod session;
mod solutions;
mod tools;

pub use case_judge::{Answer, CaseJudge};

pub use conclusion::weigh;
pub use explain::{checked_build, explain, is_explainable};
pub use prepare::prepare_one;
pub use session::{Session, Worker};
pub use solutions::{Judged, Options, judge_solutions};
pub use tools::{Objection, ToolError, generate};
