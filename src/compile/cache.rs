//! Keeps builds, and proves each fresh before serving it.
//!
//! A slot holds the builds of one program. Each build has a folder that never
//! changes once a manifest names it, so a judge can keep running an old build
//! while another makes a new one.

use std::collections::BTreeMap;
use std::fs::{self, File, TryLockError};
use std::hash::Hash;
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::time::Duration;

use serde::{Deserialize, Serialize};
use tempfile::{NamedTempFile, TempDir};

use super::inputs::Inputs;
use super::request::BuildError;
use super::slots::{self, CacheSharing, size_of_files};
use super::stamp::digest;
use crate::error::{Error, Result, error};
use crate::files::{Existing, place, read_ordinary, unwritable, write};
use crate::process::Cancel;
use crate::process::filesystem::{change_time, real_path, remove_folder};
use crate::shortcuts;

const MANIFEST: &str = "manifest.json";
/// In a build's folder: what the compiler printed.
pub const SAID: &str = "said.txt";
/// In a build's folder: what the compilation had to do without, one sentence a line.
const NOTICES: &str = "notices.txt";
pub const MOST_ATTEMPTS: usize = 3;

#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Artifact {
    /// Relative to the workspace, if the cache is in it.
    pub folder: PathBuf,
    pub inputs: Inputs,
}

impl Artifact {
    /// What the compiler printed when it made this.
    pub fn said(&self, root: &Path) -> Vec<u8> {
        fs::read(root.join(&self.folder).join(SAID)).unwrap_or_default()
    }

    /// Keeps a notice with the build that is being made in `folder`.
    pub fn add_notice(folder: &Path, notice: &str) -> Result<()> {
        let file = File::options()
            .create(true)
            .append(true)
            .open(folder.join(NOTICES));
        file.and_then(|mut file| writeln!(file, "{notice}"))
            .map_err(|cause| unwritable(folder, cause))
    }

    pub fn notices(&self, root: &Path) -> Vec<String> {
        let text = fs::read_to_string(root.join(&self.folder).join(NOTICES)).unwrap_or_default();
        text.lines().map(str::to_owned).collect()
    }
}

#[derive(Serialize, Deserialize)]
struct Manifest {
    recipe: String,
    /// Shows that the build's files were neither deleted nor cut short.
    size: u64,
    artifact: Artifact,
}

impl Manifest {
    fn name_of(recipe: impl Hash) -> String {
        digest((env!("CARGO_PKG_VERSION"), recipe))
    }

    fn read(slot: &Path) -> Option<Self> {
        serde_json::from_slice(&fs::read(slot.join(MANIFEST)).ok()?).ok()
    }
}

pub struct Cache {
    root: PathBuf,
    folder: PathBuf,
    sharing: CacheSharing,
    /// Shared by all running judges. Only the last one out deletes old builds.
    presence: File,
    scratch: TempDir,
    cancel: Cancel,
}

pub fn kept_changing() -> Error {
    error!(
        "the sources kept changing while they were compiled",
        help = "run again once they are saved"
    )
}

