//! Reads one problem from its files. `problem.rs` puts together what the other files find.

mod case_tables;
mod cases;
mod placement;
pub mod problem;
mod problem_folder;
pub mod solutions;
mod spec_file;
mod tools;
