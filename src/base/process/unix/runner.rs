//! Runs one program to its end. A helper process starts the program and limits its CPU time and
//! memory. The loop here copies its output, stops it if it is idle for too long, and notices when
//! the run is cancelled.

use std::fs::File;
use std::io::Write;
use std::os::fd::{AsFd, BorrowedFd};
use std::time::Duration;

use super::helper_connection::HelperConnection;
use super::input_pipe::InputPipe;
use super::poll::wait_for_any;
use super::running::{Ready, Running};
use crate::error::Result;
use crate::process::cancel::Cancel;
use crate::process::execution::{Exceeded, Execution};
use crate::process::idle::{IdleClock, TICK};
use crate::process::job::Job;

/// Most runs end this soon, and reading their output only afterwards saves a wake-up.
const SHORT_RUN: Duration = Duration::from_millis(2);

/// Runs one program at a time, through a helper process of its own.
pub struct Runner {
    helper: HelperConnection,
    pub(crate) cancel: Cancel,
}

impl Runner {
    pub fn start(cancel: &Cancel) -> Result<Self> {
        Ok(Self {
            helper: HelperConnection::start()?,
            cancel: cancel.clone(),
        })
    }

    /// Runs the job to its end, and copies what it prints to `stdout`. If `stdin` is `None`, the
    /// program's input is empty.
    pub fn run(
        &mut self,
        job: &Job,
        stdin: Option<&File>,
        stdout: &mut dyn Write,
    ) -> Result<Execution> {
        let cancel = self.cancel.clone();
        let mut running = match stdin {
            Some(file) => self.launch(job, file.as_fd())?,
            None => self.launch(job, File::open("/dev/null")?.as_fd())?,
        };
        let mut idle_clock = IdleClock::start();
        running.wait_for_report(SHORT_RUN);
        loop {
            let mut descriptors = running.descriptors();
            wait_for_any(&mut descriptors, TICK);
            let ready = Ready::after_polling(&descriptors);
            running.advance(ready, stdout)?;
            if let Some(execution) = running.finished.take() {
                return Ok(execution);
            }
            if running.has_enlarged_stdout_pipe() && ready == Ready::ONLY_STDOUT {
                running.drain_stdout_and_let_it_fill(stdout)?;
            }
            cancel.check()?;
            if let Some(time_spent) = idle_clock.sample(|| cpu_if_idle_and_silent(&mut running))
                && time_spent >= job.limits.cpu_and_idle()
            {
                running.stop(Some(Exceeded::Idle));
            }
        }
    }

    /// Starts one side of a dialogue between a solution and an interactor. The judge gives up its
    /// own writing end of the program's stdout, so that, unlike in an ordinary run, it can see the
    /// program close that stream.
    pub(crate) fn launch_for_dialogue(
        &mut self,
        job: &Job,
        input: &InputPipe,
    ) -> Result<Running<'_>> {
        let mut running = self.launch(job, input.reader.as_fd())?;
        running.close_our_stdout_writer();
        Ok(running)
    }

    fn launch(&mut self, job: &Job, stdin: BorrowedFd) -> Result<Running<'_>> {
        self.cancel.check()?;
        Running::start(&mut self.helper, job, stdin)
    }
}

/// Returns the program's CPU time if it is idle, and is not merely waiting for the judge to read
/// its output.
fn cpu_if_idle_and_silent(running: &mut Running) -> Option<Duration> {
    let cpu = running.cpu_if_idle()?;
    if wait_for_any(&mut running.descriptors(), Duration::ZERO) {
        return None;
    }
    Some(cpu)
}
