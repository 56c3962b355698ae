//! The commands that make new inputs, with a problem's generator or from its spec.

pub mod generate;
mod growth;
mod input_caps;
mod input_source;
pub mod maxtest;
mod sample;
mod spec_warnings;
pub mod stress;

pub use growth::Growth;
