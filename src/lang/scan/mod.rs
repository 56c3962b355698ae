//! Reads source text without a compiler. Each scanner understands just enough of its language to
//! answer a few questions, such as what a file imports, and accepts text that would not compile.

pub mod c;
pub mod java;
pub mod python;
pub(super) mod reachable;
pub(super) mod text;
