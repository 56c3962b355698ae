//! Which problems a changed file matters to.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};

use crate::compile::{BuildError, Source};
use crate::files::is_junk_file;
use crate::lang::imported_by;
use crate::lang::rust::local_crate_folders;
use crate::process::filesystem::real_path;
use crate::settings::Languages;
use crate::workspace::layout::{
    CASES, LIBRARY, PROBLEM_FILE, SOLUTIONS, WORKSPACE_FILE, is_flat, places,
};
use crate::workspace::load::cases::Side;
use crate::workspace::loose::cases::CASE_FOLDERS;
use crate::workspace::loose::folder::BINARIES;
use crate::workspace::score_record::RECORD;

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

/// What one problem's programs read or looked for.
#[derive(Default)]
pub struct FilesRead {
    sources: Vec<Source>,
    files: BTreeSet<PathBuf>,
    /// Of the programs that may read more: those that are interpreted or do not compile.
    unsure_extensions: BTreeSet<String>,
}

pub type FilesReadByProblem = BTreeMap<String, FilesRead>;

impl FilesRead {
    pub fn add(&mut self, source: &Source, consulted: Vec<PathBuf>, failure: Option<&BuildError>) {
        self.sources.push(source.clone());
        self.files
            .extend(consulted.into_iter().chain([source.path.clone()]));
        if let Some(BuildError::DoesNotCompile(said)) = failure {
            // A compiler that gives up early lists nothing, but names the file that stopped it.
            let words = said.split(|it: char| it.is_whitespace() || ":\"'`".contains(it));
            self.files.extend(
                words
                    .filter(|it| it.contains('/') && it.contains('.'))
                    .map(PathBuf::from),
            );
        }
        let unsure = source
            .language()
            .filter(|it| failure.is_some() || it.is_interpreted());
        self.unsure_extensions
            .extend(unsure.iter().flat_map(|it| it.extensions.clone()));
    }
}

/// What the programs of each judged problem read.
pub struct Readers {
    root: PathBuf,
    by_problem: FilesReadByProblem,
    languages: Languages,
}

impl Readers {
    pub fn new(root: PathBuf, languages: Languages) -> Self {
        Self {
            root,
            by_problem: BTreeMap::new(),
            languages,
        }
    }

    /// Whether some solution is, or could be, outside `solutions/`.
    fn may_be_loose(&self) -> bool {
        let mut sources = self.by_problem.values().flat_map(|reads| &reads.sources);
        let is_placed = |path: &Path| {
            [CASES, SOLUTIONS]
                .iter()
                .any(|it| path.starts_with(self.root.join(it)))
        };
        is_flat(&self.root) || self.by_problem.is_empty() || sources.any(|it| !is_placed(&it.path))
    }

    pub fn update(&mut self, later: FilesReadByProblem) {
        let places = places(&self.root);
        for (problem, mut reads) in later {
            let imported = reads
                .sources
                .iter()
                .flat_map(|source| imported_by(&places, source));
            let files = reads
                .files
                .into_iter()
                .chain(imported)
                .map(|file| self.root.join(file));
            let own =
                files.filter(|file| !file.starts_with("/usr") || file.starts_with(&self.root));
            // A link matters both when it is replaced and when its target changes.
            reads.files = own.flat_map(|file| [without_links(&file), file]).collect();
            self.by_problem.insert(problem, reads);
        }
    }

    /// True for any name, until something has been judged.
    pub fn may_know(&self, problem: &str) -> bool {
        self.by_problem.is_empty() || self.by_problem.contains_key(problem)
    }

    /// The folders to watch with all that is below them.
    pub fn trees(&self) -> Vec<PathBuf> {
        let loose = CASE_FOLDERS
            .into_iter()
            .chain([BINARIES])
            .filter(|_| self.may_be_loose());
        let own = [CASES, SOLUTIONS]
            .into_iter()
            .chain(loose)
            .map(|name| self.root.join(name));
        own.chain(local_crate_folders(&self.root)).collect()
    }

    /// The folders that hold the settings, or a file that is read.
    pub fn folders(&self) -> BTreeSet<PathBuf> {
        let files = self.by_problem.values().flat_map(|known| &known.files);
        // A folder that is still to be made shows up in the nearest one that exists.
        let nearest = |file: &PathBuf| file.ancestors().skip(1).find_map(|it| real_path(it).ok());
        files
            .filter_map(nearest)
            .chain([self.root.clone()])
            .collect()
    }

    pub fn affected_by(&self, path: &Path) -> Affected {
        let inner = path.strip_prefix(&self.root).into_iter().flatten();
        let inner: Vec<&str> = inner
            .map(|part| part.to_str().unwrap_or_default())
            .collect();
        if path.file_name().is_some_and(is_junk_file)
            || inner.iter().any(|part| is_junk_file(part.as_ref()))
        {
            return Affected::NONE;
        }
        let has_cases = |name: &&str| *name != LIBRARY && self.root.join(CASES).join(name).is_dir();
        let is_read = self
            .by_problem
            .values()
            .any(|known| known.files.contains(path));
        let is_loose_file = |first: &str| {
            let is_source = self.languages.of(path).is_some() && !is_read;
            let is_beside = inner.len() == 1 || path.starts_with(self.root.join(BINARIES));
            CASE_FOLDERS.contains(&first)
                || is_beside
                    && (is_source || Side::of(path).is_some() || first.ends_with(PROBLEM_FILE))
        };
        let owner: Option<&str> = match inner[..] {
            [WORKSPACE_FILE | "Cargo.toml" | CASES | SOLUTIONS] => return Affected::All,
            // Vim tests a folder by making a file named 4913.
            ["target", ..] | [.., "4913"] => return Affected::NONE,
            [.., file] if file.ends_with(RECORD) => return Affected::NONE,
            [.., file] if file.ends_with(".md") => None,
            [CASES, name, ..] => Some(name),
            [first, ..] if is_loose_file(first) && self.may_be_loose() => return Affected::All,
            [SOLUTIONS, name, ..] => Some(name).filter(has_cases).or(name
                .rsplit_once('.')
                .map(|(stem, _)| stem)
                .filter(has_cases)),
            _ => None,
        };
        let extension = path.extension().unwrap_or_default().to_string_lossy();
        let may_read = |known: &FilesRead| {
            known
                .files
                .range(path.to_owned()..)
                .next()
                .is_some_and(|file| file.starts_with(path))
                || owner.is_none()
                    && (known.unsure_extensions.contains(&*extension)
                        || path.is_dir()
                            && !inner.is_empty()
                            && !known.unsure_extensions.is_empty())
        };
        let readers = self
            .by_problem
            .iter()
            .filter(|it| may_read(it.1))
            .map(|it| it.0.as_str());
        let is_loose =
            |name: &&str| self.may_be_loose() && !self.root.join(SOLUTIONS).join(name).exists();
        let judged = readers
            .filter(|name| has_cases(name) || is_loose(name))
            .chain(owner.filter(has_cases));
        Affected::These(judged.map(str::to_owned).collect())
    }
}

/// Like [`real_path`], for a path whose end may not exist.
fn without_links(path: &Path) -> PathBuf {
    let resolve = |start: &Path| {
        let rest = path.strip_prefix(start).ok()?;
        Some(real_path(start).ok()?.join(rest).components().collect())
    };
    path.ancestors().find_map(resolve).unwrap_or_default()
}
