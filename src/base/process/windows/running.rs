//! A program that is running under limits.
//!
//! The owner of a [`Running`] waits on its [handles](Running::handles_to_wait_on) and calls
//! [`advance`](Running::advance), again and again. That copies the program's output and holds the
//! program to its limits, until it has ended.

use std::fs::File;
use std::io::Write;
use std::os::windows::io::{AsHandle, BorrowedHandle};
use std::time::{Duration, Instant};

use super::exit::exit_from_status;
use super::launch::{CtrlC, StartedProcess, start_process};
use super::output_pipe::OutputPipe;
use crate::error::{Context, Result};
use crate::process::cancel::Cancel;
use crate::process::capture::HeadAndTail;
use crate::process::execution::{Exceeded, Execution};
use crate::process::job::{Job, Limits};

/// How often a program's CPU time and memory are measured. The limits that Windows can enforce are
/// no use: its memory limit only makes allocations fail, and its time limit leaves out the time
/// spent in the kernel.
pub const SAMPLE_INTERVAL: Duration = Duration::from_millis(10);

/// On Unix, this tells [`Running::advance`] which streams have something to read. Here it is empty,
/// because `advance` asks each stream itself.
pub struct Ready;

/// A program that has been started. Dropping this ends the program.
pub struct Running<'a> {
    cancel: &'a Cancel,
    /// The program's name, for error messages.
    name: String,
    process: StartedProcess,
    limits: Limits,
    stdout: OutputPipe,
    stderr: OutputPipe,
    kept_stderr: HeadAndTail,
    /// How much more the program may print before it exceeds the output limit.
    output_bytes_left: u64,
    last_sample_at: Instant,
    peak_memory_kib: u64,
    /// The CPU time that the last call of [`Self::cpu_if_idle`] saw.
    cpu_at_last_idle_check: Duration,
    /// The first limit that the program exceeded.
    exceeded: Option<Exceeded>,
    /// While this is set, the program's stdout is left unread, so that its writes block.
    pub is_stdout_paused: bool,
    /// The result, once the program has ended.
    pub finished: Option<Execution>,
}

impl<'a> Running<'a> {
    pub(super) fn start(job: &Job, stdin: &File, cancel: &'a Cancel) -> Result<Self> {
        cancel.check()?;
        let name = job.program.argv[0].to_string_lossy().replace('\\', "/");
        let stdout = OutputPipe::open()?;
        let stderr = OutputPipe::open()?;
        let stdio = [stdin, &stdout.program_end, &stderr.program_end].map(File::as_handle);
        let process = start_process(job.program, job.directory, stdio, CtrlC::HiddenFromProgram)
            .context(format_args!("cannot run {name}"))?;
        Ok(Self {
            cancel,
            name,
            process,
            limits: job.limits,
            stdout: stdout.judge_end,
            stderr: stderr.judge_end,
            kept_stderr: HeadAndTail::new(job.capture),
            output_bytes_left: job.limits.output,
            last_sample_at: Instant::now(),
            peak_memory_kib: 0,
            cpu_at_last_idle_check: Duration::ZERO,
            exceeded: None,
            is_stdout_paused: false,
            finished: None,
        })
    }

