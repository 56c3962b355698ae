//! Reads as much of C and C++ as it takes to find their preprocessor directives and their `main`.
//!
//! `tokens` tells code from comments and literals, `lines` groups the tokens into lines and
//! directives, and `functions` looks for the definition of a function.

mod functions;
mod lines;
#[cfg(test)]
mod tests;
mod tokens;

pub use functions::defines_function;
pub use lines::{Directive, Hide, LogicalLine, logical_lines, mask, parse_directive};
pub use tokens::{HEADER_DIRECTIVES, HEADER_TESTS};
