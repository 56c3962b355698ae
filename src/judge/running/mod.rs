//! The worker threads, and what they need to run one program and to keep its output.

pub mod ending;
mod output;
mod scratch;
mod session;
mod worker;

pub use output::CapturedOutput;
pub use session::Session;
pub use worker::Worker;
