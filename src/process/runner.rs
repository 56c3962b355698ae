//! The judge's side of a run: pipes, the output limit, idleness and cancellation.

use std::fs::File;
use std::io::{self, Write};
use std::net::Shutdown;
use std::os::fd::{AsFd, BorrowedFd, OwnedFd};
use std::os::unix::net::UnixStream;
use std::process::{Child, Command, Stdio};
use std::time::Duration;

use anyhow::{Context, Result, anyhow};
use rustix::event::{PollFd, PollFlags};
use rustix::process::Pid;

use super::idle::{IdleClock, TICK};
use super::os::{self, Family};
use super::outlet::Outlet;
use super::stderr::HeadAndTail;
use super::{Cancel, Exceeded, Execution, Exit, HELPER_ARGUMENT, Job, wire};

/// Variables that would change how a program fails, buffers or is measured.
const HIDDEN_VARIABLES: &[&str] = &[
    "RUST_BACKTRACE",
    "RUST_LIB_BACKTRACE",
    "RUST_MIN_STACK",
    "PYTHONUNBUFFERED",
    "PYTHONOPTIMIZE",
    "PYTHONINSPECT",
    "NODE_OPTIONS",
    "JAVA_TOOL_OPTIONS",
    "_JAVA_OPTIONS",
    "JDK_JAVA_OPTIONS",
    "CLASSPATH",
    "FORCE_COLOR",
    "CLICOLOR_FORCE",
];

/// Most runs end this soon, and reading their output afterwards saves a wake-up.
const SHORT_RUN: Duration = Duration::from_millis(2);
/// Waking a reader costs the writer more than writing does, so a wide pipe is left to fill for this long.
const FILLING_TIME: Duration = Duration::from_micros(700);
const CHUNK: usize = 64 << 10;

/// Runs one program at a time, through a helper process of its own.
pub struct Runner {
    socket: UnixStream,
    helper: Child,
    family: Family,
    buffer: Vec<u8>,
    stdout: Outlet,
    stderr: Outlet,
    /// Whether both are empty and out of any program's reach, so that the next run can have them.
    outlets_are_clean: bool,
    pub(super) cancel: Cancel,
}

impl Runner {
    pub fn start(cancel: &Cancel) -> Result<Self> {
        let spawn = || -> io::Result<(UnixStream, Child)> {
            let (socket, helper_end) = UnixStream::pair()?;
            let mut command = Command::new(os::own_binary()?);
            for name in HIDDEN_VARIABLES {
                command.env_remove(name);
            }
            command.arg(HELPER_ARGUMENT).env("ONLINE_JUDGE", "1").stdin(OwnedFd::from(helper_end));
            Ok((socket, command.stdout(Stdio::null()).stderr(Stdio::null()).spawn()?))
        };
        let (socket, helper) = spawn()
            .map_err(|error| anyhow!("cannot start a worker: {error}\nhelp: try a lower -j"))?;
        let family = Family::below(Pid::from_child(&helper));
        Ok(Self {
            socket,
            helper,
            family,
            buffer: vec![0; CHUNK],
            stdout: Outlet::open()?,
            stderr: Outlet::open()?,
            outlets_are_clean: true,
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
        let [report, ..] = running.waits(true);
        os::wait(&mut [report], SHORT_RUN);
        loop {
            let mut waits = running.waits(true);
            os::wait(&mut waits, TICK);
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
                let cpu = running.family().idle_cpu()?;
                (!os::wait(&mut running.waits(true), Duration::ZERO)).then_some(cpu)
            });
            if spent.is_some_and(|spent| spent >= job.limits.backstop()) {
                running.stop(Some(Exceeded::Idle));
            }
        }
    }

    fn send(&mut self, job: &Job, stdin: BorrowedFd) -> io::Result<()> {
        if std::mem::take(&mut self.outlets_are_clean) {
            self.stdout.reset().and_then(|()| self.stderr.reset())?;
        } else {
            (self.stdout, self.stderr) = (Outlet::open()?, Outlet::open()?);
        }
        wire::send_start(
            &self.socket,
            job,
            [stdin, self.stdout.writer.as_fd(), self.stderr.writer.as_fd()],
        )
    }

