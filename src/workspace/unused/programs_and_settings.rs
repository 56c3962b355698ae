//! Says why a file that looks like a program, a settings file or an `input.spec` is not used.
//!
//! Such a file is called a *lookalike*. An example is `check.py`, where the judge only uses
//! `checker.py`.

use std::path::{Path, PathBuf};

use crate::compile::Grader;
use crate::error::Message;
use crate::files::lowercase_extension;
use crate::problem::{Problem, Role, UnusedTool};
use crate::process::filesystem::real_path;
use crate::workspace::layout::{CASES, PROBLEM_FILE, SPEC_FILE, WORKSPACE_FILE, Workspace};
use crate::workspace::names::lookalikes::{Lookalike, Purpose, without_txt};
use crate::workspace::names::stems::stem_of;

/// Makes a note on a lookalike of `problem`, unless the problem does use it.
pub fn note_if_unused(
    workspace: &Workspace,
    problem: &mut Problem,
    file: &Lookalike,
    notes: &mut Vec<Message>,
) {
    if !is_used_by(workspace, problem, file) {
        let note = explain_unused(workspace, Some(problem), file);
        add_or_defer_note(file, note, problem, notes);
    }
}

/// Adds `note` to `notes`. If the file only hints at a generator or a reference solution, the note
/// is stored in the problem instead, and shown only by the commands that need such a program.
pub fn add_or_defer_note(
    file: &Lookalike,
    note: Message,
    problem: &mut Problem,
    notes: &mut Vec<Message>,
) {
    match file.purpose {
        // Most contestants keep a `gen.py` and a `brute.cpp`, which an ordinary run has no use for.
        Purpose::Tool(role @ (Role::Generator | Role::Reference)) if !file.is_clearly_named => {
            problem.unused_tools.push(UnusedTool { role, note });
        }
        _ => notes.push(note),
    }
}

/// Whether the problem uses this file, or the source that the file was compiled from.
pub fn is_used_by(workspace: &Workspace, problem: &Problem, file: &Lookalike) -> bool {
    if file.purpose == Purpose::Grader {
        return problem
            .graders
            .iter()
            .any(|grader| grader.path == file.path);
    }
    let mut solutions = problem.solutions.iter();
    if solutions.any(|solution| solution.source.path == file.path) {
        return true;
    }
    let Some(used) = file_in_use(workspace, problem, file.purpose) else {
        return false;
    };
    let is_compiled_from_used = matches!(lowercase_extension(&file.path).as_str(), "" | "exe")
        && used.file_stem() == file.path.file_stem();
    is_compiled_from_used || is_same_file(&used, &file.path)
}

/// Different paths can be one file: some file systems open `Problem.toml` for `problem.toml`.
pub fn is_same_file(left: &Path, right: &Path) -> bool {
    if left == right {
        return true;
    }
    match (real_path(left), real_path(right)) {
        (Ok(left), Ok(right)) => left == right,
        _ => false,
    }
}

/// Returns the problem's checker, settings file or the like, if it has one. The result is always
/// `None` for cases, graders and solutions, since a problem may have several of those.
fn file_in_use(workspace: &Workspace, problem: &Problem, purpose: Purpose) -> Option<PathBuf> {
    let label = match purpose {
        Purpose::Tool(role) => return problem.tools.get(role).map(|tool| tool.path.clone()),
        Purpose::Settings => &problem.placement.settings_file,
        Purpose::Spec => &problem.placement.spec_file,
        Purpose::Case | Purpose::Grader | Purpose::Solution => return None,
    };
    let path = workspace.root.join(label);
    if path.exists() { Some(path) } else { None }
}

/// Words the note on an unused file. `problem` is the one that it seems to be meant for, if known.
pub fn explain_unused(
    workspace: &Workspace,
    problem: Option<&Problem>,
    file: &Lookalike,
) -> Message {
    let label = workspace.label(&file.path);
    let path_without_txt = without_txt(&file.path);
    let is_meant_as_workspace_file = file.purpose == Purpose::Settings
        && stem_of(&path_without_txt).to_lowercase().contains("judge");
    if is_meant_as_workspace_file {
        let place = format!("{WORKSPACE_FILE} at the top of the workspace");
        return format!("{label} is not used: settings for all problems go in {place}").into();
    }
    if let Some(problem) = problem
        && let Some(used) = file_in_use(workspace, problem, file.purpose)
    {
        let used = workspace.label(&used);
        return Message::new(
            format!("{label} is not used: {} has {used}", problem.name),
            "keep one",
        );
    }
    if file.path.is_dir() {
        return Message::new(
            format!("{label} is not used: a tool here is one file"),
            "give the problem a folder of its own with `judge new`, and move it there",
        );
    }
    let is_in_unknown_language = match file.purpose {
        Purpose::Settings | Purpose::Spec => false,
        // Unless the name is like `a.cpp.txt`, an unused solution has an unknown extension.
        Purpose::Solution if path_without_txt == file.path => true,
        _ => !workspace.has_language(Path::new(&proper_file_name(file))),
    };
    if is_in_unknown_language {
        return workspace.unknown_language_error(&file.path).message();
    }
    advise_renaming(workspace, problem, file)
}

/// Returns the name that the judge would know the file by in a problem's own folder.
fn proper_file_name(file: &Lookalike) -> String {
    let path = without_txt(&file.path);
    let extension = lowercase_extension(&path);
    match file.purpose {
        Purpose::Tool(role) => format!("{}.{extension}", role.name()),
        Purpose::Grader => format!("{}.{extension}", Grader::NAME),
        Purpose::Settings => PROBLEM_FILE.to_owned(),
        Purpose::Spec => SPEC_FILE.to_owned(),
        Purpose::Case | Purpose::Solution => format!("{}.{extension}", stem_of(&path)),
    }
}

/// Words the note on a file that would be used under another name, or in another folder.
fn advise_renaming(workspace: &Workspace, problem: Option<&Problem>, file: &Lookalike) -> Message {
    let label = workspace.label(&file.path);
    let proper_name = proper_file_name(file);
    let prefix = if file.purpose == Purpose::Solution {
        String::new()
    } else if let Some(problem) = problem {
        problem.placement.tool_prefix.clone()
    } else if workspace.is_plain_folder() {
        "PROBLEM_".to_owned()
    } else {
        format!("{CASES}/PROBLEM/")
    };
    let proper_label = format!("{prefix}{proper_name}");

    let lacks_only_the_prefix = label == proper_name;
    if lacks_only_the_prefix {
        let mut help = format!("call it {proper_label}");
        if file.purpose == Purpose::Settings {
            help += &format!(", or {WORKSPACE_FILE} if it is for all problems");
        }
        return Message::new(
            format!("it is unclear whose {label} is, so it is not used"),
            help,
        );
    }
    // The problem's folder is not spelled out for a file that is in it already.
    let is_in_problem_folder =
        prefix.ends_with('/') && Path::new(&label).parent() == Path::new(&proper_label).parent();
    let new_name = if is_in_problem_folder {
        proper_name
    } else {
        proper_label
    };
    format!("{label} is not used: name it {new_name}").into()
}
