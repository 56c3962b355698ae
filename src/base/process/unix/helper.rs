//! The small process that starts, measures and ends programs for one runner.
//!
//! A child inherits its parent's peak memory, so programs are not spawned from
//! the judge. The helper also outlives a killed judge for long enough to end them.

use std::io;
use std::os::fd::AsFd;
use std::os::unix::net::UnixStream;
use std::time::{Duration, Instant};

use rustix::event::{PollFd, PollFlags};
use rustix::process::{self, Pid, Resource, Rlimit, Signal};

use super::kernel::{self, Descendants};
use super::launch::Launch;
use super::poll::wait;
use super::signals::ChildExits;
use super::usage;
use super::wire::{self, Report, Request};
use crate::process::execution::Exceeded;
use crate::process::job::Limits;

/// The first argument that makes the judge's binary act as a helper.
pub const HELPER_ARGUMENT: &str = "__helper";

const SAMPLE_EVERY: Duration = Duration::from_millis(10);
/// The time limit of a program that is only to be ended in due course, and never measured.
pub const UNWATCHED: Duration = Duration::from_secs(1 << 20);

/// Returns false, at once, in the judge itself.
pub fn serve_if_helper() -> bool {
    let is_helper = std::env::args_os()
        .nth(1)
        .is_some_and(|first| first == HELPER_ARGUMENT);
    if is_helper {
        // It serves until the judge closes the socket on stdin, which reads as an error.
        let _ = serve();
    }
    is_helper
}

fn serve() -> io::Result<()> {
    // A session of its own hides the terminal from programs, and Ctrl-C from us.
    process::setsid()?;
    kernel::become_helper();
    set_limit(Resource::Core, 0);
    let mut helper = Helper {
        socket: io::stdin().as_fd().try_clone_to_owned()?.into(),
        child_exits: ChildExits::install()?,
        descendants: Descendants::below(process::getpid()),
    };
    kernel::shed_memory();
    loop {
        if let Request::Start(launch, limits) = wire::receive_request(&helper.socket)? {
            let report = helper.supervise(launch, limits);
            wire::send_report(&helper.socket, &report)?;
        }
    }
}

fn set_limit(resource: Resource, wanted: u64) {
    let Rlimit { current, maximum } = process::getrlimit(resource);
    let allowed = Some(wanted.min(maximum.unwrap_or(u64::MAX)));
    if allowed != current {
        // A system that refuses leaves its default, which is the best there is.
        let _ = process::setrlimit(
            resource,
            Rlimit {
                current: allowed,
                maximum,
            },
        );
    }
}

struct Helper {
    socket: UnixStream,
    child_exits: ChildExits,
    descendants: Descendants,
}

impl Helper {
    fn supervise(&mut self, launch: Launch, limits: Limits) -> io::Result<Report> {
        set_limit(Resource::Stack, limits.stack);
        set_limit(Resource::Fsize, limits.file_size);
        let started = Instant::now();
        let mut tally = Tally::new(launch.start(kernel::spawn)?);
        let stopped_for = self.watch(&mut tally, limits);
        let wall = started.elapsed();
        self.end_descendants(&mut tally);

        let cpu = tally.reaped_cpu.max(tally.sampled_cpu);
        Ok(Report {
            status: tally.status.unwrap_or(libc::SIGKILL),
            exceeded: stopped_for.or(limits.exceeded_by(cpu, tally.memory_kib)),
            cpu,
            wall,
            memory_kib: tally.memory_kib,
            stack_kib: tally.stack_kib,
        })
    }

    /// Returns when the program ends, passes a limit or is not wanted any more.
    fn watch(&mut self, tally: &mut Tally, limits: Limits) -> Option<Exceeded> {
        let mut next_sample = Instant::now()
            + if limits.cpu == UNWATCHED {
                UNWATCHED
            } else {
                SAMPLE_EVERY
            };
        loop {
            let mut waits = [
                PollFd::new(&self.child_exits, PollFlags::IN),
                PollFd::new(&self.socket, PollFlags::IN),
            ];
            wait(
                &mut waits,
                next_sample.saturating_duration_since(Instant::now()),
            );
            // The only things that can arrive now are a stop request and the judge's death.
            let told_to_stop = !waits[1].revents().is_empty();
            self.child_exits.drain();
            tally.reap();
            if tally.status.is_some() || told_to_stop {
                return None;
            }
            if Instant::now() >= next_sample {
                next_sample = Instant::now() + SAMPLE_EVERY;
                let usage = self.descendants.usage(limits.memory / 1024);
                tally.sampled_cpu = tally.sampled_cpu.max(tally.reaped_cpu + usage.cpu);
                tally.memory_kib = tally.memory_kib.max(usage.memory_kib);
                tally.stack_kib = tally.stack_kib.max(usage.stack_kib);
                if let Some(limit) = limits.exceeded_by(tally.sampled_cpu, tally.memory_kib) {
                    if limit == Exceeded::Memory {
                        tally.stack_kib = tally.stack_kib.max(self.descendants.largest_stack_kib());
                    }
                    return Some(limit);
                }
            }
        }
    }

    fn end_descendants(&mut self, tally: &mut Tally) {
        while tally.has_children {
            // Listed before any kill: without a subreaper, orphans cannot be found again.
            let members = self.descendants.members();
            for member in members {
                let _ = process::kill_process(member, Signal::KILL);
            }
            let _ = process::kill_process_group(tally.leader, Signal::KILL);
            wait(
                &mut [PollFd::new(&self.child_exits, PollFlags::IN)],
                SAMPLE_EVERY,
            );
            self.child_exits.drain();
            tally.reap();
        }
        if !kernel::adopts_orphans() {
            let _ = process::kill_process_group(tally.leader, Signal::KILL);
        }
    }
}

/// What a program and its descendants have used so far.
struct Tally {
    leader: Pid,
    /// As `wait` gives it.
    status: Option<i32>,
    has_children: bool,
    reaped_cpu: Duration,
    sampled_cpu: Duration,
    memory_kib: u64,
    stack_kib: u64,
}

impl Tally {
    fn new(leader: Pid) -> Self {
        Self {
            leader,
            status: None,
            has_children: true,
            reaped_cpu: Duration::ZERO,
            sampled_cpu: Duration::ZERO,
            memory_kib: 0,
            stack_kib: 0,
        }
    }

    /// Collects every child that has ended, adopted orphans included.
    fn reap(&mut self) {
        loop {
            let ended = usage::collect_child(-1, libc::WNOHANG);
            let Ok(Some(ended)) = ended else {
                self.has_children = ended.is_ok();
                return;
            };
            self.reaped_cpu += ended.cpu;
            self.memory_kib = self.memory_kib.max(ended.memory_kib);
            if ended.pid == self.leader.as_raw_pid() {
                self.status = Some(ended.status);
            }
        }
    }
}
