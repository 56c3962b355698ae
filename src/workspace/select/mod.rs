//! Finds the workspace, and the problems, solutions and cases that a command is about.

pub mod discover;
pub mod selection;
pub mod shard;
