//! Loads the problems that the user asked for, with only the wanted solutions and cases.
//!
//! It also gathers the notes on files that the user may expect to be judged, but that are not.

use std::collections::{HashMap, HashSet};
use std::path::Path;

use super::case_filter::keep_matching_cases;
use super::request::{SelectionRequest, WantedSolutions, resolve_request};
use crate::error::{Error, Message, Result, bail};
use crate::problem::{Problem, Solution};
use crate::results::ShardHeader;
use crate::settings::NamedLayer;
use crate::text::natural_order;
use crate::workspace::advice;
use crate::workspace::layout::{SOLUTIONS, WORKSPACE_FILE, Workspace};
use crate::workspace::listing::Listing;
use crate::workspace::load::problem::ProblemLoader;
use crate::workspace::load::solutions::{further_solution_names, main_solution};
use crate::workspace::unused::solutions::{note_on_displaced_sources, notes_on_unjudged_solutions};
use crate::workspace::unused::strays::{Scope, Strays};

/// The problems that a command is to work on.
#[derive(Default)]
pub struct Selection {
    pub problems: Vec<Problem>,
    /// Why some problems could not be loaded. They do not keep the others from being judged.
    pub errors: Vec<Error>,
    pub notes: Vec<Message>,
    /// With `--shard`, this describes the whole run that the selection is a part of.
    pub shard: Option<ShardHeader>,
}

/// The one problem that a command is to work on, with the notes on its files.
pub struct SelectedProblem {
    pub problem: Problem,
    pub notes: Vec<Message>,
}

impl Workspace {
    /// Loads what `request` asks for.
    pub fn select(&self, request: &SelectionRequest) -> Result<Selection> {
        let listing = Listing::read(self)?;
        let scope = if request.problems.is_empty() {
            Scope::WholeWorkspace
        } else {
            Scope::NamedProblems
        };
        let mut selection = Selection::default();
        if scope == Scope::WholeWorkspace {
            selection.notes = notes_on_unjudged_solutions(self, &listing);
        }
        selection.notes.extend(self.notes_on_wide_tolerances());

        let wanted = resolve_request(self, &listing, request)?;
        let strays = Strays::find(self, &listing)?;
        if scope == Scope::WholeWorkspace
            && let Some(note) = strays.note_on_files_of_unlisted_problems(self, &listing)
        {
            selection.notes.push(note);
        }
        let loader = ProblemLoader {
            workspace: self,
            listing: &listing,
            is_one_problem_named: scope == Scope::NamedProblems && wanted.len() == 1,
        };
        for name in names_to_load(&wanted, request) {
            selection.add_problem(&loader, &strays, name, &wanted[name]);
        }
        selection.add_notes_on_unowned_files(self, &listing, &strays, scope);
        selection.remove_repeated_notes();
        // A glob is known to match nothing only if every solution has been loaded.
        if selection.has_every_solution(&listing, &wanted) {
            selection
                .notes
                .extend(self.notes_on_unmatched_globs(&selection.problems));
        }

        // If no problem could be loaded, "no case matches" would hide the real errors.
        if !selection.has_only_errors() {
            keep_matching_cases(&mut selection.problems, &request.cases)?;
        }
        if let Some(shard) = request.shard {
            selection.shard = Some(shard.header(&selection.problems));
            shard.keep_own_cases(&mut selection.problems);
        }
        Ok(selection)
    }

    /// Loads the problem that `request` names. It is an error if that is not exactly one.
    pub fn select_single(&self, request: &SelectionRequest) -> Result<SelectedProblem> {
        let mut selection = self.select(request)?;
        if let Some(error) = selection.errors.pop() {
            return Err(error);
        }
        if selection.problems.len() != 1 {
            bail!(
                "`{}` is not a single problem",
                request.problems.join(" "),
                help = "name one"
            );
        }
        Ok(SelectedProblem {
            problem: selection.problems.remove(0),
            notes: selection.notes,
        })
    }

    /// Warns if the settings for all problems let numbers differ from the answer by 1 or more.
    fn notes_on_wide_tolerances(&self) -> Vec<Message> {
        let mut notes: Vec<Message> = Vec::new();
        for NamedLayer { origin, layer } in &self.config.defaults {
            if let Some(note) = layer.note_on_wide_tolerance(origin) {
                notes.push(note);
            }
        }
        if let Some(note) = self.flags.note_on_wide_tolerance("the command line") {
            notes.push(note);
        }
        notes
    }

    /// Warns of `[expect]` globs in the workspace's `judge.toml` that match in no problem.
    fn notes_on_unmatched_globs(&self, problems: &[Problem]) -> Vec<Message> {
        let names = further_solution_names(problems.iter().flat_map(|problem| &problem.solutions));
        let folder = format!("{SOLUTIONS}/<problem>");
        let mut notes: Vec<Message> = Vec::new();
        for NamedLayer { origin, layer } in &self.config.defaults {
            if origin == WORKSPACE_FILE {
                notes.extend(layer.notes_on_unmatched_globs(origin, &folder, &names));
            }
        }
        notes
    }
}