impl Cache {
    pub fn open(
        root: &Path,
        folder: &Path,
        sharing: CacheSharing,
        cancel: &Cancel,
    ) -> Result<Self> {
        let open = || -> io::Result<(File, TempDir)> {
            if !folder.join("scratch").is_dir() {
                fs::create_dir_all(folder.join("scratch"))?;
                fs::write(folder.join(".gitignore"), "*\n")?;
            }
            let presence = open_lock(folder)?;
            // Where locks do not work, nothing is ever deleted either.
            let _ = presence.lock_shared();
            let scratch = tempfile::Builder::new()
                .prefix("run")
                .tempdir_in(folder.join("scratch"));
            Ok((presence, scratch?))
        };
        let (presence, scratch) = open().map_err(|cause| unwritable(folder, cause.kind()))?;
        let (root, folder, cancel) = (root.to_owned(), folder.to_owned(), cancel.clone());
        Ok(Self {
            root,
            folder,
            sharing,
            presence,
            scratch,
            cancel,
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

    /// A folder of this judge's own, deleted when it ends.
    pub fn scratch(&self) -> &Path {
        self.scratch.path()
    }

    /// For files that the user is told about, which outlast the run.
    pub fn folder_for_user(&self, kind: &str) -> PathBuf {
        self.folder
            .join(kind)
            .join(if self.sharing != CacheSharing::Sole {
                digest(&self.root)[..8].to_owned()
            } else {
                String::new()
            })
    }

    /// A folder that lasts while it is used, for a tool that does its own caching.
    pub fn shared(&self, key: impl Hash) -> Result<PathBuf> {
        let slot = self.slot((&self.root, key));
        slots::claim(&slot, &self.root, None).map_err(|cause| unwritable(&slot, cause))?;
        Ok(slot)
    }

    /// A file of the judge's own that programs or compilers read, alone in a folder.
    pub fn file_with(&self, name: &str, text: &str) -> Result<PathBuf> {
        Ok(self
            .folder_with(&BTreeMap::from([(name.to_owned(), text.to_owned())]))?
            .join(name))
    }

    /// A folder of such files, given each one's name and text.
    pub fn folder_with(&self, files: &BTreeMap<String, String>) -> Result<PathBuf> {
        let folder = self.shared(files)?;
        for (name, text) in files {
            let path = folder.join(name);
            if read_ordinary(&path).ok().as_deref() != Some(text.as_bytes()) {
                write(&path, text.as_bytes(), Existing::Replace)?;
            }
        }
        Ok(folder)
    }

    /// The build of `key` that followed `recipe`, if there is a fresh one.
    pub fn find(&self, key: impl Hash, recipe: impl Hash) -> Option<Artifact> {
        let slot = self.slot(key);
        slots::renew(&slot);
        self.fresh(&slot, &Manifest::name_of(recipe))
    }

    /// Whether some judge is making the build of `key` at this moment.
    pub fn is_being_made(&self, key: impl Hash) -> bool {
        let Ok(lock) = open_lock(&self.slot(key)) else {
            return false;
        };
        matches!(lock.try_lock(), Err(TryLockError::WouldBlock))
    }

    fn slot(&self, key: impl Hash) -> PathBuf {
        self.folder.join("build").join(digest(key))
    }

    /// The build of `key` that followed `recipe`, made by `build` if there is no fresh one.
    /// `build` fills the folder that it is given, and notes what it depends on.
    /// The build is deleted once `source` is, or without one, once it has long been unused.
    pub fn get(
        &self,
        (key, source): (impl Hash, Option<&Path>),
        recipe: impl Hash,
        mut build: impl FnMut(&Path, &mut Inputs) -> Result<(), BuildError>,
    ) -> Result<Artifact, BuildError> {
        let (slot, recipe) = (self.slot(key), Manifest::name_of(recipe));
        if source.is_none() || self.sharing != CacheSharing::Sole {
            slots::renew(&slot);
        }
        if let Some(artifact) = self.fresh(&slot, &recipe) {
            return Ok(artifact);
        }
        let _turn = self.wait_for_turn(&slot)?;
        if let Some(artifact) = self.fresh(&slot, &recipe) {
            return Ok(artifact);
        }
        let failed = |cause: io::Error| unwritable(&slot, cause.kind());
        slots::claim(&slot, &self.root, source).map_err(failed)?;
        for _ in 0..MOST_ATTEMPTS {
            let out = TempDir::with_prefix_in(slots::BUILD_PREFIX, &slot).map_err(failed)?;
            let started = change_time(out.path()).map_err(failed)?;
            let inner = out.path().strip_prefix(&self.root).ok();
            let folder = inner
                .filter(|_| self.sharing == CacheSharing::Sole)
                .unwrap_or(out.path());
            let mut inputs = Inputs::default();
            build(folder, &mut inputs)?;
            inputs.forget_files(|file| self.root.join(file).starts_with(&self.folder));

            // A file that changed during the build may have been read in either state.
            let mut file = NamedTempFile::new_in(&slot).map_err(failed)?;
            let during = started..=change_time(file.path()).map_err(failed)?;
            let was_edited = |path: &PathBuf| {
                let input = self.root.join(path);
                input.is_file() && change_time(&input).is_ok_and(|at| during.contains(&at))
            };
            if inputs.paths().any(was_edited) || !inputs.are_unchanged(&self.root) {
                std::thread::sleep(Duration::from_millis(400));
                continue;
            }
            let (size, folder) = (size_of_files(out.path()), folder.to_owned());
            let manifest = Manifest {
                recipe,
                size,
                artifact: Artifact { folder, inputs },
            };
            // A name that JSON cannot hold only costs the caching.
            file.write_all(&serde_json::to_vec(&manifest).unwrap_or_default())
                .map_err(failed)?;
            place(file, &slot.join(MANIFEST), Existing::Replace).map_err(failed)?;
            let _ = out.keep();
            return Ok(manifest.artifact);
        }
        Err(kept_changing().into())
    }

    fn fresh(&self, slot: &Path, recipe: &str) -> Option<Artifact> {
        if !shortcuts::are_allowed() {
            return None;
        }
        let Manifest { artifact, size, .. } =
            Manifest::read(slot).filter(|it| it.recipe == recipe)?;
        let folder = self.root.join(&artifact.folder);
        let is_whole = folder.is_dir() && size_of_files(&folder) == size;
        let is_fresh = !artifact.inputs.is_incomplete && artifact.inputs.are_unchanged(&self.root);
        (is_whole && is_fresh).then_some(artifact)
    }

    /// Keeps other judges from a file that this one updates. It waits even after an interrupt,
    /// since the wait is short and what was done should not be lost.
    pub fn lock(&self, file: &Path) -> Result<File> {
        let slot = self.shared(file)?;
        let lock = open_lock(&slot).map_err(|cause| unwritable(&slot, cause))?;
        // Where locks do not work, the update is still whole.
        let _ = lock.lock();
        Ok(lock)
    }

    /// Keeps two workers or two judges from making the same build.
    pub fn wait_for_turn(&self, slot: &Path) -> Result<File> {
        let lock = fs::create_dir_all(slot).and_then(|()| open_lock(slot));
        let lock = lock.map_err(|cause| unwritable(slot, cause))?;
        while let Err(TryLockError::WouldBlock) = lock.try_lock() {
            self.cancel.check()?;
            std::thread::sleep(Duration::from_millis(10));
        }
        Ok(lock)
    }
}

impl Drop for Cache {
    fn drop(&mut self) {
        if self.presence.unlock().is_err() || self.presence.try_lock().is_err() {
            return;
        }
        let leftovers = fs::read_dir(self.folder.join("scratch"))
            .into_iter()
            .flatten()
            .flatten();
        leftovers.for_each(|entry| remove_folder(&entry.path()));
        let current = |slot: &Path| Some(self.root.join(Manifest::read(slot)?.artifact.folder));
        slots::sweep(
            &self.folder.join("build"),
            self.sharing,
            &self.root,
            current,
        );
    }
}

fn open_lock(folder: &Path) -> io::Result<File> {
    File::options()
        .create(true)
        .append(true)
        .read(true)
        .open(folder.join("lock"))
}
