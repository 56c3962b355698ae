//! Runs a program to its end: pipes, limits, idleness and cancellation.

use std::fs::File;
use std::io::Write;
use std::os::windows::io::{AsHandle, BorrowedHandle};
use std::time::{Duration, Instant};

use super::exit::exit_of;
use super::handles::wait;
use super::input_pipe::InputPipe;
use super::launch::{CtrlC, Started, start};
use super::output_pipe::OutputPipe;
use crate::error::{Context, Result};
use crate::process::cancel::Cancel;
use crate::process::execution::{Exceeded, Execution};
use crate::process::idle::IdleClock;
use crate::process::job::{Job, Limits};
use crate::process::stderr::HeadAndTail;

/// Limits are polled. A job's own limit on memory would only make allocations fail, and its limit
/// on time leaves out the kernel's.
pub const SAMPLE_EVERY: Duration = Duration::from_millis(10);

/// Runs one program at a time.
pub struct Runner {
    pub(crate) cancel: Cancel,
}

impl Runner {
    pub fn start(cancel: &Cancel) -> Result<Self> {
        Ok(Self {
            cancel: cancel.clone(),
        })
    }

    /// Runs the job to its end. No `stdin` means an empty one.
    pub fn run(
        &mut self,
        job: &Job,
        stdin: Option<&File>,
        stdout: &mut dyn Write,
    ) -> Result<Execution> {
        let mut running = match stdin {
            Some(file) => self.launch(job, file)?,
            None => self.launch(job, &File::open("NUL")?)?,
        };
        let mut clock = IdleClock::start();
        loop {
            wait(running.waits(), SAMPLE_EVERY);
            running.advance(Ready, stdout)?;
            self.cancel.check()?;
            if let Some(execution) = running.finished.take() {
                return Ok(execution);
            }
            let spent = clock.sample(|| {
                running
                    .idle_cpu()
                    .filter(|_| !wait(running.waits(), Duration::ZERO))
            });
            if spent.is_some_and(|spent| spent >= job.limits.cpu_and_idle()) {
                running.stop(Some(Exceeded::Idle));
            }
        }
    }

    pub(crate) fn launch_to_converse(
        &mut self,
        job: &Job,
        input: &InputPipe,
    ) -> Result<Running<'_>> {
        self.launch(job, &input.reader)
    }

    fn launch(&self, job: &Job, stdin: &File) -> Result<Running<'_>> {
        self.cancel.check()?;
        let name = job.program.argv[0].to_string_lossy().replace('\\', "/");
        let ((stdout, their_stdout), (stderr, their_stderr)) =
            (OutputPipe::open()?, OutputPipe::open()?);
        let stdio = [stdin, &their_stdout, &their_stderr].map(File::as_handle);
        let started = start(job.program, job.directory, stdio, CtrlC::Ignored)
            .context(format_args!("cannot run {name}"))?;
        Ok(Running {
            runner: self,
            name,
            started,
            limits: job.limits,
            stdout,
            stderr,
            kept_stderr: HeadAndTail::new(job.capture),
            output_left: job.limits.output,
            sampled_at: Instant::now(),
            memory_kib: 0,
            last_cpu: Duration::ZERO,
            exceeded: None,
            is_held: false,
            finished: None,
        })
    }
}

/// Says nothing of which handle woke us: [`Running::advance`] asks each.
pub struct Ready;

/// A program that has been started. Dropping it ends the program.
pub struct Running<'a> {
    runner: &'a Runner,
    name: String,
    started: Started,
    limits: Limits,
    stdout: OutputPipe,
    stderr: OutputPipe,
    kept_stderr: HeadAndTail,
    output_left: u64,
    sampled_at: Instant,
    memory_kib: u64,
    /// As of the last look for idleness.
    last_cpu: Duration,
    exceeded: Option<Exceeded>,
    /// Its stdout is left unread, so that its writes block.
    pub is_held: bool,
    pub finished: Option<Execution>,
}

