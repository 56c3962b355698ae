//! Lists folders, leaving out what editors and operating systems drop in them.

use std::ffi::OsStr;
use std::io::ErrorKind;
use std::path::{Path, PathBuf};

use walkdir::WalkDir;

use super::paths::Shown;
use crate::error::{Result, bail};
use crate::text::natural_order;

/// Whether an editor or an operating system made it.
pub fn is_junk_file(name: &OsStr) -> bool {
    const NAMES: [&str; 5] = [
        "__macosx",
        "__pycache__",
        "thumbs.db",
        "desktop.ini",
        "icon\r",
    ];
    const ENDINGS: [&str; 9] = [
        "~",
        ".swp",
        ".swo",
        ".bak",
        ".orig",
        ".tmp",
        ".pyc",
        "zone.identifier",
        "___jb_tmp___",
    ];
    let name = name.to_string_lossy().to_ascii_lowercase();
    name.starts_with('.')
        || name.starts_with('#') && name.ends_with('#')
        || NAMES.contains(&name.as_str())
        || ENDINGS.iter().any(|ending| name.ends_with(ending))
}

/// Whether a file is the kind that lies beside programs and cases without being either.
pub fn is_companion(path: &Path) -> bool {
    const EXTENSIONS: &str = "h hh hpp hxx inc o d class exe gch dsym md pdf html tex png jpg svg \
                              toml yaml json desc hint interaction spec";
    const STEMS: [&str; 4] = ["readme", "license", "notes", "statement"];
    let (stem, extension) = (
        path.file_stem().unwrap_or_default(),
        lowercase_extension(path),
    );
    EXTENSIONS.split(' ').any(|known| known == extension)
        || STEMS.iter().any(|name| stem.eq_ignore_ascii_case(name))
}

pub fn is_header(path: &Path) -> bool {
    matches!(
        lowercase_extension(path).as_str(),
        "h" | "hh" | "hpp" | "hxx"
    )
}

#[derive(Clone)]
pub struct Entry {
    pub path: PathBuf,
    pub is_folder: bool,
    /// False for folders, broken links, pipes and devices.
    pub is_file: bool,
}

/// What is below `folder`, through links, in no order. It enters the folders that `enter` accepts.
pub fn walk(folder: &Path, mut enter: impl FnMut(&Path) -> bool) -> Result<Vec<Entry>> {
    let mut entries: Vec<Entry> = Vec::new();
    let mut walker = WalkDir::new(folder)
        .follow_links(true)
        .min_depth(1)
        .into_iter();
    while let Some(next) = walker.next() {
        let entry = match next {
            Ok(entry) => {
                let kind = entry.file_type();
                Entry {
                    is_folder: kind.is_dir(),
                    is_file: kind.is_file(),
                    path: entry.into_path(),
                }
            }
            Err(error) => {
                let path = error.path().unwrap_or(folder).to_owned();
                let shown = path.shown();
                match error.io_error() {
                    Some(cause) if cause.kind() == ErrorKind::NotFound && !path.is_symlink() => {
                        continue;
                    }
                    _ if path.is_symlink() && !path.exists() => {}
                    Some(cause) => {
                        bail!(
                            "cannot list {shown}: {cause}",
                            help = "check its permissions"
                        )
                    }
                    None => bail!(
                        "{shown} links to a folder above it",
                        help = "remove the link"
                    ),
                }
                Entry {
                    path,
                    is_folder: false,
                    is_file: false,
                }
            }
        };
        let is_wanted = !entry.path.file_name().is_some_and(is_junk_file);
        if entry.is_folder && !(is_wanted && enter(&entry.path)) {
            walker.skip_current_dir();
        }
        if is_wanted {
            entries.push(entry);
        }
    }
    Ok(entries)
}

/// In natural order.
pub fn sorted(entries: Vec<Entry>) -> Vec<Entry> {
    let mut named: Vec<(String, Entry)> = entries
        .into_iter()
        .map(|it| (it.path.shown(), it))
        .collect();
    named.sort_by(|a, b| natural_order(&a.0, &b.0));
    named.into_iter().map(|(_, entry)| entry).collect()
}

/// What is directly in `folder`, in natural order. A missing folder is empty.
pub fn children(folder: &Path) -> Result<Vec<Entry>> {
    walk(folder, |_| false).map(sorted)
}

/// All files below `folder`, in natural order.
pub fn files_below(folder: &Path) -> Result<Vec<PathBuf>> {
    let entries = sorted(walk(folder, |_| true)?);
    Ok(entries
        .into_iter()
        .filter(|entry| entry.is_file)
        .map(|entry| entry.path)
        .collect())
}

pub fn lowercase_extension(path: &Path) -> String {
    path.extension()
        .unwrap_or_default()
        .to_string_lossy()
        .to_ascii_lowercase()
}
