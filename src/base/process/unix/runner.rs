//! The judge's side of a run: pipes, the output limit, idleness and cancellation.

use std::fs::File;
use std::io::{self, Write};
use std::net::Shutdown;
use std::os::fd::{AsFd, BorrowedFd, OwnedFd};
use std::os::unix::net::UnixStream;
use std::process::{Child, Command, Stdio};
use std::time::Duration;

use rustix::event::{PollFd, PollFlags};
use rustix::process::Pid;

use super::helper::HELPER_ARGUMENT;
use super::input_pipe::InputPipe;
use super::kernel::{self, Descendants};
use super::launch::judged_environment;
use super::output_pipe::OutputPipe;
use super::poll::wait;
use super::signals;
use super::wire::{self, Report};
use crate::error::{Context, Result, error};
use crate::process::cancel::Cancel;
use crate::process::execution::{Exceeded, Execution};
use crate::process::idle::{IdleClock, TICK};
use crate::process::job::Job;
use crate::process::stderr::HeadAndTail;

/// Most runs end this soon, and reading their output afterwards saves a wake-up.
const SHORT_RUN: Duration = Duration::from_millis(2);
/// Waking a reader costs the writer more than writing does, so a wide pipe is left to fill for this long.
const FILLING_TIME: Duration = Duration::from_micros(700);
const CHUNK: usize = 64 << 10;

/// Runs one program at a time, through a helper process of its own.
pub struct Runner {
    socket: UnixStream,
    helper: Child,
    pub(super) descendants: Descendants,
    buffer: Vec<u8>,
    stdout: OutputPipe,
    stderr: OutputPipe,
    /// Whether both are empty and out of any program's reach, so that the next run can have them.
    pipes_are_clean: bool,
    pub(crate) cancel: Cancel,
}

impl Runner {
    pub fn start(cancel: &Cancel) -> Result<Self> {
        let spawn = || -> io::Result<(UnixStream, Child)> {
            let (socket, helper_end) = UnixStream::pair()?;
            let mut command = Command::new(kernel::own_binary()?);
            judged_environment(&mut command);
            command
                .arg(HELPER_ARGUMENT)
                .stdin(OwnedFd::from(helper_end));
            Ok((
                socket,
                command
                    .stdout(Stdio::null())
                    .stderr(Stdio::null())
                    .spawn()?,
            ))
        };
        let (socket, helper) = spawn()
            .map_err(|error| error!("cannot start a worker: {error}", help = "try a lower -j"))?;
        let descendants = Descendants::below(Pid::from_child(&helper));
        Ok(Self {
            socket,
            helper,
            descendants,
            buffer: vec![0; CHUNK],
            stdout: OutputPipe::open()?,
            stderr: OutputPipe::open()?,
            pipes_are_clean: true,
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
        let cancel = self.cancel.clone();
        let mut running = match stdin {
            Some(file) => self.launch(job, file.as_fd())?,
            None => self.launch(job, File::open("/dev/null")?.as_fd())?,
        };
        let mut clock = IdleClock::start();
        let [report, ..] = running.waits();
        wait(&mut [report], SHORT_RUN);
        loop {
            let mut waits = running.waits();
            wait(&mut waits, TICK);
            let ready = waits.map(|wait| !wait.revents().is_empty());
            running.advance(ready, stdout)?;
            if let Some(execution) = running.finished.take() {
                return Ok(execution);
            }
            if running.is_wide == Some(true) && ready == [false, true, false] {
                running.empty_and_wait(stdout)?;
            }
            cancel.check()?;
            let spent = clock.sample(|| {
                let cpu = running.idle_cpu()?;
                (!wait(&mut running.waits(), Duration::ZERO)).then_some(cpu)
            });
            if spent.is_some_and(|spent| spent >= job.limits.cpu_and_idle()) {
                running.stop(Some(Exceeded::Idle));
            }
        }
    }

    pub(super) fn send(&mut self, job: &Job, stdin: BorrowedFd) -> io::Result<()> {
        if !std::mem::take(&mut self.pipes_are_clean) || self.stdout.writer.is_none() {
            (self.stdout, self.stderr) = (OutputPipe::open()?, OutputPipe::open()?);
        }
        let stdio = [
            stdin,
            self.stdout.fresh_writer()?,
            self.stderr.fresh_writer()?,
        ];
        wire::send_start(&self.socket, job, stdio)
    }

    /// Unlike an ordinary run, it can be seen to close its stdout.
    pub(crate) fn launch_to_converse(
        &mut self,
        job: &Job,
        input: &InputPipe,
    ) -> Result<Running<'_>> {
        let running = self.launch(job, input.reader.as_fd())?;
        running.runner.stdout.writer = None;
        Ok(running)
    }

    fn launch(&mut self, job: &Job, stdin: BorrowedFd) -> Result<Running<'_>> {
        self.cancel.check()?;
        let name = job
            .program
            .argv
            .first()
            .map(|name| name.display().to_string())
            .unwrap_or_default();
        self.send(job, stdin)
            .context(format_args!("cannot run {name}"))?;
        Ok(Running {
            kept_stderr: HeadAndTail::new(job.capture),
            runner: self,
            name,
            output_left: job.limits.output,
            is_wide: None,
            exceeded: None,
            alive: true,
            is_held: false,
            finished: None,
        })
    }
}

impl Drop for Runner {
    fn drop(&mut self) {
        let _ = self.socket.shutdown(Shutdown::Both);
        let _ = self.helper.wait();
    }
}

