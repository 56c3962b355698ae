//! Reads one problem from its files.

pub mod case_tables;
pub mod cases;
pub mod problem;
pub mod spec_file;
pub mod tools;
