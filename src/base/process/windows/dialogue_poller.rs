//! Waits until either side of a dialogue, the solution or the interactor, needs attention: it has
//! written something, has ended, or has read the input that was being sent to it.

use std::time::Duration;

use super::input_pipe::InputPipe;
use super::running::{Ready, Running, SAMPLE_INTERVAL};
use super::win32::wait_for_any;

/// The parts of one side of a dialogue that the poller waits on.
pub struct PolledSide<'a> {
    pub running: &'a Running<'a>,
    pub input: &'a InputPipe,
}

/// Unlike the poller on Unix, this has no state.
pub struct DialoguePoller;

impl DialoguePoller {
    pub fn start() -> Self {
        Self
    }

    /// Whether either side needs attention right now.
    pub fn is_any_ready(sides: [PolledSide; 2]) -> bool {
        wait_for_either(sides, Duration::ZERO)
    }

    /// Waits for at most `timeout`. Returns, for each side, what to pass to [`Running::advance`].
    pub fn wait(&mut self, sides: [PolledSide; 2], timeout: Duration) -> [Ready; 2] {
        // `advance` also enforces the limits, so it has to be called at least once for each sample.
        wait_for_either(sides, timeout.min(SAMPLE_INTERVAL));
        [Ready, Ready]
    }
}

fn wait_for_either(sides: [PolledSide; 2], timeout: Duration) -> bool {
    let handles = sides.iter().flat_map(|side| {
        let input_event = side.input.transfer_event();
        side.running.handles_to_wait_on().chain(input_event)
    });
    wait_for_any(handles, timeout)
}
