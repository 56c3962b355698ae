//! Runs compilers, and caches what they make. This module knows no language by name: what is
//! particular to a language is in `lang/`, which calls this module.
//!
//! A [`BuildRequest`] names a [`Source`] to build. A [`Build`] is that request while it is being
//! worked on, and a [`Compilation`] is its plan: the files, the flags and the commands. The
//! [`Cache`] either has a fresh [`Artifact`] for that plan, or lets the compiler make one.
//!
//! To learn how the cache decides what is fresh, start with `cache.rs`. What it promises to users
//! is in docs/shortcuts.md.
//!
//! The files, by subject:
//!
//! - What to build: `source` recognises a program, `grader` is the problem's code that is built
//!   with it, `request` says how to build it, and `online` imitates an online judge.
//! - The plan: `compilation` holds it, `commands` and `placeholders` turn it into command lines,
//!   and `arguments` reads such a line. `link` and `stack` add the linker's flags.
//! - Running compilers: `toolchain` finds them, `builder` runs them, `compiler_failure` explains
//!   their failures, and `scripts` builds a folder that has its own build script. `places` has the
//!   folders that builds use, and `pending_headers` queues C++ headers to precompile.
//! - The cache: `cache` finds or makes a build, `artifact` is a finished one, `manifest` records
//!   the current one, and `slots` deletes those that are not needed.
//! - Noticing change: `recipe` and `environment` cover how the compiler is run. `inputs`, `depfile`
//!   and `stamp` cover the files that it reads.

mod arguments;
mod artifact;
mod builder;
mod cache;
mod commands;
mod compilation;
mod compiler_failure;
pub mod depfile;
mod environment;
mod grader;
mod inputs;
mod link;
mod manifest;
mod online;
mod pending_headers;
mod placeholders;
mod places;
mod recipe;
mod request;
pub mod scripts;
mod slots;
mod source;
mod stack;
mod stamp;
mod toolchain;

pub use arguments::Arguments;
pub use artifact::Artifact;
pub use builder::{Build, Builder, compiler_limits};
pub use cache::{Cache, MOST_ATTEMPTS, WantedBuild, kept_changing};
pub use commands::CopiedSource;
pub use compilation::{Compilation, GraderMain};
pub use environment::{CompilerKind, folders_in};
pub use grader::Grader;
pub use inputs::Inputs;
pub use link::compile_and_link;
pub use online::OnlineBuild;
pub use pending_headers::{PendingHeader, PendingHeaders};
pub use placeholders::PlaceholderValues;
pub use places::Places;
pub use request::{BuildError, BuildRequest, EditedSource, MissingHeader, Variant};
pub use slots::CacheSharing;
pub use source::{Source, SourceKind};
pub use stack::{linked_stack, stack_option};
pub use stamp::digest;
