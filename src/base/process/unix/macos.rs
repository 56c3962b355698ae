//! The parts of running programs that are particular to macOS. It finds and measures processes
//! through the library `libproc`.
//!
//! `linux/` offers the same names. Several functions here do nothing, because macOS lacks the
//! feature that they stand for. The *helper* is the small process that starts programs for the
//! judge.

use std::fs::File;
use std::io;
use std::os::fd::AsFd;
use std::path::PathBuf;
use std::time::Duration;

use libc::c_int;
use rustix::process::Pid;

use super::launch::Launch;
use super::usage::Usage;

const MAX_CHILDREN_PER_PROCESS: usize = 1024;

/// Returns a path by which the judge can start its own binary again.
pub fn own_binary() -> io::Result<PathBuf> {
    std::env::current_exe()
}

/// Whether a process whose parent dies becomes a child of the helper that started the program.
pub fn helper_adopts_orphans() -> bool {
    false
}

pub fn become_helper() {}

pub fn lower_peak_memory() {}

/// Returns `None`, because macOS has no files that live only in memory.
pub fn memory_file() -> Option<File> {
    None
}

pub fn make_read_only(_memory_file: &File) -> io::Result<()> {
    Ok(())
}

/// Returns false, because a pipe's size cannot be changed.
pub fn enlarge_pipe(_pipe: impl AsFd) -> bool {
    false
}

/// Starts a program in a process group of its own.
pub fn spawn(launch: &Launch) -> io::Result<Pid> {
    launch.portable_spawn()
}

/// The descendants of one process, the root.
pub struct Descendants {
    root: Pid,
}

impl Descendants {
    pub fn below(root: Pid) -> Self {
        Self { root }
    }

    /// Lists the descendants, breadth first.
    pub fn pids(&mut self) -> Vec<Pid> {
        let mut pids: Vec<Pid> = children(self.root);
        let mut next_index = 0;
        while let Some(&parent) = pids.get(next_index) {
            pids.extend(children(parent));
            next_index += 1;
        }
        pids
    }

    /// Returns the CPU time of all descendants, and the memory of the largest.
    pub fn usage(&mut self, _memory_limit_kib: u64) -> Usage {
        let tasks = self.tasks();
        // A sum would count the pages that forked processes share twice.
        let largest_bytes = tasks
            .iter()
            .map(|task| task.pti_resident_size)
            .max()
            .unwrap_or(0);
        Usage {
            cpu: total_cpu(&tasks),
            memory_kib: largest_bytes / 1024,
            stack_kib: 0,
        }
    }

    /// Returns 0, because stacks are not measured on macOS.
    pub fn largest_thread_stack_kib(&mut self) -> u64 {
        0
    }

    /// Returns false, because macOS does not say what a thread is waiting for.
    pub fn is_known_to_read_a_pipe(&mut self) -> bool {
        false
    }

    /// Returns the CPU time used so far, if there are descendants and none of their threads is
    /// running or queueing for a core.
    pub fn cpu_if_idle(&mut self) -> Option<Duration> {
        let tasks = self.tasks();
        let is_idle = !tasks.is_empty() && tasks.iter().all(|task| task.pti_numrunning == 0);
        is_idle.then(|| total_cpu(&tasks))
    }

    /// Returns the statistics of each descendant. macOS calls a process a *task*.
    fn tasks(&mut self) -> Vec<libc::proc_taskinfo> {
        self.pids().into_iter().filter_map(task_info).collect()
    }
}

fn children(parent: Pid) -> Vec<Pid> {
    let mut pids = [0; MAX_CHILDREN_PER_PROCESS];
    let size = size_of_val(&pids) as c_int;
    // SAFETY: the buffer is live, and `size` is its length in bytes.
    unsafe { libc::proc_listchildpids(parent.as_raw_pid(), pids.as_mut_ptr().cast(), size) };
    // The unused entries are still 0, which is no process id.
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

/// The length of a Mach tick in nanoseconds, as a fraction. C calls this
/// `mach_timebase_info_data_t`.
#[repr(C)]
struct NanosPerTick {
    numerator: u32,
    denominator: u32,
}

fn total_cpu(tasks: &[libc::proc_taskinfo]) -> Duration {
    unsafe extern "C" {
        fn mach_timebase_info(ratio: *mut NanosPerTick) -> c_int;
    }
    // Task times are in Mach ticks, which are not nanoseconds on Apple silicon.
    let mut ratio = NanosPerTick {
        numerator: 1,
        denominator: 1,
    };
    // SAFETY: the struct is laid out as the C one, and the pointer is to a live local.
    unsafe { mach_timebase_info(&mut ratio) };
    let ticks: u64 = tasks
        .iter()
        .map(|task| task.pti_total_user + task.pti_total_system)
        .sum();
    Duration::from_nanos(ticks * u64::from(ratio.numerator) / u64::from(ratio.denominator))
}
