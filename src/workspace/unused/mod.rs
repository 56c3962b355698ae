//! Tells the user about files that look as if the judge should use them, but that it does not use.
//!
//! `strays.rs` finds such files outside the problems' own folders. The other files word the notes.

pub mod cases;
pub mod programs_and_settings;
pub mod solutions;
pub mod strays;
