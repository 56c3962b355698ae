//! The record of a finished run: how the program ended, and what it used. It holds only facts.
//! Turning them into a verdict is the job of the module `judge`.

use std::fmt;
use std::time::Duration;

/// How a process ended.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Exit {
    /// The process exited by itself, with this status.
    Code(i32),
    /// The system or the judge ended the process.
    Killed {
        /// The reason in the system's own terms, such as the name of a signal.
        cause: String,
        fault: FaultKind,
    },
}

/// What a process was killed for, in terms that are the same on every system.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FaultKind {
    /// The process touched memory that it may not. On Unix this includes a stack overflow, which
    /// the system does not tell apart.
    BadAccess,
    StackOverflow,
    Other,
}

impl Exit {
    pub fn is_killed(&self) -> bool {
        matches!(self, Exit::Killed { .. })
    }

    pub fn has_fault(&self, wanted: FaultKind) -> bool {
        matches!(self, Exit::Killed { fault, .. } if *fault == wanted)
    }
}

impl fmt::Display for Exit {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Exit::Code(code) => write!(out, "exit status {code}"),
            Exit::Killed { cause, .. } => write!(out, "killed by {cause}"),
        }
    }
}

/// The limit that a program exceeded.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Exceeded {
    Cpu,
    /// The program spent too long asleep or waiting for input. See `Limits::cpu_and_idle`.
    Idle,
    Memory,
    /// The program printed too much, or wrote too large a file.
    Output,
}

/// What happened to one program, together with any processes that it started.
#[derive(Clone, Debug)]
pub struct Execution {
    pub exit: Exit,
    pub exceeded: Option<Exceeded>,
    pub cpu: Duration,
    pub wall: Duration,
    /// The peak resident memory.
    pub memory_kib: u64,
    /// The largest stack seen while the program ran. It is 0 if the run was too short to measure,
    /// or if the system does not say.
    pub stack_kib: u64,
    /// What the program wrote to stderr. If that was too much to keep, the middle is left out.
    pub stderr: Vec<u8>,
}

impl Execution {
    /// Makes the record of a run that used no time or memory, and exceeded no limit.
    pub fn ended(exit: Exit, stderr: &str) -> Self {
        Self {
            exit,
            exceeded: None,
            cpu: Duration::ZERO,
            wall: Duration::ZERO,
            memory_kib: 0,
            stack_kib: 0,
            stderr: stderr.into(),
        }
    }

    /// Whether the program exited with status 0, within its limits.
    pub fn succeeded(&self) -> bool {
        self.exceeded.is_none() && self.exit == Exit::Code(0)
    }
}

/// The record of a run that was attached to the user's own terminal.
pub struct Attached {
    pub run: Execution,
    /// The exit status that a shell would report, such as 139 for a death by SIGSEGV.
    pub shell_status: i32,
}
