//! Tells work in progress to stop, because the user interrupted the judge or because the judge no
//! longer needs the result. The work has to call [`Cancel::check`] now and then to find out.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicI32, Ordering::SeqCst};

use crate::error::{Error, Result};

/// The value of the interrupt flag until the user interrupts the judge.
pub(super) const NOT_INTERRUPTED: i32 = 0;
/// The value of the interrupt flag after Ctrl-C. It is also the number of SIGINT on Unix.
pub(super) const CTRL_C: i32 = 2;

/// A cancellation token. The first one comes from [`catch_interrupts`](super::catch_interrupts),
/// and its clones share its state.
#[derive(Clone)]
pub struct Cancel {
    /// The flag that the system's interrupt handler sets. Its value tells which interrupt came.
    interrupt: &'static AtomicI32,
    /// Whether the judge itself has called [`Self::request`].
    is_requested: Arc<AtomicBool>,
}

impl Cancel {
    pub(super) fn watching(interrupt: &'static AtomicI32) -> Self {
        Self {
            interrupt,
            is_requested: Arc::default(),
        }
    }

    /// Makes a token that the user's interrupts still cancel, but that shares no
    /// [`Self::request`] with this one.
    pub fn separate(&self) -> Self {
        Self::watching(self.interrupt)
    }

    /// Cancels the work that checks this token or one of its clones.
    pub fn request(&self) {
        self.is_requested.store(true, SeqCst);
    }

    /// Lets work go on after a Ctrl-C that only meant "that is enough", as when it ends a stress
    /// test's search. Any other interrupt, such as SIGTERM, stays in force.
    pub fn resume(&self) {
        let _ = self
            .interrupt
            .compare_exchange(CTRL_C, NOT_INTERRUPTED, SeqCst, SeqCst);
    }

    /// Fails with [`Error::Cancelled`] if the work should stop.
    pub fn check(&self) -> Result<()> {
        if self.is_requested.load(SeqCst) || self.interrupt.load(SeqCst) != NOT_INTERRUPTED {
            return Err(Error::Cancelled);
        }
        Ok(())
    }
}
