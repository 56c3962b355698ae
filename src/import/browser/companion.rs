//! Saves the problems that the Competitive Companion browser extension sends to `judge listen`.
//!
//! The extension posts one JSON object for each problem, which it calls a *task*:
//!
//! ```json
//! {
//!   "name": "A. Card Game", "url": "https://codeforces.com/contest/106/problem/A",
//!   "timeLimit": 2000, "memoryLimit": 256, "interactive": false,
//!   "input": { "type": "stdin" }, "output": { "type": "file", "fileName": "out.txt" },
//!   "tests": [{ "input": "H\nQH 9S\n", "output": "YES\n" }],
//!   "batch": { "id": "123e4567", "size": 5 }
//! }
//! ```

use std::collections::HashMap;

use serde::Deserialize;
use serde_json::Value;

use super::placement::{IncomingTask, TaskPlacement};
pub use super::problem_url::{problem_page, short_name};
use crate::error::{Message, Result};
use crate::files::{Existing, try_write};
use crate::import::problem_file::ProblemFile;
use crate::problem::{Problem, Role};
use crate::settings::values;
use crate::text::clip;
use crate::workspace::{CaseAdder, PROBLEM_FILE, SelectionRequest, Workspace};

/// The ports that the extension posts to by default. 4243 is left out, because what the extension
/// sends there is in another format.
pub const PORTS: [u16; 7] = [1327, 4244, 6174, 10042, 10043, 10045, 27121];

/// A lower memory limit is raised to this, since some sites state one that no process here could
/// start under.
const MIN_MEMORY_LIMIT_MIB: f64 = 16.0;
/// A JSON error may quote the body, which may be huge.
const MAX_PARSE_ERROR_LENGTH: usize = 200;

/// A problem as the extension sends it.
#[derive(Deserialize)]
pub struct Task {
    /// The problem's title.
    pub name: String,
    #[serde(rename = "tests")]
    samples: Vec<Sample>,
    url: Option<String>,
    interactive: Option<bool>,
    #[serde(rename = "timeLimit")]
    time_limit_ms: Option<f64>,
    #[serde(rename = "memoryLimit")]
    memory_limit_mb: Option<f64>,
    /// Where a solution reads its input: from stdin, or from a file.
    input: Option<Value>,
    /// Where a solution writes its output: to stdout, or to a file.
    output: Option<Value>,
    pub batch: Option<Batch>,
}

#[derive(Deserialize)]
struct Sample {
    input: String,
    output: String,
}

/// The tasks that one click sends, such as all those of a contest. They arrive one by one.
#[derive(Deserialize)]
pub struct Batch {
    pub id: String,
    /// The number of tasks in the batch.
    pub size: usize,
}

/// What saving a task did to the workspace.
pub struct SavedTask {
    /// The problem's name in the workspace.
    pub name: String,
    /// The number of samples that are new, or that gained an answer.
    pub new_samples: usize,
    /// The path of the new template solution. It is `None` if the problem had a solution already.
    pub solution: Option<String>,
    pub notes: Vec<Message>,
}

impl Task {
    /// Parses the body of a request. The error is the reason to give the client.
    pub fn parse(body: &[u8]) -> Result<Self, String> {
        serde_json::from_slice(body).map_err(|error| {
            let cause = error.to_string();
            let cause = clip(&cause, MAX_PARSE_ERROR_LENGTH);
            format!("it is not a problem: {cause}")
        })
    }

