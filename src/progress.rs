//! What the engine is doing, for whoever cares to look.

use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::sync::{Mutex, MutexGuard};

#[derive(Default)]
pub struct Progress {
    activity: Mutex<String>,
    done: AtomicUsize,
    total: AtomicUsize,
}

impl Progress {
    fn activity(&self) -> MutexGuard<'_, String> {
        self.activity.lock().unwrap_or_else(|poison| poison.into_inner())
    }

    /// A `total` of 0 means that it is not known.
    pub fn begin(&self, activity: &str, total: usize) {
        self.describe(activity.to_owned());
        self.done.store(0, Relaxed);
        self.total.store(total, Relaxed);
    }

    pub fn describe(&self, activity: String) {
        *self.activity() = activity;
    }

    pub fn advance(&self) {
        self.done.fetch_add(1, Relaxed);
    }

    /// The activity, how much of it is done, and how much there is.
    pub fn snapshot(&self) -> (String, usize, usize) {
        (self.activity().clone(), self.done.load(Relaxed), self.total.load(Relaxed))
    }
}
