//! Reads what the user can configure, from `judge.toml`, `problem.toml` and the command line.
//!
//! One file or one command line gives a [`Layer`], which holds only the keys that it sets. A
//! problem's [`Settings`] start from the built-in defaults. The workspace's layers, the problem's
//! layer and the flags are then applied in that order, so a later one wins. Every key is declared
//! in `keys.rs`.
//!
//! [`Languages`] and the [`Profile`] of each online judge are settings too, but they hold for a
//! whole workspace. They are kept in its [`Config`].
//!
//! - `config.rs` reads a whole file, and `layer.rs` the keys that may differ between problems.
//! - `effective.rs` applies the layers, and `listing.rs` shows the result for `judge list`.
//! - `file.rs`, `items.rs` and `values.rs` go from a TOML file to text, and from text to values.
//! - `expect.rs` and `groups.rs` read the tables of those names.
//! - `language.rs` and `profile.rs` read one `[languages.NAME]` or `[judges.NAME]` table, and
//!   `languages.rs` and `profiles.rs` hold them all. `placeholders.rs` checks their commands.
//! - `protocol.rs` lists the conventions for calling a checker.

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
pub use profile::{LanguageProfile, Profile};
pub use protocol::Protocol;
