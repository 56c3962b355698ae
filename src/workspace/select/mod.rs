//! Finds the workspace, and the problems, solutions and cases that a command is about.
//!
//! - `discover.rs` finds the workspace.
//! - `request.rs` turns names, globs and paths into problems, and `selection.rs` loads those.
//! - `case_filter.rs`, `shard.rs` and `last_saved.rs` implement `--case`, `--shard` and `--last`.
//! - `patterns.rs` matches a name or a glob.

mod case_filter;
pub mod discover;
mod last_saved;
mod patterns;
pub mod request;
pub mod selection;
pub mod shard;
#[cfg(test)]
mod tests;
