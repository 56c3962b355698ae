//! Makes builds with run-time checks work on the templates that contestants really use.

mod allocator;
mod attempts;
mod headers;
mod local_files;

pub use allocator::allow_own_allocator;
pub use attempts::compile_with_fallbacks;
pub use headers::add_debug_headers;
pub use local_files::{keep_c_off_local_files, keep_off_local_files};
