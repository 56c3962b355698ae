//! Says why a file that looks like a case, a tool or a setting is not used.

use std::path::{Path, PathBuf};

use crate::compile::Grader;
use crate::error::Message;
use crate::files::{is_companion, lowercase_extension};
use crate::problem::{Problem, Role, UnusedTool};
use crate::process::filesystem::real_path;
use crate::process::shell;
use crate::workspace::file_list::FileList;
use crate::workspace::layout::{CASES, PROBLEM_FILE, SPEC_FILE, WORKSPACE_FILE, Workspace};
use crate::workspace::load::cases::Side;
use crate::workspace::names::lookalikes::{Lookalike, Purpose, has_extra_extension, without_txt};
use crate::workspace::names::stems::stem_of;

/// Whether one of the problem's tools or settings files is this file, or was built from it.
pub fn is_used_by(workspace: &Workspace, problem: &Problem, file: &Lookalike) -> bool {
    if file.purpose == Purpose::Grader {
        return problem
            .graders
            .iter()
            .any(|grader| grader.path == file.path);
    }
    let is_a_solution = problem
        .solutions
        .iter()
        .any(|own| own.source.path == file.path);
    let Some(used) = file_in_use(workspace, problem, file.purpose) else {
        return is_a_solution;
    };
    let is_compiled = matches!(lowercase_extension(&file.path).as_str(), "" | "exe")
        && used.file_stem() == file.path.file_stem();
    is_a_solution || is_compiled || is_same_file(&used, &file.path)
}

/// Some file systems open `Problem.toml` when they are asked for `problem.toml`.
pub fn is_same_file(left: &Path, right: &Path) -> bool {
    left == right || real_path(left).is_ok_and(|left| real_path(right).ok() == Some(left))
}

fn file_in_use(workspace: &Workspace, problem: &Problem, purpose: Purpose) -> Option<PathBuf> {
    let label = match purpose {
        Purpose::Tool(role) => return problem.tools.get(role).map(|tool| tool.path.clone()),
        Purpose::Settings => &problem.placement.settings_file,
        Purpose::Spec => &problem.placement.spec_file,
        Purpose::Case | Purpose::Grader | Purpose::Solution => return None,
    };
    Some(workspace.root.join(label)).filter(|path| path.exists())
}

/// Adds a note to `notes`, or keeps it with the problem if only some commands would use the file.
pub fn report(file: &Lookalike, note: Message, problem: &mut Problem, notes: &mut Vec<Message>) {
    match file.purpose {
        // Most contestants keep a `gen.py` and a `brute.cpp`, which an ordinary run has no use for.
        Purpose::Tool(role @ (Role::Generator | Role::Reference)) if !file.is_plainly_named => {
            problem.unused_tools.push(UnusedTool { role, note });
        }
        _ => notes.push(note),
    }
}

/// The note on a file that `problem` does not use. With no problem, the file could be anybody's.
pub fn note_on(workspace: &Workspace, problem: Option<&Problem>, file: &Lookalike) -> Message {
    let (label, name) = (workspace.label(&file.path), without_txt(&file.path));
    let extension = lowercase_extension(&name);
    let usual_name = match file.purpose {
        Purpose::Tool(role) => format!("{}.{extension}", role.name()),
        Purpose::Grader => format!("{}.{extension}", Grader::NAME),
        Purpose::Settings => PROBLEM_FILE.to_owned(),
        Purpose::Spec => SPEC_FILE.to_owned(),
        Purpose::Case | Purpose::Solution => format!("{}.{extension}", stem_of(&name)),
    };
    if file.purpose == Purpose::Settings && stem_of(&name).to_lowercase().contains("judge") {
        let place = format!("{WORKSPACE_FILE} at the top of the workspace");
        return format!("{label} is not used: settings for all problems go in {place}").into();
    }
    if let Some(problem) = problem
        && let Some(used) = file_in_use(workspace, problem, file.purpose)
    {
        let (used, name) = (workspace.label(&used), &problem.name);
        return Message::new(
            format!("{label} is not used: {name} has {used}"),
            "keep one",
        );
    }
    if file.path.is_dir() {
        let help = "give the problem a folder of its own with `judge new`, and move it there";
        return Message::new(
            format!("{label} is not used: a tool here is one file"),
            help,
        );
    }
    let is_program = !matches!(file.purpose, Purpose::Settings | Purpose::Spec);
    let is_foreign = file.purpose == Purpose::Solution && name == file.path;
    if is_foreign || is_program && !workspace.has_language(usual_name.as_ref()) {
        return workspace.unknown_language(&file.path).message();
    }
    let prefix = match problem {
        _ if file.purpose == Purpose::Solution => String::new(),
        Some(problem) => problem.placement.tool_prefix.clone(),
        None if workspace.is_flat() => "PROBLEM_".to_owned(),
        None => format!("{CASES}/PROBLEM/"),
    };
    let wanted = format!("{prefix}{usual_name}");
    if label == usual_name {
        let mut help = format!("call it {wanted}");
        if file.purpose == Purpose::Settings {
            help += &format!(", or {WORKSPACE_FILE} if it is for all problems");
        }
        return Message::new(
            format!("it is unclear whose {label} is, so it is not used"),
            help,
        );
    }
    let is_in_place = Path::new(&label).parent() == Path::new(&wanted).parent();
    let wanted = if is_in_place && prefix.ends_with('/') {
        usual_name
    } else {
        wanted
    };
    format!("{label} is not used: name it {wanted}").into()
}

