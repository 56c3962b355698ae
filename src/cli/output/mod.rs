//! What the commands print with.

pub mod console;
pub mod progress_bar;
pub mod spec_text;
