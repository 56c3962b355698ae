//! Decides which problem of the workspace a task from the browser is, or what to call a new one.
//!
//! A problem is known by the `url` in its settings. Some sites show several tasks on one page, so
//! such a task gets its title added to the URL, after a `#`.
//!
//! A *task* is a problem as the browser extension sends it.

use std::collections::{BTreeMap, HashMap};

use super::problem_url;
use crate::error::Result;
use crate::files::{children, relative};
use crate::import::naming::{slug, transliterated_slug, valid_problem_name};
use crate::settings::TomlFile;
use crate::workspace::{CaseAdder, PROBLEM_FILE, SelectionRequest, Workspace};

/// What is known of a task that the browser has sent.
pub struct IncomingTask<'a> {
    pub title: &'a str,
    /// The title stands in for the URL if none was sent.
    pub url: &'a str,
    pub sample_inputs: Vec<&'a str>,
    /// Maps the problem name of each task that was sent earlier with this one to its title.
    pub titles_in_batch: &'a HashMap<String, String>,
}

/// The problem, old or new, that a task is saved as.
pub struct TaskPlacement {
    pub name: String,
    /// The URL for the problem's settings, by which it is known the next time.
    pub url: String,
}

impl IncomingTask<'_> {
    /// Finds the problem that has this task's URL, or else chooses a name for a new one.
    pub fn place(&self, workspace: &Workspace) -> Result<TaskPlacement> {
        let existing = ExistingProblems::read(workspace)?;
        let url_with_title = problem_url::with_task_title(self.url, self.title);
        let url = if self.shares_its_page(workspace, &existing, &url_with_title)? {
            url_with_title
        } else {
            self.url.to_owned()
        };
        let name = match existing.find_by_url(&url) {
            Some(name) => name.to_owned(),
            None => self.new_problem_name(workspace, &existing, &url)?,
        };
        Ok(TaskPlacement {
            name,
            url: problem_url::problem_page(&url).unwrap_or(url),
        })
    }

    /// Whether other tasks have the same URL as this one.
    fn shares_its_page(
        &self,
        workspace: &Workspace,
        existing: &ExistingProblems,
        url_with_title: &str,
    ) -> Result<bool> {
        if problem_url::is_contest_page(self.url) {
            return Ok(true);
        }
        // On a well-known site, such as Codeforces, any other URL is that of a single problem.
        if problem_url::well_known_id(self.url).is_some() {
            return Ok(false);
        }
        // The task was saved before, and was found to share its page then.
        if existing.find_by_url(url_with_title).is_some() {
            return Ok(true);
        }
        match existing.find_by_url(self.url) {
            Some(name) => Ok(!self.is_same_as_problem(workspace, name)?),
            None => Ok(false),
        }
    }

    /// Whether the problem `name`, which has the same URL, is this task. The titles decide if they
    /// can. Otherwise it is the same if it has one of this task's sample inputs.
    fn is_same_as_problem(&self, workspace: &Workspace, name: &str) -> Result<bool> {
        if let Some(title) = self.titles_in_batch.get(name) {
            return Ok(title == self.title);
        }
        if self.url == self.title || name == valid_problem_name(&slug(self.title)) {
            return Ok(true);
        }
        let problem = workspace
            .select_single(&SelectionRequest::problem(name))?
            .problem;
        // The adder only looks cases up here, so it needs no prefix for the names of new ones.
        let mut cases = CaseAdder::new(workspace, &problem, "")?;
        let mut shares_a_sample = false;
        for input in &self.sample_inputs {
            shares_a_sample |= cases.find(input.as_bytes())?.is_some();
        }
        Ok(shares_a_sample)
    }

    /// Names a task whose URL no problem has. A name that is taken gets `_2`, `_3` and so on.
    fn new_problem_name(
        &self,
        workspace: &Workspace,
        existing: &ExistingProblems,
        url: &str,
    ) -> Result<String> {
        let base_name = match problem_url::well_known_id(url) {
            Some(id) => {
                let name = valid_problem_name(&slug(&id));
                // A problem that the user started by hand, under the site's name for this task, is
                // this task.
                if !existing.has_settings_file(&name) {
                    return Ok(name);
                }
                name
            }
            None => self.name_from_title_or_url(url),
        };
        let mut name = base_name.clone();
        let mut number = 1;
        while existing.has_name(&name) || workspace.solution_extension(&name)?.is_some() {
            number += 1;
            name = format!("{base_name}_{number}");
        }
        Ok(name)
    }

    /// Tries the title, then the end of the URL, and last the title with its Chinese or Japanese
    /// spelt in Latin letters.
    fn name_from_title_or_url(&self, url: &str) -> String {
        let mut name = slug(self.title);
        if name.is_empty() {
            name = slug(problem_url::identifying_segment(url).unwrap_or_default());
        }
        if name.is_empty() {
            name = transliterated_slug(self.title);
        }
        valid_problem_name(&name)
    }
}

/// The problems that have a folder of cases in the workspace.
struct ExistingProblems {
    by_name: BTreeMap<String, ExistingProblem>,
}

struct ExistingProblem {
    has_settings_file: bool,
    url: Option<String>,
}

impl ExistingProblems {
    fn read(workspace: &Workspace) -> Result<Self> {
        let cases_folder = workspace.cases_folder();
        let mut by_name: BTreeMap<String, ExistingProblem> = BTreeMap::new();
        for entry in children(&cases_folder)? {
            let problem = match TomlFile::open(&entry.path.join(PROBLEM_FILE), PROBLEM_FILE) {
                Ok(file) => ExistingProblem {
                    has_settings_file: file.is_some(),
                    url: file.as_ref().and_then(stated_url),
                },
                // One problem's broken settings must not keep other problems from being saved.
                Err(_) => ExistingProblem {
                    has_settings_file: true,
                    url: None,
                },
            };
            by_name.insert(relative(&entry.path, &cases_folder), problem);
        }
        Ok(Self { by_name })
    }

    /// Finds the name of the problem that `url`, in any of its forms, stands for.
    fn find_by_url(&self, url: &str) -> Option<&str> {
        let identity = problem_url::identity(url);
        if identity.is_empty() {
            return None;
        }
        for (name, problem) in &self.by_name {
            if let Some(known_url) = &problem.url
                && problem_url::identity(known_url) == identity
            {
                return Some(name);
            }
        }
        None
    }

    fn has_settings_file(&self, name: &str) -> bool {
        self.by_name
            .get(name)
            .is_some_and(|problem| problem.has_settings_file)
    }

    /// Whether a problem has this name. Letter case is ignored, as some file systems ignore it.
    fn has_name(&self, name: &str) -> bool {
        self.by_name
            .keys()
            .any(|taken| taken.eq_ignore_ascii_case(name))
    }
}

fn stated_url(settings: &TomlFile) -> Option<String> {
    Some(settings.root().get("url")?.as_str()?.to_owned())
}
