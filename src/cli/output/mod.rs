//! What the commands print with.
//!
//! `console.rs` writes to stdout and stderr, `progress_bar.rs` draws the bar, and `spec_text.rs`
//! colours the description of a problem's input.

pub mod console;
pub mod progress_bar;
pub mod spec_text;
