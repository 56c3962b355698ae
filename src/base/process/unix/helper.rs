//! The code of the *helper*: a small process that starts, measures and ends programs for one
//! `Runner`. It is the judge's own binary, run again with [`HELPER_ARGUMENT`].
//!
//! A child inherits its parent's peak memory, so a program that the judge started itself would seem
//! to use as much as the judge. The helper also outlives a killed judge for long enough to end
//! whatever is still running.

use std::io;
use std::os::fd::AsFd;
use std::os::unix::net::UnixStream;
use std::time::{Duration, Instant};

use rustix::event::{PollFd, PollFlags};
use rustix::process::{self, Pid, Resource, Rlimit, Signal};

use super::kernel::{self, Descendants};
use super::launch::Launch;
use super::poll::{is_ready, wait_for_any};
use super::signals::{ChildExits, survive_interrupts};
use super::usage::{ANY_CHILD, reap_child};
use super::wire::{self, Report, Request};
use crate::process::execution::Exceeded;
use crate::process::job::Limits;

/// The first argument that makes the judge's binary act as a helper.
pub const HELPER_ARGUMENT: &str = "__helper";

/// A CPU limit of this value tells the helper not to measure the program, but only to end it when
/// asked to, or when the judge dies.
pub const UNMEASURED_CPU_LIMIT: Duration = Duration::from_secs(1 << 20);

/// How often a program's CPU time and memory are measured.
const SAMPLE_INTERVAL: Duration = Duration::from_millis(10);

pub fn is_this_process_a_helper() -> bool {
    std::env::args_os()
        .nth(1)
        .is_some_and(|argument| argument == HELPER_ARGUMENT)
}

/// Runs the jobs that arrive on the socket that is this process's stdin, until the judge closes it.
pub fn serve() -> io::Result<()> {
    // A session of its own hides the terminal from programs, and Ctrl-C from the helper.
    process::setsid()?;
    kernel::become_helper();
    set_resource_limit(Resource::Core, 0);
    let socket: UnixStream = io::stdin().as_fd().try_clone_to_owned()?.into();
    let child_exits = ChildExits::install()?;
    survive_interrupts();
    let mut helper = Helper {
        socket,
        child_exits,
        descendants: Descendants::below(process::getpid()),
    };
    kernel::lower_peak_memory();
    loop {
        match wire::receive_request(&helper.socket)? {
            Request::Start { launch, limits } => {
                let report = helper.run_program(launch, limits);
                wire::send_report(&helper.socket, &report)?;
            }
            // The program has already ended, by itself or because `Helper::watch` saw this request
            // arrive.
            Request::Stop => {}
        }
    }
}

/// Sets a limit on the helper itself, as far as the system allows. Its children inherit the limit.
fn set_resource_limit(resource: Resource, wanted: u64) {
    let old = process::getrlimit(resource);
    let new = Rlimit {
        current: Some(wanted.min(old.maximum.unwrap_or(u64::MAX))),
        maximum: old.maximum,
    };
    if new.current != old.current {
        // A system that refuses leaves its default, which is the best there is.
        let _ = process::setrlimit(resource, new);
    }
}

struct Helper {
    socket: UnixStream,
    child_exits: ChildExits,
    descendants: Descendants,
}

impl Helper {
    /// Runs one program to its end, and then ends every process that it has left behind.
    fn run_program(&mut self, launch: Launch, limits: Limits) -> io::Result<Report> {
        set_resource_limit(Resource::Stack, limits.stack);
        set_resource_limit(Resource::Fsize, limits.file_size);
        let started_at = Instant::now();
        let mut run = WatchedRun::new(launch.start(kernel::spawn)?);
        let stopped_for = self.watch(&mut run, limits);
        let wall = started_at.elapsed();
        self.kill_descendants(&mut run);

        let cpu = run.reaped_cpu.max(run.sampled_cpu);
        Ok(Report {
            wait_status: run.wait_status.unwrap_or(libc::SIGKILL),
            exceeded: stopped_for.or(limits.exceeded_by(cpu, run.peak_memory_kib)),
            cpu,
            wall,
            memory_kib: run.peak_memory_kib,
            stack_kib: run.peak_stack_kib,
        })
    }

