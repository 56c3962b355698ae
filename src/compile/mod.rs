//! Runs compilers, and caches what they make. It knows no language by name.

mod builder;
mod cache;
mod compilation;
pub mod depfile;
mod grader;
mod inputs;
mod link;
mod online;
mod pending_headers;
mod placeholders;
mod places;
mod request;
pub mod scripts;
mod slots;
mod source;
mod stack;
mod stamp;
mod steering;
mod toolchain;

pub use builder::{Build, Builder, compiler_limits};
pub use cache::{Artifact, Cache, MOST_ATTEMPTS, kept_changing};
pub use compilation::{Compilation, GraderMain};
pub use grader::Grader;
pub use inputs::Inputs;
pub use link::compile_and_link;
pub use online::OnlineBuild;
pub use pending_headers::{PendingHeader, PendingHeaders};
pub use placeholders::PlaceholderValues;
pub use places::Places;
pub use request::{BuildError, BuildRequest, Variant};
pub use slots::CacheSharing;
pub use source::{Source, SourceKind};
pub use stack::{linked_stack, stack_option};
pub use stamp::digest;
pub use steering::{Arguments, Driver, folders_in};
