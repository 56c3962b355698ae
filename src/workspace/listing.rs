//! Lists what is in a workspace's top folder, and directly in `cases/` and `solutions/`.
//!
//! A command reads the listing once, however many problems it then loads. A *stem* is a file's name
//! without its extension. A *loose* problem has its source and its cases side by side, outside
//! `solutions/` and `cases/`.

use std::cell::OnceCell;
use std::collections::BTreeMap;
use std::path::Path;

use super::layout::{LIBRARY, Workspace};
use super::loose::folder::LooseFolder;
use super::names::stems::stem_of;
use crate::error::Result;
use crate::files::{Entry, children};
use crate::text::natural_order;

pub struct Listing {
    /// The problems that are judged when the user names none, in natural order.
    pub problem_names: Vec<String>,
    /// The files and folders directly in `solutions/`, by their stem.
    pub solution_entries: BTreeMap<String, Vec<Entry>>,
    /// The sources and cases that are outside `solutions/` and `cases/`.
    pub loose: LooseFolder,
    usual_extension: OnceCell<Result<String>>,
}

impl Listing {
    pub fn read(workspace: &Workspace) -> Result<Self> {
        let mut problem_names: Vec<String> = Vec::new();
        for entry in children(&workspace.cases_folder())? {
            if entry.is_folder {
                let name = entry.path.file_name().unwrap_or_default();
                problem_names.push(name.display().to_string());
            }
        }
        let mut solution_entries: BTreeMap<String, Vec<Entry>> = BTreeMap::new();
        for entry in children(&workspace.solutions_folder())? {
            let stem = stem_of(&entry.path);
            if entry.is_file && workspace.has_language(&entry.path) && stem != LIBRARY {
                problem_names.push(stem.clone());
            }
            solution_entries.entry(stem).or_default().push(entry);
        }
        // A workspace that has `cases/` judges a loose problem only if the user names it.
        let loose = workspace.loose_folder()?;
        if workspace.is_plain_folder() {
            problem_names.extend_from_slice(loose.problem_names());
        }
        problem_names.sort_by(|a, b| natural_order(a, b));
        problem_names.dedup();
        Ok(Self {
            problem_names,
            solution_entries,
            loose,
            usual_extension: OnceCell::new(),
        })
    }

    pub fn has_problem(&self, name: &str) -> bool {
        self.problem_names
            .binary_search_by(|known| natural_order(known, name))
            .is_ok()
    }

    /// Returns the files and folders directly in `solutions/` that have the problem's name.
    pub fn solution_entries_of(&self, problem: &str) -> &[Entry] {
        match self.solution_entries.get(problem) {
            Some(entries) => entries,
            None => &[],
        }
    }

    /// Whether `solutions/` solves the problem. If so, a loose source of that name is not judged.
    pub fn is_solved_in_solutions_folder(&self, workspace: &Workspace, problem: &str) -> bool {
        self.solution_entries_of(problem).iter().any(|entry| {
            workspace.has_language(&entry.path)
                || (entry.is_folder && !source_stems_in(workspace, &entry.path).is_empty())
        })
    }

    /// Returns the extension that most solutions have. It is worked out only once.
    pub fn usual_extension(&self, workspace: &Workspace) -> Result<String> {
        self.usual_extension
            .get_or_init(|| workspace.usual_extension())
            .clone()
    }
}

/// Lists the stems of the sources directly in `folder`. A folder that cannot be read has none.
pub fn source_stems_in(workspace: &Workspace, folder: &Path) -> Vec<String> {
    children(folder)
        .unwrap_or_default()
        .iter()
        .filter(|entry| workspace.has_language(&entry.path))
        .map(|entry| stem_of(&entry.path))
        .collect()
}
