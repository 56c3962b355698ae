//! Saves the problems that the Competitive Companion browser extension sends.

use std::collections::HashMap;

use serde::Deserialize;
use serde_json::Value;

pub use super::address::{problem_page, short_name};
use super::placement::{Arrival, Placement};
use super::problem_file::ProblemFile;
use crate::error::{Message, Result};
use crate::files::{Existing, try_write};
use crate::problem::Role;
use crate::settings::values;
use crate::text::clip;
use crate::workspace::{Added, CaseAdder, PROBLEM_FILE, SelectionRequest, Workspace};

/// The ones that the extension posts to by default, less one that gets another format.
pub const PORTS: [u16; 7] = [1327, 4244, 6174, 10042, 10043, 10045, 27121];

/// Some judges state limits that no process here could start under.
const LEAST_MEMORY_MIB: f64 = 16.0;

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Task {
    pub name: String,
    tests: Vec<Sample>,
    url: Option<String>,
    interactive: Option<bool>,
    time_limit: Option<f64>,
    memory_limit: Option<f64>,
    input: Option<Value>,
    output: Option<Value>,
    pub batch: Option<Batch>,
}

#[derive(Deserialize)]
struct Sample {
    input: String,
    output: String,
}

#[derive(Deserialize)]
pub struct Batch {
    pub id: String,
    pub size: usize,
}

pub struct Saved {
    pub name: String,
    pub new_samples: usize,
    /// `None` if the problem had a solution already.
    pub solution: Option<String>,
    pub notes: Vec<Message>,
}

impl Task {
    pub fn parse(body: &[u8]) -> Result<Self, String> {
        serde_json::from_slice(body)
            .map_err(|error| format!("it is not a problem: {}", clip(&error.to_string(), 200)))
    }

    /// `companions` has the titles of the tasks that came with it, by the names that they got.
    pub fn save(
        &self,
        workspace: &Workspace,
        extension: &str,
        companions: &HashMap<String, String>,
    ) -> Result<Saved> {
        let url = self
            .url
            .as_deref()
            .filter(|url| !url.is_empty())
            .unwrap_or(&self.name);
        let inputs = self
            .tests
            .iter()
            .map(|sample| sample.input.as_str())
            .collect();
        let Placement { name, url } = Arrival {
            title: &self.name,
            url,
            inputs,
            companions,
        }
        .place(workspace)?;
        let mut notes: Vec<Message> = Vec::new();
        let settings_path = workspace.problem_folder(&name).join(PROBLEM_FILE);
        try_write(
            &settings_path,
            self.settings(&url, &mut notes).text().as_bytes(),
            Existing::Keep,
        )?;

        let problem = workspace
            .select_single(&SelectionRequest::problem(&name))?
            .problem;
        let mut adder = CaseAdder::new(workspace, &problem, "sample_")?;
        let mut new_samples = 0;
        for Sample { input, output } in &self.tests {
            let Added {
                case,
                is_new,
                gained_answer,
            } = adder.add(input.as_bytes(), Some(output.as_bytes()))?;
            new_samples += usize::from(is_new || gained_answer);
            if !case.has_answer(output.as_bytes(), &problem.settings)? {
                let text = format!(
                    "{} keeps its answer, which differs from the one sent",
                    case.label
                );
                notes.push(Message::new(
                    text,
                    "to take that one, delete the answer and send it again",
                ));
            }
        }
        let mut solution = None;
        if workspace.solution_extension(&name)?.is_none() {
            let written =
                workspace.scaffold_solution(&name, extension, Existing::Keep, &mut notes)?;
            solution = written.first().map(|path| workspace.label(path));
        }
        if self.interactive == Some(true) && !problem.tools.has(Role::Interactor) {
            notes.push(format!("{name} is interactive, and no interactor is ever sent: start one with `judge new {name} --interactor`").into());
        }
        Ok(Saved {
            name,
            new_samples,
            solution,
            notes,
        })
    }

    fn settings(&self, url: &str, notes: &mut Vec<Message>) -> ProblemFile {
        let mut file = ProblemFile::default();
        file.set("url", url);
        if let Some(milliseconds) = self.time_limit.filter(|&limit| limit > 0.0) {
            file.set_time_limit(milliseconds / 1000.0);
        }
        if let Some(megabytes) = self.memory_limit.filter(|&limit| limit > 0.0) {
            file.set_memory_limit(megabytes.max(LEAST_MEMORY_MIB));
        }
        for (key, stream) in [("input_file", &self.input), ("output_file", &self.output)] {
            let uses_a_file =
                |stream: &&Value| stream["type"] == "file" || stream["type"] == "regex";
            let Some(stream) = stream.as_ref().filter(uses_a_file) else {
                continue;
            };
            match stream["fileName"]
                .as_str()
                .filter(|name| values::file_name(name).is_ok())
            {
                Some(name) => {
                    file.set(key, name);
                    notes.push(
                        format!("its solution has to use the file {name}, as `{key}` says").into(),
                    );
                }
                None => notes.push(
                    format!("it uses a file that has no plain name: set `{key}` yourself").into(),
                ),
            }
        }
        file
    }
}
