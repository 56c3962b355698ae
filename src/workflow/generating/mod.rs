//! The commands that make new inputs, with a problem's generator or from its spec.

pub mod generate;
mod input_caps;
pub mod input_source;
pub mod maxtest;
mod self_checks;
pub mod stress;
