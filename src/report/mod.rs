//! Finished results as text. Nothing here prints.

pub mod failure;
pub mod html;
pub mod json;
pub mod junit;
pub mod markup;
mod plot;
pub mod style;
pub mod terminal;
