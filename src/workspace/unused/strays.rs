//! Finds the stray files of a workspace, and makes notes on those that are not used.
//!
//! A *stray* is a file outside the problems' own folders that looks as if it belonged to a
//! problem, such as `a.toml`, `check.py`, `input.txt` or `cases/1.in`. It is *owned* if it is named
//! after a problem. A *loose* problem is one whose cases lie beside its source, and a *flat*
//! workspace is one that has no `cases/`.

use std::collections::{HashMap, HashSet};
use std::path::{Path, PathBuf};

use super::cases::notes_on_stray_cases;
use super::programs_and_settings::{
    add_or_defer_note, explain_unused, is_same_file, is_used_by, note_if_unused,
};
use crate::error::{Message, Result};
use crate::files::{Data, children, is_companion, lowercase_extension};
use crate::problem::{Problem, Role};
use crate::workspace::file_list::FileList;
use crate::workspace::layout::{CASES, LIBRARY, SOLUTIONS, WORKSPACE_FILE, Workspace};
use crate::workspace::listing::Listing;
use crate::workspace::loose::cases::{CaseFile, CaseLocation};
use crate::workspace::loose::folder::LooseFolder;
use crate::workspace::names::lookalikes::{Lookalike, Purpose, looks_like};
use crate::workspace::names::stems::{SEPARATORS, StemIndex, is_one_of, stem_of};

/// People keep cases in folders with these names, which the judge does not read.
const OTHER_CASE_FOLDERS: &[&str] = &[
    "test",
    "tests",
    "testcases",
    "test_cases",
    "testdata",
    "data",
    "sample",
    "samples",
    "example",
    "examples",
    "case",
    "in",
    "input",
    "inputs",
    "out",
    "output",
    "outputs",
];

/// How much of the workspace the user asked for. Naming a problem leaves out the notes on others.
#[derive(Clone, Copy, PartialEq)]
pub enum Scope {
    WholeWorkspace,
    NamedProblems,
}

#[derive(Default)]
pub struct Strays {
    /// The files that are named after a problem, by the problem's name.
    owned: HashMap<String, Vec<Lookalike>>,
    /// The files that do not say whose they are.
    unowned: Vec<Lookalike>,
}

impl Strays {
    pub fn find(workspace: &Workspace, listing: &Listing) -> Result<Self> {
        let loose_names = listing.loose.problem_names();
        let problems = StemIndex::new(listing.problem_names.iter().chain(loose_names));
        let mut files: Vec<Lookalike> = find_in_top_folder(workspace, &listing.loose, &problems);
        files.extend(find_ignored_loose_cases(workspace, listing));
        files.extend(find_in_cases_folder(workspace)?);
        files.extend(find_in_solutions_folder(workspace, listing));

        let mut strays = Self::default();
        for file in files {
            if let Some(owner) = owner_of(&file, &problems) {
                strays.owned.entry(owner.to_owned()).or_default().push(file);
            } else if !is_likely_unrelated(workspace, &file) {
                strays.unowned.push(file);
            }
        }
        Ok(strays)
    }

    fn owned_by(&self, problem: &str) -> &[Lookalike] {
        match self.owned.get(problem) {
            Some(files) => files,
            None => &[],
        }
    }

    /// Makes notes on the files that are named after `problem`, but that it does not use.
    pub fn note_owned_files(
        &self,
        workspace: &Workspace,
        problem: &mut Problem,
        notes: &mut Vec<Message>,
    ) {
        let mut cases: Vec<&Path> = Vec::new();
        for file in self.owned_by(&problem.name) {
            if file.purpose == Purpose::Case {
                cases.push(&file.path);
            } else {
                note_if_unused(workspace, problem, file, notes);
            }
        }
        notes.extend(notes_on_stray_cases(workspace, Some(problem), &cases));
    }

    /// Returns a note on the files of the loose problems that are judged only if they are named.
    pub fn note_on_files_of_unlisted_problems(
        &self,
        workspace: &Workspace,
        listing: &Listing,
    ) -> Option<Message> {
        let mut files = FileList::default();
        for name in listing.loose.problem_names() {
            if !listing.has_problem(name) {
                for file in self.owned_by(name) {
                    files.add(&workspace.label(&file.path));
                }
            }
        }
        if files.is_empty() {
            return None;
        }
        let files_are = files.with_verb();
        Some(
            format!("{files_are} not used, since the workspace has no problem of that name").into(),
        )
    }

