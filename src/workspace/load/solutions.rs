//! Finds a problem's solutions, and gives them the names that reports use.
//!
//! A *main* solution has the problem's name, as `solutions/a.cpp` does. The *further* solutions are
//! those below `solutions/a/`. A *loose* solution is outside `solutions/`, beside its cases.

use std::path::{Path, PathBuf};

use crate::compile::Source;
use crate::error::{Message, Result};
use crate::files::{Entry, is_companion, relative, sorted, walk};
use crate::problem::Solution;
use crate::results::SolutionNames;
use crate::workspace::layout::{LIBRARY, Workspace};
use crate::workspace::listing::Listing;
use crate::workspace::loose::cases::LooseFiles;
use crate::workspace::loose::folder::{LooseFolder, TakeAnonymous};
use crate::workspace::names::lookalikes::{Lookalike, Purpose};
use crate::workspace::unused::cases::note_on_cases_outside_problem_folder;

/// A problem's solutions, with the cases that lie beside them if they are loose.
#[derive(Default)]
pub struct FoundSolutions<'a> {
    pub solutions: Vec<Solution>,
    /// The paths of the solutions if they are loose. Otherwise this is empty.
    pub loose_sources: &'a [PathBuf],
    pub loose_files: LooseFiles,
}

impl Workspace {
    /// Returns the program at `path`, or `None` if what is there is no program.
    pub fn source(&self, path: &Path) -> Result<Option<Source>> {
        let Some(mut source) = Source::at(path, &self.root, &self.config.languages)? else {
            return Ok(None);
        };
        source.is_template = self.is_untouched_template(path);
        Ok(Some(source))
    }
}

/// Finds the main and the further solutions in `solutions/`.
/// Files among the further ones that look like settings or an `input.spec` are added to
/// `lookalikes`, so that the caller can say that they are not used.
pub fn find_in_solutions_folder(
    workspace: &Workspace,
    listing: &Listing,
    problem: &str,
    lookalikes: &mut Vec<Lookalike>,
    notes: &mut Vec<Message>,
) -> Result<FoundSolutions<'static>> {
    let further_solutions_folder = workspace.further_solutions_folder(problem);
    let mut further_entries: Vec<Entry> = Vec::new();
    if problem != LIBRARY && further_solutions_folder.is_dir() {
        // A folder with a language's extension is one solution in several files.
        let should_enter = |folder: &Path| !workspace.has_language(folder);
        further_entries = sorted(walk(&further_solutions_folder, should_enter)?);
    }

    let mut found = FoundSolutions::default();
    let mut misplaced_cases: Vec<&Path> = Vec::new();
    for entry in listing
        .solution_entries_of(problem)
        .iter()
        .chain(&further_entries)
    {
        let path = &entry.path;
        let is_further = path.starts_with(&further_solutions_folder);
        if workspace.has_language(path) {
            if let Some(source) = workspace.source(path)? {
                found.solutions.push(Solution {
                    is_main: !is_further,
                    ..main_solution(workspace, problem, source)
                });
            }
        } else if !entry.is_folder {
            match Lookalike::guess(workspace, path) {
                // `unused/strays.rs` makes the notes on the files directly in `solutions/`.
                Some(_) if !is_further => {}
                Some(file) if matches!(file.purpose, Purpose::Settings | Purpose::Spec) => {
                    lookalikes.push(file);
                }
                Some(file) if file.purpose == Purpose::Case => misplaced_cases.push(path),
                // Headers, documents, build products and the like need no note.
                _ if path.extension().is_none() || is_companion(path) => {}
                _ => notes.push(workspace.unknown_language_error(path).message()),
            }
        }
    }
    if let Some(note) = note_on_cases_outside_problem_folder(workspace, problem, &misplaced_cases) {
        notes.push(note);
    }
    Ok(found)
}

/// Finds the loose sources that have the problem's name, and the cases that go with them.
/// `take_anonymous` says when those include cases that name no problem, such as `1.in`.
pub fn find_loose<'a>(
    workspace: &Workspace,
    loose: &'a LooseFolder,
    problem: &str,
    take_anonymous: TakeAnonymous,
    notes: &mut Vec<Message>,
) -> Result<FoundSolutions<'a>> {
    let loose_sources = loose.sources_named(problem);
    if loose_sources.is_empty() {
        return Ok(FoundSolutions::default());
    }
    let loose_files = loose.case_files_for(problem, take_anonymous, notes);
    let mut solutions: Vec<Solution> = Vec::new();
    for path in loose_sources {
        if let Some(source) = workspace.source(path)? {
            solutions.push(main_solution(workspace, problem, source));
        }
    }
    Ok(FoundSolutions {
        solutions,
        loose_sources,
        loose_files,
    })
}

/// Makes `source` a main solution of the problem, wherever it lies.
pub fn main_solution(workspace: &Workspace, problem: &str, source: Source) -> Solution {
    Solution::main(solution_names(workspace, problem, &source), source)
}

fn solution_names(workspace: &Workspace, problem: &str, source: &Source) -> SolutionNames {
    let further_solutions_folder = workspace.further_solutions_folder(problem);
    let solutions_folder = workspace.solutions_folder();
    let base = if source.path.starts_with(&further_solutions_folder) {
        &further_solutions_folder
    } else if source.path.starts_with(&solutions_folder) {
        &solutions_folder
    } else {
        &workspace.root
    };
    let is_loose = source.path.with_extension("") == workspace.root.join(problem);
    // A name that starts with a dash would be taken for a flag, so a path stands in for it.
    let problem_argument = if !problem.starts_with('-') {
        problem.to_owned()
    } else if is_loose {
        format!("./{}", source.label)
    } else {
        workspace.label(&workspace.problem_folder(problem))
    };
    SolutionNames {
        short: relative(&source.path, base),
        is_usual: source.path.parent() == Some(&solutions_folder) || is_loose,
        // The caller sets this once it knows how many solutions the problem has.
        is_sole: false,
        problem_argument,
    }
}

/// Lists the names that the globs of an `[expect]` table are matched against.
pub fn further_solution_names<'a>(
    solutions: impl IntoIterator<Item = &'a Solution>,
) -> Vec<&'a str> {
    solutions
        .into_iter()
        .filter(|solution| !solution.is_main)
        .map(|solution| solution.names.short.as_str())
        .collect()
}
