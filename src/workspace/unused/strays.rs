//! Finds the files outside the problems' own folders that look as if they belonged to a problem.

use std::collections::{HashMap, HashSet};
use std::path::{Path, PathBuf};

use crate::error::{Message, Result};
use crate::files::{Data, Entry, children, is_companion, lowercase_extension};
use crate::problem::{Problem, Role};
use crate::workspace::file_list::FileList;
use crate::workspace::layout::{CASES, LIBRARY, SOLUTIONS, WORKSPACE_FILE, Workspace};
use crate::workspace::listing::Listing;
use crate::workspace::loose::cases::CaseFile;
use crate::workspace::names::lookalikes::{Lookalike, Purpose};
use crate::workspace::names::stems::{SEPARATORS, StemIndex, is_one_of, stem_of};
use crate::workspace::unused::notes::{self as unused, is_same_file, is_used_by};

/// People keep cases in folders with these names, which the judge does not read.
const OTHER_CASE_FOLDERS: &str = "test tests testcases test_cases testdata data sample samples \
                                  example examples case in input inputs out output outputs";

#[derive(Default)]
pub struct Strays {
    /// The files that are named after each problem.
    owned: HashMap<String, Vec<Lookalike>>,
    /// The files that do not say whose they are.
    shared: Vec<Lookalike>,
}

impl Strays {
    pub fn find(workspace: &Workspace, listing: &Listing) -> Result<Self> {
        let names = StemIndex::of(listing.names.iter().chain(listing.loose.problems()));
        let mut found = in_top_folder(workspace, listing, &names);
        found.extend(passed_over_cases(workspace, listing));
        for Entry {
            path, is_folder, ..
        } in children(&workspace.cases_folder())?
        {
            let lookalike = Lookalike::of(workspace, &path);
            if !is_folder && (lookalike.is_some() || !is_companion(&path)) {
                found.push(lookalike.unwrap_or(Lookalike::plain(&path, Purpose::Case)));
            }
        }
        for Entry {
            path, is_folder, ..
        } in listing.in_solutions.values().flatten()
        {
            if !is_folder && !workspace.has_language(path) {
                found.extend(Lookalike::of(workspace, path));
            }
        }

        let mut strays = Self::default();
        for file in found {
            match owner_of(&file, &names) {
                Some(owner) => strays.owned.entry(owner.to_owned()).or_default().push(file),
                None if is_another_programs(workspace, &file) => {}
                None => strays.shared.push(file),
            }
        }
        Ok(strays)
    }

    /// Notes the files that are named after `problem`, and that it does not use.
    pub fn note_owned(
        &self,
        workspace: &Workspace,
        problem: &mut Problem,
        notes: &mut Vec<Message>,
    ) {
        let mut cases: Vec<&Path> = Vec::new();
        for file in self.owned.get(&problem.name).into_iter().flatten() {
            if file.purpose == Purpose::Case {
                cases.push(&file.path);
            } else if !is_used_by(workspace, problem, file) {
                let note = unused::note_on(workspace, Some(problem), file);
                unused::report(file, note, problem, notes);
            }
        }
        notes.extend(unused::notes_on_cases(workspace, Some(problem), &cases));
    }

    /// A note on the tools and settings of the loose problems that a workspace judges only by name.
    pub fn note_on_left_out(&self, workspace: &Workspace, listing: &Listing) -> Option<Message> {
        let mut files = FileList::default();
        for name in listing
            .loose
            .problems()
            .iter()
            .filter(|name| !listing.has_problem(name))
        {
            for file in self.owned.get(name).into_iter().flatten() {
                files.add(&workspace.label(&file.path));
            }
        }
        if files.is_empty() {
            return None;
        }
        let files = files.with_verb();
        Some(format!("{files} not used, since the workspace has no problem of that name").into())
    }

    /// Notes the files that are nobody's, once for all of the chosen `problems`.
    pub fn note_shared(
        &self,
        workspace: &Workspace,
        problems: &mut [Problem],
        is_everything: bool,
        notes: &mut Vec<Message>,
    ) {
        // Only a problem that has the folder to itself takes such files.
        let alone = problems
            .iter()
            .position(|problem| problem.placement.is_alone);
        let subject = if problems.len() == 1 { Some(0) } else { alone };
        let wants_cases =
            is_everything || problems.iter().any(|problem| problem.placement.is_loose);
        let judged = subject
            .map(|at| case_stems(&problems[at]))
            .unwrap_or_default();
        let mut cases: Vec<&Path> = Vec::new();
        let mut foreign_sources = FileList::default();
        for file in &self.shared {
            let problem = subject.map(|at| &problems[at]);
            match file.purpose {
                Purpose::Case if wants_cases && !judged.contains(&file.path.with_extension("")) => {
                    cases.push(&file.path);
                }
                Purpose::Solution if is_everything => {
                    foreign_sources.add(&workspace.label(&file.path));
                }
                Purpose::Case | Purpose::Solution => {}
                _ if problem.is_some_and(|problem| is_used_by(workspace, problem, file)) => {}
                _ => {
                    let note = unused::note_on(workspace, problem, file);
                    match problems.get_mut(subject.unwrap_or(0)) {
                        Some(problem) => unused::report(file, note, problem, notes),
                        None => notes.push(note),
                    }
                }
            }
        }
        notes.extend(unused::notes_on_cases(
            workspace,
            subject.map(|at| &problems[at]),
            &cases,
        ));
        if !foreign_sources.is_empty() {
            notes.push(Message::new(
                format!("{} in no known language", foreign_sources.with_verb()),
                "write the extension in lower case, or add it under [languages] in judge.toml",
            ));
        }
    }
}

