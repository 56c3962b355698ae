//! Gives safe access to the files of a *package*, which is a problem as a contest system or a
//! problem setter's tool stores it. Nothing here knows what the files mean in any one format.
//!
//! `contents` reads a package's folder, and [`yaml`] its YAML files. [`archive`] unpacks a ZIP file
//! into such a folder, and `links` replaces the archive's symbolic links with copies.

pub mod archive;
mod contents;
mod links;
pub mod yaml;

pub use contents::{Constant, Package, enclosed_path, file_name_of, files_of_program, programs_in};
