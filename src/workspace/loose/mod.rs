//! Finds the problems whose files are *loose*: outside `solutions/` and `cases/`.
//!
//! Loose files lie side by side, as `a.cpp`, `a_1.in` and `a_checker.py` do, so only their names
//! tell which problem they belong to. Cargo's binaries in `src/bin/` count as loose sources too.

pub mod cases;
mod contents;
pub mod folder;
