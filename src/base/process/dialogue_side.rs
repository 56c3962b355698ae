//! One of the two running programs in a dialogue, the solution or the interactor, together with
//! the pipe to its stdin.

use std::io;

use super::job::Job;
use super::system::{InputPipe, PolledSide, Runner, Running};
use crate::error::Result;

pub struct DialogueSide<'a> {
    pub running: Running<'a>,
    pub input: InputPipe,
}

impl<'a> DialogueSide<'a> {
    pub fn launch(runner: &'a mut Runner, job: &Job) -> Result<Self> {
        let input = InputPipe::open()?;
        let running = runner.launch_for_dialogue(job, &input)?;
        Ok(Self { running, input })
    }

    /// Lends this side to a `DialoguePoller`, which waits for it to write, to read or to end.
    pub fn for_polling(&self) -> PolledSide<'_> {
        PolledSide {
            running: &self.running,
            input: &self.input,
        }
    }

    pub fn has_ended(&self) -> bool {
        self.running.finished.is_some()
    }

    pub fn has_succeeded(&self) -> bool {
        self.has_ended() && !self.has_failed()
    }

    pub fn has_failed(&self) -> bool {
        match &self.running.finished {
            Some(execution) => !execution.succeeded(),
            None => false,
        }
    }

    /// Whether the program can write nothing more, because it has ended or closed its stdout.
    pub fn has_finished_writing(&self) -> bool {
        self.has_ended() || self.running.has_closed_stdout()
    }

    /// Sends `bytes` to the program's stdin without blocking, and leaves `bytes` empty. They are
    /// thrown away if the program has ended.
    pub fn send_input(&mut self, bytes: &mut Vec<u8>) -> io::Result<()> {
        if self.has_ended() {
            self.input.drop_backlog();
        } else {
            self.input.send(bytes)?;
        }
        bytes.clear();
        Ok(())
    }
}
