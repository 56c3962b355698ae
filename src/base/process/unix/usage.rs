//! What programs use, and what the machine has.

use std::io;
use std::time::Duration;

/// What the living descendants of a helper use now.
pub struct Usage {
    pub cpu: Duration,
    pub memory_kib: u64,
    pub stack_kib: u64,
}

/// A child that has ended, and what it used.
pub struct Ended {
    pub pid: i32,
    /// As `wait` gives it.
    pub status: i32,
    pub cpu: Duration,
    pub memory_kib: u64,
}

/// The arguments are those of `waitpid`. `None` if no child has ended yet.
pub fn collect_child(which: i32, options: i32) -> io::Result<Option<Ended>> {
    let mut status = 0;
    // SAFETY: `rusage` is plain numbers, so zeroes are valid, and both pointers are to live locals.
    let (pid, usage) = unsafe {
        let mut usage: libc::rusage = std::mem::zeroed();
        (libc::wait4(which, &mut status, options, &mut usage), usage)
    };
    if pid < 0 {
        return Err(io::Error::last_os_error());
    }
    let times = [usage.ru_utime, usage.ru_stime];
    let cpu = times
        .map(|it| Duration::new(it.tv_sec as u64, it.tv_usec as u32 * 1000))
        .iter()
        .sum();
    let memory_kib = usage.ru_maxrss as u64 / if cfg!(target_os = "macos") { 1024 } else { 1 };
    Ok((pid > 0).then_some(Ended {
        pid,
        status,
        cpu,
        memory_kib,
    }))
}

/// The machine's RAM, in bytes.
pub fn physical_memory() -> u64 {
    // SAFETY: `sysconf` takes no pointers.
    let pages = unsafe { libc::sysconf(libc::_SC_PHYS_PAGES) };
    u64::try_from(pages).map_or(u64::MAX, |pages| pages * rustix::param::page_size() as u64)
}
