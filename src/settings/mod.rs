//! Settings in layers: built-in, then the workspace's, then a problem's, then flags.

mod config;
mod expect;
mod file;
mod groups;
mod keys;
mod language;
mod profile;
pub mod values;

pub use config::{Config, problem_layer};
pub use file::TomlFile;
pub use keys::{CaseTable, Key, Layer, Listed, Settings, keys};
pub use language::{Language, Languages};
pub use profile::{OnlineTerms, Profile};
pub use values::Protocol;
