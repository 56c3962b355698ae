//! Tells from a file's name what the file is for, and which problem it belongs to.
//!
//! - `case_files.rs` recognises inputs and answers.
//! - `stems.rs` tells that `a_1.in` is named after `a.cpp`.
//! - `lookalikes.rs` guesses what a misnamed file, such as `check.py`, was meant for.

pub mod case_files;
pub mod lookalikes;
pub mod stems;
