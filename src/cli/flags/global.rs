//! `--root` and `--jobs`, which every command takes, and the workspace and session that they
//! choose.
//!
//! The workspace is the folder with the user's problems. A session is the set of worker threads
//! that build and run programs for one command.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use clap::Args;

use super::settings::SettingFlags;
use crate::cli::output::progress_bar::with_progress;
use crate::compile::PendingHeaders;
use crate::error::{Context, Message, Result, error};
use crate::files::Shown;
use crate::judge::Session;
use crate::process::filesystem::real_path;
use crate::process::{self, Cancel};
use crate::report::invocation::Invocation;
use crate::report::locator::Locator;
use crate::settings::Layer;
use crate::workspace::{
    FolderNeeds, FoundRoot, Workspace, current_folder, find_root, nearest_root,
};

#[derive(Args, Clone)]
#[command(next_help_heading = "General")]
pub struct Global {
    /// The workspace [default: the nearest folder upwards that holds cases/, else the source's]
    #[arg(long, global = true, hide_short_help = true, value_name = "DIR")]
    root: Option<PathBuf>,
    /// How many programs run at once [default: the number of cores]
    #[arg(short, long, global = true, hide_short_help = true, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=256))]
    jobs: Option<u16>,
    /// The names of all commands. A report prints a command to rerun a case, which must not be
    /// `judge NAME` if the problem's name is one of these.
    #[arg(skip)]
    pub command_names: Vec<String>,
    /// The C++ headers that this command's builds found not yet precompiled. They are precompiled
    /// in the background afterwards.
    #[arg(skip)]
    pub pending_headers: Arc<PendingHeaders>,
}

pub struct OpenedWorkspace {
    pub workspace: Workspace,
    /// A note on cases that the user may have meant, but that this workspace does not judge.
    pub note: Option<Message>,
}

impl Global {
    /// Finds the workspace's top folder. `typed` is the problem on the command line, if there is
    /// one.
    pub fn find_root(&self, typed: Option<&str>, needs: FolderNeeds) -> Result<FoundRoot> {
        match &self.root {
            Some(root) => Ok(FoundRoot {
                root: real_root(root)?,
                note: None,
            }),
            None => find_root(typed, needs),
        }
    }

    pub fn open_workspace(
        &self,
        settings: &SettingFlags,
        typed: Option<&str>,
        needs: FolderNeeds,
    ) -> Result<OpenedWorkspace> {
        let layer = settings.layer()?;
        let FoundRoot { root, note } = self.find_root(typed, needs)?;
        Ok(OpenedWorkspace {
            workspace: Workspace::open(root, layer)?,
            note,
        })
    }

    /// Opens the workspace for a command that adds problems. If there is none around the current
    /// folder, that folder becomes one.
    pub fn open_or_start_workspace(&self) -> Result<Workspace> {
        if let Some(root) = &self.root {
            std::fs::create_dir_all(root)
                .context(format_args!("cannot create {}", root.shown()))?;
            return Workspace::open(real_root(root)?, Layer::default());
        }
        let current = current_folder()?;
        let root = nearest_root(&current).unwrap_or(&current);
        Workspace::open(root.to_owned(), Layer::default())
    }

    /// Starts the workers, and shows their progress while `work` runs. From now on, an interrupt
    /// first ends the programs that are running, and only then the judge.
    pub fn in_session<T>(
        &self,
        workspace: &Workspace,
        work: impl FnOnce(&Session) -> Result<T>,
    ) -> Result<T> {
        let session = self.start_session(workspace, process::catch_interrupts())?;
        with_progress(&session.progress, || work(&session))
    }

    pub fn start_session(&self, workspace: &Workspace, cancel: Cancel) -> Result<Session> {
        let jobs: usize = match self.jobs {
            Some(jobs) => jobs.into(),
            None => std::thread::available_parallelism().map_or(1, usize::from),
        };
        Session::start(
            workspace.places(),
            jobs,
            cancel,
            self.pending_headers.clone(),
        )
    }

    /// Describes how the judge was called, so that a report can print a command to rerun a case.
    pub fn invocation(&self, workspace: &Workspace, settings: &SettingFlags) -> Invocation {
        let current = current_folder().unwrap_or_default();
        let mut flags = settings.as_typed();
        if let Some(root) = self.root_for_rerun(&workspace.root, &current) {
            flags.push(format!("--root={}", root.shown()));
        }
        self.invocation_with(flags, locator_for(workspace))
    }

    /// Like [`Self::invocation`], with the rerun's flags and the way to show paths given.
    pub fn invocation_with(&self, flags: Vec<String>, locator: Locator) -> Invocation {
        // `cargo run` tells a program which package it belongs to. An installed judge is on the
        // PATH.
        let is_run_by_cargo =
            std::env::var("CARGO_PKG_NAME").is_ok_and(|package| package == env!("CARGO_PKG_NAME"));
        let program = if is_run_by_cargo {
            "cargo run --bin judge --"
        } else {
            "judge"
        };
        Invocation {
            program: program.to_owned(),
            flags,
            command_names: self.command_names.clone(),
            locator,
        }
    }

    /// Gives the `--root` that a rerun from the `current` folder needs, if it needs one.
    fn root_for_rerun<'a>(&'a self, root: &'a Path, current: &Path) -> Option<&'a Path> {
        match &self.root {
            // On Windows, an absolute path as it was typed may be one that other programs refuse.
            Some(typed) if typed.is_absolute() => Some(root),
            Some(typed) => Some(typed),
            None if root == current || nearest_root(current) == Some(root) => None,
            None => Some(root.strip_prefix(current).unwrap_or(root)),
        }
    }
}

/// Gives the locator that turns the workspace's paths into paths from the current folder.
pub fn locator_for(workspace: &Workspace) -> Locator {
    Locator::new(&workspace.root, &current_folder().unwrap_or_default())
}

fn real_root(typed: &Path) -> Result<PathBuf> {
    real_path(typed).map_err(|cause| {
        error!(
            "cannot open {}: {cause}",
            typed.shown(),
            help = "--root takes the folder that holds cases/"
        )
    })
}
