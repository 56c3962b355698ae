//! A file for each thing that users ask for: plain values go in, and results come out.

pub mod accept;
pub mod add;
pub mod combine;
pub mod exec;
pub mod generate;
pub mod input_source;
pub mod listen;
pub mod maxtest;
mod narrowing;
pub mod new;
pub mod precompile;
pub mod run;
mod scrutiny;
pub mod spec;
mod standings;
pub mod stress;
pub mod submit;
pub mod time_limit;
pub mod validate;
pub mod watch;
