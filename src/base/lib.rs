//! The modules that touch every byte or every run.
//!
//! They are a crate of their own because cargo optimises whole crates, and optimising all of the
//! judge would nearly double the wait for the first `cargo run`.

pub mod compare;
pub mod error;
pub mod files;
pub mod input;
pub mod process;
pub mod text;
