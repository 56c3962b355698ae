//! Finished results as text. Nothing here prints.

#[cfg(test)]
mod example_tests;
pub mod failure;
mod html;
pub mod json;
pub mod json_results;
mod junit;
pub mod markup;
pub mod places;
mod plot;
mod scores;
pub mod style;
pub mod terminal;
#[cfg(test)]
mod tests;

/// Each has a flag that names the file to write it to.
pub const FILE_FORMATS: &[markup::FileFormat] = &[junit::FORMAT, html::FORMAT];
