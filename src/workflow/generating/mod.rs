//! The commands that make new inputs, with a problem's generator or from its spec.
//!
//! A generator is a program that prints an input. A spec is a description of the input's format and
//! bounds, from which the judge can make inputs itself.
//!
//! - `generate.rs` saves new inputs as cases, and `stress/` searches for one that a solution fails.
//! - `maxtest/` times a solution on the largest inputs.
//! - `mutation/` tries small edits of a solution, for `judge why` and `judge mutants`.
//! - `input_source.rs` makes the inputs, and `sample.rs` holds one with its answer.
//! - `legal_part.rs` keeps the legal tests of an input that the validator rejects.
//! - `spec_warnings.rs` says why an input from a spec may be illegal.

pub mod generate;
mod input_source;
mod legal_part;
pub mod maxtest;
pub mod mutation;
mod sample;
mod spec_warnings;
pub mod stress;
