//! Runs programs under limits and reports facts about them, with no judgement.
//!
//! All `unsafe` code and all differences between systems live in this folder.
#![allow(unsafe_code)]

mod dialogue;
mod helper;
mod idle;
mod launch;
mod os;
mod outlet;
mod runner;
mod signals;
mod snapshot;
mod stderr;
mod wire;

use std::ffi::OsString;
use std::path::Path;
use std::time::Duration;

pub use dialogue::{Dialogue, Speaker, converse};
pub use helper::{HELPER_ARGUMENT, serve};
pub use os::{CAN_LINK_STATICALLY, SYSTEM_TOOLS_ARE_SHIMS, free_space};
pub use runner::Runner;
pub use signals::{Cancel, Cancelled, catch_interrupts, die_if_interrupted, forgive_interrupt};
pub use snapshot::Snapshot;

pub const MIB: u64 = 1 << 20;

/// A ready command line, be it solution, checker, generator or compiler.
#[derive(Clone, Debug, Default)]
pub struct Program {
    pub argv: Vec<OsString>,
    pub env: Vec<(String, OsString)>,
}

impl Program {
    pub fn new(argv: impl IntoIterator<Item = impl Into<OsString>>) -> Self {
        Self::default().with_args(argv)
    }

    pub fn with_args(&self, args: impl IntoIterator<Item = impl Into<OsString>>) -> Self {
        let mut program = self.clone();
        program.argv.extend(args.into_iter().map(Into::into));
        program
    }
}

/// Sizes are in bytes.
#[derive(Clone, Copy, Debug)]
pub struct Limits {
    pub cpu: Duration,
    pub memory: u64,
    pub stack: u64,
    /// For stdout.
    pub output: u64,
    pub file_size: u64,
}

impl Limits {
    /// How long a program may compute and wait in all. Time spent queueing for
    /// a core does not count, so load cannot trip it.
    pub fn backstop(&self) -> Duration {
        self.cpu * 2 + Duration::from_secs(1)
    }
}

/// One run to make.
#[derive(Clone, Copy)]
pub struct Job<'a> {
    pub program: &'a Program,
    pub directory: &'a Path,
    pub limits: Limits,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Exit {
    Code(i32),
    Signal(i32),
}

impl std::fmt::Display for Exit {
    fn fmt(&self, out: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        match *self {
            Exit::Code(code) => write!(out, "exit status {code}"),
            Exit::Signal(signal) => write!(out, "killed by {}", signals::describe(signal)),
        }
    }
}

impl Exit {
    pub const SEGFAULT: Exit = Exit::Signal(libc::SIGSEGV);
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Exceeded {
    Cpu,
    Idle,
    Memory,
    Output,
}

/// What happened to one process and its descendants.
#[derive(Clone, Debug)]
pub struct Execution {
    pub exit: Exit,
    pub exceeded: Option<Exceeded>,
    pub cpu: Duration,
    pub wall: Duration,
    pub memory_kib: u64,
    /// The largest stack seen while it ran; 0 for a short run.
    pub stack_kib: u64,
    /// The head and the tail, when there was too much to keep.
    pub stderr: Vec<u8>,
}

impl Execution {
    pub fn succeeded(&self) -> bool {
        self.exceeded.is_none() && self.exit == Exit::Code(0)
    }
}
