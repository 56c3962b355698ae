//! Finds the workspace, and the problems, solutions and cases that a command is about.

mod case_filter;
pub mod discover;
mod last_saved;
mod patterns;
pub mod request;
pub mod selection;
pub mod shard;
#[cfg(test)]
mod tests;
