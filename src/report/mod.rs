//! Turns finished results into text: for a terminal, and as JSON, JUnit XML or a web page.
//! Nothing here prints. The command line does that.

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
