//! The work of each command. Plain values go in and results come out, and nothing here prints.
//!
//! - `authoring` makes and checks a problem's files.
//! - `generating` makes new inputs, to save them or to test a solution on them.
//! - `judging` runs solutions on the cases that exist.
//! - `submit` makes the one file to send to an online judge.

pub mod authoring;
pub mod generating;
pub mod judging;
pub mod submit;
