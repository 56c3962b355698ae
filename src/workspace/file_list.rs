//! Lists several files in a sentence, such as "1.in, 2.in and 3.in are not judged".

use std::collections::HashSet;
use std::fmt;
use std::path::{Path, PathBuf};

use super::layout::Workspace;
use super::names::case_files::{is_answer, is_input};

/// A list names this many files, and only counts the rest.
const MAX_NAMED_FILES: usize = 6;

/// The files that one note is about. A *label* is a file's path as messages show it.
#[derive(Clone, Default)]
pub struct FileList {
    labels: Vec<String>,
    /// How many more files there are than `labels` has.
    omitted_count: usize,
}

impl FileList {
    pub fn from_paths(workspace: &Workspace, paths: &[PathBuf]) -> Self {
        let mut list = Self::default();
        for path in paths {
            list.add(&workspace.label(path));
        }
        list
    }

    /// Lists inputs and answers. An answer is left out if its input is listed.
    pub fn from_case_paths<'a>(
        workspace: &Workspace,
        paths: impl IntoIterator<Item = &'a Path>,
    ) -> Self {
        let labels: Vec<String> = paths
            .into_iter()
            .map(|path| workspace.label(path))
            .collect();
        Self::from_case_labels(labels.iter().map(String::as_str))
    }

    /// Does the same as `from_case_paths`, for files whose labels are known.
    pub fn from_case_labels<'a>(labels: impl Iterator<Item = &'a str> + Clone) -> Self {
        let mut cases_with_input: HashSet<PathBuf> = HashSet::new();
        for path in labels.clone().map(Path::new) {
            if is_input(path) {
                cases_with_input.insert(path.with_extension(""));
            }
        }
        let mut list = Self::default();
        for label in labels {
            let path = Path::new(label);
            let is_implied = is_answer(path) && cases_with_input.contains(&path.with_extension(""));
            if !is_implied {
                list.add(label);
            }
        }
        list
    }

    pub fn add(&mut self, label: &str) {
        if self.labels.len() < MAX_NAMED_FILES {
            self.labels.push(label.to_owned());
        } else {
            self.omitted_count += 1;
        }
    }

    pub fn is_empty(&self) -> bool {
        self.labels.is_empty()
    }

    pub fn is_singular(&self) -> bool {
        self.labels.len() == 1
    }

    /// Returns the form of "to be" that agrees with the list.
    pub fn verb(&self) -> &'static str {
        if self.is_singular() { "is" } else { "are" }
    }

    /// Returns the start of a sentence, such as `1.in and 2.in are`.
    pub fn with_verb(&self) -> String {
        format!("{self} {}", self.verb())
    }
}

impl fmt::Display for FileList {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.omitted_count > 0 {
            let named = self.labels.join(", ");
            return write!(out, "{named} and {} more", self.omitted_count);
        }
        match &self.labels[..] {
            [] => Ok(()),
            [only] => out.write_str(only),
            [others @ .., last] => write!(out, "{} and {last}", others.join(", ")),
        }
    }
}
