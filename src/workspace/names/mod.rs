//! Tells from a file's name what the file is for, and which problem it belongs to.

pub mod case_files;
pub mod lookalikes;
pub mod stems;
