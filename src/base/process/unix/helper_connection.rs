//! The judge's connection to one *helper*: the small process that starts programs, measures them
//! and ends them (see `helper.rs`). The programs' output does not pass through the helper. It comes
//! straight to the judge, through the pipes that are kept here.

use std::io;
use std::net::Shutdown;
use std::os::fd::{BorrowedFd, OwnedFd};
use std::os::unix::net::UnixStream;
use std::process::{Child, Command, Stdio};

use rustix::process::Pid;

use super::helper::HELPER_ARGUMENT;
use super::kernel::{self, Descendants};
use super::launch::set_judged_environment;
use super::output_pipe::{OutputPipe, READ_BUFFER_BYTES};
use super::wire;
use crate::error::{Result, error};
use crate::process::job::Job;

/// Dropping this ends the helper and everything that it has started.
pub struct HelperConnection {
    /// Carries requests to the helper, and its reports back.
    pub socket: UnixStream,
    process: Child,
    /// The helper's descendants: the running program, and any that the program has started.
    pub descendants: Descendants,
    pub read_buffer: Vec<u8>,
    pub stdout: OutputPipe,
    pub stderr: OutputPipe,
    /// Whether both pipes are empty and out of any program's reach, so the next run can have them.
    pub pipes_are_reusable: bool,
}

impl HelperConnection {
    /// Starts a new helper.
    pub fn start() -> Result<Self> {
        let cannot_start =
            |error: io::Error| error!("cannot start a worker: {error}", help = "try a lower -j");
        let (socket, helper_end) = UnixStream::pair().map_err(cannot_start)?;
        let process = spawn_helper(helper_end).map_err(cannot_start)?;
        let descendants = Descendants::below(Pid::from_child(&process));
        Ok(Self {
            socket,
            process,
            descendants,
            read_buffer: vec![0; READ_BUFFER_BYTES],
            stdout: OutputPipe::open()?,
            stderr: OutputPipe::open()?,
            pipes_are_reusable: true,
        })
    }

    /// Asks the helper to start the job, with its output going to this connection's pipes.
    pub fn start_job(&mut self, job: &Job, stdin: BorrowedFd) -> io::Result<()> {
        // An interactive run closes the judge's writing end of stdout, which uses that pipe up.
        let can_reuse_pipes = self.pipes_are_reusable && self.stdout.writer.is_some();
        self.pipes_are_reusable = false;
        if !can_reuse_pipes {
            let new_stdout = OutputPipe::open()?;
            let new_stderr = OutputPipe::open()?;
            self.stdout = new_stdout;
            self.stderr = new_stderr;
        }
        let stdio = [
            stdin,
            self.stdout.writer_for_next_run()?,
            self.stderr.writer_for_next_run()?,
        ];
        wire::send_start(&self.socket, job, stdio)
    }
}

impl Drop for HelperConnection {
    fn drop(&mut self) {
        let _ = self.socket.shutdown(Shutdown::Both);
        let _ = self.process.wait();
    }
}

/// Runs the judge's own binary as a helper, with its end of the socket as its stdin.
fn spawn_helper(helper_end: UnixStream) -> io::Result<Child> {
    let mut command = Command::new(kernel::own_binary()?);
    // The programs that the helper starts inherit its environment.
    set_judged_environment(&mut command);
    command
        .arg(HELPER_ARGUMENT)
        .stdin(OwnedFd::from(helper_end))
        .stdout(Stdio::null())
        .stderr(Stdio::null())
        .spawn()
}
