//! The commands that run solutions on the cases that a problem already has.

mod answers_at_risk;
mod changes;
pub mod combine;
pub mod exec;
pub mod precompile;
pub mod run;
mod standings;
pub mod time_limit;
pub mod watch;
