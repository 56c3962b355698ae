//! The crashes and warnings that are read from what programs and compilers print, in a form that
//! is the same for every language.
//!
//! - `crash` describes why a program crashed.
//! - `warnings` picks the warnings out of a compiler's output.
//! - `own_sources` recognises the user's files in both kinds of output.

pub mod crash;
pub mod own_sources;
pub mod warnings;
