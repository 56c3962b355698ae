//! Precompiles `bits/stdc++.h`, which most C++ solutions include, once for all of a user's
//! workspaces. GCC loads the precompiled header much faster than it reads the plain one.
//!
//! - `lookup` decides whether a compilation may use the header, and finds it in the cache.
//! - `making` precompiles it.
//! - `planning` decides whether a run has enough builds to be worth waiting for it.

mod lookup;
mod making;
mod planning;

pub use lookup::{find_header, request_header};
pub use making::{STANDARD_HEADER, precompile};
pub use planning::plan_missing_headers;
