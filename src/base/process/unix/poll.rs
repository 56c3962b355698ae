//! Waits on descriptors.

use std::time::Duration;

use rustix::event::{PollFd, Timespec, poll};

/// Waits until a descriptor is ready or the time is up. A signal only wakes us early.
pub fn wait(descriptors: &mut [PollFd], timeout: Duration) -> bool {
    let timeout = Timespec {
        tv_sec: timeout.as_secs() as _,
        tv_nsec: timeout.subsec_nanos() as _,
    };
    poll(descriptors, Some(&timeout)).is_ok_and(|ready| ready > 0)
}
