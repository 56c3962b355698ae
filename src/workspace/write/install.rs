//! Moves the files that `judge import` has made into the workspace: all of them, or none.
//!
//! An import first writes its files into a *staged* workspace, which is a temporary folder with
//! the same layout. Every move is planned before any is made, and a failure undoes those made.

use std::collections::HashMap;
use std::ffi::OsString;
use std::fs;
use std::io::{self, BufReader};
use std::path::{Path, PathBuf};

use crate::compare::{CompareRules, Comparison, compare};
use crate::error::{Result, bail};
use crate::files::{
    Data, Existing, ReadMode, Shown, already_exists, children, open_regular_file,
    retry_while_locked,
};
use crate::workspace::layout::Workspace;
use crate::workspace::names::case_files::{is_input, is_input_or_answer};

/// Merges `staged` into `workspace`. `existing` says whether an old file that is in the way is an
/// error, or is moved to `backup_folder`. Returns the case files that were removed because they
/// contradict a new case of their name.
pub fn install(
    staged: &Workspace,
    workspace: &Workspace,
    backup_folder: &Path,
    existing: Existing,
) -> Result<Vec<PathBuf>> {
    let mut plan = MergePlan {
        workspace,
        existing,
        replaced: Vec::new(),
        stale: Vec::new(),
        arrivals: Vec::new(),
    };
    plan.add(&staged.root, &workspace.root)?;

    // Everything old goes first, so that not even a crash leaves an input with the wrong answer.
    let mut moves: Vec<Move> = Vec::new();
    for (number, old_file) in plan.replaced.iter().chain(&plan.stale).enumerate() {
        moves.push(Move {
            from: old_file.clone(),
            to: backup_folder.join(format!("old{number}")),
        });
    }
    moves.extend(plan.arrivals);
    move_all_or_none(&moves, backup_folder)?;
    Ok(plan.stale)
}

struct Move {
    from: PathBuf,
    to: PathBuf,
}

fn move_all_or_none(moves: &[Move], backup_folder: &Path) -> Result<()> {
    for (index, Move { from, to }) in moves.iter().enumerate() {
        let Err(cause) = retry_while_locked(|| fs::rename(from, to)) else {
            continue;
        };
        for made in moves[..index].iter().rev() {
            // If this fails too, nothing more can be done than to report the first failure.
            let _ = fs::rename(&made.to, &made.from);
        }
        let is_removal = to.parent() == Some(backup_folder);
        let path_in_workspace = if is_removal { from } else { to };
        bail!(
            "cannot write {}: {cause}",
            path_in_workspace.shown(),
            help = "it has to be writable, and on the workspace's own disk"
        );
    }
    Ok(())
}

/// What has to happen for the staged files to become part of the workspace.
struct MergePlan<'a> {
    workspace: &'a Workspace,
    existing: Existing,
    /// The workspace's files whose place a staged file takes.
    replaced: Vec<PathBuf>,
    /// The workspace's case files that nothing replaces, but that contradict a staged case.
    /// An example is an old `1.ans` beside a new `1.in` and `1.out`.
    stale: Vec<PathBuf>,
    /// The moves from the staged workspace into the real one.
    arrivals: Vec<Move>,
}

impl MergePlan<'_> {
    /// Plans to put the file or folder `staged` at `target`.
    /// A folder that is new moves whole, so a new problem appears in one step.
    fn add(&mut self, staged: &Path, target: &Path) -> Result<()> {
        if staged.is_dir() && target.is_dir() {
            return self.add_folder_contents(staged, target);
        }
        if target.symlink_metadata().is_ok() {
            if have_same_bytes(staged, target).unwrap_or(false) {
                return Ok(());
            }
            if self.existing == Existing::Keep || target.is_dir() {
                return Err(already_exists(self.workspace.label(target).as_ref()));
            }
            self.replaced.push(target.to_owned());
        }
        self.arrivals.push(Move {
            from: staged.to_owned(),
            to: target.to_owned(),
        });
        Ok(())
    }

    fn add_folder_contents(&mut self, staged: &Path, target: &Path) -> Result<()> {
        let mut names: Vec<OsString> = Vec::new();
        for entry in fs::read_dir(staged)? {
            names.push(entry?.file_name());
        }
        // In reverse order, an answer arrives before its input, and a solution before the folder
        // of cases that makes it a problem.
        names.sort();
        for name in names.iter().rev() {
            self.add(&staged.join(name), &target.join(name))?;
        }
        if target.starts_with(self.workspace.cases_folder()) {
            self.add_stale_files(staged, target)?;
        }
        Ok(())
    }

    /// Finds the case files in the folder `target` that contradict a case in the folder `staged`.
    fn add_stale_files(&mut self, staged: &Path, target: &Path) -> Result<()> {
        let old_files: Vec<PathBuf> = children(target)?
            .into_iter()
            .filter(|entry| !entry.is_folder && is_input_or_answer(&entry.path))
            .map(|entry| entry.path)
            .collect();
        let old_input_by_case: HashMap<PathBuf, &Path> = old_files
            .iter()
            .filter(|path| is_input(path))
            .map(|path| (path.with_extension(""), path.as_path()))
            .collect();
        for old_file in &old_files {
            let staged_path = staged.join(old_file.strip_prefix(target)?);
            let new_input = staged_path.with_extension("in");
            if staged_path.exists() || !new_input.exists() {
                continue;
            }
            let old_input = old_input_by_case.get(&old_file.with_extension("")).copied();
            if fits_new_case(old_file, old_input, &new_input)? {
                continue;
            }
            if self.existing == Existing::Keep {
                let label = self.workspace.label(old_file);
                bail!(
                    "{label} does not fit the new case of that name",
                    help = "choose another name, or remove it with --force"
                );
            }
            self.stale.push(old_file.clone());
        }
        Ok(())
    }
}

/// Whether an old input or answer may stay beside the new case of the same name.
fn fits_new_case(old_file: &Path, old_input: Option<&Path>, new_input: &Path) -> io::Result<bool> {
    if is_input(old_file) {
        return have_same_text(old_file, new_input);
    }
    let new_answer = new_input.with_extension("out");
    if new_answer.exists() {
        return have_same_text(old_file, &new_answer);
    }
    // The new case has no answer. The old one is still right if the input has not changed.
    match old_input {
        Some(old_input) => have_same_text(old_input, new_input),
        None => Ok(false),
    }
}

fn have_same_bytes(left: &Path, right: &Path) -> io::Result<bool> {
    let mut left = BufReader::new(open_regular_file(left)?);
    let mut right = BufReader::new(open_regular_file(right)?);
    let comparison = compare(&mut left, &mut right, CompareRules::EXACT)?;
    Ok(matches!(comparison, Comparison::Same(_)))
}

/// Compares two files line by line, whatever their encodings and line endings are.
fn have_same_text(left: &Path, right: &Path) -> io::Result<bool> {
    let mut left = Data::File(left.to_owned()).open(ReadMode::Cleaned)?;
    let mut right = Data::File(right.to_owned()).open(ReadMode::Cleaned)?;
    let comparison = compare(&mut left.reader, &mut right.reader, CompareRules::LINES)?;
    Ok(matches!(comparison, Comparison::Same(_)))
}
