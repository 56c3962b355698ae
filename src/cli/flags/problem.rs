//! The argument of a command that is about one problem, and how that problem is loaded.

use clap::Args;

use super::global::{Global, OpenedWorkspace};
use super::settings::SettingFlags;
use crate::cli::output::console;
use crate::error::{Message, Result};
use crate::problem::Problem;
use crate::workspace::{FolderNeeds, SelectedProblem, SelectionRequest, Workspace};

#[derive(Args)]
pub struct ProblemArg {
    /// A problem's name, or a solution's path
    #[arg(required_unless_present = "last")]
    problem: Option<String>,
    /// Take the solution that was saved last
    #[arg(long, conflicts_with = "problem")]
    last: bool,
}

pub struct OpenedProblem {
    pub workspace: Workspace,
    pub problem: Problem,
    /// The notes on the problem's files, such as one that is named like a case and is not used.
    pub notes: Vec<Message>,
}

impl ProblemArg {
    /// Loads the problem, with the solutions and cases that `request` selects, and prints its
    /// notes.
    pub fn open(
        &self,
        global: &Global,
        settings: &SettingFlags,
        request: SelectionRequest,
    ) -> Result<OpenedProblem> {
        let opened = self.open_without_printing_notes(global, settings, request)?;
        console::notes(&opened.notes);
        Ok(opened)
    }

    pub fn open_without_printing_notes(
        &self,
        global: &Global,
        settings: &SettingFlags,
        request: SelectionRequest,
    ) -> Result<OpenedProblem> {
        let OpenedWorkspace { workspace, note } =
            global.open_workspace(settings, self.problem.as_deref(), folder_needs(self.last))?;
        // This note is printed all the same. It is about which folder was taken as the workspace,
        // which matters to every command.
        console::notes(note.as_slice());
        let typed = match &self.problem {
            Some(typed) => typed.clone(),
            None => workspace.last_saved()?,
        };
        let request = SelectionRequest {
            problems: vec![typed],
            ..request
        };
        let SelectedProblem { problem, notes } = workspace.select_single(&request)?;
        Ok(OpenedProblem {
            workspace,
            problem,
            notes,
        })
    }
}

/// Says what a folder with no `cases/` must hold to count as a workspace. With `--last`, sources
/// are enough, even before they have any cases.
pub fn folder_needs(has_last_flag: bool) -> FolderNeeds {
    if has_last_flag {
        FolderNeeds::Sources
    } else {
        FolderNeeds::SourcesAndCases
    }
}