    /// Returns the handles that are signalled when the program ends or prints something. There are
    /// none once it has finished.
    pub(super) fn handles_to_wait_on(&self) -> impl Iterator<Item = BorrowedHandle<'_>> {
        let mut exit: Option<BorrowedHandle> = None;
        let mut stdout: Option<BorrowedHandle> = None;
        let mut stderr: Option<BorrowedHandle> = None;
        if self.finished.is_none() {
            exit = Some(self.process.handle.as_handle());
            if !self.is_stdout_paused {
                stdout = self.stdout.transfer_event();
            }
            stderr = self.stderr.transfer_event();
        }
        exit.into_iter().chain(stdout).chain(stderr)
    }

    /// Copies what the program has printed to `sink`, and stops the program if it exceeds a
    /// limit. Sets `finished` if the program has ended.
    pub fn advance(&mut self, _ready: Ready, sink: &mut dyn Write) -> Result<()> {
        if self.finished.is_some() {
            return Ok(());
        }
        if let Some(status) = self.process.wait_for_status(Duration::ZERO) {
            return self.finish(status, sink);
        }
        let mut output: Vec<u8> = Vec::new();
        let mut errors: Vec<u8> = Vec::new();
        if !self.is_stdout_paused {
            self.stdout.read(&mut output);
        }
        self.stderr.read(&mut errors);
        self.kept_stderr.push(&errors);
        self.write_within_limit(&output, sink)?;
        if self.last_sample_at.elapsed() >= SAMPLE_INTERVAL
            && let Some(exceeded) = self.sample()
        {
            self.stop(Some(exceeded));
        }
        Ok(())
    }

    /// Kills the program and all that it has started. `reason` is the limit that it exceeded, if
    /// any.
    pub fn stop(&mut self, reason: Option<Exceeded>) {
        self.exceeded = self.exceeded.or(reason);
        self.process.job_object.kill_members();
    }

    pub fn has_closed_stdout(&self) -> bool {
        self.stdout.is_closed
    }

    /// Returns the CPU time that the program has used so far.
    pub fn cpu(&mut self) -> Duration {
        self.process.job_object.cpu()
    }

    /// Returns the CPU time used so far, if it has not grown since the last call. That is the only
    /// sign of idleness, since Windows does not say whether a program sleeps or queues for a core.
    /// A program that has ended counts as idle, with no CPU time.
    pub fn cpu_if_idle(&mut self) -> Option<Duration> {
        let cpu = if self.finished.is_some() {
            Duration::ZERO
        } else {
            self.cpu()
        };
        let has_run = cpu > self.cpu_at_last_idle_check;
        self.cpu_at_last_idle_check = cpu;
        if has_run { None } else { Some(cpu) }
    }

    /// Returns false, because Windows does not say what a thread is waiting for.
    pub fn is_known_to_read_a_pipe(&mut self) -> bool {
        false
    }

    /// Measures the program, and returns the limit that it has exceeded, if any.
    fn sample(&mut self) -> Option<Exceeded> {
        self.last_sample_at = Instant::now();
        self.peak_memory_kib = self.peak_memory_kib.max(self.process.memory_kib());
        let cpu = self.cpu();
        self.limits.exceeded_by(cpu, self.peak_memory_kib)
    }

    /// Writes as much of `output` as the output limit allows, and stops the program if there is
    /// more.
    fn write_within_limit(&mut self, output: &[u8], sink: &mut dyn Write) -> Result<()> {
        let allowed = (output.len() as u64).min(self.output_bytes_left);
        self.output_bytes_left -= allowed;
        if allowed < output.len() as u64 {
            self.stop(Some(Exceeded::Output));
        }
        sink.write_all(&output[..allowed as usize])
            .context(format_args!("cannot store the output of {}", self.name))
    }

    /// Kills whatever the program has left running, reads the rest of its output, and sets
    /// `finished`.
    fn finish(&mut self, status: u32, sink: &mut dyn Write) -> Result<()> {
        let wall = self.process.started_at.elapsed();
        let exceeded_at_end = self.sample();
        self.stop(exceeded_at_end);

        let mut output: Vec<u8> = Vec::new();
        let mut errors: Vec<u8> = Vec::new();
        self.stdout.read_rest(&mut output);
        self.stderr.read_rest(&mut errors);
        self.kept_stderr.push(&errors);
        self.write_within_limit(&output, sink)?;

        self.finished = Some(Execution {
            exit: exit_from_status(status),
            exceeded: self.exceeded,
            cpu: self.cpu(),
            wall,
            memory_kib: self.peak_memory_kib,
            stack_kib: 0,
            stderr: self.kept_stderr.joined(),
        });
        // Ctrl-Break ends the program too. That is a cancellation, and must not count as a crash.
        self.cancel.check()
    }
}
