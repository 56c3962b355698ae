//! The judge's side of a *fork server*: a Python interpreter that has loaded one script, and forks
//! itself for each run of that script. A fork starts many times sooner than a new interpreter.
//!
//! The interpreter runs `fork_server.py`, and exchanges the same messages with the judge as a
//! *helper* does, the process that starts other programs for the judge (see `wire.rs`). Unlike a
//! helper, the interpreter does not hold its forks to their limits, so this file does that.

use std::fs::File;
use std::io::Write;
use std::os::fd::AsFd;
use std::os::unix::net::UnixStream;
use std::time::{Duration, Instant};

use rustix::event::{PollFd, PollFlags};
use rustix::process::Pid;

use super::exit::exit_from_status;
use super::helper::UNMEASURED_CPU_LIMIT;
use super::helper_connection::HelperConnection;
use super::kernel::Descendants;
use super::output_pipe::{OutputPipe, READ_BUFFER_BYTES};
use super::poll::wait_for_any;
use super::running::Ready;
use super::wire;
use crate::error::{Context, Result};
use crate::process::cancel::Cancel;
use crate::process::capture::HeadAndTail;
use crate::process::execution::{Exceeded, Execution};
use crate::process::idle::{IdleClock, TICK};
use crate::process::job::{Job, Limits, Program};

const SERVER_SOURCE: &str = include_str!("fork_server.py");
const MAX_START_TIME: Duration = Duration::from_secs(10);
/// All forks share the interpreter's hash seed, and so iterate over a set in the same order.
/// The interpreter is therefore replaced after this many runs.
const MAX_RUNS: usize = 500;

pub struct ForkServer {
    /// Carries requests to the interpreter, and its reports back.
    socket: UnixStream,
    /// The helper that started the interpreter. It ends the interpreter and all of its forks when
    /// this is dropped, or when the judge dies.
    helper: HelperConnection,
    cancel: Cancel,
    /// How many descendants the helper has when no run is in progress.
    processes_between_runs: usize,
    /// The interpreter's descendants: the running fork, and any processes that the fork has
    /// started.
    forks: Descendants,
    runs_left: usize,
    read_buffer: Vec<u8>,
}

/// The judge's ends of the pipes that one fork prints to.
struct ForkPipes {
    stdout: OutputPipe,
    stderr: OutputPipe,
}

/// What the judge saw while it watched one fork.
struct WatchedFork {
    /// Whether the fork ended by itself, so that the interpreter's report is waiting to be read.
    has_ended: bool,
    exceeded: Option<Exceeded>,
    cpu: Duration,
    peak_memory_kib: u64,
    stdout_bytes: u64,
    kept_stderr: HeadAndTail,
}

impl ForkServer {
    /// Starts a server for the script that is at `script_index` in the job's command line.
    /// Returns `None` if this interpreter or this script cannot be served by forking.
    pub fn start(job: &Job, script_index: usize, cancel: &Cancel) -> Result<Option<Self>> {
        let server_job = Job {
            program: &server_command(job.program, script_index),
            limits: Limits {
                cpu: UNMEASURED_CPU_LIMIT,
                ..job.limits
            },
            ..*job
        };
        let mut helper = HelperConnection::start()?;
        let (socket, interpreter_end) = UnixStream::pair()?;
        helper.start_job(&server_job, interpreter_end.as_fd())?;
        drop(interpreter_end);

        let Some(interpreter) = wait_for_greeting(&socket, cancel)? else {
            return Ok(None);
        };
        Ok(Some(Self {
            socket,
            processes_between_runs: helper.descendants.pids().len(),
            helper,
            cancel: cancel.clone(),
            forks: Descendants::below(interpreter),
            runs_left: MAX_RUNS,
            read_buffer: vec![0; READ_BUFFER_BYTES],
        }))
    }

    /// Whether the server can take another run. If not, it has to be dropped, because only that
    /// ends a fork that is still running.
    pub fn is_usable(&self) -> bool {
        self.runs_left > 0
    }

    /// Runs the script once, with the job's arguments, and copies what it prints to `sink`.
    pub fn run(
        &mut self,
        job: &Job,
        script_index: usize,
        stdin: &File,
        sink: &mut dyn Write,
    ) -> Result<Execution> {
        // The server counts as unusable until this run is known to have left nothing behind.
        let runs_left_before = self.runs_left;
        self.runs_left = 0;

        let mut pipes = self.start_fork(job, script_index, stdin)?;
        let started_at = Instant::now();
        let fork = self.watch_fork(job, &mut pipes, sink)?;

        // A fork that has not ended will be killed when the server is dropped, so the result starts
        // out as a death by SIGKILL. The interpreter's report replaces that, if there is one.
        let mut execution = Execution {
            exceeded: fork.exceeded,
            cpu: fork.cpu,
            memory_kib: fork.peak_memory_kib,
            ..Execution::ended(exit_from_status(libc::SIGKILL), "")
        };
        if fork.has_ended
            && let Ok(report) = wire::receive_report(&self.socket)
        {
            let exceeded_at_end = job.limits.exceeded_by(report.cpu, report.memory_kib);
            execution.exit = exit_from_status(report.wait_status);
            execution.exceeded = fork.exceeded.or(exceeded_at_end);
            execution.cpu = report.cpu;
            execution.memory_kib = report.memory_kib;
            // If the script has left a process behind, the server stays unusable.
            if self.helper.descendants.pids().len() == self.processes_between_runs {
                self.runs_left = runs_left_before - 1;
            }
        }
        execution.wall = started_at.elapsed();
        execution.stderr = fork.kept_stderr.joined();
        Ok(execution)
    }

