//! Keeps Python interpreters *warm* for the scripts that a worker thread ran most recently. A warm
//! interpreter (a [`ForkServer`]) has already loaded its script, and only has to fork to run it
//! again.

use std::fs::File;
use std::io::Write;

use super::fork_server::ForkServer;
use super::runner::Runner;
use crate::error::Result;
use crate::process::execution::Execution;
use crate::process::job::{Job, Program};

/// This is enough for the scripts that a stress test runs in turn: a generator, an input validator,
/// a trusted solution and a checker.
const MAX_CACHED_SERVERS: usize = 4;

/// Everything that is fixed when an interpreter starts. Jobs can share one only if this is equal.
#[derive(PartialEq)]
struct ServerKey {
    /// The command up to and including the script, without the script's arguments.
    program: Program,
    stack_limit: u64,
    file_size_limit: u64,
}

impl ServerKey {
    fn for_job(job: &Job, script_index: usize) -> Self {
        let mut program = job.program.clone();
        program.argv.truncate(script_index + 1);
        Self {
            program,
            stack_limit: job.limits.stack,
            file_size_limit: job.limits.file_size,
        }
    }
}

struct CachedServer {
    key: ServerKey,
    /// `None` records that the script cannot be served by forking, so that is not tried again.
    server: Option<ForkServer>,
}

/// One worker's warm interpreters.
#[derive(Default)]
pub struct Interpreters {
    /// The one that was used most recently is last.
    cached: Vec<CachedServer>,
}

impl Interpreters {
    /// Does what [`Runner::run`] does, but in a warm interpreter if the program allows that.
    pub fn run(
        &mut self,
        runner: &mut Runner,
        job: &Job,
        stdin: Option<&File>,
        stdout: &mut dyn Write,
    ) -> Result<Execution> {
        let Some(script_index) = job.program.warm_script else {
            return runner.run(job, stdin, stdout);
        };
        let key = ServerKey::for_job(job, script_index);
        let mut server = match self.cached.iter().position(|cached| cached.key == key) {
            Some(index) => self.cached.remove(index).server,
            None => ForkServer::start(job, script_index, &runner.cancel)?,
        };
        let result = match (&mut server, stdin) {
            (None, _) => runner.run(job, stdin, stdout),
            (Some(server), Some(file)) => server.run(job, script_index, file, stdout),
            (Some(server), None) => {
                server.run(job, script_index, &File::open("/dev/null")?, stdout)
            }
        };
        if server.as_ref().is_none_or(ForkServer::is_usable) {
            self.cached.push(CachedServer { key, server });
            if self.cached.len() > MAX_CACHED_SERVERS {
                self.cached.remove(0);
            }
        }
        result
    }
}
