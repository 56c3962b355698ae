//! Moves finished files into the workspace: all of them, or none.

use std::collections::HashMap;
use std::fs::{self, File};
use std::io::{self, BufReader};
use std::path::{Path, PathBuf};

use crate::compare::{CompareRules, Comparison, compare};
use crate::error::{Result, bail};
use crate::files::{
    Data, Existing, ReadMode, Shown, already_exists, children, open_ordinary, retry_while_locked,
};
use crate::workspace::layout::Workspace;
use crate::workspace::load::cases::Side;

/// Merges the workspace `staged` into `workspace`. What it replaces goes into `attic`.
/// Returns the case files that it removed because they belong to what was replaced.
pub fn install(
    staged: &Workspace,
    workspace: &Workspace,
    attic: &Path,
    existing: Existing,
) -> Result<Vec<PathBuf>> {
    let mut merge = Merge {
        workspace,
        existing,
        replaced: Vec::new(),
        stale: Vec::new(),
        moves: Vec::new(),
    };
    merge.plan(&staged.root, &workspace.root)?;
    // Everything old goes first, so that not even a crash leaves an input with another's answer.
    let old = merge.replaced.iter().chain(&merge.stale).zip(0..);
    let removals = old.map(|(path, number)| (path.clone(), attic.join(format!("old{number}"))));
    let moves: Vec<(PathBuf, PathBuf)> = removals.chain(merge.moves).collect();
    for (done, (from, to)) in moves.iter().enumerate() {
        if let Err(cause) = retry_while_locked(|| fs::rename(from, to)) {
            moves[..done]
                .iter()
                .rev()
                .for_each(|(from, to)| drop(fs::rename(to, from)));
            let help = "it has to be writable, and on the workspace's own disk";
            let own = if to.parent() == Some(attic) { from } else { to };
            bail!("cannot write {}: {cause}", own.shown(), help = "{help}");
        }
    }
    Ok(merge.stale)
}

struct Merge<'a> {
    workspace: &'a Workspace,
    existing: Existing,
    replaced: Vec<PathBuf>,
    stale: Vec<PathBuf>,
    moves: Vec<(PathBuf, PathBuf)>,
}

impl Merge<'_> {
    /// A folder that is new moves whole, so a new problem appears in one step.
    fn plan(&mut self, from: &Path, to: &Path) -> Result<()> {
        if from.is_dir() && to.is_dir() {
            let mut names = fs::read_dir(from)?
                .map(|entry| Ok(entry?.file_name()))
                .collect::<io::Result<Vec<_>>>()?;
            // Solutions go before cases, which are what makes a problem, and answers before inputs.
            names.sort_by(|a, b| b.cmp(a));
            names
                .iter()
                .try_for_each(|name| self.plan(&from.join(name), &to.join(name)))?;
            let holds_cases = to.starts_with(self.workspace.cases_folder());
            return if holds_cases {
                self.find_stale(from, to)
            } else {
                Ok(())
            };
        }
        if to.symlink_metadata().is_ok() {
            if have_same_bytes(from, to).unwrap_or(false) {
                return Ok(());
            } else if self.existing == Existing::Keep || to.is_dir() {
                return Err(already_exists(self.workspace.label(to).as_ref()));
            }
            self.replaced.push(to.to_owned());
        }
        self.moves.push((from.to_owned(), to.to_owned()));
        Ok(())
    }

    /// Finds the case files in `to` that nothing replaces, yet that contradict a case in `from`.
    fn find_stale(&mut self, from: &Path, to: &Path) -> Result<()> {
        let files = children(to)?.into_iter().filter(|entry| !entry.is_folder);
        let files: Vec<(Side, PathBuf)> = files
            .filter_map(|entry| Some((Side::of(&entry.path)?, entry.path)))
            .collect();
        let inputs = files.iter().filter(|(side, _)| *side == Side::Input);
        let inputs: HashMap<PathBuf, &PathBuf> = inputs
            .map(|(_, path)| (path.with_extension(""), path))
            .collect();
        for (side, old) in &files {
            let namesake = from.join(old.strip_prefix(to)?);
            let [input, answer] = ["in", "out"].map(|it| namesake.with_extension(it));
            if namesake.exists() || !input.exists() {
                continue;
            }
            let still_holds = match (side, inputs.get(&old.with_extension(""))) {
                (Side::Input, _) => have_same_text(old, &input)?,
                (Side::Answer, _) if answer.exists() => have_same_text(old, &answer)?,
                (Side::Answer, Some(old_input)) => have_same_text(old_input, &input)?,
                (Side::Answer, None) => false,
            };
            if !still_holds && self.existing == Existing::Keep {
                let label = self.workspace.label(old);
                let help = "choose another name, or remove it with --force";
                bail!(
                    "{label} does not fit the new case of that name",
                    help = "{help}"
                );
            }
            self.stale.extend((!still_holds).then(|| old.clone()));
        }
        Ok(())
    }
}

fn have_same_bytes(left: &Path, right: &Path) -> io::Result<bool> {
    let [left, right] = [left, right].map(|path| open_ordinary(path).map(BufReader::<File>::new));
    Ok(matches!(
        compare(&mut left?, &mut right?, CompareRules::EXACT)?,
        Comparison::Same(_)
    ))
}

fn have_same_text(left: &Path, right: &Path) -> io::Result<bool> {
    let [left, right] = [left, right].map(|it| Data::File(it.to_owned()).open(ReadMode::Cleaned));
    Ok(matches!(
        compare(&mut left?.reader, &mut right?.reader, CompareRules::LINES)?,
        Comparison::Same(_)
    ))
}
