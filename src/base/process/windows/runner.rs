//! Runs one program to its end. The loop here keeps a [`Running`] going, stops the program if it is
//! idle for too long, and notices when the run is cancelled.

use std::fs::File;
use std::io::Write;
use std::time::Duration;

use super::input_pipe::InputPipe;
use super::running::{Ready, Running, SAMPLE_INTERVAL};
use super::win32::wait_for_any;
use crate::error::Result;
use crate::process::cancel::Cancel;
use crate::process::execution::{Exceeded, Execution};
use crate::process::idle::IdleClock;
use crate::process::job::Job;

/// Runs one program at a time.
pub struct Runner {
    pub(crate) cancel: Cancel,
}

impl Runner {
    pub fn start(cancel: &Cancel) -> Result<Self> {
        Ok(Self {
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
        let mut running = match stdin {
            Some(file) => Running::start(job, file, &self.cancel)?,
            None => Running::start(job, &File::open("NUL")?, &self.cancel)?,
        };
        let mut idle_clock = IdleClock::start();
        loop {
            wait_for_any(running.handles_to_wait_on(), SAMPLE_INTERVAL);
            running.advance(Ready, stdout)?;
            self.cancel.check()?;
            if let Some(execution) = running.finished.take() {
                return Ok(execution);
            }
            if let Some(time_spent) = idle_clock.sample(|| cpu_if_idle_and_silent(&mut running))
                && time_spent >= job.limits.cpu_and_idle()
            {
                running.stop(Some(Exceeded::Idle));
            }
        }
    }

    /// Starts one side of a dialogue between a solution and an interactor.
    pub(crate) fn launch_for_dialogue(
        &mut self,
        job: &Job,
        input: &InputPipe,
    ) -> Result<Running<'_>> {
        Running::start(job, &input.reader, &self.cancel)
    }
}

/// Returns the program's CPU time if it is idle, and is not merely waiting for the judge to read
/// its output.
fn cpu_if_idle_and_silent(running: &mut Running) -> Option<Duration> {
    let cpu = running.cpu_if_idle()?;
    if wait_for_any(running.handles_to_wait_on(), Duration::ZERO) {
        return None;
    }
    Some(cpu)
}
