//! Gives safe access to the files of a *package*, which is a problem as another judge or tool
//! stores it. Nothing here knows what the files mean in any one format.

pub mod archive;
mod contents;
mod links;
pub mod yaml;

pub use contents::{Constant, Package, enclosed_path, file_name_of, files_of_program, programs_in};
