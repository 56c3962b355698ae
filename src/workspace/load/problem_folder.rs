//! Reads a problem's own folder, `cases/<problem>/`, and sorts its files by what they are.

use std::path::Path;

use super::{cases, tools};
use crate::compile::{Grader, Source};
use crate::error::{Message, Result};
use crate::files::{Entry, sorted, walk};
use crate::problem::{Case, Role, Tools};
use crate::settings::Settings;
use crate::workspace::layout::Workspace;
use crate::workspace::names::case_files::is_input_or_answer;
use crate::workspace::names::lookalikes::{Lookalike, Purpose};
use crate::workspace::unused::cases::note_on_unknown_file;

/// What a problem has besides its solutions and settings.
pub struct ProblemFiles {
    /// The problem's own programs, such as its checker and its generator.
    pub tools: Tools<Source>,
    /// The code that is built together with each solution.
    pub graders: Vec<Grader>,
    pub cases: Vec<Case>,
}

impl ProblemFiles {
    /// Reads `folder`, which need not exist. Every file that looks like a tool, a spec or settings
    /// is added to `lookalikes`, so that the caller can warn of those that end up unused.
    pub fn read(
        workspace: &Workspace,
        folder: &Path,
        settings: &Settings,
        lookalikes: &mut Vec<Lookalike>,
        notes: &mut Vec<Message>,
    ) -> Result<Self> {
        let is_at_top = |path: &Path| path.parent() == Some(folder);
        let is_grader = |path: &Path| is_at_top(path) && tools::is_grader(workspace, path);
        let has_tool_name = |path: &Path| is_at_top(path) && Role::named_by(path).is_some();
        let is_tool =
            |path: &Path| has_tool_name(path) && matches!(workspace.source(path), Ok(Some(_)));

        // A folder that is a tool or a grader holds no cases.
        let entries = walk(folder, |inner| !is_tool(inner) && !is_grader(inner))?;
        let (case_files, other_entries): (Vec<Entry>, Vec<Entry>) = entries
            .into_iter()
            .partition(|entry| !entry.is_folder && is_input_or_answer(&entry.path));

        let mut graders: Vec<Grader> = Vec::new();
        let mut tool_candidates: Vec<Entry> = Vec::new();
        let mut file_notes: Vec<String> = Vec::new();
        for entry in sorted(other_entries) {
            if is_grader(&entry.path) {
                graders.push(tools::read_grader(&entry.path)?);
            } else if !entry.is_folder {
                if let Some(file) = Lookalike::guess(workspace, &entry.path)
                    && !matches!(file.purpose, Purpose::Case | Purpose::Solution)
                {
                    lookalikes.push(file);
                } else if let Some(note) = note_on_unknown_file(workspace, &entry.path) {
                    file_notes.push(note);
                }
            }
            if has_tool_name(&entry.path) {
                tool_candidates.push(entry);
            }
        }

        let tools = tools::find_tools(workspace, &tool_candidates)?;
        let paired = cases::pair_up(workspace, folder, case_files, settings)?;
        file_notes.extend(paired.notes);
        notes.extend(cases::limit_notes(workspace, folder, file_notes));
        Ok(Self {
            tools,
            graders,
            cases: paired.cases,
        })
    }
}
