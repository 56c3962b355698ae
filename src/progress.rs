//! What the engine is doing, for a progress bar to show.

use std::sync::{Mutex, MutexGuard, PoisonError};

#[derive(Clone, Default)]
pub struct Phase {
    pub activity: String,
    pub done: usize,
    /// 0 if it is not known.
    pub total: usize,
}

#[derive(Default)]
pub struct Progress(Mutex<Phase>);

impl Progress {
    pub fn phase(&self) -> MutexGuard<'_, Phase> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub fn begin(&self, activity: &str, total: usize) {
        *self.phase() = Phase {
            activity: activity.to_owned(),
            done: 0,
            total,
        };
    }

    pub fn describe(&self, activity: String) {
        self.phase().activity = activity;
    }
}