/// Lists the wanted problems that the request does not leave out, in natural order.
fn names_to_load<'a>(
    wanted: &'a HashMap<String, WantedSolutions>,
    request: &SelectionRequest,
) -> Vec<&'a String> {
    let mut names: Vec<&String> = wanted.keys().collect();
    if let Some(only) = &request.only {
        names.retain(|name| only.contains(*name));
    }
    names.sort_by(|a, b| natural_order(a, b));
    names
}

impl Selection {
    /// Loads one problem, and adds either it or the error that it ran into.
    fn add_problem(
        &mut self,
        loader: &ProblemLoader,
        strays: &Strays,
        name: &str,
        wanted: &WantedSolutions,
    ) {
        let workspace = loader.workspace;
        let loaded = loader
            .load(name, &mut self.notes)
            .and_then(|problem| with_wanted_solutions(workspace, problem, wanted));
        match loaded {
            Ok(mut problem) => {
                strays.note_owned_files(workspace, &mut problem, &mut self.notes);
                self.problems.push(problem);
            }
            Err(error) => self.errors.push(error),
        }
        if wanted.wants_all
            && let Some(note) = note_on_displaced_sources(workspace, loader.listing, name)
        {
            self.notes.push(note);
        }
    }

    /// Adds the notes on the unused files that are named after no problem.
    fn add_notes_on_unowned_files(
        &mut self,
        workspace: &Workspace,
        listing: &Listing,
        strays: &Strays,
        scope: Scope,
    ) {
        // A problem that could not be loaded may well use those files.
        if !self.has_only_errors() {
            strays.note_unowned_files(workspace, &mut self.problems, scope, &mut self.notes);
        }
        if workspace.is_plain_folder() {
            // An orphan is a case such as `b.in`, when there is no source `b`.
            let example_problem = self.problems.first().map_or("a", |problem| &problem.name);
            self.notes
                .extend(listing.loose.notes_on_orphans(example_problem));
        }
    }

    /// Keeps the first of each note, since several problems may give the same one.
    fn remove_repeated_notes(&mut self) {
        let mut seen_texts: HashSet<String> = HashSet::new();
        self.notes
            .retain(|note| seen_texts.insert(note.text.clone()));
    }

    fn has_only_errors(&self) -> bool {
        !self.errors.is_empty() && self.problems.is_empty()
    }

    /// Whether every listed or wanted problem has been loaded, with all of its solutions.
    fn has_every_solution(
        &self,
        listing: &Listing,
        wanted: &HashMap<String, WantedSolutions>,
    ) -> bool {
        let mut listed_names = listing.problem_names.iter();
        self.problems.len() == wanted.len()
            && listed_names.all(|name| wanted.contains_key(name))
            && wanted.values().all(|solutions| solutions.wants_all)
    }
}

/// Drops the solutions that are not wanted, and adds the wanted files that the problem lacks.
fn with_wanted_solutions(
    workspace: &Workspace,
    mut problem: Problem,
    wanted: &WantedSolutions,
) -> Result<Problem> {
    if wanted.wants_all {
        return Ok(problem);
    }
    let is_at_or_below = |solution: &Solution, path: &Path| solution.source.path.starts_with(path);
    problem.solutions.retain(|solution| {
        wanted
            .paths
            .iter()
            .any(|path| is_at_or_below(solution, path))
    });
    for path in &wanted.paths {
        let mut solutions = problem.solutions.iter();
        if !solutions.any(|solution| is_at_or_below(solution, path)) {
            let mut source = workspace.named_source(path)?;
            source.take_grader_from(&problem.graders);
            let solution = main_solution(workspace, &problem.name, source);
            problem.solutions.push(solution);
        }
    }
    Ok(problem)
}

/// Returns the one solution that a command such as `stress` or `bundle` is about.
/// That is the problem's only solution, or else its only main one, which is the user's attempt and
/// not one of those in `solutions/<problem>/`.
pub fn sole_solution(problem: &Problem) -> Result<&Solution> {
    let first = match &problem.solutions[..] {
        [] => return Err(advice::no_solution(problem)),
        [only] => return Ok(only),
        [first, ..] => first,
    };
    let main_solutions: Vec<&Solution> = problem
        .solutions
        .iter()
        .filter(|solution| solution.is_main)
        .collect();
    if let [only] = main_solutions[..] {
        return Ok(only);
    }
    let example = &first.source.label;
    bail!(
        "{} has several solutions",
        problem.name,
        help = "name one in place of the problem, such as {example}"
    )
}
