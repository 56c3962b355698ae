//! The standard header of C++, precompiled once for all of a user's workspaces.

mod lookup;
mod making;

pub use lookup::{find, request};
pub use making::{STANDARD_HEADER, precompile};
