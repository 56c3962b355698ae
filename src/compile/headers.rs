//! Where C and C++ look for local headers.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

/// In order, from the workspace.
pub fn header_folders(source_folder: &Path) -> [PathBuf; 3] {
    [source_folder.to_owned(), "solutions".into(), ".".into()]
}

/// The missing files that would be included in place of those that were `read`, if someone made them.
pub fn shadows(root: &Path, source_folder: &Path, read: &[PathBuf]) -> BTreeSet<PathBuf> {
    let local: Vec<&Path> =
        read.iter().map(PathBuf::as_path).filter(|file| file.is_relative()).collect();
    let includers = local.iter().filter_map(|file| file.parent()).map(Path::to_owned);
    let folders: BTreeSet<PathBuf> = includers.chain(header_folders(source_folder)).collect();
    let names = local.iter().flat_map(|&file| {
        folders.iter().filter_map(move |folder| file.strip_prefix(folder).ok()).chain([file])
    });
    names
        .flat_map(|name| folders.iter().map(move |folder| folder.join(name)))
        .filter(|file| !root.join(file).exists())
        .collect()
}
