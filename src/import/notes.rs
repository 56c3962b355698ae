//! The notes that an import gives the user whatever the package's format: what is left to do, and
//! what became of the files that the problem had before.

use std::path::PathBuf;

use super::plan::Plan;
use crate::error::{Message, Result};
use crate::files::{children, portable};
use crate::problem::Role;
use crate::process::shell;
use crate::workspace::Workspace;

/// Warns of a checker or an interactor that the problem had before the import. It stays, and goes
/// on deciding verdicts.
pub fn on_leftover_tools(
    workspace: &Workspace,
    problem: &str,
    plan: &Plan,
) -> Result<Vec<Message>> {
    let folder = workspace.problem_folder(problem);
    let mut notes: Vec<Message> = Vec::new();
    for entry in children(&folder)? {
        let decides_verdicts = matches!(
            Role::named_by(&entry.path),
            Some(Role::Checker | Role::Interactor)
        );
        let is_imported = plan
            .case_files
            .iter()
            .any(|file| folder.join(&file.name).starts_with(&entry.path));
        if decides_verdicts && !is_imported {
            let label = workspace.label(&entry.path);
            let text = format!("{label} is not from this import, and still decides verdicts");
            notes.push(text.into());
        }
    }
    Ok(notes)
}

/// Says what the user still has to do, above all to get what only running the package's programs
/// can supply.
pub fn on_next_steps(workspace: &Workspace, problem: &str, plan: &Plan) -> Vec<Message> {
    let quoted_problem = shell::quote(problem);
    let mut notes: Vec<Message> = Vec::new();
    if let Some(name) = first_name_forbidden_on_windows(plan) {
        let allowed = portable(name);
        notes.push(Message::new(
            format!("Windows does not allow the name {name}"),
            format!("to use the workspace there, rename it to {allowed}"),
        ));
    }
    if plan.lacks_time_limit {
        notes.push(Message::new(
            "the package states no time limit, so the default applies",
            format!("`judge timelimit {quoted_problem}` derives one from the submissions"),
        ));
    }
    if plan.lacks_answers {
        let folder = workspace.label(&workspace.further_solutions_folder(problem));
        let solution = match &plan.solution_for_answers {
            Some(name) => shell::quote(&format!("{folder}/{name}")),
            None => "FILE".to_owned(),
        };
        notes.push(Message::new(
            "the package lacks answers",
            format!("`judge accept {quoted_problem} --solution {solution}` makes them"),
        ));
    }
    notes
}

/// Finds the alphabetically first of the planned file names that Windows does not allow.
fn first_name_forbidden_on_windows(plan: &Plan) -> Option<&str> {
    plan.case_files
        .iter()
        .chain(&plan.solution_files)
        .map(|file| file.name.as_str())
        .filter(|name| portable(name) != *name)
        .min()
}

/// Tells which of the problem's old case files were removed because they contradict an imported
/// case of the same name. `removed` lists such files for all the imported problems.
pub fn on_removed_files(
    workspace: &Workspace,
    problem: &str,
    removed: &[PathBuf],
) -> Option<Message> {
    let folder = workspace.problem_folder(problem);
    let mut in_folder = removed.iter().filter(|file| file.starts_with(&folder));
    let first = workspace.label(in_folder.next()?);
    let files = match in_folder.count() {
        0 => first,
        more => format!("{first} and {more} more"),
    };
    Some(format!("removed {files}, which the imported cases contradict").into())
}
