//! The work of each command. Plain values go in and results come out, and nothing here prints.

pub mod authoring;
pub mod generating;
pub mod judging;
pub mod submit;
