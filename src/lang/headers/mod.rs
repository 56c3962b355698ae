//! Works out which headers a C or C++ program reads, and which files could change that.
//!
//! - `search` finds the headers that code names, and the folders in which they are looked for.
//! - `own_files` follows `#include` lines to find the user's files before the compiler runs.
//! - `tracking` records the headers for the build cache, so that it notices a change.

pub mod own_files;
pub mod search;
pub mod tracking;
