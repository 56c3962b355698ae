//! The folders of the cache, and which of them nothing can use any more.

use std::fs;
use std::io;
use std::path::{Path, PathBuf};
use std::time::Duration;

use crate::files::{children, files_below};
use crate::process::MIB;
use crate::process::filesystem::{path_from, remove_folder};

/// Names the workspace and the source that a slot is for. Its age is that of the slot's last use.
const OWNER: &str = "owner";
pub const BUILD_PREFIX: &str = "build-";
/// For what no single source owns, such as the builds of crates.
const LONGEST_UNUSED: Duration = Duration::from_secs(14 * 24 * 3600);

const MOST_COMMON_BYTES: u64 = 1024 * MIB;

/// Whom a cache serves.
#[derive(Clone, Copy, PartialEq)]
pub enum CacheSharing {
    /// The workspace that it is in.
    Sole,
    /// Many, each with builds of its own.
    Shared,
    /// Many, all with the same builds.
    Common,
}

pub fn claim(slot: &Path, root: &Path, source: Option<&Path>) -> io::Result<()> {
    let paths = [root, source.unwrap_or(Path::new(""))];
    fs::create_dir_all(slot)?;
    fs::write(
        slot.join(OWNER),
        paths
            .map(|path| path.as_os_str().as_encoded_bytes())
            .join(&0),
    )
}

/// Says that a slot which could expire is still wanted.
pub fn renew(slot: &Path) {
    let owner = fs::File::options().append(true).open(slot.join(OWNER));
    let _ = owner.and_then(|file| file.set_modified(std::time::SystemTime::now()));
}

/// Deletes dead slots, and in the others every build but the `current` one.
/// `root` is the workspace in use.
pub fn sweep(
    slots: &Path,
    sharing: CacheSharing,
    root: &Path,
    current: impl Fn(&Path) -> Option<PathBuf>,
) {
    let mut slots: Vec<PathBuf> = fs::read_dir(slots)
        .into_iter()
        .flatten()
        .flatten()
        .map(|entry| entry.path())
        .collect();
    if sharing == CacheSharing::Common {
        slots.sort_by_cached_key(|slot| unused_for(slot));
    }
    let mut bytes: u64 = 0;
    for slot in slots {
        let is_kept = match sharing {
            CacheSharing::Common => {
                bytes += size_of_files(&slot);
                bytes <= MOST_COMMON_BYTES
            }
            _ => is_alive(&slot, (sharing == CacheSharing::Sole).then_some(root)),
        };
        if !is_kept {
            remove_folder(&slot);
            continue;
        }
        let mut builds = children(&slot).unwrap_or_default();
        let prefix = slot
            .join(BUILD_PREFIX)
            .into_os_string()
            .into_encoded_bytes();
        builds.retain(|entry| {
            entry
                .path
                .as_os_str()
                .as_encoded_bytes()
                .starts_with(&prefix)
        });
        // A build that was killed leaves a folder too, which in a common cache can be large.
        if builds.len() > usize::from(sharing != CacheSharing::Common) {
            let kept = current(&slot);
            builds.retain(|entry| Some(&entry.path) != kept.as_ref());
            builds.iter().for_each(|entry| remove_folder(&entry.path));
        }
    }
}

pub fn size_of_files(folder: &Path) -> u64 {
    let files = files_below(folder).unwrap_or_default();
    files
        .iter()
        .filter_map(|file| file.metadata().ok())
        .map(|file| file.len())
        .sum()
}

fn unused_for(slot: &Path) -> Duration {
    let used = slot.join(OWNER).metadata().and_then(|file| file.modified());
    used.ok()
        .and_then(|at| at.elapsed().ok())
        .unwrap_or_default()
}

/// `root` is the workspace, if the cache serves only one.
fn is_alive(slot: &Path, root: Option<&Path>) -> bool {
    let owner = fs::read(slot.join(OWNER)).unwrap_or_default();
    let is_old = || unused_for(slot) > LONGEST_UNUSED;
    match owner.split(|&byte| byte == 0).collect::<Vec<_>>()[..] {
        [workspace, _] if root.is_some_and(|root| path_from(workspace) != root) => false,
        [workspace, _] if root.is_none() && (is_old() || !path_from(workspace).exists()) => false,
        [_, []] => !is_old(),
        [_, source] => path_from(source).exists(),
        _ => false,
    }
}
