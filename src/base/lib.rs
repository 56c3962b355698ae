//! This crate holds the parts of the judge that have to be fast. `compare`, `files` and `input` handle
//! every byte of a case, and `process` handles every run of a program. `error` and `text` are here
//! only because those four need them.
//!
//! Cargo optimises whole crates, and optimising all of the judge would nearly double the wait for
//! the first `cargo run`. So the top `Cargo.toml` has the dev profile optimise just this crate.

pub mod compare;
pub mod error;
pub mod files;
pub mod input;
pub mod process;
pub mod text;
