//! Facts about finished runs, with no judgement.

use std::fmt;
use std::time::Duration;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Exit {
    Code(i32),
    /// The system ended it. `cause` is in the system's own terms, such as a signal's name.
    Killed {
        cause: String,
        fault: FaultKind,
    },
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FaultKind {
    /// Where the system does not tell them apart, an overflow of the stack is one too.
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

/// A run on the user's own terminal.
pub struct Attached {
    pub run: Execution,
    /// What a shell would report.
    pub shell_status: i32,
}

impl Execution {
    /// One that used nothing.
    pub fn ended(exit: Exit, stderr: &str) -> Self {
        let (cpu, wall, stderr) = (Duration::ZERO, Duration::ZERO, stderr.into());
        Self {
            exit,
            exceeded: None,
            cpu,
            wall,
            memory_kib: 0,
            stack_kib: 0,
            stderr,
        }
    }

    pub fn aborted(stderr: &str) -> Self {
        Self::ended(
            Exit::Killed {
                cause: "SIGABRT".to_owned(),
                fault: FaultKind::Other,
            },
            stderr,
        )
    }
}