    pub(super) fn launch(&mut self, job: &Job, stdin: BorrowedFd) -> Result<Running<'_>> {
        self.cancel.check()?;
        let name =
            job.program.argv.first().map(|name| name.display().to_string()).unwrap_or_default();
        self.send(job, stdin).with_context(|| format!("cannot run {name}"))?;
        Ok(Running {
            runner: self,
            name,
            kept_stderr: HeadAndTail::default(),
            output_left: job.limits.output,
            is_wide: None,
            exceeded: None,
            alive: true,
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
pub(super) struct Running<'a> {
    runner: &'a mut Runner,
    name: String,
    kept_stderr: HeadAndTail,
    output_left: u64,
    /// `None` until there is enough output to try widening its pipe.
    is_wide: Option<bool>,
    exceeded: Option<Exceeded>,
    alive: bool,
    pub finished: Option<Execution>,
}

impl Running<'_> {
    /// What to wait for: the helper's report, stdout and stderr.
    pub fn waits(&self, want_stdout: bool) -> [PollFd<'_>; 3] {
        let flags =
            |wanted: bool| if wanted && self.alive { PollFlags::IN } else { PollFlags::empty() };
        [
            PollFd::new(&self.runner.socket, flags(true)),
            PollFd::new(&self.runner.stdout.reader, flags(want_stdout)),
            PollFd::new(&self.runner.stderr.reader, flags(true)),
        ]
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

    pub fn family(&mut self) -> &mut Family {
        &mut self.runner.family
    }

    pub fn stop(&mut self, reason: Option<Exceeded>) {
        self.exceeded = self.exceeded.or(reason);
        if self.alive {
            // A lost helper shows when its report is read.
            let _ = wire::send_stop(&self.runner.socket);
        }
    }

    /// Gives up, with no wait, on a writer that keeps the pipe from emptying.
    fn empty_and_wait(&mut self, sink: &mut dyn Write) -> Result<()> {
        for _ in 0..8 {
            if !self.copy_stdout(sink)? {
                let [report, _, stderr] = self.waits(false);
                os::wait(&mut [report, stderr], FILLING_TIME);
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
            .with_context(|| format!("cannot store the output of {}", self.name))?;
        self.output_left -= allowed;
        if allowed < length as u64 {
            self.stop(Some(Exceeded::Output));
            return Ok(false);
        }
        if length >= 4096 && self.is_wide.is_none() {
            self.is_wide = Some(os::widen_pipe(&self.runner.stdout.reader));
        }
        Ok(length == CHUNK || length > 0 && !self.alive)
    }

    fn copy_stderr(&mut self) {
        self.kept_stderr.push(self.runner.stderr.read(&mut self.runner.buffer));
    }

    fn finish(&mut self, sink: &mut dyn Write) -> Result<()> {
        self.alive = false;
        let mut execution = wire::receive_report(&self.runner.socket)
            .map_err(|_| anyhow!("the process that supervised {} was killed", self.name))?
            .with_context(|| format!("cannot run {}", self.name))?;
        let stopped_for = self.exceeded;
        while self.copy_stdout(sink)? {}
        // One read empties a pipe of the default size.
        self.copy_stderr();
        let file_too_large =
            (execution.exit == Exit::Signal(libc::SIGXFSZ)).then_some(Exceeded::Output);
        execution.exceeded =
            stopped_for.or(execution.exceeded).or(self.exceeded).or(file_too_large);
        execution.stderr = self.kept_stderr.joined();
        let was_quiet =
            self.is_wide.is_none() && execution.stderr.is_empty() && execution.exceeded.is_none();
        self.runner.outlets_are_clean = was_quiet && os::adopts_orphans();
        self.finished = Some(execution);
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
