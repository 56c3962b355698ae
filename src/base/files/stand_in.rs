//! A folder that stands in for the user's own, so that a program cannot overwrite certain files.

use std::collections::HashMap;
use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use super::walk::files_below;
use super::write::{Existing, unwritable, write};
use crate::error::Result;
use crate::process::filesystem::make_link;

pub struct StandIn {
    pub path: PathBuf,
    original: PathBuf,
    /// When each file in it was last changed, before the program ran.
    stamps: HashMap<PathBuf, Option<SystemTime>>,
}

/// What the program wrote in place of a guarded file.
pub struct Diverted {
    /// The user's file, which is as it was.
    pub path: PathBuf,
    pub content: Vec<u8>,
}

impl StandIn {
    /// Fills the new folder `path` with the `files`, which are below `original`.
    /// The guarded ones are copies, and the others are links where the system has them.
    pub fn fill(
        path: PathBuf,
        original: &Path,
        files: &[PathBuf],
        is_guarded: impl Fn(&Path) -> bool,
    ) -> Result<Self> {
        fs::create_dir_all(&path).map_err(|cause| unwritable(&path, cause))?;
        let mut stamps: HashMap<PathBuf, Option<SystemTime>> = HashMap::new();
        for file in files {
            let twin = path.join(file.strip_prefix(original)?);
            fs::create_dir_all(twin.parent().unwrap_or(&path))
                .and_then(|()| {
                    if is_guarded(file) {
                        copy(file, &twin)
                    } else {
                        make_link(file, &twin)
                    }
                })
                .map_err(|cause| unwritable(&path, cause))?;
            stamps.insert(twin.clone(), last_changed(&twin));
        }
        Ok(Self {
            path,
            original: original.to_owned(),
            stamps,
        })
    }

    /// Moves what the program wrote to the user's folder, but for the guarded files.
    pub fn hand_back(self, is_guarded: impl Fn(&Path) -> bool) -> Result<Vec<Diverted>> {
        let mut diverted: Vec<Diverted> = Vec::new();
        for twin in files_below(&self.path)? {
            // What went through a link is there already.
            if twin.is_symlink() || self.stamps.get(&twin) == Some(&last_changed(&twin)) {
                continue;
            }
            let path = self.original.join(twin.strip_prefix(&self.path)?);
            let content = fs::read(&twin)?;
            if is_guarded(&path) {
                diverted.push(Diverted { path, content });
            } else {
                write(&path, &content, Existing::Replace)?;
            }
        }
        Ok(diverted)
    }
}

/// The copy is dated long ago, so that a write shows even within one tick of the clock.
fn copy(file: &Path, twin: &Path) -> io::Result<()> {
    let mut copy = File::create(twin)?;
    io::copy(&mut File::open(file)?, &mut copy)?;
    copy.set_modified(SystemTime::UNIX_EPOCH + std::time::Duration::from_secs(1_000_000_000))
}

fn last_changed(path: &Path) -> Option<SystemTime> {
    path.metadata()
        .and_then(|metadata| metadata.modified())
        .ok()
}
