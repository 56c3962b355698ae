//! Turns finished results into text: for a terminal, and as JSON, JUnit XML or a web page.
//! Nothing here prints. The command line does that.
//!
//! - `terminal` makes the terminal's report from `overview`, `score_tables` and `failure`.
//! - `style` has its colours and units, `locator` makes its paths relative to the current folder,
//!   and `invocation` writes its rerun commands.
//! - `json` has the outer JSON document, and `json_results` the results inside it.
//! - `junit` and `html` are the reports that go to a file, and `markup` is what they have in
//!   common.
//! - `scores` puts points into words and `case_table` lines up cases, for several kinds of report.

mod case_table;
#[cfg(test)]
mod example_tests;
pub mod failure;
mod html;
pub mod invocation;
pub mod json;
pub mod json_results;
mod junit;
pub mod locator;
pub mod markup;
mod overview;
mod score_tables;
mod scores;
pub mod style;
pub mod terminal;
#[cfg(test)]
mod tests;

/// The reports that go to a file. Each gets a command-line flag that names the file.
pub const FILE_FORMATS: &[markup::FileFormat] = &[junit::FORMAT, html::FORMAT];
