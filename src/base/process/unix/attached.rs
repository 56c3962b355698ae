//! Runs a program as a shell would: attached to the user's terminal, with no limit except on its
//! stack.

use std::fs::File;
use std::io;
use std::os::unix::process::CommandExt;
use std::path::Path;
use std::process::{Command, Stdio};
use std::time::Instant;

use rustix::process::{self, Pid, Resource, Rlimit};

use super::exit::{exit_from_status, shell_status};
use super::launch::{set_judged_environment, set_or_remove_variable};
use super::signals;
use super::usage::{EndedChild, reap_child};
use crate::process::execution::{Attached, Execution};
use crate::process::job::Program;

/// Runs the program to its end. If `stdin` is `None`, the program reads the judge's own stdin.
pub fn run_attached(
    program: &Program,
    directory: &Path,
    stack_bytes: u64,
    stdin: Option<File>,
) -> io::Result<Attached> {
    let mut command = Command::new(&program.argv[0]);
    command.args(&program.argv[1..]).current_dir(directory);
    command.stdin(stdin.map_or_else(Stdio::inherit, Stdio::from));
    set_judged_environment(&mut command);
    for (name, value) in &program.env {
        set_or_remove_variable(&mut command, name.as_ref(), value);
    }
    set_stack_limit(&mut command, stack_bytes);

    let started_at = Instant::now();
    let child = Pid::from_child(&command.spawn()?);
    signals::leave_interrupts_to(child);
    let ended = wait_for_end(child)?;
    Ok(Attached {
        run: Execution {
            exit: exit_from_status(ended.wait_status),
            exceeded: None,
            cpu: ended.cpu,
            wall: started_at.elapsed(),
            memory_kib: ended.memory_kib,
            stack_kib: 0,
            stderr: Vec::new(),
        },
        shell_status: shell_status(ended.wait_status),
    })
}

/// Gives the program a stack of `wanted_bytes`, or as much as the system allows.
fn set_stack_limit(command: &mut Command, wanted_bytes: u64) {
    let maximum = process::getrlimit(Resource::Stack).maximum;
    let limit = Rlimit {
        current: Some(wanted_bytes.min(maximum.unwrap_or(u64::MAX))),
        maximum,
    };
    // SAFETY: the closure makes one system call, and allocates nothing.
    unsafe { command.pre_exec(move || Ok(process::setrlimit(Resource::Stack, limit)?)) };
}

fn wait_for_end(child: Pid) -> io::Result<EndedChild> {
    loop {
        // With no options this blocks until the child has ended.
        match reap_child(child.as_raw_pid(), 0) {
            Ok(Some(ended)) => return Ok(ended),
            Ok(None) => return Err(io::ErrorKind::NotFound.into()),
            Err(error) if error.kind() == io::ErrorKind::Interrupted => continue,
            Err(error) => return Err(error),
        }
    }
}
