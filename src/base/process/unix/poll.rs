//! Waits until one of several file descriptors is ready, with the system call `poll`.

use std::time::Duration;

use rustix::event::{PollFd, Timespec, poll};

/// Waits until a descriptor is ready or the time is up, and returns whether one is ready.
/// A signal only ends the wait early.
pub fn wait_for_any(descriptors: &mut [PollFd], timeout: Duration) -> bool {
    let timeout = Timespec {
        tv_sec: timeout.as_secs() as _,
        tv_nsec: timeout.subsec_nanos() as _,
    };
    poll(descriptors, Some(&timeout)).is_ok_and(|ready_count| ready_count > 0)
}

/// Whether the last [`wait_for_any`] found this descriptor ready.
pub fn is_ready(descriptor: &PollFd) -> bool {
    !descriptor.revents().is_empty()
}
