//! Asks work in progress to stop.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicI32, Ordering::SeqCst};

use crate::error::{Error, Result};

/// The number of its signal on Unix.
pub(super) const CTRL_C: i32 = 2;

/// Comes from [`catch_interrupts`](super::catch_interrupts).
#[derive(Clone)]
pub struct Cancel {
    /// Not zero once the user has interrupted the judge.
    interrupt: &'static AtomicI32,
    is_requested: Arc<AtomicBool>,
}

impl Cancel {
    pub(super) fn on(interrupt: &'static AtomicI32) -> Self {
        Self {
            interrupt,
            is_requested: Arc::default(),
        }
    }

    /// One that follows the same interrupts, but has requests of its own.
    pub fn separate(&self) -> Self {
        Self::on(self.interrupt)
    }

    pub fn request(&self) {
        self.is_requested.store(true, SeqCst);
    }

    /// Lets work go on after a Ctrl-C that only meant "that is enough". An order to end stands.
    pub fn resume(&self) {
        let _ = self.interrupt.compare_exchange(CTRL_C, 0, SeqCst, SeqCst);
    }

    pub fn check(&self) -> Result<()> {
        let is_wanted = !self.is_requested.load(SeqCst) && self.interrupt.load(SeqCst) == 0;
        if is_wanted {
            Ok(())
        } else {
            Err(Error::Cancelled)
        }
    }
}
