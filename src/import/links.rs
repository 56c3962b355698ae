//! Puts copies in place of an archive's links, so that nothing is ever written through one.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Component, Path, PathBuf};

use walkdir::WalkDir;

use crate::error::{Context, Result, bail};
use crate::files::{allowed_here, relative};

const LONGEST_CHAIN: usize = 40;

/// Each link is a path in `folder`, with its text. `count` is told the size of each copy before it is made.
pub fn copy_links(
    folder: &Path,
    links: Vec<(PathBuf, String)>,
    mut count: impl FnMut(u64) -> Result<()>,
) -> Result<()> {
    let mut waiting: BTreeMap<PathBuf, Option<PathBuf>> = links
        .into_iter()
        .map(|(link, text)| (link.clone(), target_of(&link, &text, folder)))
        .collect();
    for depth in 0.. {
        let Some(first) = waiting.keys().next() else {
            break;
        };
        // A target is whole once the links in it have been copied.
        let is_whole = |target: &PathBuf| {
            let next = waiting.range(target.clone()..).next();
            target.exists() && next.is_none_or(|(link, _)| !link.starts_with(target))
        };
        let ready = waiting
            .iter()
            .filter_map(|(link, target)| Some((link.clone(), target.clone().filter(is_whole)?)));
        let ready: Vec<(PathBuf, PathBuf)> = ready.collect();
        if ready.is_empty() || depth == LONGEST_CHAIN {
            let link = relative(first, folder);
            bail!(
                "the link `{link}` leads out of the package, to nothing, or in a circle",
                help = "do not trust this package"
            );
        }
        for (link, target) in ready {
            waiting.remove(&link);
            copy(&target, &link, &mut count).context(format_args!(
                "cannot unpack the link {}",
                relative(&link, folder)
            ))?;
        }
    }
    Ok(())
}

/// `None` if it is outside `folder`.
fn target_of(link: &Path, text: &str, folder: &Path) -> Option<PathBuf> {
    let mut target = link.parent()?.to_owned();
    for part in Path::new(text).components() {
        match part {
            Component::Normal(name) => target.push(allowed_here(&name.to_string_lossy())),
            Component::ParentDir if target != folder => drop(target.pop()),
            Component::CurDir => {}
            _ => return None,
        }
    }
    target.starts_with(folder).then_some(target)
}

fn copy(target: &Path, link: &Path, count: &mut impl FnMut(u64) -> Result<()>) -> Result<()> {
    for entry in WalkDir::new(target) {
        let entry = entry?;
        count(entry.metadata()?.len())?;
        let (from, inner) = (entry.path(), entry.path().strip_prefix(target)?);
        let to: PathBuf = link.components().chain(inner.components()).collect();
        if entry.file_type().is_dir() {
            fs::create_dir(to)?;
        } else if let Err(cause) = fs::hard_link(from, &to) {
            // Not every disk has hard links.
            if to.exists() {
                Err(cause)
            } else {
                fs::copy(from, to)
            }?;
        }
    }
    Ok(())
}
