//! Decides which problem of the workspace a task from the browser is, or what to call a new one.

use std::collections::{BTreeMap, HashMap};

use super::address;
use super::naming::{slug, sounded_out, usable};
use crate::error::Result;
use crate::files::{children, relative};
use crate::settings::TomlFile;
use crate::workspace::{CaseAdder, PROBLEM_FILE, SelectionRequest, Workspace};

pub struct Arrival<'a> {
    pub title: &'a str,
    /// The title, if no URL was sent.
    pub url: &'a str,
    pub inputs: Vec<&'a str>,
    /// The titles of the tasks that came with it, by the names that they got.
    pub companions: &'a HashMap<String, String>,
}

pub struct Placement {
    pub name: String,
    /// What its settings keep, to know it by.
    pub url: String,
}

/// For each problem: its URL, which is empty if its settings do not say, or `None` if it has none.
type Known = BTreeMap<String, Option<String>>;

impl Arrival<'_> {
    pub fn place(&self, workspace: &Workspace) -> Result<Placement> {
        let known = known_problems(workspace)?;
        let problem_at = |url: &str| {
            let identity = Some(address::identity(url)).filter(|it| !it.is_empty())?;
            let is_it = |url: &str| address::identity(url) == identity;
            known
                .iter()
                .find(|it| it.1.as_deref().is_some_and(is_it))
                .map(|it| it.0.clone())
        };
        let own_url = address::of_task_on(self.url, self.title);
        let shares_its_url = match problem_at(self.url) {
            _ if address::lists_a_contest(self.url) => true,
            _ if address::own_id(self.url).is_some() => false,
            _ if problem_at(&own_url).is_some() => true,
            Some(name) => !self.resembles(workspace, &name)?,
            None => false,
        };
        let url = if shares_its_url {
            own_url
        } else {
            self.url.to_owned()
        };
        let name = problem_at(&url).map_or_else(|| self.new_name(workspace, &known, &url), Ok)?;
        Ok(Placement {
            name,
            url: address::problem_page(&url).unwrap_or(url),
        })
    }

    /// Whether the problem `name`, which has the same URL, is this task.
    fn resembles(&self, workspace: &Workspace, name: &str) -> Result<bool> {
        if let Some(title) = self.companions.get(name) {
            return Ok(title == self.title);
        }
        if self.url == self.title || name == usable(&slug(self.title)) {
            return Ok(true);
        }
        let problem = workspace
            .select_single(&SelectionRequest::problem(name))?
            .problem;
        let mut cases = CaseAdder::new(workspace, &problem, "")?;
        let found = self.inputs.iter().map(|input| cases.find(input.as_bytes()));
        Ok(found
            .collect::<Result<Vec<_>>>()?
            .iter()
            .any(Option::is_some))
    }

    fn base_name(&self, url: &str) -> String {
        let last_of_url = address::last_step(url).unwrap_or_default();
        let choices = [slug(self.title), slug(last_of_url), sounded_out(self.title)];
        usable(
            &choices
                .into_iter()
                .find(|it| !it.is_empty())
                .unwrap_or_default(),
        )
    }

    fn new_name(&self, workspace: &Workspace, known: &Known, url: &str) -> Result<String> {
        let own_id = address::own_id(url).map(|id| usable(&slug(&id)));
        let base = own_id.clone().unwrap_or_else(|| self.base_name(url));
        // A problem that the user started under the judge's own name for it is that problem.
        if own_id.is_some() && known.get(&base).is_none_or(Option::is_none) {
            return Ok(base);
        }
        let mut name = base.clone();
        for number in 2.. {
            if !known.keys().any(|taken| taken.eq_ignore_ascii_case(&name))
                && workspace.solution_extension(&name)?.is_none()
            {
                break;
            }
            name = format!("{base}_{number}");
        }
        Ok(name)
    }
}

fn known_problems(workspace: &Workspace) -> Result<Known> {
    let url_in = |file: TomlFile| Some(file.root().get("url")?.as_str()?.to_owned());
    let problems = children(&workspace.cases_folder())?
        .into_iter()
        .map(|entry| {
            let file = TomlFile::open(&entry.path.join(PROBLEM_FILE), PROBLEM_FILE).transpose();
            let url = file.map(|file| file.ok().and_then(url_in).unwrap_or_default());
            (relative(&entry.path, &workspace.cases_folder()), url)
        });
    Ok(problems.collect())
}