    /// Makes notes on the files that are named after no problem, once for all of the `problems`.
    pub fn note_unowned_files(
        &self,
        workspace: &Workspace,
        problems: &mut [Problem],
        scope: Scope,
        notes: &mut Vec<Message>,
    ) {
        // The files are probably meant for the only problem, or for one with the folder to itself.
        let likely_owner: Option<usize> = if problems.len() == 1 {
            Some(0)
        } else {
            problems
                .iter()
                .position(|problem| problem.placement.is_alone)
        };
        for file in &self.unowned {
            // Cases and sources are not noted one by one, but together below.
            if matches!(file.purpose, Purpose::Case | Purpose::Solution) {
                continue;
            }
            let owner = likely_owner.map(|index| &problems[index]);
            if owner.is_some_and(|owner| is_used_by(workspace, owner, file)) {
                continue;
            }
            let note = explain_unused(workspace, owner, file);
            // A note on a file such as `gen.py` is stored in a problem until a command needs that
            // tool. If the owner is not known, the first problem stores it.
            match problems.get_mut(likely_owner.unwrap_or(0)) {
                Some(problem) => add_or_defer_note(file, note, problem, notes),
                None => notes.push(note),
            }
        }

        let has_loose_problem = problems.iter().any(|problem| problem.placement.is_loose);
        if scope == Scope::WholeWorkspace || has_loose_problem {
            let owner = likely_owner.map(|index| &problems[index]);
            notes.extend(self.notes_on_unowned_cases(workspace, owner));
        }
        if scope == Scope::WholeWorkspace
            && let Some(note) = self.note_on_unknown_languages(workspace)
        {
            notes.push(note);
        }
    }

    fn notes_on_unowned_cases(
        &self,
        workspace: &Workspace,
        likely_owner: Option<&Problem>,
    ) -> Vec<Message> {
        let judged: HashSet<PathBuf> = likely_owner.map(case_paths).unwrap_or_default();
        let mut paths: Vec<&Path> = Vec::new();
        for file in &self.unowned {
            if file.purpose == Purpose::Case && !judged.contains(&file.path.with_extension("")) {
                paths.push(&file.path);
            }
        }
        notes_on_stray_cases(workspace, likely_owner, &paths)
    }

    fn note_on_unknown_languages(&self, workspace: &Workspace) -> Option<Message> {
        let mut sources = FileList::default();
        for file in &self.unowned {
            if file.purpose == Purpose::Solution {
                sources.add(&workspace.label(&file.path));
            }
        }
        if sources.is_empty() {
            return None;
        }
        Some(Message::new(
            format!("{} in no known language", sources.with_verb()),
            "write the extension in lower case, or add it under [languages] in judge.toml",
        ))
    }
}

/// Returns the paths of a problem's inputs, without their extensions.
fn case_paths(problem: &Problem) -> HashSet<PathBuf> {
    let mut paths: HashSet<PathBuf> = HashSet::new();
    for case in &problem.cases {
        if let Data::File(input) = &case.input {
            paths.insert(input.with_extension(""));
        }
    }
    paths
}

/// Finds the strays in the workspace's top folder. In a flat workspace, those in `test/`, `tests/`
/// and `src/bin/` count too.
fn find_in_top_folder(
    workspace: &Workspace,
    loose: &LooseFolder,
    problems: &StemIndex,
) -> Vec<Lookalike> {
    let mut files: Vec<Lookalike> = loose
        .sources_besides_main_solutions()
        .filter_map(|source| Lookalike::guess(workspace, source))
        .collect();
    for entry in &loose.other_entries {
        let lookalike = if entry.is_folder {
            folder_as_stray(workspace, &entry.path, problems)
        } else {
            file_as_stray(workspace, loose, &entry.path, problems)
        };
        if let Some(file) = lookalike {
            files.push(file);
        }
    }
    // The listing of a folder leaves hidden files out, so this one is looked for by name.
    let hidden_settings = workspace.root.join(format!(".{WORKSPACE_FILE}"));
    if hidden_settings.is_file() {
        files.push(Lookalike::certain(&hidden_settings, Purpose::Settings));
    }
    if !workspace.is_plain_folder() {
        // If the workspace has `cases/`, then `tests/` likely holds unrelated software tests.
        files.retain(|file| workspace.is_in_top_folder(&file.path));
    }
    files
}

/// Recognises a folder that is a tool, such as `checker/`, or that holds cases, such as `samples/`.
fn folder_as_stray(
    workspace: &Workspace,
    folder: &Path,
    problems: &StemIndex,
) -> Option<Lookalike> {
    if let Some(role) = Role::named_by(folder)
        && Role::JUDGING.contains(&role)
        && matches!(workspace.source(folder), Ok(Some(_)))
    {
        return Some(Lookalike::certain(folder, Purpose::Tool(role)));
    }
    let stem = stem_of(folder);
    let has_likely_name =
        is_one_of(&stem, OTHER_CASE_FOLDERS) || problems.likeliest_owner(&stem).is_some();
    if has_likely_name && holds_cases_but_no_sources(workspace, folder) {
        return Some(Lookalike::certain(folder, Purpose::Case));
    }
    None
}

