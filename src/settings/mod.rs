//! Reads what the user can configure, from `judge.toml`, `problem.toml` and the command line.
//!
//! One file or one command line gives a [`Layer`], which holds only the keys that it sets. A
//! problem's [`Settings`] start from the built-in defaults. The workspace's layers, the problem's
//! layer and the flags are then applied in that order, so a later one wins. Every key is declared
//! in `keys.rs`.
//!
//! [`Languages`] and the [`Profile`] of each online judge are settings too, but they hold for a
//! whole workspace. They are kept in its [`Config`].

mod config;
mod effective;
mod expect;
mod file;
mod groups;
mod items;
mod keys;
mod language;
mod languages;
mod layer;
mod listing;
mod placeholders;
mod profile;
mod profiles;
mod protocol;
pub mod values;

pub use config::{Config, NamedLayer, problem_layer};
pub use file::TomlFile;
pub use keys::{Flag, Key, Settings, keys};
pub use language::Language;
pub use languages::Languages;
pub use layer::{CaseTable, Layer};
pub use profile::{OnlineTerms, Profile};
pub use protocol::Protocol;
