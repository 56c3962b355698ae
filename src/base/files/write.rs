//! Writes files so that each is either whole or absent, and replaces nothing unless asked to.
//!
//! The bytes first go to a *draft*, which is a temporary file in the same folder. Renaming the
//! draft then makes the file appear all at once.

use std::fmt::Display;
use std::fs;
use std::io::{self, ErrorKind, Write};
use std::path::{Path, PathBuf};
use std::thread::sleep;
use std::time::Duration;

use tempfile::NamedTempFile;

use super::paths::Shown;
use crate::error::{Error, Result, error};
use crate::process::filesystem;

/// These are the waits between attempts on a locked file. They add up to one second.
const RETRY_DELAYS_MS: [u64; 5] = [5, 20, 75, 200, 700];

/// What a write does if its file exists already.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Existing {
    Keep,
    Replace,
}

impl Existing {
    pub fn replace_if(should_replace: bool) -> Self {
        if should_replace {
            Existing::Replace
        } else {
            Existing::Keep
        }
    }
}

pub struct FileToWrite<'a> {
    pub path: &'a Path,
    pub bytes: &'a [u8],
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum WriteOutcome {
    Written,
    /// Nothing was written, because a file exists and is to be kept.
    AlreadyExists,
}

/// Writes a file, and makes its folder if need be. A file that exists and is to be kept is an
/// error.
pub fn write(path: &Path, bytes: &[u8], existing: Existing) -> Result<()> {
    if try_write(path, bytes, existing)? {
        Ok(())
    } else {
        Err(already_exists(path))
    }
}

/// Does what [`write()`] does, but returns false if the file exists and is to be kept.
pub fn try_write(path: &Path, bytes: &[u8], existing: Existing) -> Result<bool> {
    // A device or a pipe, such as /dev/stdout, has to be written to and not replaced.
    if path.metadata().is_ok_and(|metadata| !metadata.is_file()) {
        fs::write(path, bytes).map_err(|cause| write_error(path, cause))?;
        return Ok(true);
    }
    let outcome = write_all_or_none(&[FileToWrite { path, bytes }], existing)?;
    Ok(outcome == WriteOutcome::Written)
}

/// Writes files that belong together, such as an input and its answer. All their drafts are written
/// before the first is renamed. If a rename fails, the files that this call has created are
/// removed, but a file that it has replaced stays replaced.
pub fn write_all_or_none(files: &[FileToWrite], existing: Existing) -> Result<WriteOutcome> {
    let mut drafts: Vec<Draft> = Vec::new();
    for file in files {
        drafts.push(Draft::of(file).map_err(|cause| write_error(file.path, cause))?);
    }
    let mut created: Vec<PathBuf> = Vec::new();
    for Draft { file, destination } in drafts {
        // A file that is not there yet is placed with `Keep`, so `created` has only files of this
        // call.
        let is_replacing = existing == Existing::Replace && destination.exists();
        if let Err(cause) = place(file, &destination, Existing::replace_if(is_replacing)) {
            for path in &created {
                // The first failure is the one to report.
                let _ = fs::remove_file(path);
            }
            if cause.kind() == ErrorKind::AlreadyExists {
                return Ok(WriteOutcome::AlreadyExists);
            }
            return Err(write_error(&destination, cause));
        }
        if !is_replacing {
            created.push(destination);
        }
    }
    Ok(WriteOutcome::Written)
}

/// A temporary file that has all its bytes, and only lacks its name.
struct Draft {
    file: NamedTempFile,
    destination: PathBuf,
}

impl Draft {
    fn of(wanted: &FileToWrite) -> io::Result<Self> {
        // A link stays a link: it is the file behind it that changes.
        let destination = match filesystem::real_path(wanted.path) {
            Ok(real_path) => real_path,
            Err(_) => std::path::absolute(wanted.path)?,
        };
        let folder = destination.parent().unwrap_or(&destination);
        fs::create_dir_all(folder)?;
        // The draft's name starts with a dot, so it is never taken for a case.
        let mut file = filesystem::keepable_temp_file_in(folder)?;
        file.as_file_mut().write_all(wanted.bytes)?;
        if let Ok(replaced) = destination.metadata() {
            if replaced.is_dir() {
                return Err(ErrorKind::IsADirectory.into());
            }
            file.as_file().set_permissions(replaced.permissions())?;
        }
        Ok(Self { file, destination })
    }
}

/// Renames a temporary file to `path`.
pub fn place(draft: NamedTempFile, path: &Path, existing: Existing) -> io::Result<()> {
    // Each attempt consumes the draft, and one that fails hands it back for the next.
    let mut unplaced = Some(draft.into_temp_path());
    retry_while_locked(|| {
        let draft = unplaced.take().ok_or(ErrorKind::NotFound)?;
        let attempt = match existing {
            Existing::Replace => draft.persist(path),
            Existing::Keep => draft.persist_noclobber(path),
        };
        if let Err(failure) = attempt {
            unplaced = Some(failure.path);
            return Err(failure.error);
        }
        Ok(())
    })
}

/// Tries again for a moment while another program, such as a virus scanner, has the file open.
pub fn retry_while_locked<T>(mut operation: impl FnMut() -> io::Result<T>) -> io::Result<T> {
    for delay in RETRY_DELAYS_MS {
        match operation() {
            Err(cause) if filesystem::is_in_use(&cause) => sleep(Duration::from_millis(delay)),
            outcome => return outcome,
        }
    }
    operation()
}

fn write_error(path: &Path, cause: io::Error) -> Error {
    let path = path.shown();
    if filesystem::is_in_use(&cause) {
        return error!(
            "cannot write {path}: it is locked",
            help = "close the program that has it open, or check its permissions"
        );
    }
    error!(
        "cannot write {path}: {}",
        cause.kind(),
        help = "check the folder's permissions and free space"
    )
}

/// Makes the error for a file that exists, when the user has not asked to replace it.
pub fn already_exists(path: &Path) -> Error {
    let path = path.shown();
    error!(
        "{path} exists already",
        help = "choose another name, or replace it with --force"
    )
}

/// Makes the error for a folder in which this program could not write its working files.
pub fn unwritable(folder: &Path, cause: impl Display) -> Error {
    let folder = folder.shown();
    error!(
        "cannot write in {folder}: {cause}",
        help = "the judge needs free space and write access there"
    )
}
