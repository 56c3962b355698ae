//! Finds and measures processes through `/proc`.

use std::collections::{BTreeMap, HashMap};
use std::fs::{self, File};
use std::io::Read;
use std::os::unix::fs::DirEntryExt;
use std::path::{Path, PathBuf};
use std::time::Duration;

use rustix::process::Pid;

use super::memory::{kib_after, largest_thread_stack_kib};
use crate::process::system::usage::Usage;

const SMALL_EXTRAS_KIB: u64 = 16 << 10;

/// The descendants of one process. Not every kernel lists children, so this
/// scans `/proc`, and remembers unrelated processes so as to read each only once.
pub struct Descendants {
    root: i32,
    /// Process ids are reused; the inode of the entry in `/proc` is not.
    unrelated: HashMap<i32, u64>,
    previous_total_kib: u64,
}

impl Descendants {
    pub fn below(root: Pid) -> Self {
        Self {
            root: root.as_raw_pid(),
            unrelated: HashMap::new(),
            previous_total_kib: 0,
        }
    }

    pub fn members(&mut self) -> Vec<Pid> {
        self.scan()
            .iter()
            .filter_map(|member| Pid::from_raw(member.pid))
            .collect()
    }

    pub fn usage(&mut self, limit_kib: u64) -> Usage {
        let members = self.scan();
        let largest_kib = members
            .iter()
            .map(|member| member.resident_kib)
            .max()
            .unwrap_or(0);
        // Forked processes share pages, so add up proportional sizes. `vfork`
        // shares everything for a moment, so a total has to be seen twice.
        // Reading them slows a process down, so not for small extras far from the limit.
        let sum_kib: u64 = members.iter().map(|member| member.resident_kib).sum();
        let matters =
            members.len() > 1 && (sum_kib > limit_kib || sum_kib > largest_kib + SMALL_EXTRAS_KIB);
        let shares = members
            .iter()
            .filter(|_| matters)
            .map(|member| kib_field(member.pid, "smaps_rollup", "Pss:"));
        let total_kib: u64 = shares.sum();
        let confirmed_kib = total_kib.min(self.previous_total_kib);
        self.previous_total_kib = total_kib;
        let stacks = members
            .iter()
            .map(|member| kib_field(member.pid, "status", "VmStk:"));
        Usage {
            cpu: members.iter().map(|member| member.cpu).sum(),
            memory_kib: largest_kib.max(confirmed_kib),
            stack_kib: stacks.max().unwrap_or(0),
        }
    }

    /// The resident size of the largest stack of any thread. Too slow for every sample.
    pub fn largest_stack_kib(&mut self) -> u64 {
        self.scan()
            .iter()
            .map(|member| largest_thread_stack_kib(member.pid))
            .max()
            .unwrap_or(0)
    }

    pub fn is_known_to_read_a_pipe(&mut self) -> bool {
        let threads = self
            .scan()
            .into_iter()
            .flat_map(|member| threads(member.pid));
        threads
            .filter_map(|thread| fs::read_to_string(thread.join("wchan")).ok())
            .any(|call| call.contains("pipe_read"))
    }

    /// The CPU time used so far, if there are threads, and none is running or queueing for a core.
    pub fn idle_cpu(&mut self) -> Option<Duration> {
        let members = self.scan();
        let busy = members
            .iter()
            .any(|member| member.runnable || member.has_runnable_thread());
        (!busy && !members.is_empty()).then(|| members.iter().map(|member| member.cpu).sum())
    }

    fn scan(&mut self) -> Vec<Status> {
        let known = std::mem::take(&mut self.unrelated);
        let mut unplaced: BTreeMap<i32, (u64, Status)> = BTreeMap::new();
        for entry in fs::read_dir("/proc").into_iter().flatten().flatten() {
            let Some(pid) = entry
                .file_name()
                .to_str()
                .and_then(|name| name.parse().ok())
            else {
                continue;
            };
            if pid == self.root || known.get(&pid) == Some(&entry.ino()) {
                self.unrelated.insert(pid, entry.ino());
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
                } else if parent == 0 || self.unrelated.contains_key(&parent) {
                    self.unrelated.insert(pid, inode);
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
        let fields: Vec<&str> = str::from_utf8(&line[after_name..length])
            .ok()?
            .split_whitespace()
            .collect();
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

fn kib_field(pid: i32, file: &str, label: &str) -> u64 {
    let bytes = fs::read(format!("/proc/{pid}/{file}")).unwrap_or_default();
    String::from_utf8_lossy(&bytes)
        .lines()
        .find_map(|line| kib_after(line, label))
        .unwrap_or(0)
}
