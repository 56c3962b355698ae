//! What is at the top of a workspace. It is read once, however many problems are then loaded.

use std::cell::OnceCell;
use std::collections::BTreeMap;

use crate::error::{Message, Result};
use crate::files::{Entry, children};
use crate::text::natural_order;
use crate::workspace::file_list::FileList;
use crate::workspace::layout::{CASES, LIBRARY, SOLUTIONS, Workspace};
use crate::workspace::loose::folder::LooseFolder;
use crate::workspace::names::stems::stem_of;

pub struct Listing {
    /// The problems that are judged when none is named, in natural order.
    pub names: Vec<String>,
    /// What is directly in `solutions/`, by stem.
    pub in_solutions: BTreeMap<String, Vec<Entry>>,
    pub loose: LooseFolder,
    usual_extension: OnceCell<Result<String>>,
}

impl Listing {
    pub fn read(workspace: &Workspace) -> Result<Self> {
        let mut names: Vec<String> = Vec::new();
        for entry in children(&workspace.cases_folder())? {
            if entry.is_folder {
                names.push(
                    entry
                        .path
                        .file_name()
                        .unwrap_or_default()
                        .display()
                        .to_string(),
                );
            }
        }
        let mut in_solutions: BTreeMap<String, Vec<Entry>> = BTreeMap::new();
        for entry in children(&workspace.solutions_folder())? {
            let stem = stem_of(&entry.path);
            if entry.is_file && workspace.has_language(&entry.path) && stem != LIBRARY {
                names.push(stem.clone());
            }
            in_solutions.entry(stem).or_default().push(entry);
        }
        let loose = workspace.loose_folder()?;
        if workspace.is_flat() {
            names.extend_from_slice(loose.problems());
        }
        names.sort_by(|a, b| natural_order(a, b));
        names.dedup();
        Ok(Self {
            names,
            in_solutions,
            loose,
            usual_extension: OnceCell::new(),
        })
    }

    pub fn has_problem(&self, name: &str) -> bool {
        self.names
            .binary_search_by(|known| natural_order(known, name))
            .is_ok()
    }

    /// What is directly in `solutions/` under the problem's name.
    pub fn placed(&self, name: &str) -> &[Entry] {
        self.in_solutions.get(name).map_or(&[], Vec::as_slice)
    }

    /// Whether `solutions/` solves the problem, so that a source of its name elsewhere does not.
    pub fn has_placed_solution(&self, workspace: &Workspace, name: &str) -> bool {
        self.placed(name).iter().any(|entry| {
            workspace.has_language(&entry.path)
                || entry.is_folder && holds_a_source(workspace, entry)
        })
    }

    pub fn usual_extension(&self, workspace: &Workspace) -> Result<String> {
        self.usual_extension
            .get_or_init(|| workspace.usual_extension())
            .clone()
    }

    /// The notes on the solutions that are left out when no problem is named.
    pub fn notes_on_unjudged(&self, workspace: &Workspace) -> Vec<Message> {
        let mut notes = self.notes_on_loose_problems(workspace);
        notes.extend(self.notes_on_solution_folders(workspace));
        notes.extend(self.note_on_further_attempts(workspace));
        notes
    }

    fn notes_on_loose_problems(&self, workspace: &Workspace) -> Vec<Message> {
        let mut notes: Vec<Message> = Vec::new();
        for name in self.loose.problems() {
            if self.has_problem(name) {
                continue;
            }
            let cases = self.loose.share_of(name, false, &mut Vec::new()).cases;
            let labels: Vec<String> = cases
                .iter()
                .map(|case| workspace.label(&case.path))
                .collect();
            let cases = FileList::of_cases(labels.iter().map(String::as_str));
            if !cases.is_empty() {
                let mut sources = FileList::default();
                for source in self.loose.solutions_of(name) {
                    sources.add(&workspace.label(source));
                }
                let text = format!(
                    "{} not among the workspace's solutions, and so not judged on {cases}",
                    sources.with_verb()
                );
                notes.push(Message::new(text, format!("`judge {name}` judges it")));
            }
        }
        notes
    }

    fn notes_on_solution_folders(&self, workspace: &Workspace) -> Vec<Message> {
        let mut notes: Vec<Message> = Vec::new();
        for entry in self.in_solutions.values().flatten() {
            let name = entry.path.file_name().unwrap_or_default().to_string_lossy();
            let is_known = self.has_problem(&name) || self.has_problem(&stem_of(&entry.path));
            // Without a program of its own name or a `main`, a folder is more likely shared code.
            if entry.is_folder && !is_known && name != LIBRARY && holds_a_main(workspace, entry) {
                let label = workspace.label(&entry.path);
                let name = stem_of(&entry.path);
                notes.push(format!("{label} is not judged: there is no {CASES}/{name}/").into());
            }
        }
        notes
    }

    fn note_on_further_attempts(&self, workspace: &Workspace) -> Option<Message> {
        let mut attempts = FileList::default();
        for attempt in self.loose.attempts() {
            if !attempt.is_main && self.has_problem(attempt.problem) {
                attempts.add(&workspace.label(attempt.path));
            }
        }
        if attempts.is_empty() {
            return None;
        }
        let files = attempts.with_verb();
        Some(Message::new(
            format!("{files} not judged: a name like a_2 beside a means a further solution of a"),
            "name such a solution to judge it, or give it cases of its own",
        ))
    }

    /// A note if `solutions/` has taken the place of a source that has the problem's name.
    pub fn note_on_displaced(&self, workspace: &Workspace, name: &str) -> Option<Message> {
        let first = workspace.label(self.loose.solutions_of(name).first()?);
        if !self.has_placed_solution(workspace, name) {
            return None;
        }
        let mut sources = FileList::default();
        for source in self.loose.solutions_of(name) {
            sources.add(&workspace.label(source));
        }
        let mut text = format!(
            "{} not judged, since {name} is solved in {SOLUTIONS}/",
            sources.with_verb()
        );
        let nameless = self.loose.cases.nameless();
        if !nameless.is_empty() {
            text += &format!(", and {name} is not judged on {nameless}");
        }
        Some(Message::new(text, format!("`judge {first}` judges it")))
    }
}

fn sources_in(workspace: &Workspace, folder: &Entry) -> Vec<String> {
    let entries = children(&folder.path).unwrap_or_default();
    let sources = entries
        .iter()
        .filter(|entry| workspace.has_language(&entry.path));
    sources.map(|entry| stem_of(&entry.path)).collect()
}

fn holds_a_source(workspace: &Workspace, folder: &Entry) -> bool {
    !sources_in(workspace, folder).is_empty()
}

fn holds_a_main(workspace: &Workspace, folder: &Entry) -> bool {
    let own_name = stem_of(&folder.path);
    let is_main = |stem: &String| {
        [own_name.as_str(), "main", "sol", "solution"]
            .iter()
            .any(|name| stem.eq_ignore_ascii_case(name))
    };
    sources_in(workspace, folder).iter().any(is_main)
}
