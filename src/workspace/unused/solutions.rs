//! Words the notes on solutions that a run leaves out, although the user may expect them in it.
//!
//! Most of these are *loose* sources, which lie outside `solutions/` with their cases beside them.

use std::path::Path;

use crate::error::Message;
use crate::workspace::file_list::FileList;
use crate::workspace::layout::{CASES, LIBRARY, SOLUTIONS, Workspace};
use crate::workspace::listing::{Listing, source_stems_in};
use crate::workspace::loose::folder::TakeAnonymous;
use crate::workspace::names::stems::{is_one_of, stem_of};

/// Returns the notes on the solutions that are left out when the user names no problem.
pub fn notes_on_unjudged_solutions(workspace: &Workspace, listing: &Listing) -> Vec<Message> {
    let mut notes = notes_on_unlisted_loose_problems(workspace, listing);
    notes.extend(notes_on_folders_without_cases(workspace, listing));
    if let Some(note) = note_on_further_loose_solutions(workspace, listing) {
        notes.push(note);
    }
    notes
}

/// Returns a note for each loose problem that has cases but is left out. A workspace that has
/// `cases/` judges such a problem only if the user names it.
fn notes_on_unlisted_loose_problems(workspace: &Workspace, listing: &Listing) -> Vec<Message> {
    let loose = &listing.loose;
    let mut notes: Vec<Message> = Vec::new();
    for name in loose.problem_names() {
        if listing.has_problem(name) {
            continue;
        }
        let files = loose.case_files_for(name, TakeAnonymous::OnlyIfAlone, &mut Vec::new());
        let paths = files.case_files.iter().map(|entry| entry.path.as_path());
        let cases = FileList::from_case_paths(workspace, paths);
        if cases.is_empty() {
            continue;
        }
        let sources_are = FileList::from_paths(workspace, loose.sources_named(name)).with_verb();
        notes.push(Message::new(
            format!(
                "{sources_are} not among the workspace's solutions, and so not judged on {cases}"
            ),
            format!("`judge {name}` judges it"),
        ));
    }
    notes
}

/// Returns a note for each folder of solutions in `solutions/` that is named after no problem.
fn notes_on_folders_without_cases(workspace: &Workspace, listing: &Listing) -> Vec<Message> {
    let mut notes: Vec<Message> = Vec::new();
    for entry in listing.solution_entries.values().flatten() {
        let name = entry.path.file_name().unwrap_or_default().to_string_lossy();
        let stem = stem_of(&entry.path);
        let has_problem = listing.has_problem(&name) || listing.has_problem(&stem);
        if entry.is_folder
            && !has_problem
            && name != LIBRARY
            && holds_a_solution(workspace, &entry.path)
        {
            let label = workspace.label(&entry.path);
            notes.push(format!("{label} is not judged: there is no {CASES}/{stem}/").into());
        }
    }
    notes
}

/// Whether the folder has a source such as `main.cpp`, or one with the folder's name. A folder with
/// neither likely holds code that solutions import.
fn holds_a_solution(workspace: &Workspace, folder: &Path) -> bool {
    let folder_stem = stem_of(folder);
    source_stems_in(workspace, folder)
        .iter()
        .any(|stem| is_one_of(stem, &[&folder_stem, "main", "sol", "solution"]))
}

/// Returns a note on the loose sources such as `a_2.py` beside `a.py`. Each is a further solution
/// of `a`, and is judged only if the user names it.
fn note_on_further_loose_solutions(workspace: &Workspace, listing: &Listing) -> Option<Message> {
    let mut files = FileList::default();
    for solution in listing.loose.solutions() {
        if !solution.is_main && listing.has_problem(solution.problem) {
            files.add(&workspace.label(solution.path));
        }
    }
    if files.is_empty() {
        return None;
    }
    let files_are = files.with_verb();
    Some(Message::new(
        format!("{files_are} not judged: a name like a_2 beside a means a further solution of a"),
        "name such a solution to judge it, or give it cases of its own",
    ))
}

/// Returns a note if a loose source of the problem's name is ignored in favour of `solutions/`.
pub fn note_on_displaced_sources(
    workspace: &Workspace,
    listing: &Listing,
    problem: &str,
) -> Option<Message> {
    let sources = listing.loose.sources_named(problem);
    let first_source = workspace.label(sources.first()?);
    if !listing.is_solved_in_solutions_folder(workspace, problem) {
        return None;
    }
    let sources_are = FileList::from_paths(workspace, sources).with_verb();
    let mut text = format!("{sources_are} not judged, since {problem} is solved in {SOLUTIONS}/");
    let anonymous_cases = listing.loose.cases.anonymous_list();
    if !anonymous_cases.is_empty() {
        text += &format!(", and {problem} is not judged on {anonymous_cases}");
    }
    Some(Message::new(
        text,
        format!("`judge {first_source}` judges it"),
    ))
}