/// The paths of a problem's inputs, without their extensions.
fn case_stems(problem: &Problem) -> HashSet<PathBuf> {
    let mut stems: HashSet<PathBuf> = HashSet::new();
    for case in &problem.cases {
        if let Data::File(input) = &case.input {
            stems.insert(input.with_extension(""));
        }
    }
    stems
}

fn in_top_folder(workspace: &Workspace, listing: &Listing, names: &StemIndex) -> Vec<Lookalike> {
    let loose = &listing.loose;
    let mut found: Vec<Lookalike> = Vec::new();
    for source in loose.side_sources() {
        found.extend(Lookalike::of(workspace, source));
    }
    for Entry {
        path, is_folder, ..
    } in &loose.others
    {
        let (stem, extension) = (stem_of(path), lowercase_extension(path));
        let is_compiled = matches!(extension.as_str(), "" | "exe" | "bin")
            && !loose.solutions_of(&stem).is_empty();
        let is_named_after_problem = !names.namesakes(&stem).is_empty();
        if *is_folder {
            if let Some(role) = Role::named_by(path)
                && workspace
                    .source(path)
                    .is_ok_and(|program| program.is_some())
                && Role::JUDGING.contains(&role)
            {
                found.push(Lookalike::plain(path, Purpose::Tool(role)));
            } else if (is_one_of(&stem, OTHER_CASE_FOLDERS) || is_named_after_problem)
                && holds_only_cases(workspace, path)
            {
                found.push(Lookalike::plain(path, Purpose::Case));
            }
        } else if is_compiled {
            continue;
        } else if let Some(lookalike) = Lookalike::of(workspace, path) {
            let is_workspace_file = lookalike.purpose == Purpose::Settings
                && is_same_file(path, &workspace.root.join(WORKSPACE_FILE));
            if !is_workspace_file {
                found.push(lookalike);
            }
        } else if extension == "txt" && is_named_after_problem {
            found.push(Lookalike::plain(path, Purpose::Case));
        }
    }
    // A listing leaves hidden files out.
    let hidden_settings = workspace.root.join(format!(".{WORKSPACE_FILE}"));
    if hidden_settings.is_file() {
        found.push(Lookalike::plain(&hidden_settings, Purpose::Settings));
    }
    if !workspace.is_flat() {
        // A project keeps many things in its `tests/`, and a workspace has a place for cases.
        found.retain(|file| file.path.parent() == Some(&workspace.root));
    }
    found
}

/// A folder that has sources too is judged on its own.
fn holds_only_cases(workspace: &Workspace, folder: &Path) -> bool {
    if folder.ends_with(CASES) || folder.ends_with(SOLUTIONS) {
        return false;
    }
    let entries = children(folder).unwrap_or_default();
    let is_case = |entry: &Entry| {
        Lookalike::of(workspace, &entry.path).is_some_and(|file| file.purpose == Purpose::Case)
    };
    entries.iter().any(is_case)
        && !entries
            .iter()
            .any(|entry| workspace.has_language(&entry.path))
}

/// The cases beside the sources that count for nothing, since the problems are kept in folders.
fn passed_over_cases(workspace: &Workspace, listing: &Listing) -> Vec<Lookalike> {
    let cases = &listing.loose.cases;
    let mut files: Vec<&CaseFile> = Vec::new();
    if !workspace.is_flat() {
        // A project may keep all sorts of things deep in its `tests/`.
        files.extend(
            cases
                .orphans()
                .iter()
                .filter(|file| file.label.split('/').count() <= 2),
        );
    }
    let mut has_a_taker = false;
    for name in listing.loose.problems() {
        if listing.has_placed_solution(workspace, name) {
            files.extend(cases.of(name));
        } else {
            has_a_taker |= workspace.is_flat() || listing.loose.is_alone(name);
        }
    }
    if !has_a_taker {
        files.extend(cases.nameless_files());
    }
    files
        .into_iter()
        .map(|file| Lookalike::plain(&file.entry.path, Purpose::Case))
        .collect()
}

/// A name may come after a tool's too, as in `checker_a.py`.
fn owner_of<'a>(file: &Lookalike, names: &'a StemIndex) -> Option<&'a str> {
    let stem = stem_of(&file.path);
    if let Some(owner) = names.namesakes(&stem).pop() {
        return Some(owner);
    }
    let (_, rest) = stem.split_once(SEPARATORS)?;
    if file.purpose == Purpose::Case {
        return None;
    }
    names.spellings(rest).first().map(String::as_str)
}

/// Whether it is more likely a project's own file, such as `pyproject.toml` or `check.sh`.
fn is_another_programs(workspace: &Workspace, file: &Lookalike) -> bool {
    if file.is_plainly_named {
        return false;
    }
    let is_at_top = file.path.parent() == Some(&workspace.root);
    match file.purpose {
        Purpose::Settings | Purpose::Spec => !file.path.starts_with(workspace.cases_folder()),
        Purpose::Solution if stem_of(&file.path) == LIBRARY => true,
        _ => is_at_top && !workspace.is_flat(),
    }
}
