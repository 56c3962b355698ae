//! The build cache. It keeps builds on disk, and reuses one only after proving that it is fresh.
//!
//! These terms are used throughout `compile/`:
//!
//! - A *key* says which program is meant, such as "a.cpp in this workspace, optimised". It stays
//!   the same when the source is edited.
//! - A *slot* is the folder that holds the builds of one key.
//! - A *recipe* is everything that decides what the compiler makes, except the files that it reads:
//!   the compiler, its flags, its environment and so on. It is known before the compiler runs.
//! - The *inputs* are the files and environment variables that a build depends on. Each file has a
//!   *stamp*, which is a short text that changes whenever the file does.
//! - A slot's *manifest* names its current build, with that build's recipe and inputs.
//!
//! A build is *fresh* if its recipe is the one asked for, none of its files was deleted or cut
//! short, and every input still has the stamp that the manifest records.
//!
//! ```text
//! lock                    Every `judge` process holds a shared lock on this file.
//! scratch/run*/           Each process has a folder for temporary files.
//! build/<digest of key>/  This is a slot.
//!     lock                Whoever is building in the slot holds this lock.
//!     owner               This names the workspace and the source that the slot is for.
//!     manifest.json
//!     build-*/            Each of these is one build.
//! ```
//!
//! Several `judge` processes may use the cache at once. A build's folder never changes once a
//! manifest names it, so one process can keep running an old build while another makes a new one.
//! The last process to close the cache deletes the old builds.

use std::collections::BTreeMap;
use std::fs::{self, File, TryLockError};
use std::hash::Hash;
use std::io;
use std::path::{Path, PathBuf};
use std::time::Duration;

use tempfile::{NamedTempFile, TempDir};

use super::artifact::Artifact;
use super::inputs::Inputs;
use super::manifest::{Manifest, digest_of_recipe};
use super::request::BuildError;
use super::slots::{self, CacheSharing};
use super::stamp::digest;
use crate::error::{Error, Result, error};
use crate::files::{Existing, read_regular_file, unwritable, write};
use crate::process::Cancel;
use crate::process::filesystem::{change_time, real_path, remove_folder};
use crate::shortcuts;

const SLOTS_FOLDER: &str = "build";
const SCRATCH_FOLDER: &str = "scratch";

/// A build starts again if a source is saved while it runs. It starts at most this many times.
pub const MOST_ATTEMPTS: usize = 3;
/// The pause before a build starts again, which lets an editor finish saving.
const RETRY_PAUSE: Duration = Duration::from_millis(400);
const LOCK_POLL_INTERVAL: Duration = Duration::from_millis(10);
/// How many hex digits of a digest tell one workspace's files from another's in a cache that serves
/// both.
const WORKSPACE_TAG_LENGTH: usize = 8;

/// Returns the error for a build that has used up its attempts.
pub fn kept_changing() -> Error {
    error!(
        "the sources kept changing while they were compiled",
        help = "run again once they are saved"
    )
}

/// The build that a caller wants from the cache.
pub struct WantedBuild<'a, Key, Recipe> {
    pub key: Key,
    pub recipe: Recipe,
    /// The build is deleted once this source is gone. A build with no source is deleted once it has
    /// long been unused.
    pub source: Option<&'a Path>,
}

pub struct Cache {
    /// The workspace, at which the relative paths of inputs and builds start.
    root: PathBuf,
    folder: PathBuf,
    sharing: CacheSharing,
    /// Every `judge` process holds a shared lock on this file. A process that can lock it
    /// exclusively is therefore the last one, and may delete old builds.
    in_use_lock: File,
    scratch: TempDir,
    cancel: Cancel,
}

impl Cache {
    /// Opens the cache in `folder` for the workspace `root`, and creates it if need be.
    pub fn open(
        root: &Path,
        folder: &Path,
        sharing: CacheSharing,
        cancel: &Cancel,
    ) -> Result<Self> {
        let cannot_write = |cause: io::Error| unwritable(folder, cause.kind());
        let scratch_parent = folder.join(SCRATCH_FOLDER);
        if !scratch_parent.is_dir() {
            fs::create_dir_all(&scratch_parent).map_err(cannot_write)?;
            fs::write(folder.join(".gitignore"), "*\n").map_err(cannot_write)?;
        }
        let in_use_lock = open_lock_file(folder).map_err(cannot_write)?;
        // It is safe to ignore a failure: where locks do not work, nothing is ever deleted either.
        let _ = in_use_lock.lock_shared();
        let scratch = TempDir::with_prefix_in("run", scratch_parent).map_err(cannot_write)?;
        Ok(Self {
            root: root.to_owned(),
            folder: folder.to_owned(),
            sharing,
            in_use_lock,
            scratch,
            cancel: cancel.clone(),
        })
    }

