//! Follows includes and imports from file to file, by their text alone.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use crate::files::read_ordinary;
use crate::process::filesystem::real_path;

/// `starts`, and every path that `candidates_in` leads to from them, whether or not it exists.
pub fn reachable(
    root: &Path,
    starts: Vec<PathBuf>,
    candidates_in: impl Fn(&Path, &str) -> Vec<PathBuf>,
) -> BTreeSet<PathBuf> {
    let (mut pending, mut found) = (starts, BTreeSet::new());
    // By real path, since `../lib/../lib/a.h` could go on for ever.
    let mut opened: BTreeSet<PathBuf> = BTreeSet::new();
    while let Some(file) = pending.pop() {
        if root.join(&file).is_dir() || !found.insert(file.clone()) {
            continue;
        }
        let real = real_path(&root.join(&file))
            .ok()
            .filter(|it| opened.insert(it.clone()));
        if let Some(Ok(bytes)) = real.map(|real| read_ordinary(&real)) {
            pending.extend(candidates_in(&file, &String::from_utf8_lossy(&bytes)));
        }
    }
    found
}
