//! Makes builds with run-time checks work on the boilerplate that contestants really use.
//!
//! A *debug build* is what `--debug` asks for. It has sanitizers, and defines `LOCAL` in place of
//! `ONLINE_JUDGE`. A solution that passes should pass in that build too, so each file here gives up
//! a part of the build that would break some correct solution.
//!
//! - `allocator` turns AddressSanitizer off for a program that has its own allocator.
//! - `fallbacks` compiles again with fewer features, if the build fails.
//! - `local_files` leaves `LOCAL` undefined if it would make the program read a file of its own.
//! - `wrapper_headers` alters some system headers, by means of the `.h` files in this folder.

mod allocator;
mod fallbacks;
mod local_files;
mod wrapper_headers;

pub use allocator::allow_own_allocator;
pub use fallbacks::compile_with_fallbacks;
pub use local_files::{avoid_local_files, avoid_local_files_in_c};
pub use wrapper_headers::{LIBRARY_ASSERTIONS_FLAG, add_wrapper_headers};