/// A program that has been started. Dropping it ends the program.
pub struct Running<'a> {
    runner: &'a mut Runner,
    name: String,
    kept_stderr: HeadAndTail,
    output_left: u64,
    /// `None` until there is enough output to try widening its pipe.
    is_wide: Option<bool>,
    exceeded: Option<Exceeded>,
    alive: bool,
    /// Its stdout is left unread, so that its writes block.
    pub is_held: bool,
    pub finished: Option<Execution>,
}

impl Running<'_> {
    /// What to wait for: the helper's report, stdout and stderr.
    pub fn waits(&self) -> [PollFd<'_>; 3] {
        let Runner {
            socket,
            stdout,
            stderr,
            ..
        } = &*self.runner;
        let flags = if self.alive {
            PollFlags::IN
        } else {
            PollFlags::empty()
        };
        let output = if self.alive && !self.is_held && !stdout.is_closed {
            PollFd::new(&stdout.reader, flags)
        } else {
            // A closed pipe is always ready, whatever the flags. Stderr never closes.
            PollFd::new(&stderr.reader, PollFlags::empty())
        };
        [
            PollFd::new(socket, flags),
            output,
            PollFd::new(&stderr.reader, flags),
        ]
    }

    pub fn has_closed_stdout(&self) -> bool {
        self.runner.stdout.is_closed
    }

    /// The CPU time used so far, if nothing of it runs or queues for a core.
    pub fn idle_cpu(&mut self) -> Option<Duration> {
        if self.alive {
            self.runner.descendants.idle_cpu()
        } else {
            Some(Duration::ZERO)
        }
    }

    /// Reads from whichever of [`Self::waits`] are ready.
    pub fn advance(
        &mut self,
        [report, stdout, stderr]: [bool; 3],
        sink: &mut dyn Write,
    ) -> Result<()> {
        if report && self.alive {
            return self.finish(sink);
        }
        if stdout {
            self.copy_stdout(sink)?;
        }
        if stderr {
            self.copy_stderr();
        }
        Ok(())
    }

    pub fn cpu(&mut self) -> Duration {
        self.runner.descendants.usage(u64::MAX).cpu
    }

    pub fn is_known_to_read_a_pipe(&mut self) -> bool {
        self.runner.descendants.is_known_to_read_a_pipe()
    }

    pub fn stop(&mut self, reason: Option<Exceeded>) {
        self.exceeded = self.exceeded.or(reason);
        if self.alive {
            // A lost helper shows when its report is read.
            let _ = wire::send_stop(&self.runner.socket);
        }
    }

    /// Empties the pipe, and lets it fill for a moment. A writer that is faster than us gets no pause.
    fn empty_and_wait(&mut self, sink: &mut dyn Write) -> Result<()> {
        for _ in 0..8 {
            if !self.copy_stdout(sink)? {
                let [report, _, stderr] = self.waits();
                wait(&mut [report, stderr], FILLING_TIME);
                break;
            }
        }
        Ok(())
    }

    /// Returns whether there may be more to read.
    fn copy_stdout(&mut self, sink: &mut dyn Write) -> Result<bool> {
        let bytes = self.runner.stdout.read(&mut self.runner.buffer);
        let (length, allowed) = (bytes.len(), (bytes.len() as u64).min(self.output_left));
        sink.write_all(&bytes[..allowed as usize])
            .context(format_args!("cannot store the output of {}", self.name))?;
        self.output_left -= allowed;
        if allowed < length as u64 {
            self.stop(Some(Exceeded::Output));
            return Ok(false);
        }
        if length >= 4096 && self.is_wide.is_none() {
            self.is_wide = Some(kernel::widen_pipe(&self.runner.stdout.reader));
        }
        Ok(length == CHUNK || length > 0 && !self.alive)
    }

    fn copy_stderr(&mut self) {
        self.kept_stderr
            .push(self.runner.stderr.read(&mut self.runner.buffer));
    }

    fn finish(&mut self, sink: &mut dyn Write) -> Result<()> {
        self.alive = false;
        let Report {
            status,
            exceeded,
            cpu,
            wall,
            memory_kib,
            stack_kib,
        } = wire::receive_report(&self.runner.socket)
            .context(format_args!("cannot run {}", self.name))?;
        let stopped_for = self.exceeded;
        while self.copy_stdout(sink)? {}
        // One read empties a pipe of the default size.
        self.copy_stderr();
        let signal = libc::WIFSIGNALED(status).then(|| libc::WTERMSIG(status));
        let exit = signals::exit_of(status);
        let file_too_large = (signal == Some(libc::SIGXFSZ)).then_some(Exceeded::Output);
        let exceeded = stopped_for
            .or(exceeded)
            .or(self.exceeded)
            .or(file_too_large);
        let stderr = self.kept_stderr.joined();
        let was_quiet = self.is_wide.is_none() && stderr.is_empty() && exceeded.is_none();
        self.runner.pipes_are_clean = was_quiet && kernel::adopts_orphans();
        self.finished = Some(Execution {
            exit,
            exceeded,
            cpu,
            wall,
            memory_kib,
            stack_kib,
            stderr,
        });
        Ok(())
    }
}

impl Drop for Running<'_> {
    fn drop(&mut self) {
        if self.alive {
            self.stop(None);
            let _ = wire::receive_report(&self.runner.socket);
        }
    }
}
