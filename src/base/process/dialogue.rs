//! The record of a dialogue: one run of a solution against an interactor, the program that answers
//! the solution's queries in an interactive problem. It holds only facts, and no verdict.

use super::execution::Execution;
use super::transcript::Transcript;

const MAX_LATE_OUTPUT_BYTES: usize = 1024;

/// What happened when a solution and an interactor ran against each other.
pub struct Dialogue {
    pub solution: Execution,
    pub interactor: Execution,
    /// Whether the interactor ended while its input was still open, so that the solution's ending
    /// cannot have caused the interactor's.
    pub interactor_ended_first: bool,
    /// Why the judge broke the dialogue off, if it did.
    pub stall: Option<Stall>,
    pub transcript: Transcript,
}

/// Why a dialogue had to be broken off.
pub enum Stall {
    /// The solution wrote more than the interactor could work through in time.
    Flood,
    /// Each side waited for the other.
    Deadlock(Deadlock),
}

/// Evidence of which side is to blame for a deadlock.
#[derive(Default)]
pub struct Deadlock {
    /// The start of what the interactor wrote once the judge had closed its input. If it had
    /// forgotten to flush a message, that message shows up here.
    pub late_output: Vec<u8>,
}

impl Deadlock {
    pub(super) fn record_late_output(&mut self, bytes: &[u8]) {
        let room = MAX_LATE_OUTPUT_BYTES - self.late_output.len();
        self.late_output.extend(bytes.iter().take(room));
    }
}
