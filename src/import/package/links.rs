//! Puts copies in place of an archive's symbolic links, so that nothing is ever written through
//! one.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Component, Path, PathBuf};

use walkdir::WalkDir;

use crate::error::{Context, Result, bail};
use crate::files::{name_for_this_system, relative};

/// How many links may lead to one another in a row.
const MAX_CHAIN_LENGTH: usize = 40;

/// A symbolic link of an archive. It does not exist on disk.
pub struct Link {
    /// Where the link would be unpacked.
    pub path: PathBuf,
    /// The link's text, such as `../sample/1.in`.
    pub target: String,
}

/// Maps the path of each link that is still to be copied to that of its target. The target is
/// `None` if it is outside the archive, and such a link never becomes ready.
type WaitingLinks = BTreeMap<PathBuf, Option<PathBuf>>;

struct ReadyLink {
    path: PathBuf,
    target: PathBuf,
}

/// Copies each link's target to the link's path. All of them are in `folder`. `before_copy` is told
/// the size of each file or folder before it is copied, and may refuse it.
pub fn replace_with_copies(
    folder: &Path,
    links: Vec<Link>,
    mut before_copy: impl FnMut(u64) -> Result<()>,
) -> Result<()> {
    let mut waiting = WaitingLinks::new();
    for link in links {
        let target = resolve_target(&link, folder);
        waiting.insert(link.path, target);
    }
    // A link may lead to another link, or to a folder that holds one, so they go in rounds.
    let mut rounds_done = 0;
    while let Some(first_waiting) = waiting.keys().next() {
        let ready = ready_links(&waiting);
        if ready.is_empty() || rounds_done == MAX_CHAIN_LENGTH {
            let label = relative(first_waiting, folder);
            bail!(
                "the link `{label}` leads out of the package, to nothing, or in a circle",
                help = "do not trust this package"
            );
        }
        for link in ready {
            waiting.remove(&link.path);
            let label = relative(&link.path, folder);
            copy_tree(&link.target, &link.path, &mut before_copy)
                .context(format_args!("cannot unpack the link {label}"))?;
        }
        rounds_done += 1;
    }
    Ok(())
}

/// Finds the links that can be copied now: the target exists, and has no waiting link inside it.
fn ready_links(waiting: &WaitingLinks) -> Vec<ReadyLink> {
    let mut ready: Vec<ReadyLink> = Vec::new();
    for (path, target) in waiting {
        let Some(target) = target else {
            continue;
        };
        // In the map's order, the paths inside a folder come straight after the folder.
        let next_link = waiting.range(target.clone()..).next();
        let holds_waiting_link = next_link.is_some_and(|(link, _)| link.starts_with(target));
        if target.exists() && !holds_waiting_link {
            ready.push(ReadyLink {
                path: path.clone(),
                target: target.clone(),
            });
        }
    }
    ready
}

/// Works out the path that a link leads to. Returns `None` if the way there leaves `folder`.
fn resolve_target(link: &Link, folder: &Path) -> Option<PathBuf> {
    let mut target = link.path.parent()?.to_owned();
    for part in Path::new(&link.target).components() {
        match part {
            Component::Normal(name) => target.push(name_for_this_system(&name.to_string_lossy())),
            Component::ParentDir if target != folder => {
                target.pop();
            }
            Component::CurDir => {}
            _ => return None,
        }
    }
    target.starts_with(folder).then_some(target)
}

/// Copies a file, or a folder with all that is in it. Files become hard links where possible.
fn copy_tree(
    origin: &Path,
    destination: &Path,
    before_copy: &mut impl FnMut(u64) -> Result<()>,
) -> Result<()> {
    for entry in WalkDir::new(origin) {
        let entry = entry?;
        before_copy(entry.metadata()?.len())?;
        let inner = entry.path().strip_prefix(origin)?;
        // `join` would add a slash if `inner` is empty, as it is when `origin` is a file.
        let copy: PathBuf = destination.components().chain(inner.components()).collect();
        if entry.file_type().is_dir() {
            fs::create_dir(copy)?;
        } else if let Err(cause) = fs::hard_link(entry.path(), &copy) {
            if copy.exists() {
                return Err(cause.into());
            }
            // Not every disk has hard links.
            fs::copy(entry.path(), copy)?;
        }
    }
    Ok(())
}