impl Running<'_> {
    pub(super) fn waits(&self) -> impl Iterator<Item = BorrowedHandle<'_>> {
        let stdout = self.stdout.event().filter(|_| !self.is_held);
        let all = [
            Some(self.started.process.as_handle()),
            stdout,
            self.stderr.event(),
        ];
        all.into_iter()
            .flatten()
            .filter(|_| self.finished.is_none())
    }

    pub fn has_closed_stdout(&self) -> bool {
        self.stdout.is_closed
    }

    pub fn cpu(&mut self) -> Duration {
        self.started.job.cpu()
    }

    /// The CPU time used so far, if it has not grown since the last call. Windows does not say
    /// whether a program sleeps or queues for a core.
    pub fn idle_cpu(&mut self) -> Option<Duration> {
        let cpu = if self.finished.is_some() {
            Duration::ZERO
        } else {
            self.cpu()
        };
        (std::mem::replace(&mut self.last_cpu, cpu) >= cpu).then_some(cpu)
    }

    pub fn is_known_to_read_a_pipe(&mut self) -> bool {
        false
    }

    /// Takes in what it has printed, and holds it to its limits.
    pub fn advance(&mut self, _: Ready, sink: &mut dyn Write) -> Result<()> {
        if self.finished.is_some() {
            return Ok(());
        }
        if let Some(status) = self.started.status(Duration::ZERO) {
            return self.finish(status, sink);
        }
        let (mut output, mut errors) = (Vec::new(), Vec::new());
        if !self.is_held {
            self.stdout.read(&mut output);
        }
        self.stderr.read(&mut errors);
        self.take_in(&output, &errors, sink)?;
        if self.sampled_at.elapsed() >= SAMPLE_EVERY
            && let Some(limit) = self.sample()
        {
            self.stop(Some(limit));
        }
        Ok(())
    }

    pub fn stop(&mut self, reason: Option<Exceeded>) {
        self.exceeded = self.exceeded.or(reason);
        self.started.job.end_members();
    }

    fn sample(&mut self) -> Option<Exceeded> {
        self.sampled_at = Instant::now();
        self.memory_kib = self.memory_kib.max(self.started.memory_kib());
        self.limits
            .exceeded_by(self.started.job.cpu(), self.memory_kib)
    }

    fn take_in(&mut self, output: &[u8], errors: &[u8], sink: &mut dyn Write) -> Result<()> {
        self.kept_stderr.push(errors);
        let allowed = (output.len() as u64).min(self.output_left);
        self.output_left -= allowed;
        if allowed < output.len() as u64 {
            self.stop(Some(Exceeded::Output));
        }
        sink.write_all(&output[..allowed as usize])
            .context(format_args!("cannot store the output of {}", self.name))
    }

    fn finish(&mut self, status: u32, sink: &mut dyn Write) -> Result<()> {
        let (wall, last) = (self.started.at.elapsed(), self.sample());
        self.stop(last);
        let (mut output, mut errors) = (Vec::new(), Vec::new());
        self.stdout.read_rest(&mut output);
        self.stderr.read_rest(&mut errors);
        self.take_in(&output, &errors, sink)?;
        let (exit, exceeded, cpu) = (exit_of(status), self.exceeded, self.cpu());
        let (memory_kib, stderr) = (self.memory_kib, self.kept_stderr.joined());
        self.finished = Some(Execution {
            exit,
            exceeded,
            cpu,
            wall,
            memory_kib,
            stack_kib: 0,
            stderr,
        });
        // Ctrl-Break ends the program too, which is no crash of its own.
        self.runner.cancel.check()
    }
}

/// Windows cannot fork, so every script gets an ordinary start.
#[derive(Default)]
pub struct Interpreters(());

impl Interpreters {
    pub fn run(
        &mut self,
        runner: &mut Runner,
        job: &Job,
        stdin: Option<&File>,
        stdout: &mut dyn Write,
    ) -> Result<Execution> {
        runner.run(job, stdin, stdout)
    }
}
