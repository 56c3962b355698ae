//! Tests that builds are reused when they are fresh, and never when they are stale.

mod cache;
mod precompiled;
mod stale_builds;
