//! The folders that builds use. The workspace chooses them, so `compile/` need not know its layout.

use std::path::{Path, PathBuf};

use super::slots::CacheSharing;

#[derive(Clone)]
pub struct Places {
    /// The workspace's folder, in which compilers run.
    pub root: PathBuf,
    /// The folder of the workspace's build cache.
    pub cache: PathBuf,
    /// Whether `cache` is this workspace's alone, or holds the builds of other workspaces too.
    pub sharing: CacheSharing,
    /// The folder of a second cache, for the precompiled C++ headers that every workspace can use.
    pub common_cache: PathBuf,
    /// The folders in which a solution's includes and imports are looked for. The first is the
    /// folder of the solutions themselves. Relative paths start at `root`.
    pub libraries: Vec<PathBuf>,
}

impl Places {
    /// Returns the folders in which the code in `folder` finds its libraries, in search order.
    ///
    /// The first is `folder` itself. If that lies deep in the folder of the solutions, the folders
    /// in between come next, so that a problem's solutions can share a library there. The library
    /// folders come last. No folder is listed twice.
    pub fn search_from(&self, folder: &Path) -> Vec<PathBuf> {
        let mut candidates: Vec<&Path> = Vec::new();
        if let Some(first_library) = self.libraries.first() {
            let relative_folder = folder.strip_prefix(&self.root).unwrap_or(folder);
            let folders_above = relative_folder.ancestors().skip(1);
            candidates.extend(folders_above.take_while(|above| above.starts_with(first_library)));
        }
        candidates.extend(self.libraries.iter().map(PathBuf::as_path));

        let mut folders: Vec<PathBuf> = vec![folder.to_owned()];
        for candidate in candidates {
            let full_path = self.root.join(candidate);
            let is_listed = folders
                .iter()
                .any(|listed| self.root.join(listed) == full_path);
            if !is_listed {
                folders.push(candidate.to_owned());
            }
        }
        folders
    }
}
