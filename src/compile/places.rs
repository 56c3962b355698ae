//! The folders that builds use.

use std::path::{Path, PathBuf};

use super::slots::CacheSharing;

#[derive(Clone)]
pub struct Places {
    /// Where compilers run.
    pub root: PathBuf,
    pub cache: PathBuf,
    pub sharing: CacheSharing,
    /// For what serves all of the user's workspaces.
    pub common_cache: PathBuf,
    /// Where shared code is looked for, from `root`.
    pub libraries: Vec<PathBuf>,
}

impl Places {
    /// Where the code in `folder` finds its libraries: there, in each folder above it that is in a
    /// library folder, and in the library folders.
    pub fn search_from(&self, folder: &Path) -> Vec<PathBuf> {
        let own = folder.strip_prefix(&self.root).unwrap_or(folder);
        let is_shared = |above: &&Path| {
            self.libraries
                .first()
                .is_some_and(|it| above.starts_with(it))
        };
        let above = own
            .ancestors()
            .skip(1)
            .take_while(is_shared)
            .map(Path::to_owned);
        let mut folders = vec![folder.to_owned()];
        for next in above.chain(self.libraries.clone()) {
            if folders
                .iter()
                .all(|known| self.root.join(known) != self.root.join(&next))
            {
                folders.push(next);
            }
        }
        folders
    }
}