    /// Waits until the program ends, exceeds a limit, or is no longer wanted by the judge.
    /// Returns the limit that it exceeded, if that is what happened.
    fn watch(&mut self, run: &mut WatchedRun, limits: Limits) -> Option<Exceeded> {
        let until_first_sample = if limits.cpu == UNMEASURED_CPU_LIMIT {
            UNMEASURED_CPU_LIMIT
        } else {
            SAMPLE_INTERVAL
        };
        let mut next_sample_at = Instant::now() + until_first_sample;
        loop {
            let mut descriptors = [
                PollFd::new(&self.child_exits, PollFlags::IN),
                PollFd::new(&self.socket, PollFlags::IN),
            ];
            let timeout = next_sample_at.saturating_duration_since(Instant::now());
            wait_for_any(&mut descriptors, timeout);
            // During a run, the socket is ready only for a request to stop, or if the judge has
            // died.
            let [_child_exits, socket] = &descriptors;
            let is_told_to_stop = is_ready(socket);

            self.child_exits.clear();
            run.reap_ended_children();
            if run.wait_status.is_some() || is_told_to_stop {
                return None;
            }
            if Instant::now() >= next_sample_at {
                next_sample_at = Instant::now() + SAMPLE_INTERVAL;
                if let Some(exceeded) = self.sample(run, limits) {
                    return Some(exceeded);
                }
            }
        }
    }

    /// Measures the program, and returns the limit that it has exceeded, if any.
    fn sample(&mut self, run: &mut WatchedRun, limits: Limits) -> Option<Exceeded> {
        let usage = self.descendants.usage(limits.memory_kib());
        run.sampled_cpu = run.sampled_cpu.max(run.reaped_cpu + usage.cpu);
        run.peak_memory_kib = run.peak_memory_kib.max(usage.memory_kib);
        run.peak_stack_kib = run.peak_stack_kib.max(usage.stack_kib);

        let exceeded = limits.exceeded_by(run.sampled_cpu, run.peak_memory_kib);
        if exceeded == Some(Exceeded::Memory) {
            // Deep recursion on another thread than the main one may be what used the memory.
            let thread_stack_kib = self.descendants.largest_thread_stack_kib();
            run.peak_stack_kib = run.peak_stack_kib.max(thread_stack_kib);
        }
        exceeded
    }

    /// Kills the program and all that it has started, until the helper has no child left.
    fn kill_descendants(&mut self, run: &mut WatchedRun) {
        while run.helper_has_children {
            // All are listed before any is killed. Where the helper does not adopt orphans, a
            // process whose parent has died cannot be found again.
            for pid in self.descendants.pids() {
                let _ = process::kill_process(pid, Signal::KILL);
            }
            let _ = process::kill_process_group(run.program_pid, Signal::KILL);
            let child_exits = PollFd::new(&self.child_exits, PollFlags::IN);
            wait_for_any(&mut [child_exits], SAMPLE_INTERVAL);
            self.child_exits.clear();
            run.reap_ended_children();
        }
        // An orphan is then no child of the helper, but may still be in the program's process
        // group.
        if !kernel::helper_adopts_orphans() {
            let _ = process::kill_process_group(run.program_pid, Signal::KILL);
        }
    }
}

/// What the helper knows so far about a program and the processes that the program has started.
struct WatchedRun {
    /// The id of the program's first process, which is also that of its process group.
    program_pid: Pid,
    /// How that process ended, once it has.
    wait_status: Option<i32>,
    helper_has_children: bool,
    /// The CPU time of the processes that have ended.
    reaped_cpu: Duration,
    /// The highest total CPU time, of living and ended processes, that any sample has shown.
    sampled_cpu: Duration,
    peak_memory_kib: u64,
    peak_stack_kib: u64,
}

impl WatchedRun {
    fn new(program_pid: Pid) -> Self {
        Self {
            program_pid,
            wait_status: None,
            helper_has_children: true,
            reaped_cpu: Duration::ZERO,
            sampled_cpu: Duration::ZERO,
            peak_memory_kib: 0,
            peak_stack_kib: 0,
        }
    }

    /// Collects every child of the helper that has ended, adopted orphans included, and adds up
    /// what they used.
    fn reap_ended_children(&mut self) {
        loop {
            match reap_child(ANY_CHILD, libc::WNOHANG) {
                Ok(Some(child)) => {
                    self.reaped_cpu += child.cpu;
                    self.peak_memory_kib = self.peak_memory_kib.max(child.memory_kib);
                    if child.pid == self.program_pid.as_raw_pid() {
                        self.wait_status = Some(child.wait_status);
                    }
                }
                Ok(None) => {
                    self.helper_has_children = true;
                    return;
                }
                // Waiting fails when there is no child left.
                Err(_) => {
                    self.helper_has_children = false;
                    return;
                }
            }
        }
    }
}
