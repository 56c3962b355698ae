//! Linux: `/proc`, subreapers and memory files.

use std::collections::{BTreeMap, HashMap};
use std::fs::{self, File};
use std::io::{self, Read};
use std::os::fd::AsFd;
use std::os::unix::fs::DirEntryExt;
use std::path::{Path, PathBuf};
use std::sync::LazyLock;
use std::time::Duration;

use rustix::fs::{MemfdFlags, SealFlags};
use rustix::process::{self, Pid};

use super::Usage;

pub const MAXRSS_PER_KIB: u64 = 1;
pub const CAN_LINK_STATICALLY: bool = true;
pub const SYSTEM_TOOLS_ARE_SHIMS: bool = false;

/// Keeps to what POSIX offers, so that the path that macOS takes is tested here.
static PORTABLE: LazyLock<bool> = LazyLock::new(|| std::env::var_os("JUDGE_PORTABLE").is_some());

pub fn own_binary() -> io::Result<PathBuf> {
    // Unlike the file's name, this survives a rebuild during `watch`.
    Ok(PathBuf::from("/proc/self/exe"))
}

pub fn adopts_orphans() -> bool {
    !*PORTABLE
}

pub fn become_helper() {
    // Under another name, `killall -9 judge` leaves us to clean up.
    let _ = rustix::thread::set_name(c"case-runner");
    if adopts_orphans() {
        let _ = process::set_child_subreaper(Some(process::getpid()));
    }
}

/// Lowers our peak memory, which is the least that a child can be seen to use.
/// Most of it is code that was mapped in at start-up and is never run again.
pub fn shed_memory() {
    let maps = fs::read_to_string("/proc/self/maps").unwrap_or_default();
    for line in maps.lines().filter(|line| line.contains(" r-xp ") && line.contains(" /")) {
        if let Some((start, end)) = mapping_bounds(line) {
            // SAFETY: code pages are unmodified copies of a file, and come back when touched.
            unsafe { libc::madvise(start as *mut libc::c_void, end - start, libc::MADV_DONTNEED) };
        }
    }
    // proc_pid_clear_refs(5): 5 resets the peak to the current size.
    let _ = fs::write("/proc/self/clear_refs", "5");
}

pub fn memory_file() -> Option<File> {
    let flags = MemfdFlags::CLOEXEC | MemfdFlags::ALLOW_SEALING;
    if *PORTABLE { None } else { rustix::fs::memfd_create(c"case", flags).ok().map(File::from) }
}

pub fn seal(file: &File) -> io::Result<()> {
    Ok(rustix::fs::fcntl_add_seals(file, SealFlags::WRITE | SealFlags::GROW | SealFlags::SHRINK)?)
}

/// Lets a fast writer run ahead of its reader.
pub fn widen_pipe(pipe: impl AsFd) {
    if !*PORTABLE {
        let _ = rustix::pipe::fcntl_setpipe_size(pipe, 1 << 20);
    }
}

/// The descendants of one process. Not every kernel lists children, so this
/// scans `/proc`, and remembers strangers so as to read each only once.
pub struct Family {
    root: i32,
    /// Process ids are reused; the inode of the entry in `/proc` is not.
    strangers: HashMap<i32, u64>,
    previous_total_kib: u64,
}

impl Family {
    pub fn below(root: Pid) -> Self {
        Self { root: root.as_raw_pid(), strangers: HashMap::new(), previous_total_kib: 0 }
    }

    pub fn members(&mut self) -> Vec<Pid> {
        self.scan().iter().filter_map(|member| Pid::from_raw(member.pid)).collect()
    }

    pub fn usage(&mut self) -> Usage {
        let members = self.scan();
        let largest_kib = members.iter().map(|member| member.resident_kib).max().unwrap_or(0);
        // Forked processes share pages, so add up proportional sizes. `vfork`
        // shares everything for a moment, so a total has to be seen twice.
        let total_kib = match members.len() {
            0 | 1 => 0,
            _ => members.iter().map(|member| kib_field(member.pid, "smaps_rollup", "Pss:")).sum(),
        };
        let confirmed_kib = total_kib.min(self.previous_total_kib);
        self.previous_total_kib = total_kib;
        let stacks = members.iter().map(|member| kib_field(member.pid, "status", "VmStk:"));
        Usage {
            cpu: members.iter().map(|member| member.cpu).sum(),
            memory_kib: largest_kib.max(confirmed_kib),
            stack_kib: stacks.max().unwrap_or(0),
        }
    }

    /// The resident size of the largest stack of any thread. Too slow for every sample.
    pub fn largest_stack_kib(&mut self) -> u64 {
        self.scan().iter().map(|member| largest_thread_stack_kib(member.pid)).max().unwrap_or(0)
    }

    pub fn is_known_to_read_a_pipe(&mut self) -> bool {
        let threads = self.scan().into_iter().flat_map(|member| threads(member.pid));
        threads
            .filter_map(|thread| fs::read_to_string(thread.join("wchan")).ok())
            .any(|call| call.contains("pipe_read"))
    }

