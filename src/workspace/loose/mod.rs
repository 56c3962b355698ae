//! Finds the problems whose files are *loose*: outside `solutions/` and `cases/`.
//!
//! Loose files lie side by side, as `a.cpp`, `a_1.in` and `a_checker.py` do, so only their names
//! tell which problem they belong to. Cargo's binaries in `src/bin/` count as loose sources too.
//!
//! `contents.rs` sorts a folder's files by kind. `folder.rs` decides which sources are problems,
//! and `cases.rs` which source each case belongs to.

pub mod cases;
mod contents;
pub mod folder;
