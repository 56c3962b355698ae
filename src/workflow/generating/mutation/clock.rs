//! The time that `judge why` or `judge mutants` has, of which each step gets a share. A Ctrl-C ends
//! the time at once, so that what has been found is confirmed and reported.

use std::sync::atomic::{AtomicBool, Ordering::SeqCst};
use std::time::{Duration, Instant};

use crate::compile::Variant;
use crate::error::{Error, Result};
use crate::process::Cancel;
use crate::workflow::generating::stress::StressOptions;

#[derive(Clone, Copy)]
pub struct MutationOptions {
    /// The seed of the first generated input.
    pub first_seed: u64,
    pub time: Duration,
}

impl MutationOptions {
    /// Gives the options with which inputs are generated and shrunk.
    pub fn for_search(self, search_time: Duration, shrink_time: Duration) -> StressOptions {
        StressOptions {
            first_seed: self.first_seed,
            max_rounds: None,
            search_time,
            max_size: None,
            max_value: None,
            shrink_time,
            variant: Variant::Optimised,
            uses_reference: true,
            saves_guessed_inputs: false,
        }
    }
}

pub struct Clock {
    started: Instant,
    time: Duration,
    cancel: Cancel,
    was_interrupted: AtomicBool,
}

impl Clock {
    pub fn start(time: Duration, cancel: &Cancel) -> Self {
        Self {
            started: Instant::now(),
            time,
            cancel: cancel.clone(),
            was_interrupted: AtomicBool::new(false),
        }
    }

    pub fn elapsed(&self) -> Duration {
        self.started.elapsed()
    }

    /// Whether less than this share of the time has passed.
    pub fn is_before(&self, share: f64) -> bool {
        !self.was_interrupted() && self.elapsed() < self.time.mul_f64(share)
    }

    pub fn was_interrupted(&self) -> bool {
        self.was_interrupted.load(SeqCst)
    }

    /// Takes note of a Ctrl-C that some step has already dealt with.
    pub fn note_interrupt(&self) {
        self.was_interrupted.store(true, SeqCst);
    }

    /// Takes a step that a Ctrl-C has ended for one that is finished. Any other interrupt, such as
    /// SIGTERM, stays an error.
    pub fn allow_interrupt(&self, outcome: Result<()>) -> Result<()> {
        if outcome != Err(Error::Cancelled) {
            return outcome;
        }
        self.note_interrupt();
        self.cancel.resume();
        self.cancel.check()
    }
}
