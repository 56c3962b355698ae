//! Turns a source in any language into a program that is ready to run.

mod building;
mod built;
mod edited;
mod fingerprint;
mod grader;
mod online;

pub use building::{build, imported_by};
pub use built::Built;
pub use fingerprint::fingerprint;
pub use online::as_online;
