//! A temporary folder that stands in for the user's current folder while a program runs in it.
//!
//! Some programs write their output to a file, such as `1.out`, which may be the expected answer of
//! a test case. Such files are *guarded*: the stand-in has copies of them, so the originals are
//! safe. Whatever else the program writes reaches the user's folder, as if it had run there.

use std::collections::HashMap;
use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};
use std::time::{Duration, SystemTime};

use super::walk::files_below;
use super::write::{Existing, unwritable, write};
use crate::error::Result;
use crate::process::filesystem::make_link;

/// Copies are dated this long after 1970, which is in 2001. A write then always changes the date,
/// even if it comes within one clock tick of the copying.
const DATE_OF_COPIES: Duration = Duration::from_secs(1_000_000_000);

pub struct StandIn {
    /// The folder in which the program is to run.
    pub path: PathBuf,
    user_folder: PathBuf,
    /// When each file in the stand-in had last been modified, before the program ran.
    modified_before_run: HashMap<PathBuf, Option<SystemTime>>,
}

/// What the program tried to write to a guarded file.
pub struct Diverted {
    /// The user's file, which has not changed.
    pub path: PathBuf,
    pub content: Vec<u8>,
}

impl StandIn {
    /// Creates the folder `path` and fills it with `files`, which are below `user_folder`. The
    /// guarded ones are copies, and the others are links where the system has them.
    pub fn fill(
        path: PathBuf,
        user_folder: &Path,
        files: &[PathBuf],
        is_guarded: impl Fn(&Path) -> bool,
    ) -> Result<Self> {
        let cannot_write = |cause: io::Error| unwritable(&path, cause);
        fs::create_dir_all(&path).map_err(cannot_write)?;
        let mut modified_before_run: HashMap<PathBuf, Option<SystemTime>> = HashMap::new();
        for user_file in files {
            let stand_in_file = path.join(user_file.strip_prefix(user_folder)?);
            fs::create_dir_all(stand_in_file.parent().unwrap_or(&path)).map_err(cannot_write)?;
            if is_guarded(user_file) {
                copy_with_old_date(user_file, &stand_in_file).map_err(cannot_write)?;
            } else {
                make_link(user_file, &stand_in_file).map_err(cannot_write)?;
            }
            let modified = modification_time(&stand_in_file);
            modified_before_run.insert(stand_in_file, modified);
        }
        Ok(Self {
            path,
            user_folder: user_folder.to_owned(),
            modified_before_run,
        })
    }

    /// Copies the files that the program created or changed into the user's folder. Guarded files
    /// are not copied, and their new contents are returned instead.
    pub fn hand_back(self, is_guarded: impl Fn(&Path) -> bool) -> Result<Vec<Diverted>> {
        let mut diverted: Vec<Diverted> = Vec::new();
        for stand_in_file in files_below(&self.path)? {
            // What was written through a link is in the user's folder already.
            if stand_in_file.is_symlink() || self.is_unchanged(&stand_in_file) {
                continue;
            }
            let user_file = self
                .user_folder
                .join(stand_in_file.strip_prefix(&self.path)?);
            let content = fs::read(&stand_in_file)?;
            if is_guarded(&user_file) {
                diverted.push(Diverted {
                    path: user_file,
                    content,
                });
            } else {
                write(&user_file, &content, Existing::Replace)?;
            }
        }
        Ok(diverted)
    }

    fn is_unchanged(&self, stand_in_file: &Path) -> bool {
        self.modified_before_run.get(stand_in_file) == Some(&modification_time(stand_in_file))
    }
}

fn copy_with_old_date(source: &Path, destination: &Path) -> io::Result<()> {
    let mut copy = File::create(destination)?;
    io::copy(&mut File::open(source)?, &mut copy)?;
    copy.set_modified(SystemTime::UNIX_EPOCH + DATE_OF_COPIES)
}

fn modification_time(path: &Path) -> Option<SystemTime> {
    path.metadata().ok()?.modified().ok()
}
