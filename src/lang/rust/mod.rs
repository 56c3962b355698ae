//! Lets a Rust solution use the crates in the workspace's `Cargo.toml`.
//!
//! A solution is compiled by rustc alone, as on an online judge. Cargo only fetches and builds its
//! crates, for an empty *stand-in package* that depends on just those. A dependency is known by its
//! *key* in the `[dependencies]` table.
//!
//! - `crates` compiles a solution, and learns from rustc's errors which crates it needs.
//! - `manifest` reads `Cargo.toml`, and writes the stand-in package's.
//! - `resolve` has cargo fetch the crates, and `graph` reads cargo's description of them.
//! - `libraries` has cargo build them, and `cargo` runs cargo for both steps.
//! - `lint` asks rustc which code is unused, so that a submission can leave it out.

mod cargo;
mod crates;
mod graph;
mod libraries;
mod lint;
mod manifest;
mod resolve;

pub use crates::{compile_with_crates, crates_of};
pub use graph::{Crate, CrateGraph, Dependency};
pub use lint::unused_spans;
pub use manifest::{edition, local_crate_folders};
pub use resolve::Resolved;
