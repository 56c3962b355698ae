//! Tells the user about files that look as if the judge should use them, but that it does not use.
//!
//! `strays.rs` finds such files outside the problems' own folders. `cases.rs`, `solutions.rs` and
//! `programs_and_settings.rs` word the notes on each kind of file.

pub mod cases;
pub mod programs_and_settings;
pub mod solutions;
pub mod strays;
