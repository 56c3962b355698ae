//! Finds the workspace that a command is about, and the solution that was saved last.

use std::path::{Path, PathBuf};

use crate::error::{Context, Message, Result, error};
use crate::files::{Shown, files_below, relative};
use crate::process::filesystem::real_path;
use crate::settings::Layer;
use crate::workspace::advice;
use crate::workspace::layout::{CASES, LIBRARY, SOLUTIONS, Workspace};
use crate::workspace::loose::folder::{Attempt, BINARIES, LooseFolder};

pub fn current_folder() -> Result<PathBuf> {
    real_path(Path::new(".")).context("cannot find the current folder")
}

/// The nearest folder, from `start` upwards, that holds `cases/`.
pub fn nearest_root(start: &Path) -> Option<&Path> {
    start.ancestors().find(|folder| folder.join(CASES).is_dir())
}

/// The workspace around the current folder, unless only another knows the problem `typed`:
/// the one around its file, a cargo project, or a plain folder. It may come with a note.
pub fn root_for(typed: Option<&str>, needs_cases: bool) -> Result<(PathBuf, Option<Message>)> {
    let here = &current_folder()?;
    let file = typed
        .map(|typed| here.join(typed))
        .filter(|file| file.is_file());
    let beside = file
        .as_ref()
        .and_then(|file| real_path(file.parent()?).ok());
    let beside = beside.as_deref().unwrap_or(here);
    let around = nearest_root(here);
    let is_plain =
        |root: &&Path| typed.is_none_or(|it| *root == here && root.join(CASES).join(it).is_dir());
    if let Some(root) = around.filter(is_plain) {
        return Ok((root.to_owned(), plain_folder_passed_over(root, here)));
    }
    let is_project = |it: &&Path| it.join("Cargo.toml").is_file() && it.join(BINARIES).is_dir();
    let candidates = [
        around,
        nearest_root(beside),
        beside.ancestors().find(is_project),
        Some(beside),
    ];
    let mut nearest_miss = around;
    for root in candidates.into_iter().flatten() {
        // Its settings are broken, which opening it again will say.
        let Ok(workspace) = Workspace::open(root.to_owned(), Layer::default()) else {
            return Ok((root.to_owned(), None));
        };
        if let Some(typed) = typed.filter(|typed| workspace.knows(typed)) {
            return Ok((root.to_owned(), workspace.cases_passed_over(typed, beside)));
        }
        let loose = workspace.loose_folder()?;
        if loose.looks_like_problems(&workspace) || !needs_cases && !loose.problems().is_empty() {
            nearest_miss.get_or_insert(root);
        }
    }
    Ok((
        nearest_miss.ok_or_else(advice::no_workspace)?.to_owned(),
        None,
    ))
}

/// A note, if the current folder has sources and cases but the workspace around it is judged.
fn plain_folder_passed_over(root: &Path, here: &Path) -> Option<Message> {
    if here == root
        || [CASES, SOLUTIONS]
            .iter()
            .any(|own| here.starts_with(root.join(own)))
    {
        return None;
    }
    let workspace = Workspace::open(root.to_owned(), Layer::default()).ok()?;
    if !LooseFolder::read(&workspace, here).ok()?.has_cases() {
        return None;
    }
    let text = format!(
        "the cases in this folder are not judged: the workspace is {}",
        root.shown()
    );
    Some(Message::new(
        text,
        "to judge this folder instead, name a source or give --root .",
    ))
}

impl Workspace {
    /// A note, if `folder` has a source and cases of the name `typed`, which means another problem here.
    fn cases_passed_over(&self, typed: &str, folder: &Path) -> Option<Message> {
        let name = Path::new(typed).file_stem()?.to_str()?;
        let is_own = folder.starts_with(self.cases_folder()) || !self.problem_folder(name).is_dir();
        if is_own || folder == self.root && self.solution_extension(name).ok()?.is_none() {
            return None;
        }
        let loose = LooseFolder::read(self, folder).ok()?;
        let share = loose.share_of(loose.problem_of(name)?, true, &mut Vec::new());
        let (case, cases) = (
            relative(&share.cases.first()?.path, folder),
            self.problem_folder(name),
        );
        let text = format!(
            "{case} is not judged: the cases of {name} are in {}",
            cases.shown()
        );
        let help = format!(
            "to judge the files in that folder instead, give --root {}",
            folder.shown()
        );
        Some(Message {
            text,
            help: (folder != self.root).then_some(help),
        })
    }

    /// Whether a source lies in another folder, with cases beside it.
    pub(in crate::workspace) fn is_judged_elsewhere(&self, source: &Path) -> bool {
        let folder = source
            .parent()
            .filter(|it| *it != self.root && !it.starts_with(self.root.join(BINARIES)));
        folder.is_some_and(|folder| {
            LooseFolder::read(self, folder).is_ok_and(|it| it.has_cases())
                || !source.starts_with(&self.root)
        })
    }

    /// The path of the solution that was saved last.
    pub fn last_saved(&self) -> Result<String> {
        let (loose, solutions) = (self.loose_folder()?, self.solutions_folder());
        let mut files = files_below(&solutions)?;
        files.retain(|file| {
            let first = file
                .strip_prefix(&solutions)
                .ok()
                .and_then(|it| it.iter().next());
            let first = Path::new(first.unwrap_or_default());
            let is_solved =
                |name: &Path| name != LIBRARY && self.cases_folder().join(name).is_dir();
            self.has_language(file) && (is_solved(first) || is_solved(&first.with_extension("")))
        });
        for Attempt { problem, path, .. } in loose.attempts() {
            let has_cases =
                loose.cases.has_input_for(problem) || self.problem_folder(problem).is_dir();
            if self.is_flat() || has_cases {
                files.push(path.clone());
            }
        }
        let last = files
            .iter()
            .max_by_key(|file| file.metadata().and_then(|it| it.modified()).ok());
        let last = last.ok_or_else(|| {
            error!(
                "there is no solution yet",
                help = "start one with `judge new NAME`"
            )
        })?;
        // It may be one file of a solution that is a folder.
        let programs = last
            .ancestors()
            .filter(|it| it.starts_with(&solutions) && self.has_language(it));
        Ok(programs
            .last()
            .unwrap_or(last)
            .to_string_lossy()
            .into_owned())
    }
}
