//! Everything that is particular to a programming language: how its programs are built, how they
//! take in libraries, and what their crashes and warnings look like.
//!
//! Languages that work in the same way form a *family*. Each module uses only those listed after
//! it:
//!
//! - `program` turns a source into a runnable program, with the help of the source's family.
//! - `families` describes each built-in family.
//! - `rust`, `precompiled`, `debug` and `headers` do the larger jobs for the families: Rust's
//!   crates, the precompiled header of C++, debug builds, and finding C and C++ headers.
//! - `family` defines what a family has to provide.
//! - `edits` lists the small edits of a source, with the family's help.
//! - `diagnostics` has the crashes and warnings that are read from what programs and compilers
//!   print.
//! - `scan` reads source text without a compiler.

mod debug;
mod diagnostics;
pub mod edits;
pub mod families;
mod family;
mod headers;
mod precompiled;
mod program;
pub mod rust;
pub mod scan;

pub use diagnostics::crash::{CrashKind, FailedCheck};
pub use diagnostics::warnings::{Suspicion, Warning};
pub use family::{ImportsIn, Libraries};
pub use headers::search::HeaderFolders;
pub use precompiled::{STANDARD_HEADER, plan_missing_headers, precompile};
pub use program::{Built, as_online, build, fingerprint, imported_by};
