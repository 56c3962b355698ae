//! Adds files to a workspace, and changes those that are there.
//!
//! - `scaffold.rs` starts a new problem, and `cargo_manifest.rs` adds it to `Cargo.toml`.
//! - `case_adder.rs` adds cases, and `answers.rs` writes their answers.
//! - `install.rs` moves imported files into place.
//! - `settings_editor.rs` changes one key of a problem's settings.

pub mod answers;
pub mod cargo_manifest;
pub mod case_adder;
pub mod install;
pub mod scaffold;
pub mod settings_editor;
