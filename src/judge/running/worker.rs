//! What one thread needs to run programs, one after another.
//!
//! Those are solutions and *tools*, which are a problem's own programs, such as its checker.

use std::fs::File;
use std::io::Write;
use std::path::{Path, PathBuf};

use super::scratch::ScratchFolder;
use crate::error::{Context, Result};
use crate::files::copy_buffered;
use crate::lang::Built;
use crate::problem::Case;
use crate::process::{Cancel, Execution, Interpreters, Runner, Snapshot};
use crate::settings::Settings;

pub struct Worker {
    /// This starts a program, holds it to its limits and waits for it.
    pub runner: Runner,
    /// The Python processes that are kept alive, so that a tool's next run starts sooner.
    pub interpreters: Interpreters,
    /// An interactor runs at the same time as the solution, so it needs a second runner. This is
    /// `None` until the worker meets an interactive problem.
    pub interactor_runner: Option<Runner>,
    pub cancel: Cancel,
    /// The folder that solutions run in.
    pub solution_dir: ScratchFolder,
    /// The folder that checkers and other tools run in, and find their files in.
    pub tool_dir: ScratchFolder,
    /// The folder for temporary files that no program is told about, such as a long output.
    pub spool_dir: PathBuf,
}

impl Worker {
    /// All workers have their folders in `scratch`, and `number` keeps those apart.
    pub(super) fn start(scratch: &Path, number: usize, cancel: &Cancel) -> Result<Self> {
        Ok(Self {
            runner: Runner::start(cancel)?,
            interpreters: Interpreters::default(),
            interactor_runner: None,
            cancel: cancel.clone(),
            solution_dir: ScratchFolder::at(scratch.join(format!("work{number}"))),
            tool_dir: ScratchFolder::at(scratch.join(format!("tools{number}"))),
            spool_dir: scratch.to_owned(),
        })
    }

    /// Makes a copy of the case's input, so that a program cannot change the original.
    pub fn snapshot_input(&self, settings: &Settings, case: &Case) -> Result<Snapshot> {
        let mut input = case.open_input(settings)?;
        Snapshot::create(input.size, &self.spool_dir, |file| {
            copy_buffered(&mut input.reader, file)
        })
        .context(format_args!("cannot copy {}", case.label))
    }

    /// Runs a checker, a validator or a generator in `tool_dir`. The folder is not emptied first,
    /// so the tool finds the files that the caller has put there.
    pub fn run_in_tool_dir(
        &mut self,
        tool: &Built,
        stdin: Option<&File>,
        stdout: &mut dyn Write,
    ) -> Result<Execution> {
        let job = tool.job(self.tool_dir.path());
        self.interpreters.run(&mut self.runner, &job, stdin, stdout)
    }
}
