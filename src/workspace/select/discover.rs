//! Decides which folder is the workspace of a command that was given no `--root`.
//!
//! It is usually the nearest folder upwards that holds `cases/`. It can also be a cargo project,
//! or a *plain folder*, in which sources and cases lie side by side.

use std::path::{Path, PathBuf};

use crate::error::{Context, Message, Result};
use crate::files::{Shown, relative};
use crate::process::filesystem::real_path;
use crate::settings::Layer;
use crate::workspace::advice;
use crate::workspace::layout::{CARGO_BINARIES, CARGO_MANIFEST, CASES, SOLUTIONS, Workspace};
use crate::workspace::loose::folder::{LooseFolder, TakeAnonymous};

/// The top folder of the workspace that a command is about.
pub struct FoundRoot {
    pub root: PathBuf,
    /// A note on cases that the user may have meant, but that this workspace does not judge.
    pub note: Option<Message>,
}

/// What a plain folder must hold to count as a workspace.
#[derive(Clone, Copy, PartialEq)]
pub enum FolderNeeds {
    SourcesAndCases,
    /// Sources are enough for a command that runs no cases, or that creates them.
    Sources,
}

impl FoundRoot {
    fn without_note(root: &Path) -> Self {
        Self {
            root: root.to_owned(),
            note: None,
        }
    }
}

pub fn current_folder() -> Result<PathBuf> {
    real_path(Path::new(".")).context("cannot find the current folder")
}

/// Returns the nearest folder, from `start` upwards, that holds `cases/`.
pub fn nearest_root(start: &Path) -> Option<&Path> {
    start.ancestors().find(|folder| folder.join(CASES).is_dir())
}

/// Finds the workspace for `typed`, which is the problem or path on the command line, if any.
/// The workspace around the current folder is chosen, unless it has no problem that matches `typed`
/// and some other candidate has one.
pub fn find_root(typed: Option<&str>, needs: FolderNeeds) -> Result<FoundRoot> {
    let current = current_folder()?;
    let enclosing_root = nearest_root(&current);
    if let Some(root) = enclosing_root {
        let is_obviously_meant = match typed {
            None => true,
            Some(typed) => root == current && root.join(CASES).join(typed).is_dir(),
        };
        if is_obviously_meant {
            return Ok(FoundRoot {
                root: root.to_owned(),
                note: note_on_ignored_plain_folder(root, &current),
            });
        }
    }

    let source_folder = folder_of_typed_file(typed, &current).unwrap_or_else(|| current.clone());
    // If `typed` matches nowhere, the likeliest workspace is returned, and reports that later.
    let mut fallback: Option<&Path> = enclosing_root;
    for root in candidate_roots(enclosing_root, &source_folder) {
        // If its settings are broken, the caller will report that on opening it again.
        let Ok(workspace) = Workspace::open(root.to_owned(), Layer::default()) else {
            return Ok(FoundRoot::without_note(root));
        };
        if let Some(typed) = typed
            && workspace.knows(typed)
        {
            return Ok(FoundRoot {
                root: root.to_owned(),
                note: note_on_ignored_cases(&workspace, typed, &source_folder),
            });
        }
        if has_loose_problems(&workspace, needs)? && fallback.is_none() {
            fallback = Some(root);
        }
    }
    match fallback {
        Some(root) => Ok(FoundRoot::without_note(root)),
        None => Err(advice::no_workspace()),
    }
}

/// Returns the folder that holds `typed`, if that is the path of a file.
fn folder_of_typed_file(typed: Option<&str>, current: &Path) -> Option<PathBuf> {
    let file = current.join(typed?);
    if !file.is_file() {
        return None;
    }
    real_path(file.parent()?).ok()
}

/// Lists the folders that could be the workspace, the likeliest first.
fn candidate_roots<'a>(enclosing_root: Option<&'a Path>, source_folder: &'a Path) -> Vec<&'a Path> {
    let mut roots: Vec<&Path> = Vec::new();
    if let Some(root) = enclosing_root {
        roots.push(root);
    }
    if let Some(root) = nearest_root(source_folder) {
        roots.push(root);
    }
    if let Some(project) = source_folder
        .ancestors()
        .find(|folder| is_cargo_project(folder))
    {
        roots.push(project);
    }
    roots.push(source_folder);
    roots
}

fn is_cargo_project(folder: &Path) -> bool {
    folder.join(CARGO_MANIFEST).is_file() && folder.join(CARGO_BINARIES).is_dir()
}

/// Whether the files outside `solutions/` and `cases/` are enough for the command to work on.
fn has_loose_problems(workspace: &Workspace, needs: FolderNeeds) -> Result<bool> {
    let loose = workspace.loose_folder()?;
    let has_enough_sources = needs == FolderNeeds::Sources && !loose.problem_names().is_empty();
    Ok(has_enough_sources || loose.looks_like_problems(workspace))
}

/// Returns a note if the current folder has sources and cases, yet the workspace above is judged.
fn note_on_ignored_plain_folder(root: &Path, current: &Path) -> Option<Message> {
    let is_part_of_workspace = current == root
        || current.starts_with(root.join(CASES))
        || current.starts_with(root.join(SOLUTIONS));
    if is_part_of_workspace {
        return None;
    }
    let workspace = Workspace::open(root.to_owned(), Layer::default()).ok()?;
    let loose = LooseFolder::read(&workspace, current).ok()?;
    if !loose.has_sources_and_cases() {
        return None;
    }
    let root = root.shown();
    Some(Message::new(
        format!("the cases in this folder are not judged: the workspace is {root}"),
        "to judge this folder instead, name a source or give --root .",
    ))
}

/// Returns a note if `folder` has a source named like `typed` with cases beside it, but those
/// cases are ignored because the workspace has a problem of the same name.
fn note_on_ignored_cases(workspace: &Workspace, typed: &str, folder: &Path) -> Option<Message> {
    let name = Path::new(typed).file_stem()?.to_str()?;
    let problem_folder = workspace.problem_folder(name);
    if folder.starts_with(workspace.cases_folder()) || !problem_folder.is_dir() {
        return None;
    }
    // If `solutions/` does not solve the problem, the cases in the top folder are judged too.
    let is_top_folder = folder == workspace.root;
    if is_top_folder && workspace.solution_extension(name).ok()?.is_none() {
        return None;
    }
    let loose = LooseFolder::read(workspace, folder).ok()?;
    // These are the cases that the source would be judged on if its folder were the workspace.
    let problem = loose.problem_solved_by(name)?;
    let files = loose.case_files_for(problem, TakeAnonymous::AlsoIfItHasNoCases, &mut Vec::new());
    let first_case = relative(&files.case_files.first()?.path, folder);
    let text = format!(
        "{first_case} is not judged: the cases of {name} are in {}",
        problem_folder.shown()
    );
    if is_top_folder {
        return Some(Message::from(text));
    }
    let help = format!(
        "to judge the files in that folder instead, give --root {}",
        folder.shown()
    );
    Some(Message::new(text, help))
}
