//! A working folder that is emptied between runs, so that no run sees what another left.

use std::fs::{self, File};
use std::io::{BufRead, Write};
use std::path::{Path, PathBuf};

use crate::error::Result;
use crate::files::{copy_buffered, retry_while_locked, unwritable};
use crate::lang::Built;
use crate::process::filesystem::{is_usable_folder, remove_folder};

/// How much is written to find out whether the disk is full.
const TRIAL_WRITE_BYTES: usize = 8 << 10;

/// The folder is made by the first [`Self::clear`], and is deleted when this is dropped.
pub struct ScratchFolder {
    path: PathBuf,
}

impl ScratchFolder {
    pub fn at(path: PathBuf) -> Self {
        Self { path }
    }

    pub fn path(&self) -> &Path {
        &self.path
    }

    /// Leaves an empty folder, whatever the last program did to it.
    pub fn clear(&self) -> Result<()> {
        // Making a new folder for every case would cost more than running a small case does.
        if is_usable_folder(&self.path) && self.is_empty() {
            return Ok(());
        }
        // `remove_folder` gets rid of what `remove_dir_all` cannot, such as a read-only folder.
        let _ = retry_while_locked(|| fs::remove_dir_all(&self.path));
        remove_folder(&self.path);
        retry_while_locked(|| fs::create_dir(&self.path))
            .map_err(|cause| unwritable(&self.path, cause))
    }

    /// Empties the folder, and copies in the data files that `program` expects to find there.
    pub fn reset_for(&self, program: &Built) -> Result<()> {
        self.clear()?;
        for (name, original) in program.data_files.iter() {
            let copy = self.path.join(name);
            let parent = copy.parent().unwrap_or(&self.path);
            fs::create_dir_all(parent)
                .and_then(|()| fs::copy(original, &copy))
                .map_err(|cause| unwritable(&copy, cause))?;
        }
        Ok(())
    }

    /// Fails if the disk is full. Most programs do not notice a failed write, so a file that a
    /// program has left here would then be cut short through no fault of the program.
    pub fn check_disk_has_room(&self) -> Result<()> {
        // Only a real write shows that a quota is used up. It goes in the parent folder, since the
        // program may have made its own folder unusable.
        let parent = self.path.parent().unwrap_or(&self.path);
        tempfile::tempfile_in(parent)
            .and_then(|mut file| file.write_all(&[0; TRIAL_WRITE_BYTES]))
            .map_err(|cause| unwritable(parent, cause))
    }

    pub fn is_empty(&self) -> bool {
        fs::read_dir(&self.path).is_ok_and(|mut entries| entries.next().is_none())
    }

    /// Writes a file in the folder, and returns its path.
    pub fn write_file(&self, name: &str, content: &mut dyn BufRead) -> Result<PathBuf> {
        let path = self.path.join(name);
        File::create(&path)
            .and_then(|mut file| copy_buffered(content, &mut file))
            .map_err(|cause| unwritable(&path, cause))?;
        Ok(path)
    }
}

impl Drop for ScratchFolder {
    fn drop(&mut self) {
        remove_folder(&self.path);
    }
}
