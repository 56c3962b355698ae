//! What the judge is doing at the moment. Workers update it, and the progress bar reads it.

use std::sync::{Mutex, MutexGuard, PoisonError};

/// One stretch of work, such as building the programs or judging the cases.
#[derive(Clone, Default)]
pub struct Phase {
    /// The words that the progress bar shows, such as "compiling a.cpp".
    pub activity: String,
    /// How many of the phase's steps are finished.
    pub done: usize,
    /// How many steps the phase has, or 0 if that is not known.
    pub total: usize,
}

/// The current phase, which threads can share.
#[derive(Default)]
pub struct Progress {
    phase: Mutex<Phase>,
}

impl Progress {
    /// Locks the current phase, to read or to change it.
    pub fn phase(&self) -> MutexGuard<'_, Phase> {
        self.phase.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Starts a new phase of `total` steps.
    pub fn begin(&self, activity: &str, total: usize) {
        *self.phase() = Phase {
            activity: activity.to_owned(),
            done: 0,
            total,
        };
    }

    /// Changes the words of the current phase, and keeps its count.
    pub fn describe(&self, activity: String) {
        self.phase().activity = activity;
    }
}
