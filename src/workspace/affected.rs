//! Tells `judge watch` which folders to watch, and which problems to judge again after a change.
//!
//! A file matters to a problem if it is in the problem's folders, or if one of the problem's
//! programs read it, as with a header or an imported module.
//!
//! A *loose* file is a source or a case outside `solutions/` and `cases/`, such as `a.cpp` or
//! `a_1.in` in the workspace's top folder.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};

use super::layout::{
    CARGO_BINARIES, CARGO_MANIFEST, CASES, LIBRARY, PROBLEM_FILE, SOLUTIONS, TEST_FOLDERS,
    WORKSPACE_FILE, build_places, is_plain_folder,
};
use super::names::case_files::is_input_or_answer;
use super::score_record::SCORES_FILE;
use crate::compile::{BuildError, Source};
use crate::files::is_junk_file;
use crate::lang::imported_by;
use crate::lang::rust::local_crate_folders;
use crate::process::filesystem::real_path;
use crate::settings::Languages;

/// Vim tests whether it can write in a folder by creating a file of this name.
const VIM_PROBE_FILE: &str = "4913";

/// The problems that have to be judged again, by name.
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

/// The files that one problem's programs read or looked for.
#[derive(Default)]
pub struct FilesRead {
    sources: Vec<Source>,
    files: BTreeSet<PathBuf>,
    /// A program that is interpreted, or that did not build, may depend on more than `files`.
    /// Any file with an extension of its language may matter, and these are those extensions.
    suspect_extensions: BTreeSet<String>,
}

pub type FilesReadByProblem = BTreeMap<String, FilesRead>;

impl FilesRead {
    /// Records one program, with the files that its build `consulted`.
    pub fn add(&mut self, source: &Source, consulted: Vec<PathBuf>, failure: Option<&BuildError>) {
        self.sources.push(source.clone());
        self.files.extend(consulted);
        self.files.insert(source.path.clone());
        if let Some(BuildError::DoesNotCompile(diagnostics)) = failure {
            // A compiler that gives up early lists nothing, but names the file that stopped it.
            self.files.extend(paths_mentioned_in(diagnostics));
        }
        if let Some(language) = source.language()
            && (failure.is_some() || language.is_interpreted())
        {
            self.suspect_extensions
                .extend(language.extensions.iter().cloned());
        }
    }

    /// Whether `path` is one of the files, or a folder above one.
    fn has_file_at_or_below(&self, path: &Path) -> bool {
        // The files below a folder sort directly after it.
        let next_file = self.files.range(path.to_owned()..).next();
        next_file.is_some_and(|file| file.starts_with(path))
    }

    /// Whether a program may read `path`, or a file below it, without that being recorded.
    fn may_read_unnoticed(&self, path: &Path, root: &Path) -> bool {
        let extension = path.extension().unwrap_or_default().to_string_lossy();
        if self.suspect_extensions.contains(&*extension) {
            return true;
        }
        // A folder in the workspace may hold files with those extensions.
        let is_inner_folder = path.is_dir() && path.starts_with(root) && path != root;
        is_inner_folder && !self.suspect_extensions.is_empty()
    }
}

/// Picks out the words that look like paths from a compiler's messages.
fn paths_mentioned_in(diagnostics: &str) -> impl Iterator<Item = PathBuf> {
    diagnostics
        .split(|character: char| character.is_whitespace() || ":\"'`".contains(character))
        .filter(|word| word.contains('/') && word.contains('.'))
        .map(PathBuf::from)
}

/// Remembers which files the programs of each judged problem read.
pub struct WatchedFiles {
    root: PathBuf,
    by_problem: FilesReadByProblem,
    languages: Languages,
}

impl WatchedFiles {
    pub fn new(root: PathBuf, languages: Languages) -> Self {
        Self {
            root,
            by_problem: BTreeMap::new(),
            languages,
        }
    }

    /// Replaces what is known of the problems that have just been judged.
    pub fn update(&mut self, judged: FilesReadByProblem) {
        let places = build_places(&self.root);
        // A build does not report what a script imports, so the imports are looked up here.
        for (problem, mut reads) in judged {
            let mut files: BTreeSet<PathBuf> = std::mem::take(&mut reads.files);
            for source in &reads.sources {
                files.extend(imported_by(&places, source));
            }
            for file in files {
                let file = self.root.join(file);
                let is_system_file = file.starts_with("/usr") && !file.starts_with(&self.root);
                if !is_system_file {
                    // A link matters both when it is replaced and when its target changes.
                    reads.files.insert(resolve_links(&file));
                    reads.files.insert(file);
                }
            }
            self.by_problem.insert(problem, reads);
        }
    }

    /// Whether the problem has been judged. Before the first run nothing is known, so this is then
    /// true of every name.
    pub fn may_have_judged(&self, problem: &str) -> bool {
        self.by_problem.is_empty() || self.by_problem.contains_key(problem)
    }

    /// Lists the folders to watch together with all that is below them.
    pub fn trees(&self) -> Vec<PathBuf> {
        let mut names = vec![CASES, SOLUTIONS];
        if self.may_have_loose_solutions() {
            names.extend(TEST_FOLDERS);
            names.push(CARGO_BINARIES);
        }
        let mut trees: Vec<PathBuf> = names.iter().map(|name| self.root.join(name)).collect();
        trees.extend(local_crate_folders(&self.root));
        trees
    }

