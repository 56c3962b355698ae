//! Finished results as text. Nothing here prints.

pub mod failure;
pub mod json;
pub mod style;
pub mod terminal;
