//! Builds the solutions of some problems, and judges each on all of its cases.

mod conclusion;
mod duplicates;
mod judging;
mod prepare;
mod schedule;

pub use conclusion::weigh;
pub use judging::{Judged, Options, judge_solutions};
pub use prepare::prepare_one;
