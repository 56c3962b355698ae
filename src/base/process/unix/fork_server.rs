//! A Python interpreter that has loaded one script, and forks to run it.

use std::fs::File;
use std::io::Write;
use std::os::fd::AsFd;
use std::os::unix::net::UnixStream;
use std::time::{Duration, Instant};

use rustix::event::{PollFd, PollFlags};
use rustix::process::Pid;

use super::helper::UNWATCHED;
use super::kernel::Descendants;
use super::output_pipe::OutputPipe;
use super::poll::wait;
use super::runner::Runner;
use super::signals::exit_of;
use super::wire::{self, Report};
use crate::error::{Context, Result};
use crate::process::cancel::Cancel;
use crate::process::execution::{Exceeded, Execution};
use crate::process::idle::{IdleClock, TICK};
use crate::process::job::{Job, Limits, Program};
use crate::process::stderr::HeadAndTail;

const SERVER: &str = include_str!("fork_server.py");
const LONGEST_START: Duration = Duration::from_secs(10);
/// Forks share the interpreter's order of hashes, so it is replaced now and then.
const MOST_RUNS: usize = 500;

pub struct ForkServer {
    socket: UnixStream,
    /// Its helper ends the interpreter and all below it, also when the judge dies.
    host: Runner,
    /// How many processes the host has between runs.
    residents: usize,
    forks: Descendants,
    runs_left: usize,
    buffer: Vec<u8>,
}

impl ForkServer {
    /// `script` is a position in the job's arguments. `None` if its interpreter cannot serve.
    pub fn start(job: &Job, script: usize, cancel: &Cancel) -> Result<Option<Self>> {
        let mut program = job.program.clone();
        program.argv.truncate(script + 1);
        program
            .argv
            .splice(script..script, ["-c".into(), SERVER.into()]);
        let limits = Limits {
            cpu: UNWATCHED,
            ..job.limits
        };
        let (mut host, (socket, its_end)) = (Runner::start(cancel)?, UnixStream::pair()?);
        host.send(
            &Job {
                program: &program,
                limits,
                ..*job
            },
            its_end.as_fd(),
        )?;
        drop(its_end);
        let started = Instant::now();
        while !wait(&mut [PollFd::new(&socket, PollFlags::IN)], TICK) {
            cancel.check()?;
            if started.elapsed() > LONGEST_START {
                return Ok(None);
            }
        }
        // Its greeting has its process id in place of a status.
        let greeting = wire::receive_report(&socket).ok();
        Ok(greeting
            .and_then(|it| Pid::from_raw(it.status))
            .map(|interpreter| Self {
                socket,
                residents: host.descendants.members().len(),
                host,
                forks: Descendants::below(interpreter),
                runs_left: MOST_RUNS,
                buffer: vec![0; 64 << 10],
            }))
    }

    /// Once false, it has to be dropped, which ends whatever is still running.
    pub fn is_usable(&self) -> bool {
        self.runs_left > 0
    }

    pub fn run(
        &mut self,
        job: &Job,
        script: usize,
        stdin: &File,
        sink: &mut dyn Write,
    ) -> Result<Execution> {
        let runs_left = std::mem::take(&mut self.runs_left);
        let (mut stdout, mut stderr) = (OutputPipe::open()?, OutputPipe::open()?);
        let (limits, program) = (job.limits, Program::new(&job.program.argv[script..]));
        let stdio = [
            stdin.as_fd(),
            stdout.fresh_writer()?,
            stderr.fresh_writer()?,
        ];
        wire::send_start(
            &self.socket,
            &Job {
                program: &program,
                ..*job
            },
            stdio,
        )
        .context(format_args!("cannot run {}", program.argv[0].display()))?;

        let (started, mut clock) = (Instant::now(), IdleClock::start());
        let mut run = Execution::ended(exit_of(libc::SIGKILL), "");
        let (mut said, mut written) = (HeadAndTail::new(job.capture), 0);
        let mut has_ended = false;
        while !has_ended && run.exceeded.is_none() {
            let mut waits = [
                self.socket.as_fd(),
                stdout.reader.as_fd(),
                stderr.reader.as_fd(),
            ]
            .map(|it| PollFd::from_borrowed_fd(it, PollFlags::IN));
            let is_quiet = !wait(&mut waits, TICK);
            // Only once both pipes are empty has everything been heard.
            has_ended = waits.map(|it| !it.revents().is_empty()) == [true, false, false];
            self.host.cancel.check()?;
            said.push(stderr.read(&mut self.buffer));
            let bytes = stdout.read(&mut self.buffer);
            sink.write_all(bytes).context("cannot store an output")?;
            written += bytes.len() as u64;
            let spent = clock.sample(|| {
                let usage = self.forks.usage(limits.memory / 1024);
                (run.cpu, run.memory_kib) = (usage.cpu, usage.memory_kib.max(run.memory_kib));
                self.forks.idle_cpu().filter(|_| is_quiet)
            });
            let is_idle = spent.is_some_and(|spent| spent >= limits.cpu_and_idle());
            run.exceeded = limits
                .exceeded_by(run.cpu, run.memory_kib)
                .or((written > limits.output).then_some(Exceeded::Output))
                .or(is_idle.then_some(Exceeded::Idle));
        }
        if has_ended
            && let Ok(Report {
                status,
                cpu,
                memory_kib,
                ..
            }) = wire::receive_report(&self.socket)
        {
            (run.exit, run.cpu, run.memory_kib) = (exit_of(status), cpu, memory_kib);
            run.exceeded = run.exceeded.or(limits.exceeded_by(cpu, memory_kib));
            if self.host.descendants.members().len() == self.residents {
                self.runs_left = runs_left - 1;
            }
        }
        Ok(Execution {
            wall: started.elapsed(),
            stderr: said.joined(),
            ..run
        })
    }
}