    /// Asks the interpreter to fork and run the script.
    fn start_fork(&self, job: &Job, script_index: usize, stdin: &File) -> Result<ForkPipes> {
        let stdout = OutputPipe::open()?;
        let stderr = OutputPipe::open()?;
        // The command line that is sent becomes the script's `sys.argv`.
        let program = Program::new(&job.program.argv[script_index..]);
        let fork_job = Job {
            program: &program,
            ..*job
        };
        let stdio = [
            stdin.as_fd(),
            stdout.writer_for_next_run()?,
            stderr.writer_for_next_run()?,
        ];
        wire::send_start(&self.socket, &fork_job, stdio)
            .context(format_args!("cannot run {}", program.argv[0].display()))?;
        Ok(ForkPipes { stdout, stderr })
    }

    /// Copies the fork's output and measures it, until it ends or exceeds a limit.
    fn watch_fork(
        &mut self,
        job: &Job,
        pipes: &mut ForkPipes,
        sink: &mut dyn Write,
    ) -> Result<WatchedFork> {
        let limits = job.limits;
        let mut idle_clock = IdleClock::start();
        let mut fork = WatchedFork {
            has_ended: false,
            exceeded: None,
            cpu: Duration::ZERO,
            peak_memory_kib: 0,
            stdout_bytes: 0,
            kept_stderr: HeadAndTail::new(job.capture),
        };
        while !fork.has_ended && fork.exceeded.is_none() {
            let mut descriptors = [
                PollFd::new(&self.socket, PollFlags::IN),
                PollFd::new(&pipes.stdout.reader, PollFlags::IN),
                PollFd::new(&pipes.stderr.reader, PollFlags::IN),
            ];
            let was_any_ready = wait_for_any(&mut descriptors, TICK);
            // The report counts only once both pipes are empty, so that no output is lost.
            fork.has_ended = Ready::after_polling(&descriptors) == Ready::ONLY_REPORT;
            self.cancel.check()?;

            let errors = pipes.stderr.read(&mut self.read_buffer);
            fork.kept_stderr.push(errors);
            let output = pipes.stdout.read(&mut self.read_buffer);
            sink.write_all(output).context("cannot store an output")?;
            fork.stdout_bytes += output.len() as u64;

            // The idle clock also sets the pace at which CPU time and memory are measured.
            let time_spent = idle_clock.sample(|| {
                let usage = self.forks.usage(limits.memory_kib());
                fork.cpu = usage.cpu;
                fork.peak_memory_kib = fork.peak_memory_kib.max(usage.memory_kib);
                let cpu = self.forks.cpu_if_idle();
                // A fork that has just printed or ended is not idle.
                if was_any_ready { None } else { cpu }
            });
            fork.exceeded = fork.exceeded_limit(limits, time_spent);
        }
        Ok(fork)
    }
}

impl WatchedFork {
    /// `time_spent` is the fork's CPU time plus its idle time, if it has just been found idle.
    fn exceeded_limit(&self, limits: Limits, time_spent: Option<Duration>) -> Option<Exceeded> {
        if let Some(exceeded) = limits.exceeded_by(self.cpu, self.peak_memory_kib) {
            Some(exceeded)
        } else if self.stdout_bytes > limits.output {
            Some(Exceeded::Output)
        } else if time_spent.is_some_and(|time| time >= limits.cpu_and_idle()) {
            Some(Exceeded::Idle)
        } else {
            None
        }
    }
}

/// Turns `python OPTIONS SCRIPT ARGUMENTS` into `python OPTIONS -c SERVER_SOURCE SCRIPT`.
fn server_command(program: &Program, script_index: usize) -> Program {
    let mut command = program.clone();
    command.argv.truncate(script_index + 1);
    command.argv.insert(script_index, "-c".into());
    command.argv.insert(script_index + 1, SERVER_SOURCE.into());
    command
}

/// Waits for the interpreter to say that it is ready, and returns its process id. Returns `None` if
/// it exits instead, or takes too long.
fn wait_for_greeting(socket: &UnixStream, cancel: &Cancel) -> Result<Option<Pid>> {
    let started_at = Instant::now();
    while !wait_for_any(&mut [PollFd::new(socket, PollFlags::IN)], TICK) {
        cancel.check()?;
        if started_at.elapsed() > MAX_START_TIME {
            return Ok(None);
        }
    }
    // The greeting has the form of a report, with the process id in place of a wait status.
    match wire::receive_report(socket) {
        Ok(greeting) => Ok(Pid::from_raw(greeting.wait_status)),
        Err(_) => Ok(None),
    }
}
