//! Lists folders, leaving out the junk that editors and operating systems drop in them.
//!
//! *Natural order* compares runs of digits by their value, so that `2.in` comes before `10.in`.

use std::io::ErrorKind;
use std::path::{Path, PathBuf};

use walkdir::WalkDir;

use super::kinds::is_junk_file;
use super::paths::Shown;
use crate::error::{Result, bail};
use crate::text::natural_order;

/// Something that a folder holds. A link counts as whatever it points to.
#[derive(Clone)]
pub struct Entry {
    pub path: PathBuf,
    pub is_folder: bool,
    /// Whether it is a regular file, and not a folder, a broken link, a pipe or a device.
    pub is_file: bool,
}

/// Lists the files and folders below `folder`, in no order, following links. A folder that
/// `should_enter` refuses is listed, but what it holds is not. A missing folder is empty.
pub fn walk(folder: &Path, mut should_enter: impl FnMut(&Path) -> bool) -> Result<Vec<Entry>> {
    let mut entries: Vec<Entry> = Vec::new();
    let mut walker = WalkDir::new(folder)
        .follow_links(true)
        .min_depth(1)
        .into_iter();
    while let Some(next) = walker.next() {
        let entry = match next {
            Ok(found) => Entry {
                is_folder: found.file_type().is_dir(),
                is_file: found.file_type().is_file(),
                path: found.into_path(),
            },
            Err(error) => match entry_despite(&error, folder)? {
                Some(entry) => entry,
                None => continue,
            },
        };
        let is_junk = entry.path.file_name().is_some_and(is_junk_file);
        if entry.is_folder && (is_junk || !should_enter(&entry.path)) {
            walker.skip_current_dir();
        }
        if !is_junk {
            entries.push(entry);
        }
    }
    Ok(entries)
}

/// Decides what an error in listing `folder` means. A broken link is still an entry, a path that
/// does not exist is `None`, and anything else is an error for the user.
fn entry_despite(error: &walkdir::Error, folder: &Path) -> Result<Option<Entry>> {
    let path = error.path().unwrap_or(folder);
    let is_link = path.is_symlink();
    if is_link && !path.exists() {
        return Ok(Some(Entry {
            path: path.to_owned(),
            is_folder: false,
            is_file: false,
        }));
    }
    let shown = path.shown();
    match error.io_error() {
        Some(cause) if cause.kind() == ErrorKind::NotFound && !is_link => Ok(None),
        Some(cause) => bail!(
            "cannot list {shown}: {cause}",
            help = "check its permissions"
        ),
        // A loop of links is the only error that does not come from the system.
        None => bail!(
            "{shown} links to a folder above it",
            help = "remove the link"
        ),
    }
}

/// Sorts entries by their paths, in natural order.
pub fn sorted(entries: Vec<Entry>) -> Vec<Entry> {
    // Each path is turned into text once, and not at every comparison.
    let mut by_path: Vec<(String, Entry)> = entries
        .into_iter()
        .map(|entry| (entry.path.shown(), entry))
        .collect();
    by_path.sort_by(|(left_path, _), (right_path, _)| natural_order(left_path, right_path));
    by_path.into_iter().map(|(_, entry)| entry).collect()
}

/// Lists what is directly in `folder`, in natural order. A missing folder is empty.
pub fn children(folder: &Path) -> Result<Vec<Entry>> {
    let entries = walk(folder, |_subfolder| false)?;
    Ok(sorted(entries))
}

/// Lists the regular files at any depth below `folder`, in natural order.
pub fn files_below(folder: &Path) -> Result<Vec<PathBuf>> {
    let entries = walk(folder, |_subfolder| true)?;
    Ok(sorted(entries)
        .into_iter()
        .filter(|entry| entry.is_file)
        .map(|entry| entry.path)
        .collect())
}