    /// Lists the single folders to watch, which hold the settings or a file that a program read.
    pub fn folders(&self) -> BTreeSet<PathBuf> {
        let mut folders = BTreeSet::from([self.root.clone()]);
        for file in self.by_problem.values().flat_map(|reads| &reads.files) {
            // A folder that is still to be made shows up in the nearest one that exists.
            let mut parents = file.ancestors().skip(1);
            if let Some(nearest) = parents.find_map(|parent| real_path(parent).ok()) {
                folders.insert(nearest);
            }
        }
        folders
    }

    /// Says which problems have to be judged again because `path` has changed.
    pub fn affected_by(&self, path: &Path) -> Affected {
        let parts: Vec<&str> = self.parts_below_root(path);
        if path.file_name().is_some_and(is_junk_file)
            || parts.iter().any(|part| is_junk_file(part.as_ref()))
        {
            return Affected::NONE;
        }
        // The owner is the problem in whose folders the file lies.
        let owner: Option<&str> = match parts[..] {
            // The shared settings, or the whole of `cases/` or `solutions/`, have changed.
            [WORKSPACE_FILE | CARGO_MANIFEST | CASES | SOLUTIONS] => return Affected::All,
            // Builds and score records are written by a run itself, and must not start another.
            ["target", ..] | [.., VIM_PROBE_FILE] => return Affected::NONE,
            [.., file] if file.ends_with(SCORES_FILE) => return Affected::NONE,
            // A Markdown file matters only if a program read it, even in a problem's folder.
            [.., file] if file.ends_with(".md") => None,
            [CASES, name, ..] => Some(name),
            _ if self.is_loose_file(path, &parts) && self.may_have_loose_solutions() => {
                return Affected::All;
            }
            [SOLUTIONS, name, ..] => self.problem_solved_by(name),
            _ => None,
        };

        let mut affected: BTreeSet<String> = BTreeSet::new();
        for (problem, reads) in &self.by_problem {
            let may_read = reads.has_file_at_or_below(path)
                || (owner.is_none() && reads.may_read_unnoticed(path, &self.root));
            let may_still_exist = || self.has_problem_folder(problem) || self.may_be_loose(problem);
            if may_read && may_still_exist() {
                affected.insert(problem.clone());
            }
        }
        if let Some(owner) = owner
            && self.has_problem_folder(owner)
        {
            affected.insert(owner.to_owned());
        }
        Affected::These(affected)
    }

    /// Returns the components of `path` below the workspace's root. A path outside it has none.
    fn parts_below_root<'a>(&self, path: &'a Path) -> Vec<&'a str> {
        let Ok(below_root) = path.strip_prefix(&self.root) else {
            return Vec::new();
        };
        below_root
            .iter()
            .map(|part| part.to_str().unwrap_or_default())
            .collect()
    }

    /// Whether `path` is a case, settings file or new source outside `cases/` and `solutions/`.
    /// Only reading the whole folder again can tell which problem such a file belongs to.
    fn is_loose_file(&self, path: &Path, parts: &[&str]) -> bool {
        let Some(first_part) = parts.first() else {
            return false;
        };
        if TEST_FOLDERS.contains(first_part) {
            return true;
        }
        let is_beside_sources =
            parts.len() == 1 || path.starts_with(self.root.join(CARGO_BINARIES));
        let mut all_reads = self.by_problem.values();
        let is_new_source = self.languages.of_file(path).is_some()
            && !all_reads.any(|reads| reads.files.contains(path));
        is_beside_sources
            && (is_new_source || is_input_or_answer(path) || first_part.ends_with(PROBLEM_FILE))
    }

    /// Returns the problem that a file or folder directly in `solutions/` is named after.
    fn problem_solved_by<'a>(&self, file_name: &'a str) -> Option<&'a str> {
        if self.has_problem_folder(file_name) {
            return Some(file_name);
        }
        match file_name.rsplit_once('.') {
            Some((stem, _extension)) if self.has_problem_folder(stem) => Some(stem),
            _ => None,
        }
    }

    fn has_problem_folder(&self, name: &str) -> bool {
        name != LIBRARY && self.root.join(CASES).join(name).is_dir()
    }

    /// Whether the problem's solution could be outside `solutions/`.
    fn may_be_loose(&self, problem: &str) -> bool {
        self.may_have_loose_solutions() && !self.root.join(SOLUTIONS).join(problem).exists()
    }

    /// Whether some solution is, or could be, outside `solutions/`.
    fn may_have_loose_solutions(&self) -> bool {
        if is_plain_folder(&self.root) || self.by_problem.is_empty() {
            return true;
        }
        let cases_folder = self.root.join(CASES);
        let solutions_folder = self.root.join(SOLUTIONS);
        let mut sources = self.by_problem.values().flat_map(|reads| &reads.sources);
        sources.any(|source| {
            !source.path.starts_with(&cases_folder) && !source.path.starts_with(&solutions_folder)
        })
    }
}

/// Does what [`real_path`] does, but also for a path whose last parts do not exist.
fn resolve_links(path: &Path) -> PathBuf {
    for ancestor in path.ancestors() {
        if let Ok(rest) = path.strip_prefix(ancestor)
            && let Ok(real_ancestor) = real_path(ancestor)
        {
            return real_ancestor.join(rest).components().collect();
        }
    }
    PathBuf::new()
}
