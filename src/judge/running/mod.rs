//! The worker threads, and what they need to run one program and to keep its output.
//!
//! - `session.rs` hands out work to the threads, and `worker.rs` holds what each thread needs.
//! - `scratch.rs` has the folders that programs run in, and `output.rs` keeps what they print.
//! - `ending.rs` turns a crash or an exceeded limit into a verdict.

pub mod ending;
mod output;
mod scratch;
mod session;
mod worker;

pub use output::CapturedOutput;
pub use session::Session;
pub use worker::Worker;
