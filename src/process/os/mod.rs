//! The calls that differ between systems, as twin files with the same names.

#[cfg_attr(target_os = "linux", path = "linux/mod.rs")]
#[cfg_attr(target_os = "macos", path = "macos.rs")]
mod system;

use std::time::Duration;

use rustix::event::{PollFd, Timespec, poll};

pub use system::{
    CAN_LINK_STATICALLY, Family, MAXRSS_PER_KIB, SYSTEM_TOOLS_ARE_SHIMS, adopts_orphans,
    become_helper, memory_file, own_binary, quick_spawn, seal, shed_memory, widen_pipe,
};

/// What the living descendants of a helper use now.
#[derive(Default)]
pub struct Usage {
    pub cpu: Duration,
    pub memory_kib: u64,
    pub stack_kib: u64,
}

/// Waits until a descriptor is ready or the time is up. A signal only wakes us early.
pub fn wait(descriptors: &mut [PollFd], timeout: Duration) -> bool {
    let timeout = Timespec { tv_sec: timeout.as_secs() as _, tv_nsec: timeout.subsec_nanos() as _ };
    poll(descriptors, Some(&timeout)).is_ok_and(|ready| ready > 0)
}

/// The bytes that this user may still write on the disk that holds `path`.
pub fn free_space(path: &std::path::Path) -> u64 {
    let disk = rustix::fs::statvfs(path).ok().filter(|disk| disk.f_blocks > 0);
    disk.map_or(u64::MAX, |disk| disk.f_bavail.saturating_mul(disk.f_frsize))
}
