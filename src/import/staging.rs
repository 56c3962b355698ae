//! Writes the files that an import has planned into a temporary folder, from which they are later
//! moved into the workspace.

use std::fs::{self, File};
use std::io;
use std::path::Path;

use super::errors::write_failed;
use super::package::enclosed_path;
use super::plan::{Content, PlannedFile};
use crate::error::Result;
use crate::process::Cancel;

/// Writes `files` below `folder`. Two files of the same name are an error.
pub fn write_files(folder: &Path, files: &[PlannedFile], cancel: &Cancel) -> Result<()> {
    for PlannedFile { name, content } in files {
        cancel.check()?;
        let path = folder.join(enclosed_path(name)?);
        write_new_file(&path, content)
            .map_err(|cause| write_failed(&format!("copy {name}"), cause))?;
    }
    Ok(())
}

fn write_new_file(path: &Path, content: &Content) -> io::Result<()> {
    if let Some(parent) = path.parent() {
        fs::create_dir_all(parent)?;
    }
    let mut file = File::create_new(path)?;
    match content {
        Content::Text(text) => io::copy(&mut text.as_bytes(), &mut file)?,
        Content::CopyOf(origin) if origin.is_file() => {
            io::copy(&mut File::open(origin)?, &mut file)?
        }
        Content::CopyOf(_) => {
            return Err(io::Error::other("it is missing, or not an ordinary file"));
        }
    };
    Ok(())
}
