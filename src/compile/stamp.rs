//! Short texts by which the build cache notices change: the digest of a value, and the stamp of a
//! file.

use std::hash::Hash;
use std::path::{Path, PathBuf};

use xxhash_rust::xxh3::{Xxh3, xxh3_128};

use crate::files::children;
use crate::process::filesystem::fingerprint_from_metadata;

/// Hashes a value to 32 hex digits.
pub fn digest(value: impl Hash) -> String {
    let mut hasher = Xxh3::new();
    value.hash(&mut hasher);
    format!("{:032x}", hasher.digest128())
}

/// Returns a text that changes whenever the file or folder at `path` does, or `None` if there is
/// nothing there. `root` is the workspace.
///
/// - A folder is stamped by the names in it.
/// - A file in the workspace is stamped by its content.
/// - Any other file is stamped by its metadata, such as its change time. That is cheaper, and a
///   build can read hundreds of system headers.
pub fn stamp(root: &Path, path: &Path) -> Option<String> {
    let path = root.join(path);
    let metadata = path.metadata().ok()?;
    if metadata.is_dir() {
        let entries = children(&path).ok()?;
        let names: Vec<PathBuf> = entries.into_iter().map(|entry| entry.path).collect();
        Some(digest(names))
    } else if metadata.is_file() && path.starts_with(root) {
        let content = std::fs::read(path).ok()?;
        Some(format!("{:032x}", xxh3_128(&content)))
    } else {
        Some(fingerprint_from_metadata(&path, &metadata))
    }
}
