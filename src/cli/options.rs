//! The flags that several commands share.

use std::path::PathBuf;
use std::sync::Arc;

use clap::{Args, ValueEnum};

use super::console;
use super::flag_tables::SettingFlags;
use crate::compile::PendingHeaders;
use crate::error::{Context, Message, Result, error};
use crate::files::Shown;
use crate::judge::Session;
use crate::problem::Problem;
use crate::process::filesystem::real_path;
use crate::process::{self, Cancel};
use crate::report::failure::Invocation;
use crate::report::places::Locator;
use crate::settings::Layer;
use crate::workspace::{SelectionRequest, Workspace, current_folder, nearest_root, root_for};

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
pub enum Format {
    Text,
    Json,
}

#[derive(Args, Clone)]
#[command(next_help_heading = "General")]
pub struct Global {
    /// The workspace [default: the nearest folder upwards that holds cases/, else the source's]
    #[arg(long, global = true, value_name = "DIR")]
    root: Option<PathBuf>,
    /// How many programs run at once [default: one a core]
    #[arg(short, long, global = true, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=256))]
    jobs: Option<u16>,
    /// The names of all commands.
    #[arg(skip)]
    pub commands: Vec<String>,
    /// The headers that the command's builds had to do without.
    #[arg(skip)]
    pub pending_headers: Arc<PendingHeaders>,
}

/// The one problem that a command is about.
#[derive(Args)]
pub struct ProblemArg {
    /// A problem's name, or a solution's path
    #[arg(required_unless_present = "last")]
    problem: Option<String>,
    /// Take the solution that was saved last
    #[arg(long, conflicts_with = "problem")]
    last: bool,
}

impl Global {
    /// The workspace that has the problem `typed`, and a note on that choice.
    /// With nothing typed, a plain folder will do if it has sources, and cases if it `needs_cases`.
    pub fn root(
        &self,
        typed: Option<&str>,
        needs_cases: bool,
    ) -> Result<(PathBuf, Option<Message>)> {
        let Some(root) = &self.root else {
            return root_for(typed, needs_cases);
        };
        real_path(root).map(|root| (root, None)).map_err(|cause| {
            error!(
                "cannot open {}: {cause}",
                root.shown(),
                help = "--root takes the folder that holds cases/"
            )
        })
    }

    pub fn workspace(
        &self,
        flags: &SettingFlags,
        typed: Option<&str>,
        needs_cases: bool,
    ) -> Result<(Workspace, Option<Message>)> {
        let layer = flags.layer()?;
        let (root, note) = self.root(typed, needs_cases)?;
        Ok((Workspace::open(root, layer)?, note))
    }

    /// `request` narrows its solutions and cases.
    pub fn problem_and_notes(
        &self,
        flags: &SettingFlags,
        target: &ProblemArg,
        request: SelectionRequest,
    ) -> Result<(Workspace, Problem, Vec<Message>)> {
        let (workspace, note) = self.workspace(flags, target.problem.as_deref(), !target.last)?;
        console::notes(note.as_slice());
        let typed = target
            .problem
            .clone()
            .map_or_else(|| workspace.last_saved(), Ok)?;
        let (problem, notes) = workspace.select_one(&SelectionRequest {
            problems: vec![typed],
            ..request
        })?;
        Ok((workspace, problem, notes))
    }

    /// Prints the notes on its files.
    pub fn problem(
        &self,
        flags: &SettingFlags,
        target: &ProblemArg,
        request: SelectionRequest,
    ) -> Result<(Workspace, Problem)> {
        let (workspace, problem, notes) = self.problem_and_notes(flags, target, request)?;
        console::notes(&notes);
        Ok((workspace, problem))
    }

    /// With no workspace around, the current folder becomes one.
    pub fn workspace_to_fill(&self) -> Result<Workspace> {
        if let Some(root) = &self.root {
            std::fs::create_dir_all(root)
                .context(format_args!("cannot create {}", root.shown()))?;
        }
        let here = current_folder()?;
        let root = match &self.root {
            Some(_) => self.root(None, false)?.0,
            None => nearest_root(&here).unwrap_or(&here).to_owned(),
        };
        Workspace::open(root, Layer::default())
    }

    /// Shows progress while `work` runs. From here on, an interrupt ends what is running and then the judge.
    pub fn in_session<T>(
        &self,
        workspace: &Workspace,
        work: impl FnOnce(&Session) -> Result<T>,
    ) -> Result<T> {
        let session = self.session(workspace, process::catch_interrupts())?;
        console::with_progress(&session.progress, || work(&session))
    }

    pub fn session(&self, workspace: &Workspace, cancel: Cancel) -> Result<Session> {
        Session::start(
            workspace.places(),
            self.jobs(),
            cancel,
            self.pending_headers.clone(),
        )
    }

    pub fn jobs(&self) -> usize {
        let cores = || std::thread::available_parallelism().map_or(1, usize::from);
        self.jobs.map_or_else(cores, usize::from)
    }

    pub fn invocation(&self, workspace: &Workspace, flags: &SettingFlags) -> Invocation {
        let here = &current_folder().unwrap_or_default();
        let is_found = workspace.root == *here || nearest_root(here) == Some(&workspace.root);
        let far = Some(&*workspace.root)
            .filter(|_| !is_found)
            .map(|it| it.strip_prefix(here).unwrap_or(it));
        // On Windows, the path that was typed may be one that other programs refuse.
        let typed = self.root.as_deref().map(|it| {
            if it.is_absolute() {
                &*workspace.root
            } else {
                it
            }
        });
        let root = typed.or(far).map(|root| format!("--root={}", root.shown()));
        self.invocation_with(
            flags.as_typed().chain(root).collect(),
            Locator::new(&workspace.root, here),
        )
    }

    pub fn invocation_with(&self, flags: Vec<String>, locator: Locator) -> Invocation {
        // Cargo tells what it runs which package it belongs to; an installed judge is on the PATH.
        let is_ours =
            std::env::var("CARGO_PKG_NAME").is_ok_and(|package| package == env!("CARGO_PKG_NAME"));
        let program = if is_ours {
            "cargo run --bin judge --"
        } else {
            "judge"
        }
        .to_owned();
        Invocation {
            program,
            flags,
            commands: self.commands.clone(),
            locator,
        }
    }
}
