//! Reads as much of C and C++ as it takes to find their preprocessor directives and their `main`.
//!
//! `tokens` tells code from comments and literals, `lines` groups the tokens into lines and
//! directives, and `functions` looks for the definition of a function.

mod functions;
mod lines;
#[cfg(test)]
mod tests;
mod tokens;

pub use functions::{Branch, defines_function, local_branch_of};
pub use lines::{Directive, Hide, LogicalLine, logical_lines, mask, parse_directive};
pub use tokens::{HEADER_DIRECTIVES, HEADER_TESTS, TokenKind, is_blank, is_word_byte, tokenise};
