//! Asks the system how much time and memory programs have used, and how much memory there is.

use std::io;
use std::time::Duration;

/// Tells [`reap_child`] that any child will do.
pub const ANY_CHILD: i32 = -1;

/// The peak memory in an `rusage` is in bytes on macOS, and in KiB on Linux.
const MAXRSS_UNITS_PER_KIB: u64 = if cfg!(target_os = "macos") { 1024 } else { 1 };

/// What a set of living processes is using at one moment.
pub struct Usage {
    pub cpu: Duration,
    pub memory_kib: u64,
    /// The largest stack of a main thread, or 0 where the system does not say.
    pub stack_kib: u64,
}

/// A child process that has ended, and what it used.
pub struct EndedChild {
    pub pid: i32,
    /// The exit code or the fatal signal, packed as the system call `wait` gives them.
    pub wait_status: i32,
    pub cpu: Duration,
    /// The child's peak resident memory.
    pub memory_kib: u64,
}

/// Collects a child that has ended. The arguments are those of `waitpid`.
///
/// With `WNOHANG`, returns `None` if no child has ended yet. Fails if there is no such child.
pub fn reap_child(wanted_pid: i32, options: i32) -> io::Result<Option<EndedChild>> {
    let mut wait_status = 0;
    // SAFETY: `rusage` is plain numbers, so zeroes are valid.
    let mut usage: libc::rusage = unsafe { std::mem::zeroed() };
    // SAFETY: both pointers are to live locals.
    let pid = unsafe { libc::wait4(wanted_pid, &mut wait_status, options, &mut usage) };
    if pid < 0 {
        return Err(io::Error::last_os_error());
    }
    if pid == 0 {
        return Ok(None);
    }
    Ok(Some(EndedChild {
        pid,
        wait_status,
        cpu: to_duration(usage.ru_utime) + to_duration(usage.ru_stime),
        memory_kib: usage.ru_maxrss as u64 / MAXRSS_UNITS_PER_KIB,
    }))
}

fn to_duration(time: libc::timeval) -> Duration {
    Duration::from_secs(time.tv_sec as u64) + Duration::from_micros(time.tv_usec as u64)
}

/// Returns the machine's RAM in bytes, or `u64::MAX` if the system does not say.
pub fn physical_memory() -> u64 {
    // SAFETY: `sysconf` takes no pointers.
    let pages = unsafe { libc::sysconf(libc::_SC_PHYS_PAGES) };
    match u64::try_from(pages) {
        Ok(pages) => pages * rustix::param::page_size() as u64,
        Err(_) => u64::MAX,
    }
}