    /// Opens the cache that serves all of the user's workspaces, and belongs to none of them.
    pub fn open_common(folder: &Path, cancel: &Cancel) -> Result<Self> {
        fs::create_dir_all(folder).map_err(|cause| unwritable(folder, cause.kind()))?;
        let folder = real_path(folder)?;
        Self::open(&folder, &folder, CacheSharing::Common, cancel)
    }

    pub fn folder(&self) -> &Path {
        &self.folder
    }

    /// Returns this process's folder for temporary files, which is deleted when the cache is
    /// closed.
    pub fn scratch(&self) -> &Path {
        self.scratch.path()
    }

    /// Returns a folder for files that the user is told about, and that outlast the run. `kind`
    /// names the folder, as in "evidence".
    pub fn folder_for_user(&self, kind: &str) -> PathBuf {
        let mut workspace_tag = String::new();
        if self.sharing != CacheSharing::Sole {
            workspace_tag = digest(&self.root)[..WORKSPACE_TAG_LENGTH].to_owned();
        }
        self.folder.join(kind).join(workspace_tag)
    }

    /// Returns a folder that all builds and runs in this workspace share if they give the same
    /// `key`. It is kept for as long as it is used. The cache does not check its contents, so it
    /// suits a program that does its own caching, as cargo does.
    pub fn folder_for_key(&self, key: impl Hash) -> Result<PathBuf> {
        let slot = self.slot_for((&self.root, key));
        slots::record_owner(&slot, &self.root, None).map_err(|cause| unwritable(&slot, cause))?;
        Ok(slot)
    }

    /// Stores a file that `judge` supplies to programs or compilers, such as a header, alone in a
    /// folder. Returns the file's path.
    pub fn store_file(&self, name: &str, text: &str) -> Result<PathBuf> {
        let files = BTreeMap::from([(name.to_owned(), text.to_owned())]);
        Ok(self.store_files(&files)?.join(name))
    }

    /// Stores several supplied files in one folder, and returns the folder. `files` maps each
    /// file's name to its text.
    pub fn store_files(&self, files: &BTreeMap<String, String>) -> Result<PathBuf> {
        let folder = self.folder_for_key(files)?;
        for (name, text) in files {
            let path = folder.join(name);
            let is_stored = read_regular_file(&path).is_ok_and(|stored| stored == text.as_bytes());
            if !is_stored {
                write(&path, text.as_bytes(), Existing::Replace)?;
            }
        }
        Ok(folder)
    }

    /// Returns the build of `key` that followed `recipe`, if there is a fresh one.
    pub fn find(&self, key: impl Hash, recipe: impl Hash) -> Option<Artifact> {
        let slot = self.slot_for(key);
        slots::mark_as_used(&slot);
        self.fresh_build_in(&slot, &digest_of_recipe(recipe))
    }

    /// Whether any thread or process is making the build of `key` at this moment.
    pub fn is_being_made(&self, key: impl Hash) -> bool {
        let Ok(lock) = open_lock_file(&self.slot_for(key)) else {
            return false;
        };
        matches!(lock.try_lock(), Err(TryLockError::WouldBlock))
    }

    /// Returns the wanted build, and calls `build` to make it if there is no fresh one.
    ///
    /// `build` fills the folder that it is given, and records what it depends on in the inputs. It
    /// is called again, with a new folder, if an input changes while it runs.
    pub fn get_or_build(
        &self,
        wanted: WantedBuild<impl Hash, impl Hash>,
        mut build: impl FnMut(&Path, &mut Inputs) -> Result<(), BuildError>,
    ) -> Result<Artifact, BuildError> {
        let slot = self.slot_for(wanted.key);
        let recipe_digest = digest_of_recipe(wanted.recipe);
        let expires_if_unused = wanted.source.is_none() || self.sharing != CacheSharing::Sole;
        if expires_if_unused {
            slots::mark_as_used(&slot);
        }
        if let Some(artifact) = self.fresh_build_in(&slot, &recipe_digest) {
            return Ok(artifact);
        }

        let _slot_lock = self.wait_for_turn(&slot)?;
        // Whoever held the lock before may have made this very build.
        if let Some(artifact) = self.fresh_build_in(&slot, &recipe_digest) {
            return Ok(artifact);
        }
        slots::record_owner(&slot, &self.root, wanted.source)
            .map_err(|cause| unwritable(&slot, cause.kind()))?;
        for _ in 0..MOST_ATTEMPTS {
            if let Some(artifact) = self.attempt_build(&slot, &recipe_digest, &mut build)? {
                return Ok(artifact);
            }
            std::thread::sleep(RETRY_PAUSE);
        }
        Err(kept_changing().into())
    }

