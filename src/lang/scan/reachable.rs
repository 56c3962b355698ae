//! Follows includes and imports from file to file, by their text alone.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use super::text::read_text;
use crate::process::filesystem::real_path;

/// Returns `starts` and every path that they lead to, whether or not it exists. Folders are left
/// out.
///
/// `candidates_in` gets a file's path and text, and lists the paths that the file may refer to.
/// Relative paths start at `root`.
pub fn reachable_files(
    root: &Path,
    starts: Vec<PathBuf>,
    candidates_in: impl Fn(&Path, &str) -> Vec<PathBuf>,
) -> BTreeSet<PathBuf> {
    let mut pending = starts;
    let mut found: BTreeSet<PathBuf> = BTreeSet::new();
    // This set holds real paths, since spellings such as `../lib/../lib/a.h` could go on for ever.
    let mut opened: BTreeSet<PathBuf> = BTreeSet::new();
    while let Some(file) = pending.pop() {
        if root.join(&file).is_dir() || found.contains(&file) {
            continue;
        }
        found.insert(file.clone());
        let Ok(real) = real_path(&root.join(&file)) else {
            continue;
        };
        let is_new = opened.insert(real.clone());
        if is_new && let Some(text) = read_text(&real) {
            pending.extend(candidates_in(&file, &text));
        }
    }
    found
}
