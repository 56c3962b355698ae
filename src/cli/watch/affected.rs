//! Which problems a changed file matters to.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};

use crate::judge::Entry;
use crate::workspace::LIBRARY;
use crate::workspace::walk::is_dropping;

#[derive(Clone, PartialEq)]
pub enum Affected {
    All,
    These(BTreeSet<String>),
}

impl Affected {
    pub const NONE: Affected = Affected::These(BTreeSet::new());

    pub fn add(&mut self, other: Affected) {
        match (&mut *self, other) {
            (Affected::These(names), Affected::These(more)) => names.extend(more),
            _ => *self = Affected::All,
        }
    }
}

/// What one problem's programs were built from.
#[derive(Default)]
pub struct Reads {
    files: BTreeSet<PathBuf>,
    /// Of the programs whose imports are not known: those that are interpreted or do not compile.
    unsure_extensions: BTreeSet<String>,
}

pub type ReadsByProblem = BTreeMap<String, Reads>;

pub fn reads_of(root: &Path, entries: &[Entry]) -> ReadsByProblem {
    let mut reads = ReadsByProblem::new();
    for entry in entries {
        let known = reads.entry(entry.problem.name.clone()).or_default();
        let source = &entry.solution.source;
        let files = entry.files.iter().chain([&source.path]).map(|file| root.join(file));
        known.files.extend(
            files
                .filter(|file| !file.starts_with("/usr"))
                .flat_map(|file| [file.canonicalize().ok(), Some(file)])
                .flatten(),
        );
        if let Some(language) =
            source.language().filter(|language| entry.ready.is_err() || language.is_interpreted())
        {
            known.unsure_extensions.extend(language.extensions.iter().cloned().chain(
                ["h", "hpp"].into_iter().filter(|_| entry.ready.is_err()).map(str::to_owned),
            ));
        }
    }
    reads
}

pub fn folders(reads: &ReadsByProblem) -> BTreeSet<PathBuf> {
    reads
        .values()
        .flat_map(|known| &known.files)
        .filter_map(|file| file.parent()?.canonicalize().ok())
        .collect()
}

pub fn by_change(root: &Path, reads: &ReadsByProblem, path: &Path) -> Affected {
    let inner: Vec<String> = path
        .strip_prefix(root)
        .into_iter()
        .flatten()
        .map(|part| part.to_string_lossy().into_owned())
        .collect();
    let inner: Vec<&str> = inner.iter().map(String::as_str).collect();
    if path.file_name().is_some_and(is_dropping)
        || inner.iter().any(|part| is_dropping(part.as_ref()))
    {
        return Affected::NONE;
    }
    let has_cases = |name: &&str| *name != LIBRARY && root.join("cases").join(name).is_dir();
    let owner: Option<&str> = match inner[..] {
        ["judge.toml" | "Cargo.toml" | "cases" | "solutions"] => return Affected::All,
        ["target", ..] => return Affected::NONE,
        // Vim tests a folder by making a file of this name.
        [.., "4913"] => return Affected::NONE,
        [.., file] if file.ends_with(".md") => None,
        ["cases", name, ..] => Some(name),
        ["solutions", name, ..] => Some(name)
            .filter(has_cases)
            .or(name.rsplit_once('.').map(|(stem, _)| stem).filter(has_cases)),
        _ => None,
    };
    let extension = path.extension().unwrap_or_default().to_string_lossy();
    let may_read = |known: &Reads| {
        known.files.range(path.to_owned()..).next().is_some_and(|file| file.starts_with(path))
            || owner.is_none()
                && (known.unsure_extensions.contains(&*extension)
                    || path.is_dir() && !inner.is_empty() && !known.unsure_extensions.is_empty())
    };
    let readers = reads.iter().filter(|(_, known)| may_read(known)).map(|(name, _)| name.clone());
    Affected::These(readers.chain(owner.map(str::to_owned)).collect())
}
