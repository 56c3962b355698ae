//! Precompiles `bits/stdc++.h`, which most C++ solutions include, once for all of a user's
//! workspaces. GCC loads the precompiled header much faster than it reads the plain one.

mod lookup;
mod making;
mod planning;

pub use lookup::{find_header, request_header};
pub use making::{STANDARD_HEADER, precompile};
pub use planning::plan_missing_headers;
