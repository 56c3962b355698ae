//! Adds files to a workspace, and changes those that are there.

pub mod case_adder;
pub mod install;
pub mod scaffold;
pub mod settings_editor;