    /// Builds into a new folder of the slot, and makes that the slot's current build. Returns
    /// `None`, and deletes the folder, if an input changed meanwhile.
    fn attempt_build(
        &self,
        slot: &Path,
        recipe_digest: &str,
        build: &mut impl FnMut(&Path, &mut Inputs) -> Result<(), BuildError>,
    ) -> Result<Option<Artifact>, BuildError> {
        let cannot_write = |cause: io::Error| unwritable(slot, cause.kind());

        // The start and the end are read from new files, so that they come from the same clock as
        // the change times of the inputs.
        let new_folder =
            TempDir::with_prefix_in(slots::BUILD_PREFIX, slot).map_err(cannot_write)?;
        let started = change_time(new_folder.path()).map_err(cannot_write)?;
        let folder = self.path_to_record(new_folder.path());
        let mut inputs = Inputs::default();
        build(folder, &mut inputs)?;
        // The cache's own files, such as those that the build has just made, do not count as
        // inputs.
        inputs.forget_files(|file| self.root.join(file).starts_with(&self.folder));
        let manifest_file = NamedTempFile::new_in(slot).map_err(cannot_write)?;
        let ended = change_time(manifest_file.path()).map_err(cannot_write)?;

        // A file that changed during the build may have been read in either state.
        let was_edited_during_build = |path: &PathBuf| {
            let input = self.root.join(path);
            input.is_file()
                && change_time(&input).is_ok_and(|time| (started..=ended).contains(&time))
        };
        if inputs.paths().any(was_edited_during_build) || !inputs.are_unchanged(&self.root) {
            return Ok(None);
        }

        let manifest = Manifest {
            recipe_digest: recipe_digest.to_owned(),
            size_in_bytes: slots::size_of_files(new_folder.path()),
            artifact: Artifact {
                folder: folder.to_owned(),
                inputs,
            },
        };
        manifest.write(slot, manifest_file).map_err(cannot_write)?;
        let _ = new_folder.keep();
        Ok(Some(manifest.artifact))
    }

    /// Makes the path of a build's folder relative to the workspace, if the cache is inside the
    /// workspace and serves no other.
    fn path_to_record<'a>(&self, build_folder: &'a Path) -> &'a Path {
        if self.sharing == CacheSharing::Sole {
            build_folder
                .strip_prefix(&self.root)
                .unwrap_or(build_folder)
        } else {
            build_folder
        }
    }

    fn slot_for(&self, key: impl Hash) -> PathBuf {
        self.folder.join(SLOTS_FOLDER).join(digest(key))
    }

    fn fresh_build_in(&self, slot: &Path, recipe_digest: &str) -> Option<Artifact> {
        // With `JUDGE_NO_SHORTCUTS=1`, no build is reused.
        if !shortcuts::are_allowed() {
            return None;
        }
        let manifest = Manifest::read(slot)?;
        if !manifest.is_fresh(recipe_digest, &self.root) {
            return None;
        }
        Some(manifest.artifact)
    }

    /// Keeps other processes from updating `file` until the returned lock is dropped. It waits even
    /// after an interrupt, since the wait is short and the work done so far should not be lost.
    pub fn lock(&self, file: &Path) -> Result<File> {
        let slot = self.folder_for_key(file)?;
        let lock = open_lock_file(&slot).map_err(|cause| unwritable(&slot, cause))?;
        // It is safe to ignore a failure: where locks do not work, the file is still never left
        // half written.
        let _ = lock.lock();
        Ok(lock)
    }

    /// Waits until nobody else builds in `slot`, and keeps other threads and processes out of it
    /// until the returned lock is dropped. It polls, so that an interrupt can end the wait.
    pub fn wait_for_turn(&self, slot: &Path) -> Result<File> {
        fs::create_dir_all(slot).map_err(|cause| unwritable(slot, cause))?;
        let lock = open_lock_file(slot).map_err(|cause| unwritable(slot, cause))?;
        while let Err(TryLockError::WouldBlock) = lock.try_lock() {
            self.cancel.check()?;
            std::thread::sleep(LOCK_POLL_INTERVAL);
        }
        Ok(lock)
    }
}

/// The last process to close the cache tidies it, since no other can be running an old build then.
impl Drop for Cache {
    fn drop(&mut self) {
        let is_last_process =
            self.in_use_lock.unlock().is_ok() && self.in_use_lock.try_lock().is_ok();
        if !is_last_process {
            return;
        }
        // A process that was killed has left its scratch folder behind.
        if let Ok(scratch_folders) = fs::read_dir(self.folder.join(SCRATCH_FOLDER)) {
            for entry in scratch_folders.flatten() {
                remove_folder(&entry.path());
            }
        }
        let current_build_of = |slot: &Path| {
            let manifest = Manifest::read(slot)?;
            Some(self.root.join(manifest.artifact.folder))
        };
        let slots_folder = self.folder.join(SLOTS_FOLDER);
        slots::delete_unused(&slots_folder, self.sharing, &self.root, current_build_of);
    }
}

fn open_lock_file(folder: &Path) -> io::Result<File> {
    File::options()
        .create(true)
        .append(true)
        .read(true)
        .open(folder.join("lock"))
}
