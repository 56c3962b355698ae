//! A folder that every run finds empty.

use std::fs::{self, File};
use std::io::{BufRead, Write};
use std::path::{Path, PathBuf};

use crate::error::Result;
use crate::files::{copy_buffered, retry_while_locked, unwritable};
use crate::process::filesystem::{is_usable_folder, remove_folder};

pub struct Scratch(PathBuf);

impl Scratch {
    pub fn at(path: PathBuf) -> Self {
        Self(path)
    }

    pub fn path(&self) -> &Path {
        &self.0
    }

    /// A new folder for every case would cost more than the case, so this looks first.
    pub fn clear(&self) -> Result<()> {
        if is_usable_folder(&self.0) && self.is_empty() {
            return Ok(());
        }
        let _ = retry_while_locked(|| fs::remove_dir_all(&self.0));
        remove_folder(&self.0);
        retry_while_locked(|| fs::create_dir(&self.0)).map_err(|cause| unwritable(&self.0, cause))
    }

    /// Adds copies of files, each under the name that comes with it.
    pub fn furnish(&self, files: &[(PathBuf, PathBuf)]) -> Result<()> {
        files.iter().try_for_each(|(name, file)| {
            let copy = self.0.join(name);
            let folder = fs::create_dir_all(copy.parent().unwrap_or(&self.0));
            folder
                .and_then(|()| fs::copy(file, &copy))
                .map(drop)
                .map_err(|it| unwritable(&copy, it))
        })
    }

    /// Fails if the disk is full. Most programs do not notice a failed write, so the file that one
    /// has left here would then be cut short through no fault of its own.
    pub fn check_for_room(&self) -> Result<()> {
        // Only a write shows a quota. The program may have made its own folder unusable.
        let folder = self.0.parent().unwrap_or(&self.0);
        let written =
            tempfile::tempfile_in(folder).and_then(|mut file| file.write_all(&[0; 8 << 10]));
        written.map_err(|cause| unwritable(folder, cause))
    }

    /// Whether no program has left a file here.
    pub fn is_empty(&self) -> bool {
        fs::read_dir(&self.0).is_ok_and(|mut entries| entries.next().is_none())
    }

    pub fn put(&self, name: &str, content: &mut dyn BufRead) -> Result<PathBuf> {
        let path = self.0.join(name);
        File::create(&path)
            .and_then(|mut file| copy_buffered(content, &mut file))
            .map_err(|cause| unwritable(&path, cause))?;
        Ok(path)
    }
}

impl Drop for Scratch {
    fn drop(&mut self) {
        remove_folder(&self.0);
    }
}