/// Whether the folder holds what look like cases, and no source. One that has sources too is not a
/// stray, since it can be judged on its own.
fn holds_cases_but_no_sources(workspace: &Workspace, folder: &Path) -> bool {
    if folder.ends_with(CASES) || folder.ends_with(SOLUTIONS) {
        return false;
    }
    let entries = children(folder).unwrap_or_default();
    let has_cases = entries
        .iter()
        .any(|entry| looks_like(workspace, &entry.path, Purpose::Case));
    has_cases
        && !entries
            .iter()
            .any(|entry| workspace.has_language(&entry.path))
}

/// Guesses what a file is for. A compiled solution and `judge.toml` itself are not strays.
fn file_as_stray(
    workspace: &Workspace,
    loose: &LooseFolder,
    path: &Path,
    problems: &StemIndex,
) -> Option<Lookalike> {
    let stem = stem_of(path);
    let extension = lowercase_extension(path);
    let is_compiled_source =
        matches!(extension.as_str(), "" | "exe" | "bin") && !loose.sources_named(&stem).is_empty();
    if is_compiled_source {
        return None;
    }
    if let Some(file) = Lookalike::guess(workspace, path) {
        let is_workspace_file = file.purpose == Purpose::Settings
            && is_same_file(path, &workspace.root.join(WORKSPACE_FILE));
        return if is_workspace_file { None } else { Some(file) };
    }
    // A file such as `a1.txt` is probably a case of `a`.
    if extension == "txt" && problems.likeliest_owner(&stem).is_some() {
        return Some(Lookalike::certain(path, Purpose::Case));
    }
    None
}

/// Finds the properly named cases beside the sources that no problem is judged on.
fn find_ignored_loose_cases(workspace: &Workspace, listing: &Listing) -> Vec<Lookalike> {
    let loose = &listing.loose;
    let mut files: Vec<&CaseFile> = Vec::new();
    // An orphan is a case that is named after no source. A flat workspace notes those elsewhere.
    if !workspace.is_plain_folder() {
        for file in loose.cases.orphans() {
            // A project may keep all sorts of things deep in its `tests/`.
            if file.location() != CaseLocation::InSubfolderOfTestFolder {
                files.push(file);
            }
        }
    }
    // Anonymous cases, such as `1.in`, name no problem. A loose problem either takes them, or makes
    // a note on them itself.
    let mut anonymous_are_dealt_with = false;
    for name in loose.problem_names() {
        if listing.is_solved_in_solutions_folder(workspace, name) {
            files.extend(loose.cases.owned_by(name));
        } else if workspace.is_plain_folder() || loose.is_alone(name) {
            anonymous_are_dealt_with = true;
        }
    }
    if !anonymous_are_dealt_with {
        files.extend(loose.cases.anonymous());
    }
    files
        .into_iter()
        .map(|file| Lookalike::certain(&file.entry.path, Purpose::Case))
        .collect()
}

/// Finds the files directly in `cases/`. If a name suggests nothing, the file is taken for a case,
/// unless it is a document, a picture or the like.
fn find_in_cases_folder(workspace: &Workspace) -> Result<Vec<Lookalike>> {
    let mut files: Vec<Lookalike> = Vec::new();
    for entry in children(&workspace.cases_folder())? {
        if entry.is_folder {
            continue;
        }
        if let Some(file) = Lookalike::guess(workspace, &entry.path) {
            files.push(file);
        } else if !is_companion(&entry.path) {
            files.push(Lookalike::certain(&entry.path, Purpose::Case));
        }
    }
    Ok(files)
}

fn find_in_solutions_folder(workspace: &Workspace, listing: &Listing) -> Vec<Lookalike> {
    listing
        .solution_entries
        .values()
        .flatten()
        .filter(|entry| !entry.is_folder && !workspace.has_language(&entry.path))
        .filter_map(|entry| Lookalike::guess(workspace, &entry.path))
        .collect()
}

/// Returns the problem that a file is named after. That is `a` for `a_check.py` or `checker_a.py`.
fn owner_of<'a>(file: &Lookalike, problems: &'a StemIndex) -> Option<&'a str> {
    let stem = stem_of(&file.path);
    if let Some(owner) = problems.likeliest_owner(&stem) {
        return Some(owner);
    }
    if file.purpose == Purpose::Case {
        return None;
    }
    let (_first_word, rest) = stem.split_once(SEPARATORS)?;
    problems.spellings(rest).first().map(String::as_str)
}

/// Whether a file more likely has nothing to do with the judge, as `pyproject.toml` or `check.sh`.
fn is_likely_unrelated(workspace: &Workspace, file: &Lookalike) -> bool {
    if file.is_clearly_named {
        return false;
    }
    match file.purpose {
        Purpose::Settings | Purpose::Spec => !file.path.starts_with(workspace.cases_folder()),
        // A source called `library` is code for solutions to import.
        Purpose::Solution if stem_of(&file.path) == LIBRARY => true,
        // Beside `cases/`, the top folder may well hold a project's other files.
        _ => workspace.is_in_top_folder(&file.path) && !workspace.is_plain_folder(),
    }
}
