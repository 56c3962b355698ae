//! Finds the descendants of a process (its children, theirs, and so on), and measures them, by
//! reading `/proc`.

use std::collections::{BTreeMap, HashMap};
use std::fs::{self, File};
use std::io::Read;
use std::os::unix::fs::DirEntryExt;
use std::path::{Path, PathBuf};
use std::time::Duration;

use rustix::process::Pid;

use super::memory::{kib_after_label, largest_thread_stack_kib};
use crate::process::system::usage::Usage;

/// Processes other than the largest may hold this much together before they are measured exactly.
const MAX_IGNORED_EXTRA_KIB: u64 = 16 << 10;

/// The descendants of one process, the root. Not every kernel lists a process's children, so this
/// scans all of `/proc`. It remembers the unrelated processes, so as to read each of them only
/// once.
pub struct Descendants {
    root_pid: i32,
    /// Maps the id of each process that is known not to be a descendant to the inode of its folder
    /// in `/proc`. A new process may reuse the id, but not the inode.
    unrelated: HashMap<i32, u64>,
    /// The total memory that the previous call of [`Self::usage`] found.
    previous_total_kib: u64,
}

/// A process of which it is not yet known whether it is a descendant.
struct Candidate {
    inode: u64,
    stat: ProcessStat,
}

impl Descendants {
    pub fn below(root: Pid) -> Self {
        Self {
            root_pid: root.as_raw_pid(),
            unrelated: HashMap::new(),
            previous_total_kib: 0,
        }
    }

    pub fn pids(&mut self) -> Vec<Pid> {
        self.scan()
            .iter()
            .filter_map(|process| Pid::from_raw(process.pid))
            .collect()
    }

    /// Measures the descendants. The memory limit only decides how exactly that has to be done.
    pub fn usage(&mut self, memory_limit_kib: u64) -> Usage {
        let processes = self.scan();
        let memory_kib = self.memory_kib(&processes, memory_limit_kib);
        let stack_kib = processes
            .iter()
            .map(|process| read_kib_field(process.pid, "status", "VmStk:"))
            .max()
            .unwrap_or(0);
        Usage {
            cpu: total_cpu(&processes),
            memory_kib,
            stack_kib,
        }
    }

    /// Returns the memory of the largest process, or that of all together where that matters.
    fn memory_kib(&mut self, processes: &[ProcessStat], limit_kib: u64) -> u64 {
        let resident_sizes = processes.iter().map(|process| process.resident_kib);
        let max_memory_kib = resident_sizes.clone().max().unwrap_or(0);
        let resident_sum_kib: u64 = resident_sizes.sum();

        // Forked processes share pages, which the sum above counts more than once. Proportional
        // sizes (Pss) do not, but reading them slows a process down. So they are not read when the
        // extra processes are small and the limit is not at stake.
        let needs_exact_total = processes.len() > 1
            && (resident_sum_kib > limit_kib
                || resident_sum_kib > max_memory_kib + MAX_IGNORED_EXTRA_KIB);
        let mut total_kib: u64 = 0;
        if needs_exact_total {
            for process in processes {
                total_kib += read_kib_field(process.pid, "smaps_rollup", "Pss:");
            }
        }

        // After `vfork`, two processes show the same memory for a moment, so a total counts only
        // when two samples in a row have seen it.
        let confirmed_total_kib = total_kib.min(self.previous_total_kib);
        self.previous_total_kib = total_kib;
        max_memory_kib.max(confirmed_total_kib)
    }

    /// Returns the resident size of the largest stack of any thread. This is too slow to do in
    /// every sample.
    pub fn largest_thread_stack_kib(&mut self) -> u64 {
        self.scan()
            .iter()
            .map(|process| largest_thread_stack_kib(process.pid))
            .max()
            .unwrap_or(0)
    }

    /// Whether some thread is blocked in reading from a pipe.
    pub fn is_known_to_read_a_pipe(&mut self) -> bool {
        // The file `wchan` names the kernel function in which a thread sleeps.
        self.scan()
            .into_iter()
            .flat_map(|process| thread_folders(process.pid))
            .filter_map(|folder| fs::read_to_string(folder.join("wchan")).ok())
            .any(|function| function.contains("pipe_read"))
    }

    /// Returns the CPU time used so far, if there are descendants and none of their threads is
    /// running or queueing for a core.
    pub fn cpu_if_idle(&mut self) -> Option<Duration> {
        let processes = self.scan();
        if processes.is_empty() || processes.iter().any(ProcessStat::has_runnable_thread) {
            return None;
        }
        Some(total_cpu(&processes))
    }

    fn scan(&mut self) -> Vec<ProcessStat> {
        let candidates = self.read_candidates();
        self.select_descendants(candidates)
    }

