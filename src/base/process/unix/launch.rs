//! A program about to be started, as the helper receives it.

use std::ffi::{CStr, CString, OsStr};
use std::io;
use std::os::fd::OwnedFd;
use std::os::unix::ffi::OsStrExt;
use std::os::unix::process::CommandExt;
use std::process::Command;
use std::time::Duration;

use rustix::process::Pid;

use crate::process::job::HIDDEN_VARIABLES;

pub struct Launch {
    pub directory: CString,
    /// Names and values in turn, on top of the helper's own environment.
    pub env: Vec<CString>,
    /// Never empty.
    pub argv: Vec<CString>,
    pub stdio: [OwnedFd; 3],
}

const PLAIN_LOCALE: &str = if cfg!(target_os = "macos") {
    "en_US.UTF-8"
} else {
    "C.UTF-8"
};

/// Gives a command the environment that all judged programs have.
pub fn judged_environment(command: &mut Command) {
    for name in HIDDEN_VARIABLES {
        command.env_remove(name);
    }
    // The user's locale would decide how programs print numbers and name files.
    command.env("LC_ALL", PLAIN_LOCALE).env("ONLINE_JUDGE", "1");
}

/// An empty value removes the variable.
pub fn set_variables<'a>(command: &mut Command, all: impl Iterator<Item = (&'a OsStr, &'a OsStr)>) {
    for (name, value) in all {
        if value.is_empty() {
            command.env_remove(name)
        } else {
            command.env(name, value)
        };
    }
}

impl Launch {
    /// Starts it in a process group of its own, and closes our copies of its descriptors.
    pub fn start(self, spawn: fn(&Launch) -> io::Result<Pid>) -> io::Result<Pid> {
        let mut tries_left = 50;
        loop {
            match spawn(&self) {
                // A script that the judge just copied can still be open in a process being spawned.
                Err(error)
                    if error.kind() == io::ErrorKind::ExecutableFileBusy && tries_left > 0 =>
                {
                    tries_left -= 1;
                    std::thread::sleep(Duration::from_millis(10));
                }
                spawned => return spawned,
            }
        }
    }

    pub fn portable_spawn(&self) -> io::Result<Pid> {
        fn text(field: &CStr) -> &OsStr {
            OsStr::from_bytes(field.to_bytes())
        }
        let [stdin, stdout, stderr] = self.stdio.each_ref().map(OwnedFd::try_clone);
        let mut command = Command::new(text(&self.argv[0]));
        command
            .args(self.argv[1..].iter().map(|argument| text(argument)))
            .current_dir(text(&self.directory));
        set_variables(
            &mut command,
            self.env.chunks(2).map(|it| (text(&it[0]), text(&it[1]))),
        );
        command
            .stdin(stdin?)
            .stdout(stdout?)
            .stderr(stderr?)
            .process_group(0)
            .spawn()
            .map(|child| Pid::from_child(&child))
    }
}
