//! Reads as much of Python as it takes to find its imports, and to tell Python 2 from Python 3.
//!
//! `statements` splits a source into statements, `imports` finds the imports among them, and
//! `version` recognises Python 2.

mod imports;
mod statements;
#[cfg(test)]
mod tests;
mod version;

pub use imports::{Guard, Imported, imports, is_standard};
pub use statements::{statements, string_length};
pub use version::is_python_2;
