//! Starts a program, and defines the environment that programs get. The starting is done in the
//! *helper*, the small process that runs programs for the judge.

use std::ffi::{CStr, CString, OsStr};
use std::io;
use std::os::fd::OwnedFd;
use std::os::unix::ffi::OsStrExt;
use std::os::unix::process::CommandExt;
use std::process::Command;
use std::time::Duration;

use rustix::process::Pid;

use crate::process::job::HIDDEN_VARIABLES;

const PLAIN_LOCALE: &str = if cfg!(target_os = "macos") {
    "en_US.UTF-8"
} else {
    "C.UTF-8"
};

const MAX_RETRIES_WHILE_BUSY: u32 = 50;
const RETRY_DELAY: Duration = Duration::from_millis(10);

/// A program that is about to be started, in the form in which the helper receives it.
pub struct Launch {
    pub directory: CString,
    /// The changes to make to the helper's own environment: a name, its value, the next name, and
    /// so on.
    pub env: Vec<CString>,
    /// The program and its arguments. This is never empty.
    pub argv: Vec<CString>,
    /// The program's stdin, stdout and stderr.
    pub stdio: [OwnedFd; 3],
}

impl Launch {
    /// Starts the program with `spawn`, which puts it in a process group of its own. The helper's
    /// copies of the program's streams are then closed.
    pub fn start(self, spawn: fn(&Launch) -> io::Result<Pid>) -> io::Result<Pid> {
        for _ in 0..MAX_RETRIES_WHILE_BUSY {
            match spawn(&self) {
                // A file cannot be run while it is open for writing. A script that the judge has
                // just copied can still be open in a process that another thread is spawning.
                Err(error) if error.kind() == io::ErrorKind::ExecutableFileBusy => {
                    std::thread::sleep(RETRY_DELAY);
                }
                result => return result,
            }
        }
        spawn(&self)
    }

    /// Starts the program through the standard library, which works on every Unix.
    pub fn portable_spawn(&self) -> io::Result<Pid> {
        let [stdin, stdout, stderr] = self.stdio.each_ref().map(OwnedFd::try_clone);
        let mut command = Command::new(as_os_str(&self.argv[0]));
        for argument in &self.argv[1..] {
            command.arg(as_os_str(argument));
        }
        command.current_dir(as_os_str(&self.directory));
        for name_and_value in self.env.chunks(2) {
            let name = as_os_str(&name_and_value[0]);
            let value = as_os_str(&name_and_value[1]);
            set_or_remove_variable(&mut command, name, value);
        }
        let child = command
            .stdin(stdin?)
            .stdout(stdout?)
            .stderr(stderr?)
            .process_group(0)
            .spawn()?;
        Ok(Pid::from_child(&child))
    }
}

fn as_os_str(text: &CStr) -> &OsStr {
    OsStr::from_bytes(text.to_bytes())
}

/// Gives a command the environment that all judged programs have.
pub fn set_judged_environment(command: &mut Command) {
    for name in HIDDEN_VARIABLES {
        command.env_remove(name);
    }
    // The user's locale would decide how programs print numbers and name files.
    command.env("LC_ALL", PLAIN_LOCALE).env("ONLINE_JUDGE", "1");
}

/// Sets an environment variable, or removes it if `value` is empty.
pub fn set_or_remove_variable(command: &mut Command, name: &OsStr, value: &OsStr) {
    if value.is_empty() {
        command.env_remove(name);
    } else {
        command.env(name, value);
    }
}
