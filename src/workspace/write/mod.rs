//! Adds files to a workspace, and changes those that are there.

pub mod answers;
pub mod cargo_manifest;
pub mod case_adder;
pub mod install;
pub mod scaffold;
pub mod settings_editor;
