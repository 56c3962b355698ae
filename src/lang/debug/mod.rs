//! Makes builds with run-time checks work on the templates that contestants really use.
//!
//! A *debug build* is what `--debug` asks for. It has sanitizers, and defines `LOCAL` in place of
//! `ONLINE_JUDGE`. A solution that passes should pass in that build too, so each file here gives up
//! a part of the build that would break some correct solution.

mod allocator;
mod fallbacks;
mod local_files;
mod wrapper_headers;

pub use allocator::allow_own_allocator;
pub use fallbacks::compile_with_fallbacks;
pub use local_files::{avoid_local_files, avoid_local_files_in_c};
pub use wrapper_headers::{LIBRARY_ASSERTIONS_FLAG, add_wrapper_headers};
