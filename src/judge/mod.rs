//! Judges programs on cases. A failing solution is data; `Err` means that the harness failed.

mod batch;
mod crash;
mod diff;
mod ending;
mod explain;
mod interactive;
mod output;
mod prepare;
mod protocol;
mod rig;
mod scratch;
mod session;
mod tools;

pub use batch::{Entry, Options, conclude, judge_problems};
pub use explain::{explain, is_explainable};
pub use prepare::prepare;
pub use rig::Rig;
pub use session::{Session, Worker};
