//! Works out which headers a C or C++ program reads, and which files could change that.

pub mod own_files;
pub mod search;
pub mod tracking;
