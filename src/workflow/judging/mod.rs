//! The commands that run solutions on the cases that a problem already has.
//!
//! - `run.rs` judges solutions, and `standings.rs` compares their scores with the best so far.
//! - `one_test.rs` takes one test out of a case that holds several, for `run` and `exec`.
//! - `watch.rs` judges again after each edit, which `changes.rs` detects.
//! - `exec.rs` runs a solution unjudged, and `answers_at_risk.rs` keeps it from harming answers.
//! - `time_limit.rs` derives a time limit from the solutions' times.
//! - `combine/` joins the results of a run that was split over several machines.
//! - `precompile.rs` precompiles C++ headers in the background, for later runs.

mod answers_at_risk;
mod changes;
pub mod combine;
pub mod exec;
pub mod one_test;
pub mod precompile;
pub mod run;
mod standings;
pub mod time_limit;
pub mod watch;
