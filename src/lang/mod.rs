//! What is particular to each family of languages.

mod built;
pub mod c_text;
mod checks;
mod crash;
mod debug;
pub mod families;
mod family;
mod fingerprint;
mod grading;
mod headers;
pub mod java_text;
mod online;
mod precompiled;
pub mod python_text;
mod reach;
pub mod rust;
mod sources;
mod warnings;

pub use built::{Built, build, imported_by};
pub use crash::CrashKind;
pub use family::{ImportsIn, Libraries};
pub use fingerprint::fingerprint;
pub use headers::HeaderSearch;
pub use online::as_online;
pub use precompiled::{STANDARD_HEADER, precompile};
pub use warnings::{Suspicion, Warning};
