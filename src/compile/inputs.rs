//! The files and environment variables that a build depends on, with the state that each was in.
//!
//! A file's state is kept as a stamp, which is a short text that changes whenever the file does.
//! The build cache saves this record with a build, and reuses the build only while it still holds.
//!
//! "Inputs" here are those of a build. They have nothing to do with the input of a test case.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};

use super::stamp::{digest, stamp};

/// What one build depends on. Relative paths start at the workspace, which the methods call `root`.
#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Inputs {
    /// A file that is recorded twice keeps its first stamp, so an edit in between is noticed.
    files: BTreeMap<PathBuf, FileState>,
    /// The digest of each variable's value, by the variable's name.
    variables: BTreeMap<String, String>,
    /// Whether the build may depend on files that nobody could list. It is then never reused.
    pub is_incomplete: bool,
}

#[derive(Clone, Serialize, Deserialize)]
struct FileState {
    /// This is `None` for a file that does not exist but would matter if it did, such as a header
    /// that would hide another.
    stamp: Option<String>,
    /// Whether the file is known to be part of the program, and was not merely looked for.
    was_read: bool,
}

impl Inputs {
    /// Records files that the build may read, whether or not they exist.
    pub fn record_possible(&mut self, root: &Path, files: impl IntoIterator<Item = PathBuf>) {
        for file in files {
            self.record_file(root, file);
        }
    }

    /// Records files that are known to be part of the program.
    pub fn record_read(&mut self, root: &Path, files: impl IntoIterator<Item = PathBuf>) {
        for file in files {
            let state = self.record_file(root, file);
            state.was_read = true;
            if state.stamp.is_none() {
                // The file was deleted after it was read. No file has an empty stamp, so this build
                // never counts as fresh.
                state.stamp = Some(String::new());
            }
        }
    }

    /// Stamps a file unless it is recorded already, and returns its recorded state.
    fn record_file(&mut self, root: &Path, file: PathBuf) -> &mut FileState {
        self.files.entry(file).or_insert_with_key(|file| FileState {
            stamp: stamp(root, file),
            was_read: false,
        })
    }

    /// Records the present values of environment variables that the build reads.
    pub fn note_variables(&mut self, names: impl IntoIterator<Item = String>) {
        for name in names {
            let value_digest = digest_of_variable(&name);
            self.variables.insert(name, value_digest);
        }
    }

    /// Adds everything that a part of the build depends on, such as a precompiled header.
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

    /// Returns every recorded path, including those that were only looked for.
    pub fn paths(&self) -> impl Iterator<Item = &PathBuf> {
        self.files.keys()
    }

    pub fn variables(&self) -> impl Iterator<Item = &String> {
        self.variables.keys()
    }

    /// Returns the files that are known to be part of the program.
    pub fn read(&self) -> impl Iterator<Item = &PathBuf> {
        self.files
            .iter()
            .filter(|(_, state)| state.was_read)
            .map(|(file, _)| file)
    }

    /// Whether every file and variable is still as it was recorded.
    pub fn are_unchanged(&self, root: &Path) -> bool {
        let files_are_unchanged = self
            .files
            .iter()
            .all(|(file, state)| stamp(root, file) == state.stamp);
        files_are_unchanged
            && self
                .variables
                .iter()
                .all(|(name, recorded)| digest_of_variable(name) == *recorded)
    }
}

fn digest_of_variable(name: &str) -> String {
    digest(std::env::var_os(name))
}
