//! Runs a program as a shell would: on the user's terminal, with no limit but its stack.

use std::fs::File;
use std::io;
use std::os::unix::process::CommandExt;
use std::path::Path;
use std::process::{Command, Stdio};
use std::time::Instant;

use rustix::process::{self, Pid, Resource, Rlimit};

use super::launch::{judged_environment, set_variables};
use super::{signals, usage};
use crate::process::execution::{Attached, Execution};
use crate::process::job::Program;

/// No `stdin` means the judge's own.
pub fn run_attached(
    program: &Program,
    directory: &Path,
    stack: u64,
    stdin: Option<File>,
) -> io::Result<Attached> {
    let mut command = Command::new(&program.argv[0]);
    command.args(&program.argv[1..]).current_dir(directory);
    command.stdin(stdin.map_or_else(Stdio::inherit, Stdio::from));
    judged_environment(&mut command);
    set_variables(
        &mut command,
        program
            .env
            .iter()
            .map(|it| (it.0.as_ref(), it.1.as_os_str())),
    );
    let maximum = process::getrlimit(Resource::Stack).maximum;
    let limit = Rlimit {
        current: Some(stack.min(maximum.unwrap_or(u64::MAX))),
        maximum,
    };
    // SAFETY: the closure makes one system call, and allocates nothing.
    unsafe { command.pre_exec(move || Ok(process::setrlimit(Resource::Stack, limit)?)) };

    let started = Instant::now();
    let child = Pid::from_child(&command.spawn()?);
    signals::leave_interrupts_to(child);
    let ended = loop {
        match usage::collect_child(child.as_raw_pid(), 0) {
            Err(error) if error.kind() == io::ErrorKind::Interrupted => {}
            ended => break ended?.ok_or(io::ErrorKind::NotFound)?,
        }
    };
    let (
        status,
        usage::Ended {
            cpu, memory_kib, ..
        },
    ) = (ended.status, ended);
    let by_signal = libc::WIFSIGNALED(status).then(|| 128 + libc::WTERMSIG(status));
    let (exit, wall) = (signals::exit_of(status), started.elapsed());
    Ok(Attached {
        run: Execution {
            exit,
            exceeded: None,
            cpu,
            wall,
            memory_kib,
            stack_kib: 0,
            stderr: Vec::new(),
        },
        shell_status: by_signal.unwrap_or(libc::WEXITSTATUS(status)),
    })
}
