//! Works out which problems and solutions the names, globs and paths on a command line mean.
//!
//! Nothing is loaded here. A *loose* source is one outside `solutions/`, with its cases beside it.
//! A *plain folder*, also called flat, is a workspace that has no `cases/`, and so keeps its files
//! loose.

use std::collections::{BTreeSet, HashMap};
use std::ffi::OsStr;
use std::path::{Component, Path, PathBuf};

use super::patterns::matching;
use super::shard::Shard;
use crate::compile::Source;
use crate::error::{Error, Result, bail, error};
use crate::files::Shown;
use crate::process::filesystem::real_path;
use crate::text::suggest;
use crate::workspace::layout::{CARGO_BINARIES, Workspace};
use crate::workspace::listing::Listing;
use crate::workspace::loose::folder::LooseFolder;
use crate::workspace::names::lookalikes::{Purpose, looks_like};

/// What the user asked for. An empty list sets no limit, so the default asks for everything.
#[derive(Clone, Default)]
pub struct SelectionRequest {
    /// Each of these is a problem's name, a glob, or the path of a solution or a folder.
    pub problems: Vec<String>,
    /// The files given with `--solution`, which are judged in place of the problems' solutions.
    pub solutions: Vec<PathBuf>,
    /// The patterns given with `--case`.
    pub cases: Vec<String>,
    /// The share of the cases that `--shard K/N` asks for.
    pub shard: Option<Shard>,
    /// If this is set, all other problems are left out, whatever else is asked for. `judge watch`
    /// uses it to judge only the problems that a change affects.
    pub only: Option<BTreeSet<String>>,
}

impl SelectionRequest {
    pub fn problem(name: &str) -> Self {
        Self {
            problems: vec![name.to_owned()],
            ..Self::default()
        }
    }

    /// Asks for the solution in `file`, if one is given.
    pub fn solution(file: &Option<PathBuf>) -> Self {
        Self {
            solutions: file.iter().cloned().collect(),
            ..Self::default()
        }
    }
}

/// Which solutions of one problem the user asked for.
#[derive(Default)]
pub struct WantedSolutions {
    pub wants_all: bool,
    /// The files, or folders of solutions, that were named. They count only without `wants_all`.
    pub paths: Vec<PathBuf>,
}

impl Workspace {
    /// Whether `typed` is the name, glob or path of some problem here.
    pub fn knows(&self, typed: &str) -> bool {
        let Ok(listing) = Listing::read(self) else {
            return false;
        };
        resolve_request(self, &listing, &SelectionRequest::problem(typed)).is_ok()
    }

    /// Whether `typed` is at most one typo away from the name of a problem.
    pub fn nearly_knows(&self, typed: &str) -> bool {
        let Ok(listing) = Listing::read(self) else {
            return false;
        };
        let mut names = listing.problem_names.iter();
        names.any(|name| strsim::damerau_levenshtein(typed, name) <= 1)
    }

    /// Returns the program at a path that the user typed.
    pub fn named_source(&self, typed: &Path) -> Result<Source> {
        let path = self.locate(typed)?;
        self.source(&path)?
            .ok_or_else(|| self.unknown_language_error(&path))
    }

    /// Returns the absolute path of an existing file or folder. `typed` may start from the current
    /// folder, or, like the paths that reports print, from the workspace or its `solutions/`.
    fn locate(&self, typed: &Path) -> Result<PathBuf> {
        let bases = [Path::new(""), &self.root, &self.solutions_folder()];
        let mut candidates = bases.iter().map(|base| base.join(typed));
        let Some(path) = candidates.find(|path| path.exists()) else {
            bail!(
                "there is no file {}",
                typed.shown(),
                help = "check the path"
            );
        };
        let path = std::path::absolute(path)?;
        // A path that is plainly inside the workspace is kept as it is, even if it has symbolic
        // links. Any other may still lead there, through `..` or a link, so its folder is resolved.
        let is_direct = path.starts_with(&self.root)
            && !path.components().any(|part| part == Component::ParentDir);
        if !is_direct
            && let Some(parent) = path.parent()
            && let Some(file_name) = path.file_name()
        {
            return Ok(real_path(parent)?.join(file_name));
        }
        Ok(path.components().collect())
    }
}

/// Returns the names of the problems that `request` asks for, each with its wanted solutions.
pub fn resolve_request(
    workspace: &Workspace,
    listing: &Listing,
    request: &SelectionRequest,
) -> Result<HashMap<String, WantedSolutions>> {
    let mut resolver = Resolver {
        workspace,
        listing,
        wanted: HashMap::new(),
    };
    for typed in &request.problems {
        resolver.add_argument(typed)?;
    }
    let mut solution_files: Vec<PathBuf> = Vec::new();
    for typed in &request.solutions {
        solution_files.push(workspace.locate(typed)?);
    }

    if request.problems.is_empty() && solution_files.is_empty() {
        resolver.add_whole_problems(&listing.problem_names);
    } else if request.problems.is_empty() {
        for file in solution_files {
            resolver.add_solution_of_unnamed_problem(file)?;
        }
    } else if !solution_files.is_empty() {
        // Both problems and `--solution` are given, so each problem is judged on those files.
        for wanted in resolver.wanted.values_mut() {
            wanted.wants_all = false;
            wanted.paths = solution_files.clone();
        }
    }
    Ok(resolver.wanted)
}

