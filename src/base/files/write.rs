//! Writes that are whole or absent, and that replace nothing unasked.

use std::fs;
use std::io::{self, ErrorKind, Write};
use std::path::{Path, PathBuf};
use std::thread::sleep;
use std::time::Duration;

use tempfile::NamedTempFile;

use super::paths::Shown;
use crate::error::{Error, Result, error};
use crate::process::filesystem;

/// Whether a write may replace a file that is there.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Existing {
    Keep,
    Replace,
}

impl Existing {
    pub fn replace_if(force: bool) -> Self {
        if force {
            Existing::Replace
        } else {
            Existing::Keep
        }
    }
}

/// Returns false if the file exists and is to be kept.
pub fn try_write(path: &Path, bytes: &[u8], existing: Existing) -> Result<bool> {
    if path.metadata().is_ok_and(|target| !target.is_file()) {
        // A device or a pipe, such as /dev/stdout.
        return fs::write(path, bytes)
            .map(|()| true)
            .map_err(|cause| failed(path, cause));
    }
    write_together(&[(path, bytes)], existing)
}

pub fn write(path: &Path, bytes: &[u8], existing: Existing) -> Result<()> {
    if try_write(path, bytes, existing)? {
        Ok(())
    } else {
        Err(already_exists(path))
    }
}

/// Writes all the files or none: they are all on disk before the first gets its name.
/// Returns false if one exists and is to be kept.
pub fn write_together(files: &[(&Path, &[u8])], existing: Existing) -> Result<bool> {
    let drafts = files
        .iter()
        .map(|(path, bytes)| draft(path, bytes).map_err(|it| failed(path, it)));
    let mut created: Vec<PathBuf> = Vec::new();
    for (file, path) in drafts.collect::<Result<Vec<_>>>()? {
        let replaces = existing == Existing::Replace && path.exists();
        if let Err(cause) = place(file, &path, Existing::replace_if(replaces)) {
            created.iter().for_each(|path| drop(fs::remove_file(path)));
            let is_taken = cause.kind() == ErrorKind::AlreadyExists;
            return if is_taken {
                Ok(false)
            } else {
                Err(failed(&path, cause))
            };
        }
        created.extend((!replaces).then_some(path));
    }
    Ok(true)
}

/// Gives a temporary file its name.
pub fn place(draft: NamedTempFile, path: &Path, existing: Existing) -> io::Result<()> {
    let mut unplaced = Some(draft.into_temp_path());
    retry_while_locked(|| {
        let draft = unplaced.take().ok_or(ErrorKind::NotFound)?;
        let placed = match existing {
            Existing::Replace => draft.persist(path),
            Existing::Keep => draft.persist_noclobber(path),
        };
        placed.map_err(|failure| {
            unplaced = Some(failure.path);
            failure.error
        })
    })
}

/// Tries again for a moment while another program, such as a virus scanner, has the file open.
pub fn retry_while_locked<T>(mut change: impl FnMut() -> io::Result<T>) -> io::Result<T> {
    for milliseconds in [5, 20, 75, 200, 700] {
        match change() {
            Err(cause) if filesystem::is_in_use(&cause) => {
                sleep(Duration::from_millis(milliseconds))
            }
            outcome => return outcome,
        }
    }
    change()
}

/// Returns the draft, and the name that it is to have.
fn draft(path: &Path, bytes: &[u8]) -> io::Result<(NamedTempFile, PathBuf)> {
    // A link stays a link: it is the file behind it that changes.
    let path = filesystem::real_path(path).or_else(|_| std::path::absolute(path))?;
    let folder = path.parent().unwrap_or(&path);
    fs::create_dir_all(folder)?;
    // Its name starts with a dot, so it is never taken for a case.
    let mut file = filesystem::draft_in(folder)?;
    file.as_file_mut().write_all(bytes)?;
    match path.metadata() {
        Ok(old) if old.is_dir() => return Err(ErrorKind::IsADirectory.into()),
        Ok(old) => file.as_file().set_permissions(old.permissions())?,
        Err(_) => {}
    }
    Ok((file, path))
}

fn failed(path: &Path, cause: io::Error) -> Error {
    let (cause, help) = match filesystem::is_in_use(&cause) {
        true => (
            "it is locked".to_owned(),
            "close the program that has it open, or check its permissions",
        ),
        false => (
            cause.kind().to_string(),
            "check the folder's permissions and free space",
        ),
    };
    error!("cannot write {}: {cause}", path.shown(), help = "{help}")
}

pub fn already_exists(path: &Path) -> Error {
    let path = path.shown();
    error!(
        "{path} exists already",
        help = "choose another name, or replace it with --force"
    )
}

pub fn unwritable(path: &Path, cause: impl std::fmt::Display) -> Error {
    let help = "the judge needs free space and write access there";
    error!("cannot write in {}: {cause}", path.shown(), help = "{help}")
}
