//! What a build depends on, and the state that each of those things was in.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};

use super::stamp::{digest, stamp};

/// Relative paths start at the workspace. The first state noted of a file is the one that stays.
#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Inputs {
    files: BTreeMap<PathBuf, State>,
    variables: BTreeMap<String, String>,
    /// The build may depend on files that nobody could list, so it is never used again.
    pub is_incomplete: bool,
}

#[derive(Clone, Serialize, Deserialize)]
struct State {
    /// `None` for a file that would matter if it existed.
    stamp: Option<String>,
    was_read: bool,
}

impl Inputs {
    /// Notes files that a build may read, whether or not they exist.
    pub fn note(&mut self, root: &Path, files: impl IntoIterator<Item = PathBuf>) {
        files
            .into_iter()
            .for_each(|file| _ = self.state(root, file));
    }

    /// Notes files that are known to be part of the program. One that has gone is never fresh.
    pub fn note_read(&mut self, root: &Path, files: impl IntoIterator<Item = PathBuf>) {
        for file in files {
            let state = self.state(root, file);
            state.was_read = true;
            state.stamp.get_or_insert_default();
        }
    }

    fn state(&mut self, root: &Path, file: PathBuf) -> &mut State {
        let now = |file: &PathBuf| State {
            stamp: stamp(root, file),
            was_read: false,
        };
        self.files.entry(file).or_insert_with_key(now)
    }

    pub fn note_variables(&mut self, names: impl IntoIterator<Item = String>) {
        self.variables.extend(
            names
                .into_iter()
                .map(|name| (name.clone(), value_of(&name))),
        );
    }

    /// Takes over what a part of the build depends on.
    pub fn include(&mut self, part: &Inputs) {
        for (file, state) in &part.files {
            self.files
                .entry(file.clone())
                .or_insert_with(|| state.clone());
        }
        self.variables.extend(part.variables.clone());
        self.is_incomplete |= part.is_incomplete;
    }

    pub fn forget_files(&mut self, is_unwanted: impl Fn(&Path) -> bool) {
        self.files.retain(|file, _| !is_unwanted(file));
    }

    pub fn paths(&self) -> impl Iterator<Item = &PathBuf> {
        self.files.keys()
    }

    pub fn variables(&self) -> impl Iterator<Item = &String> {
        self.variables.keys()
    }

    pub fn read(&self) -> impl Iterator<Item = &PathBuf> {
        self.files
            .iter()
            .filter(|(_, state)| state.was_read)
            .map(|(file, _)| file)
    }

    pub fn are_unchanged(&self, root: &Path) -> bool {
        self.files
            .iter()
            .all(|(file, state)| stamp(root, file) == state.stamp)
            && self
                .variables
                .iter()
                .all(|(name, value)| value_of(name) == *value)
    }
}

fn value_of(variable: &str) -> String {
    digest(std::env::var_os(variable))
}