/// Collects what is wanted, one argument at a time.
struct Resolver<'a> {
    workspace: &'a Workspace,
    listing: &'a Listing,
    wanted: HashMap<String, WantedSolutions>,
}

impl<'a> Resolver<'a> {
    /// Adds what one argument means. It is tried as a problem's name or a glob, then as the name of
    /// a loose problem, then as a path, and last as a loose source's name with no extension.
    fn add_argument(&mut self, typed: &String) -> Result<()> {
        let workspace = self.workspace;
        let names = &self.listing.problem_names;
        let loose = &self.listing.loose;

        let matching_names = matching(typed, names, String::as_str);
        if !matching_names.is_empty() {
            self.add_whole_problems(matching_names);
            return Ok(());
        }
        let path: Option<PathBuf> = workspace.locate(Path::new(typed)).ok();
        let is_the_plain_folder =
            path.as_ref() == Some(&workspace.root) && workspace.is_plain_folder();
        if is_the_plain_folder && !names.is_empty() {
            self.add_whole_problems(names);
            return Ok(());
        }
        // A workspace with `cases/` does not list its loose problems, but judges one that is named.
        if loose.problem_solved_by(typed) == Some(typed) {
            self.add_whole_problems([typed]);
            return Ok(());
        }
        if let Some(path) = path {
            check_is_not_of_another_folder(workspace, &path)?;
            return self.add_path(typed, path);
        }
        // `a_slow` means the loose source `a_slow.py`.
        match loose.sources_named(typed).first() {
            Some(source) => self.add_path(typed, source.clone()),
            None => Err(self.no_match_error(typed)),
        }
    }

    fn add_whole_problems<'name>(&mut self, names: impl IntoIterator<Item = &'name String>) {
        for name in names {
            self.wanted.entry(name.clone()).or_default().wants_all = true;
        }
    }

    /// Adds the problem that the file or folder at `path` belongs to.
    fn add_path(&mut self, typed: &str, path: PathBuf) -> Result<()> {
        let workspace = self.workspace;
        let loose = &self.listing.loose;
        let owner = self
            .owner_of(&path)
            .or_else(|| loose.problem_solved_by_path(&path));
        let Some(problem) = owner else {
            if path.is_file() && looks_like(workspace, &path, Purpose::Solution) {
                return Err(workspace.unknown_language_error(&path));
            }
            return Err(self.no_match_error(typed));
        };
        let wanted = self.wanted.entry(problem.to_owned()).or_default();
        // A path in `cases/` stands for the whole problem, unless it is a program to be judged.
        if path.starts_with(workspace.cases_folder()) && !workspace.has_language(&path) {
            wanted.wants_all = true;
        }
        wanted.paths.push(path);
        Ok(())
    }

    /// Adds a file that was given with `--solution` when no problem was named.
    fn add_solution_of_unnamed_problem(&mut self, file: PathBuf) -> Result<()> {
        let problem = if let Some(owner) = self.owner_of(&file) {
            owner
        } else if let [only] = &self.listing.problem_names[..] {
            only
        } else {
            let label = self.workspace.label(&file);
            bail!(
                "which problem does {label} solve?",
                help = "name the problem too"
            );
        };
        let wanted = self.wanted.entry(problem.to_owned()).or_default();
        wanted.paths.push(file);
        Ok(())
    }

    /// Returns the listed problem that a file or folder belongs to. Inside `solutions/` and
    /// `cases/`, the first name below those folders decides. Elsewhere the file's own name does.
    fn owner_of(&self, path: &Path) -> Option<&'a str> {
        let deciding_name = if let Ok(rest) = path.strip_prefix(self.workspace.solutions_folder()) {
            rest.iter().next()?
        } else if let Ok(rest) = path.strip_prefix(self.workspace.cases_folder()) {
            rest.iter().next()?
        } else {
            path.file_name()?
        };
        if let Some(problem) = self.problem_named(deciding_name) {
            return Some(problem);
        }
        self.problem_named(Path::new(deciding_name).file_stem()?)
    }

    fn problem_named(&self, name: &OsStr) -> Option<&'a str> {
        let mut problems = self.listing.problem_names.iter().map(String::as_str);
        problems.find(|problem| name == *problem)
    }

    fn no_match_error(&self, typed: &str) -> Error {
        let names = self.listing.problem_names.iter().map(String::as_str);
        let help = suggest(typed, names);
        error!("no problem matches `{typed}`", help = "{help}")
    }
}

/// Fails if the workspace is a plain folder and `path` is a source that belongs to another folder.
/// One run judges only one plain folder.
fn check_is_not_of_another_folder(workspace: &Workspace, path: &Path) -> Result<()> {
    if workspace.is_plain_folder() && path.is_file() && is_of_another_folder(workspace, path) {
        let source = workspace.label(path);
        let root = workspace.root.shown();
        bail!(
            "{source} has its own cases, and {root} has others",
            help = "judge one folder at a time"
        );
    }
    Ok(())
}

/// Whether a source is outside the workspace, or in a sub-folder that has cases of its own.
fn is_of_another_folder(workspace: &Workspace, source: &Path) -> bool {
    let Some(folder) = source.parent() else {
        return false;
    };
    if folder == workspace.root || folder.starts_with(workspace.root.join(CARGO_BINARIES)) {
        return false;
    }
    !source.starts_with(&workspace.root)
        || LooseFolder::read(workspace, folder).is_ok_and(|loose| loose.has_sources_and_cases())
}
