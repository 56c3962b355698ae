//! What the commands print with.
//!
//! `console.rs` writes to stdout and stderr, `progress_bar.rs` draws the bar, and `spec_text.rs`
//! colours the description of a problem's input. `page_summary.rs` says what was read from a page.
//! `edit_diff.rs` shows an edit of a solution, and `mutation_printer.rs` the steps of trying edits.

pub mod console;
pub mod edit_diff;
pub mod mutation_printer;
pub mod page_summary;
pub mod progress_bar;
pub mod spec_text;
