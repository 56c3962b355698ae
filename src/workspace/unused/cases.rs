//! Words the notes on files that look like cases, but that have the wrong name or place.

use std::path::Path;

use crate::error::Message;
use crate::files::is_companion;
use crate::problem::Problem;
use crate::process::shell;
use crate::workspace::file_list::FileList;
use crate::workspace::layout::{CASES, Workspace};
use crate::workspace::names::case_files::{has_extra_extension, is_input_or_answer};
use crate::workspace::names::stems::stem_of;

/// Returns the notes on files, or folders, that look like cases but are in no problem's folder.
/// `problem` is the one that they seem to be meant for, if that is known.
pub fn notes_on_stray_cases(
    workspace: &Workspace,
    problem: Option<&Problem>,
    paths: &[&Path],
) -> Vec<Message> {
    let name = problem.map_or("PROBLEM", |problem| &problem.name);
    let cases_go_beside_source = match problem {
        Some(problem) => problem.placement.is_loose,
        None => workspace.is_plain_folder(),
    };
    if !cases_go_beside_source {
        return match note_on_cases_outside_problem_folder(workspace, name, paths) {
            Some(note) => vec![note],
            None => Vec::new(),
        };
    }

    let faults = FaultyCases::sort_out(workspace, paths);
    let mut notes: Vec<Message> = Vec::new();
    if !faults.with_extra_extension.is_empty() {
        let files_are = faults.with_extra_extension.with_verb();
        notes.push(Message::new(
            format!("{files_are} not judged, because of the extra extension"),
            "an input's name ends in .in, and an answer's in .out or .ans",
        ));
    }
    if !faults.misplaced.is_empty() {
        notes.push(Message::new(
            format!("the cases in {} are not judged", faults.misplaced),
            format!("put them beside the source as {name}_1.in and so on, or in test/{name}/"),
        ));
    }
    if !faults.misnamed.is_empty() {
        let mut help = format!("name a case {name}_1.in and {name}_1.out");
        // An import takes every case in the folder, so it suits only a folder with one problem.
        if problem.is_some_and(|problem| problem.placement.is_alone) {
            let name = shell::quote(name);
            help += &format!(", or have `judge import . --name {name}` copy them");
        }
        let files_are = faults.misnamed.with_verb();
        notes.push(Message::new(format!("{files_are} not judged"), help));
    }
    notes
}

/// The unjudged cases beside a source, by what is wrong with them.
struct FaultyCases {
    /// These are like `1.in.txt`.
    with_extra_extension: FileList,
    /// These are folders such as `samples/`, or files such as `1.in` that lie in the wrong place.
    misplaced: FileList,
    /// These are like `input1.txt`.
    misnamed: FileList,
}

impl FaultyCases {
    fn sort_out(workspace: &Workspace, paths: &[&Path]) -> Self {
        let mut with_extra_extension: Vec<&Path> = Vec::new();
        let mut misplaced: Vec<&Path> = Vec::new();
        let mut misnamed: Vec<&Path> = Vec::new();
        for &path in paths {
            if has_extra_extension(path) {
                with_extra_extension.push(path);
            }
            if path.is_dir() || is_input_or_answer(path) {
                misplaced.push(path);
            } else if !has_extra_extension(path) {
                misnamed.push(path);
            }
        }
        Self {
            with_extra_extension: FileList::from_case_paths(workspace, with_extra_extension),
            misplaced: FileList::from_case_paths(workspace, misplaced),
            misnamed: FileList::from_case_paths(workspace, misnamed),
        }
    }
}

/// Returns the note on cases that belong in `cases/<problem>/`, unless `paths` is empty.
pub fn note_on_cases_outside_problem_folder(
    workspace: &Workspace,
    problem: &str,
    paths: &[&Path],
) -> Option<Message> {
    if paths.is_empty() {
        return None;
    }
    let files_are = FileList::from_case_paths(workspace, paths.iter().copied()).with_verb();
    Some(format!("{files_are} not judged: cases go in {CASES}/{problem}/").into())
}

/// Returns the note on a file in `cases/<problem>/` whose name means nothing to the judge.
/// Source code, notes, pictures and the like get none.
pub fn note_on_unknown_file(workspace: &Workspace, path: &Path) -> Option<String> {
    let label = workspace.label(path);
    if has_extra_extension(path) {
        let right_name = stem_of(path);
        let extension = path.extension()?.display();
        return Some(format!(
            "{label} is not judged, because of its extra .{extension}: rename it to {right_name}"
        ));
    }
    if workspace.has_language(path) || is_companion(path) {
        return None;
    }
    Some(format!(
        "{label} is not judged: cases are named NAME.in and NAME.out"
    ))
}
