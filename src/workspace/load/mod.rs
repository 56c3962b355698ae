//! Reads one problem from its files. `problem.rs` puts together what the other files find.
//!
//! - `solutions.rs` finds the solutions, and `tools.rs` programs such as the checker.
//! - `placement.rs` decides where the settings and any new files are.
//! - `problem_folder.rs` sorts the files of `cases/<problem>/` by kind.
//! - `cases.rs` pairs inputs with answers, and `case_tables.rs` gives them settings and points.
//! - `spec_file.rs` reads the description of the input's format.

mod case_tables;
mod cases;
mod placement;
pub mod problem;
mod problem_folder;
pub mod solutions;
mod spec_file;
mod tools;
