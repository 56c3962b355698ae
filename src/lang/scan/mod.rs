//! Reads source text without a compiler. Each scanner understands just enough of its language to
//! answer a few questions, such as what a file imports, and accepts text that would not compile.
//!
//! `c`, `java` and `python` are the scanners. `reachable` follows imports from file to file, and
//! `text` has small operations on strings.

pub mod c;
pub mod java;
pub mod python;
pub(super) mod reachable;
pub(super) mod text;
