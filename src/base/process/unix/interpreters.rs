//! Keeps warm the interpreters of the scripts that a worker ran last.

use std::fs::File;
use std::io::Write;

use super::fork_server::ForkServer;
use super::runner::Runner;
use crate::error::Result;
use crate::process::execution::Execution;
use crate::process::job::{Job, Program};

/// A generator, a validator, a reference and a checker.
const MOST_KEPT: usize = 4;

/// All that is settled when an interpreter starts: its command, and its limits on stack and files.
type Start = (Program, u64, u64);

/// The latest is last. `None` stands for an interpreter that cannot serve.
#[derive(Default)]
pub struct Interpreters(Vec<(Start, Option<ForkServer>)>);

impl Interpreters {
    /// Like [`Runner::run`], but from a warm interpreter if the program allows that.
    pub fn run(
        &mut self,
        runner: &mut Runner,
        job: &Job,
        stdin: Option<&File>,
        stdout: &mut dyn Write,
    ) -> Result<Execution> {
        let Some(script) = job.program.warm_script else {
            return runner.run(job, stdin, stdout);
        };
        let mut start: Start = (job.program.clone(), job.limits.stack, job.limits.file_size);
        start.0.argv.truncate(script + 1);
        let mut server = match self.0.iter().position(|known| known.0 == start) {
            Some(at) => self.0.remove(at).1,
            None => ForkServer::start(job, script, &runner.cancel)?,
        };
        let run = match (&mut server, stdin) {
            (None, _) => runner.run(job, stdin, stdout),
            (Some(server), Some(file)) => server.run(job, script, file, stdout),
            (Some(server), None) => server.run(job, script, &File::open("/dev/null")?, stdout),
        };
        if server.as_ref().is_none_or(ForkServer::is_usable) {
            self.0.push((start, server));
            self.0.drain(..self.0.len().saturating_sub(MOST_KEPT));
        }
        run
    }
}