    /// Saves the task as a problem: its settings, its samples and a template solution. Whatever the
    /// problem has already is kept.
    ///
    /// `titles_in_batch` maps the problem name of each earlier task of the batch to its title.
    pub fn save(
        &self,
        workspace: &Workspace,
        solution_extension: &str,
        titles_in_batch: &HashMap<String, String>,
    ) -> Result<SavedTask> {
        let TaskPlacement { name, url } = self.to_incoming(titles_in_batch).place(workspace)?;
        let mut notes: Vec<Message> = Vec::new();
        let settings = self.settings(&url, &mut notes).to_text();
        let settings_path = workspace.problem_folder(&name).join(PROBLEM_FILE);
        try_write(&settings_path, settings.as_bytes(), Existing::Keep)?;

        let problem = workspace
            .select_single(&SelectionRequest::problem(&name))?
            .problem;
        let new_samples = self.add_samples(workspace, &problem, &mut notes)?;
        let mut solution: Option<String> = None;
        if workspace.solution_extension(&name)?.is_none() {
            let written = workspace.scaffold_solution(
                &name,
                solution_extension,
                Existing::Keep,
                &mut notes,
            )?;
            solution = written.first().map(|path| workspace.label(path));
        }
        if self.interactive == Some(true) && !problem.tools.has(Role::Interactor) {
            notes.push(Message::from(format!(
                "{name} is interactive, and the browser sends no interactor: \
                 start one with `judge new {name} --interactor`"
            )));
        }
        Ok(SavedTask {
            name,
            new_samples,
            solution,
            notes,
        })
    }

    /// Collects the facts that decide which problem this task is. The title stands in for a missing
    /// URL.
    fn to_incoming<'a>(&'a self, titles_in_batch: &'a HashMap<String, String>) -> IncomingTask<'a> {
        let url = match &self.url {
            Some(url) if !url.is_empty() => url,
            _ => &self.name,
        };
        let sample_inputs = self.samples.iter().map(|sample| sample.input.as_str());
        IncomingTask {
            title: &self.name,
            url,
            sample_inputs: sample_inputs.collect(),
            titles_in_batch,
        }
    }

    /// Adds the samples and answers that the problem lacks. Returns how many samples that changed.
    fn add_samples(
        &self,
        workspace: &Workspace,
        problem: &Problem,
        notes: &mut Vec<Message>,
    ) -> Result<usize> {
        let mut adder = CaseAdder::new(workspace, problem, "sample_")?;
        let mut new_samples = 0;
        for sample in &self.samples {
            let answer = sample.output.as_bytes();
            let added = adder.add(sample.input.as_bytes(), Some(answer))?;
            if added.is_new || added.gained_answer {
                new_samples += 1;
            }
            if !added.case.answer_matches(answer, &problem.settings)? {
                let label = &added.case.label;
                notes.push(Message::new(
                    format!("{label} keeps its answer, which differs from the one sent"),
                    "to use the new answer, delete the old one and send the problem again",
                ));
            }
        }
        Ok(new_samples)
    }

    /// Makes the content of the problem's `problem.toml`.
    fn settings(&self, url: &str, notes: &mut Vec<Message>) -> ProblemFile {
        let mut settings = ProblemFile::default();
        settings.set("url", url);
        if let Some(milliseconds) = self.time_limit_ms
            && milliseconds > 0.0
        {
            settings.set_time_limit(milliseconds / 1000.0);
        }
        if let Some(megabytes) = self.memory_limit_mb
            && megabytes > 0.0
        {
            settings.set_memory_limit(megabytes.max(MIN_MEMORY_LIMIT_MIB));
        }
        if let Some(input) = &self.input {
            set_file_name("input_file", input, &mut settings, notes);
        }
        if let Some(output) = &self.output {
            set_file_name("output_file", output, &mut settings, notes);
        }
        settings
    }
}

/// Sets `key` if `stream`, which is a task's `input` or `output`, is a file. The type `regex` means
/// a file too, but gives only a pattern for its name.
fn set_file_name(key: &str, stream: &Value, settings: &mut ProblemFile, notes: &mut Vec<Message>) {
    if stream["type"] != "file" && stream["type"] != "regex" {
        return;
    }
    let note = match stream["fileName"].as_str() {
        Some(name) if values::file_name(name).is_ok() => {
            settings.set(key, name);
            format!("its solution has to use the file {name}, as `{key}` says")
        }
        _ => format!("its solution has to use a file whose name is not known: set `{key}`"),
    };
    notes.push(note.into());
}