    /// Reads every process that is not known to be unrelated, and forgets the unrelated ones that
    /// have ended.
    fn read_candidates(&mut self) -> BTreeMap<i32, Candidate> {
        let previously_unrelated = std::mem::take(&mut self.unrelated);
        let mut candidates: BTreeMap<i32, Candidate> = BTreeMap::new();
        let Ok(entries) = fs::read_dir("/proc") else {
            return candidates;
        };
        for entry in entries.flatten() {
            let name = entry.file_name();
            let Some(pid) = name.to_str().and_then(|name| name.parse().ok()) else {
                continue;
            };
            let inode = entry.ino();
            if pid == self.root_pid || previously_unrelated.get(&pid) == Some(&inode) {
                self.unrelated.insert(pid, inode);
            } else if let Some(stat) = ProcessStat::read(pid, &entry.path()) {
                candidates.insert(pid, Candidate { inode, stat });
            }
        }
        candidates
    }

    /// Classifies each candidate as its parent was classified, in rounds, until a round settles no
    /// more of them. A process whose parent has just ended stays undecided until the next scan.
    fn select_descendants(&mut self, mut undecided: BTreeMap<i32, Candidate>) -> Vec<ProcessStat> {
        const NO_PARENT: i32 = 0;
        let mut descendants: Vec<ProcessStat> = Vec::new();
        loop {
            let undecided_before = undecided.len();
            undecided.retain(|&pid, candidate| {
                let parent = candidate.stat.parent_pid;
                let is_descendant = parent == self.root_pid
                    || descendants.iter().any(|process| process.pid == parent);
                let is_unrelated = parent == NO_PARENT || self.unrelated.contains_key(&parent);
                if is_descendant {
                    descendants.push(candidate.stat);
                } else if is_unrelated {
                    self.unrelated.insert(pid, candidate.inode);
                }
                !is_descendant && !is_unrelated
            });
            if undecided.len() == undecided_before {
                return descendants;
            }
        }
    }
}

/// What the file `stat` in `/proc` says about a process, or about one of its threads.
#[derive(Clone, Copy)]
struct ProcessStat {
    pid: i32,
    parent_pid: i32,
    /// Whether the thread (for a process, its main thread) is running or queueing for a core.
    is_runnable: bool,
    thread_count: u64,
    /// The CPU time of the process, and of the children that it has waited for.
    cpu: Duration,
    resident_kib: u64,
}

impl ProcessStat {
    // These are the numbers of the fields in proc_pid_stat(5).
    const STATE: usize = 3;
    const PARENT_PID: usize = 4;
    const USER_TICKS: usize = 14;
    const KERNEL_TICKS: usize = 15;
    const CHILDREN_USER_TICKS: usize = 16;
    const CHILDREN_KERNEL_TICKS: usize = 17;
    const THREAD_COUNT: usize = 20;
    const RESIDENT_PAGES: usize = 24;

    /// Reads the file `stat` in `folder`. Returns `None` if the process has gone.
    fn read(pid: i32, folder: &Path) -> Option<Self> {
        let mut buffer = [0; 1024];
        let length = File::open(folder.join("stat"))
            .ok()?
            .read(&mut buffer)
            .ok()?;
        let line = &buffer[..length];
        // The field before the state is the program's name in brackets. A name may hold any
        // character, so only the last bracket marks its end.
        let name_end = memchr::memrchr(b')', line)? + 1;
        let after_name = str::from_utf8(&line[name_end..]).ok()?;
        let fields: Vec<&str> = after_name.split_whitespace().collect();
        let number = |field: usize| fields.get(field - Self::STATE)?.parse::<u64>().ok();

        let ticks = number(Self::USER_TICKS)?
            + number(Self::KERNEL_TICKS)?
            + number(Self::CHILDREN_USER_TICKS)?
            + number(Self::CHILDREN_KERNEL_TICKS)?;
        let state = fields[0];
        Some(Self {
            pid,
            parent_pid: number(Self::PARENT_PID)? as i32,
            is_runnable: state == "R",
            thread_count: number(Self::THREAD_COUNT)?,
            cpu: Duration::from_millis(ticks * 1000 / rustix::param::clock_ticks_per_second()),
            resident_kib: number(Self::RESIDENT_PAGES)? * rustix::param::page_size() as u64 / 1024,
        })
    }

    fn has_runnable_thread(&self) -> bool {
        if self.is_runnable {
            return true;
        }
        self.thread_count > 1
            && thread_folders(self.pid)
                .filter_map(|folder| Self::read(self.pid, &folder))
                .any(|thread| thread.is_runnable)
    }
}

fn total_cpu(processes: &[ProcessStat]) -> Duration {
    processes.iter().map(|process| process.cpu).sum()
}

/// Lists the folders in `/proc` of a process's threads. There are none if the process has gone.
fn thread_folders(pid: i32) -> impl Iterator<Item = PathBuf> {
    fs::read_dir(format!("/proc/{pid}/task"))
        .into_iter()
        .flat_map(|entries| entries.filter_map(Result::ok))
        .map(|entry| entry.path())
}

/// Reads a size such as `VmStk:  132 kB` from one of a process's files. Returns 0 if it is missing.
fn read_kib_field(pid: i32, file_name: &str, label: &str) -> u64 {
    let bytes = fs::read(format!("/proc/{pid}/{file_name}")).unwrap_or_default();
    String::from_utf8_lossy(&bytes)
        .lines()
        .find_map(|line| kib_after_label(line, label))
        .unwrap_or(0)
}
