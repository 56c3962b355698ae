//! Proposes simpler versions of an input. The caller tries them, and keeps those that still fail.
//!
//! `outline.rs` finds by a spec what belongs together in an input, such as a count and its array.
//! `cuts.rs` proposes inputs with fewer parts, and `numbers.rs` inputs with lower numbers.

pub mod cuts;
mod format;
pub mod numbers;
mod outline;
mod relabel;
mod sequence;
mod split;

pub use format::{ShrinkGuide, SpecTrust};
pub use split::split_tests;
