//! One side of a dialogue.

use std::io;

use super::job::Job;
use super::system::{InputPipe, Runner, Running};
use crate::error::Result;

pub struct Party<'a> {
    pub running: Running<'a>,
    pub input: InputPipe,
}

impl<'a> Party<'a> {
    pub fn launch(runner: &'a mut Runner, job: &Job) -> Result<Self> {
        let input = InputPipe::open()?;
        Ok(Self {
            running: runner.launch_to_converse(job, &input)?,
            input,
        })
    }

    pub fn ends(&self) -> (&Running<'a>, &InputPipe) {
        (&self.running, &self.input)
    }

    pub fn has_ended(&self) -> bool {
        self.running.finished.is_some()
    }

    pub fn has_succeeded(&self) -> bool {
        self.has_ended() && !self.has_failed()
    }

    pub fn has_failed(&self) -> bool {
        self.running
            .finished
            .as_ref()
            .is_some_and(|run| !run.succeeded())
    }

    /// Takes `bytes`, and never blocks.
    pub fn tell(&mut self, bytes: &mut Vec<u8>) -> io::Result<()> {
        if self.has_ended() {
            self.input.drop_backlog();
        } else {
            self.input.send(bytes)?;
        }
        bytes.clear();
        Ok(())
    }
}