    /// The CPU time used so far, if no thread is running or queueing for a core.
    pub fn idle_cpu(&mut self) -> Option<Duration> {
        let members = self.scan();
        let busy = members.iter().any(|member| member.runnable || member.has_runnable_thread());
        (!busy).then(|| members.iter().map(|member| member.cpu).sum())
    }

    fn scan(&mut self) -> Vec<Status> {
        let known = std::mem::take(&mut self.strangers);
        let mut unplaced: BTreeMap<i32, (u64, Status)> = BTreeMap::new();
        for entry in fs::read_dir("/proc").into_iter().flatten().flatten() {
            let Some(pid) = entry.file_name().to_str().and_then(|name| name.parse().ok()) else {
                continue;
            };
            if pid == self.root || known.get(&pid) == Some(&entry.ino()) {
                self.strangers.insert(pid, entry.ino());
            } else if let Some(status) = Status::read(pid, &entry.path()) {
                unplaced.insert(pid, (entry.ino(), status));
            }
        }
        // A process whose parent has just gone stays unplaced until the next scan.
        let mut members: Vec<Status> = Vec::new();
        loop {
            let before = unplaced.len();
            unplaced.retain(|&pid, &mut (inode, status)| {
                let parent = status.parent;
                if parent == self.root || members.iter().any(|member| member.pid == parent) {
                    members.push(status);
                } else if parent == 0 || self.strangers.contains_key(&parent) {
                    self.strangers.insert(pid, inode);
                } else {
                    return true;
                }
                false
            });
            if unplaced.len() == before {
                return members;
            }
        }
    }
}

#[derive(Clone, Copy)]
struct Status {
    pid: i32,
    parent: i32,
    runnable: bool,
    threads: u64,
    cpu: Duration,
    resident_kib: u64,
}

impl Status {
    fn read(pid: i32, folder: &Path) -> Option<Self> {
        let mut line = [0; 1024];
        let length = File::open(folder.join("stat")).ok()?.read(&mut line).ok()?;
        // The name before the last bracket is the program's to choose.
        let after_name = memchr::memrchr(b')', &line[..length])? + 1;
        let fields: Vec<&str> =
            str::from_utf8(&line[after_name..length]).ok()?.split_whitespace().collect();
        // Numbered as in proc_pid_stat(5).
        let field = |number: usize| fields.get(number - 3)?.parse::<u64>().ok();
        let ticks = field(14)? + field(15)? + field(16)? + field(17)?;
        Some(Self {
            pid,
            parent: field(4)? as i32,
            runnable: fields[0] == "R",
            threads: field(20)?,
            cpu: Duration::from_millis(ticks * 1000 / rustix::param::clock_ticks_per_second()),
            resident_kib: field(24)? * rustix::param::page_size() as u64 / 1024,
        })
    }

    fn has_runnable_thread(&self) -> bool {
        self.threads > 1
            && threads(self.pid)
                .filter_map(|thread| Self::read(self.pid, &thread))
                .any(|thread| thread.runnable)
    }
}

fn threads(pid: i32) -> impl Iterator<Item = PathBuf> {
    fs::read_dir(format!("/proc/{pid}/task"))
        .into_iter()
        .flatten()
        .flatten()
        .map(|thread| thread.path())
}

/// A thread's stack is known by the small, unreadable guard just below it.
fn largest_thread_stack_kib(pid: i32) -> u64 {
    const LARGEST_GUARD: u64 = 128 << 10;
    let maps = fs::read(format!("/proc/{pid}/smaps")).unwrap_or_default();
    let (mut guard_end, mut is_stack, mut largest) = (None, false, 0);
    for line in String::from_utf8_lossy(&maps).lines() {
        if let Some((start, end)) = mapping_bounds(line) {
            is_stack = guard_end == Some(start);
            guard_end =
                (line.contains(" ---p ") && (end - start) as u64 <= LARGEST_GUARD).then_some(end);
        } else if is_stack {
            largest = largest.max(kib_after(line, "Rss:").unwrap_or(0));
        }
    }
    largest
}

fn mapping_bounds(line: &str) -> Option<(usize, usize)> {
    let (start, end) = line.split(' ').next()?.split_once('-')?;
    usize::from_str_radix(start, 16).ok().zip(usize::from_str_radix(end, 16).ok())
}

fn kib_after(line: &str, label: &str) -> Option<u64> {
    line.strip_prefix(label)?.split_whitespace().next()?.parse().ok()
}

fn kib_field(pid: i32, file: &str, label: &str) -> u64 {
    let bytes = fs::read(format!("/proc/{pid}/{file}")).unwrap_or_default();
    String::from_utf8_lossy(&bytes).lines().find_map(|line| kib_after(line, label)).unwrap_or(0)
}