/// The notes on the files outside the problems' own folders that look like cases.
pub fn notes_on_cases(
    workspace: &Workspace,
    problem: Option<&Problem>,
    paths: &[&Path],
) -> Vec<Message> {
    let name = problem.map_or("PROBLEM", |problem| &problem.name);
    let is_loose = problem.map_or(workspace.is_flat(), |problem| problem.placement.is_loose);
    if !is_loose {
        return note_on_misplaced_cases(workspace, name, paths)
            .into_iter()
            .collect();
    }
    let list = |is_wanted: &dyn Fn(&Path) -> bool| {
        let wanted = paths.iter().filter(|path| is_wanted(path));
        let labels: Vec<String> = wanted.map(|path| workspace.label(path)).collect();
        FileList::of_cases(labels.iter().map(String::as_str))
    };
    let mut notes: Vec<Message> = Vec::new();
    let doubled = list(&has_extra_extension);
    if !doubled.is_empty() {
        notes.push(Message::new(
            format!(
                "{} not judged, because of the extra extension",
                doubled.with_verb()
            ),
            "an input's name ends in .in, and an answer's in .out or .ans",
        ));
    }
    let is_misplaced = |path: &Path| path.is_dir() || Side::of(path).is_some();
    let misplaced = list(&is_misplaced);
    if !misplaced.is_empty() {
        notes.push(Message::new(
            format!("the cases in {misplaced} are not judged"),
            format!("put them beside the source as {name}_1.in and so on, or in test/{name}/"),
        ));
    }
    let misnamed = list(&|path| !has_extra_extension(path) && !is_misplaced(path));
    if !misnamed.is_empty() {
        let mut help = format!("name a case {name}_1.in and {name}_1.out");
        // An import takes every case in the folder, whoever's it is.
        if problem.is_some_and(|problem| problem.placement.is_alone) {
            help += &format!(
                ", or have `judge import . --name {}` copy them",
                shell::quote(name)
            );
        }
        notes.push(Message::new(
            format!("{} not judged", misnamed.with_verb()),
            help,
        ));
    }
    notes
}

/// The note on cases of `name` that lie outside its folder, if there are any.
pub fn note_on_misplaced_cases(
    workspace: &Workspace,
    name: &str,
    paths: &[&Path],
) -> Option<Message> {
    if paths.is_empty() {
        return None;
    }
    let labels: Vec<String> = paths.iter().map(|path| workspace.label(path)).collect();
    let files = FileList::of_cases(labels.iter().map(String::as_str)).with_verb();
    Some(format!("{files} not judged: cases go in {CASES}/{name}/").into())
}

/// The note on a file in a problem's own folder that has no name that the judge knows.
pub fn note_on_unknown_file(workspace: &Workspace, path: &Path) -> Option<String> {
    let label = workspace.label(path);
    if has_extra_extension(path) {
        let (stem, extension) = (stem_of(path), path.extension()?.display());
        return Some(format!(
            "{label} is not judged, because of its extra .{extension}: rename it to {stem}"
        ));
    }
    if workspace.has_language(path) || is_companion(path) {
        return None;
    }
    Some(format!(
        "{label} is not judged: cases are named NAME.in and NAME.out"
    ))
}
