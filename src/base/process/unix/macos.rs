//! macOS: libproc. There are no subreapers and no memory files.

use std::fs::File;
use std::io;
use std::os::fd::AsFd;
use std::path::PathBuf;
use std::time::Duration;

use libc::c_int;
use rustix::process::Pid;

use super::launch::Launch;
use super::usage::Usage;

pub fn own_binary() -> io::Result<PathBuf> {
    std::env::current_exe()
}

pub fn adopts_orphans() -> bool {
    false
}

pub fn become_helper() {}

pub fn shed_memory() {}

pub fn memory_file() -> Option<File> {
    None
}

pub fn seal(_: &File) -> io::Result<()> {
    Ok(())
}

pub fn widen_pipe(_: impl AsFd) -> bool {
    false
}

pub fn spawn(launch: &Launch) -> io::Result<Pid> {
    launch.portable_spawn()
}

/// The descendants of one process.
pub struct Descendants {
    root: Pid,
}

impl Descendants {
    pub fn below(root: Pid) -> Self {
        Self { root }
    }

    pub fn members(&mut self) -> Vec<Pid> {
        let mut members = children(self.root);
        let mut next = 0;
        while let Some(&parent) = members.get(next) {
            members.extend(children(parent));
            next += 1;
        }
        members
    }

    pub fn usage(&mut self, _limit_kib: u64) -> Usage {
        let tasks = self.tasks();
        // A sum would count the pages that forked processes share twice.
        let largest = tasks
            .iter()
            .map(|task| task.pti_resident_size)
            .max()
            .unwrap_or(0);
        Usage {
            cpu: cpu_time(&tasks),
            memory_kib: largest / 1024,
            stack_kib: 0,
        }
    }

    pub fn largest_stack_kib(&mut self) -> u64 {
        0
    }

    pub fn is_known_to_read_a_pipe(&mut self) -> bool {
        false
    }

    /// The CPU time used so far, if there are threads, and none is running or queueing for a core.
    pub fn idle_cpu(&mut self) -> Option<Duration> {
        let tasks = self.tasks();
        let is_idle = !tasks.is_empty() && tasks.iter().all(|task| task.pti_numrunning == 0);
        is_idle.then(|| cpu_time(&tasks))
    }

    fn tasks(&mut self) -> Vec<libc::proc_taskinfo> {
        self.members().into_iter().filter_map(task_info).collect()
    }
}

fn children(parent: Pid) -> Vec<Pid> {
    let mut pids = [0; 1024];
    let size = size_of_val(&pids) as c_int;
    // SAFETY: the buffer is live, and `size` is its length in bytes.
    unsafe { libc::proc_listchildpids(parent.as_raw_pid(), pids.as_mut_ptr().cast(), size) };
    pids.into_iter().filter_map(Pid::from_raw).collect()
}

fn task_info(pid: Pid) -> Option<libc::proc_taskinfo> {
    let size = size_of::<libc::proc_taskinfo>() as c_int;
    // SAFETY: the struct is plain numbers, so zeroes are valid, and `size` is its size.
    unsafe {
        let mut info: libc::proc_taskinfo = std::mem::zeroed();
        let buffer = (&raw mut info).cast();
        let filled = libc::proc_pidinfo(pid.as_raw_pid(), libc::PROC_PIDTASKINFO, 0, buffer, size);
        (filled == size).then_some(info)
    }
}

fn cpu_time(tasks: &[libc::proc_taskinfo]) -> Duration {
    unsafe extern "C" {
        fn mach_timebase_info(ratio: *mut [u32; 2]) -> c_int;
    }
    // Task times are in Mach ticks, which are not nanoseconds on Apple silicon.
    let mut ratio = [1, 1];
    // SAFETY: the C struct is two `u32`s, numerator first, and the pointer is to a live local.
    unsafe { mach_timebase_info(&mut ratio) };
    let ticks: u64 = tasks
        .iter()
        .map(|task| task.pti_total_user + task.pti_total_system)
        .sum();
    Duration::from_nanos(ticks * u64::from(ratio[0]) / u64::from(ratio[1]))
}
