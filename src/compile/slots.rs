//! Decides what to delete from the build cache.
//!
//! A slot is the cache's folder for one program. It holds a folder for each build of that program,
//! of which only one is current. It also holds an owner file, which tells whether anything can
//! still use the slot.

use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};
use std::time::{Duration, SystemTime};

use crate::files::{children, files_below};
use crate::process::MIB;
use crate::process::filesystem::{path_from_bytes, remove_folder};

/// This file holds the paths of the workspace and the source that a slot is for, with a zero byte
/// between them. Its modification time is the time of the slot's last use.
const OWNER_FILE: &str = "owner";
const OWNER_SEPARATOR: u8 = 0;
/// The name of every build's folder starts with this.
pub const BUILD_PREFIX: &str = "build-";
/// A slot expires after this long if it has no single source, as with the builds of crates, or if
/// it is in a cache that many workspaces use.
const MAX_UNUSED_TIME: Duration = Duration::from_secs(14 * 24 * 3600);
const MAX_COMMON_CACHE_BYTES: u64 = 1024 * MIB;

/// Which workspaces a cache serves.
#[derive(Clone, Copy, PartialEq)]
pub enum CacheSharing {
    /// The cache serves only the workspace that it is in.
    Sole,
    /// The cache serves many workspaces, but each build in it belongs to one of them.
    Shared,
    /// The cache serves many workspaces, which all use the same builds, such as precompiled
    /// headers.
    Common,
}

/// What a slot's owner file says.
struct Owner {
    workspace: PathBuf,
    source: Option<PathBuf>,
}

/// Creates the slot if need be, and records the workspace and the source that it is for.
pub fn record_owner(slot: &Path, workspace: &Path, source: Option<&Path>) -> io::Result<()> {
    let mut contents: Vec<u8> = workspace.as_os_str().as_encoded_bytes().to_vec();
    contents.push(OWNER_SEPARATOR);
    if let Some(source) = source {
        contents.extend_from_slice(source.as_os_str().as_encoded_bytes());
    }
    fs::create_dir_all(slot)?;
    fs::write(slot.join(OWNER_FILE), contents)
}

fn read_owner(slot: &Path) -> Option<Owner> {
    let contents = fs::read(slot.join(OWNER_FILE)).ok()?;
    let parts: Vec<&[u8]> = contents.split(|&byte| byte == OWNER_SEPARATOR).collect();
    let [workspace, source] = parts[..] else {
        return None;
    };
    Some(Owner {
        workspace: path_from_bytes(workspace),
        source: (!source.is_empty()).then(|| path_from_bytes(source)),
    })
}

/// Records that the slot is still wanted, so that it does not expire.
pub fn mark_as_used(slot: &Path) {
    if let Ok(owner_file) = File::options().append(true).open(slot.join(OWNER_FILE)) {
        let _ = owner_file.set_modified(SystemTime::now());
    }
}

fn time_since_last_use(slot: &Path) -> Duration {
    let metadata = slot.join(OWNER_FILE).metadata();
    match metadata.and_then(|metadata| metadata.modified()) {
        Ok(last_use) => last_use.elapsed().unwrap_or_default(),
        Err(_) => Duration::ZERO,
    }
}

fn has_expired(slot: &Path) -> bool {
    time_since_last_use(slot) > MAX_UNUSED_TIME
}

/// Deletes the slots that are no longer wanted, and the old builds in the other slots.
///
/// `root` is the workspace in use. `current_build_of` returns the folder of a slot's current build.
pub fn delete_unused(
    slots_folder: &Path,
    sharing: CacheSharing,
    root: &Path,
    current_build_of: impl Fn(&Path) -> Option<PathBuf>,
) {
    let Ok(entries) = fs::read_dir(slots_folder) else {
        return;
    };
    let mut slots: Vec<PathBuf> = entries.flatten().map(|entry| entry.path()).collect();
    if sharing == CacheSharing::Common {
        // The common cache keeps the most recently used slots, up to its size limit.
        slots.sort_by_cached_key(|slot| time_since_last_use(slot));
    }
    let mut bytes_so_far: u64 = 0;
    for slot in slots {
        let is_kept = if sharing == CacheSharing::Common {
            bytes_so_far += size_of_files(&slot);
            bytes_so_far <= MAX_COMMON_CACHE_BYTES
        } else {
            is_still_wanted(&slot, sharing, root)
        };
        if is_kept {
            delete_old_builds(&slot, sharing, &current_build_of);
        } else {
            remove_folder(&slot);
        }
    }
}

/// Whether the workspace and the source that the slot is for can still use it.
fn is_still_wanted(slot: &Path, sharing: CacheSharing, root: &Path) -> bool {
    let Some(owner) = read_owner(slot) else {
        return false;
    };
    let workspace_wants_slot = if sharing == CacheSharing::Sole {
        // If the slot names another workspace, this one is a copy of that, or was moved.
        owner.workspace == root
    } else {
        !has_expired(slot) && owner.workspace.exists()
    };
    if !workspace_wants_slot {
        return false;
    }
    match owner.source {
        Some(source) => source.exists(),
        None => !has_expired(slot),
    }
}

/// Deletes every build in the slot except the current one.
fn delete_old_builds(
    slot: &Path,
    sharing: CacheSharing,
    current_build_of: impl Fn(&Path) -> Option<PathBuf>,
) {
    let builds: Vec<PathBuf> = children(slot)
        .unwrap_or_default()
        .into_iter()
        .map(|entry| entry.path)
        .filter(|path| is_build_folder(path))
        .collect();
    // A lone build is nearly always the current one, so its manifest is not worth reading. But a
    // build that was killed leaves a folder too, and in the common cache that can be large.
    let is_worth_checking = match builds.len() {
        0 => false,
        1 => sharing == CacheSharing::Common,
        _ => true,
    };
    if !is_worth_checking {
        return;
    }
    let current_build = current_build_of(slot);
    for build in &builds {
        if Some(build) != current_build.as_ref() {
            remove_folder(build);
        }
    }
}

fn is_build_folder(path: &Path) -> bool {
    let name = path.file_name().unwrap_or_default();
    name.as_encoded_bytes().starts_with(BUILD_PREFIX.as_bytes())
}

/// Returns the total size in bytes of the files in `folder` and its subfolders.
pub fn size_of_files(folder: &Path) -> u64 {
    let files = files_below(folder).unwrap_or_default();
    files
        .iter()
        .filter_map(|file| file.metadata().ok())
        .map(|metadata| metadata.len())
        .sum()
}
