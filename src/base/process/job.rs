//! What to run, and under which limits.

use std::ffi::OsString;
use std::path::Path;
use std::time::Duration;

use super::execution::Exceeded;
use super::stderr::CaptureLimit;

pub const MIB: u64 = 1 << 20;

/// Variables that would change how a program fails, buffers or is measured.
pub const HIDDEN_VARIABLES: &[&str] = &[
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

/// A ready command line, be it solution, checker, generator or compiler.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Program {
    pub argv: Vec<OsString>,
    /// An empty value removes the variable.
    pub env: Vec<(String, OsString)>,
    /// Where in `argv` its Python script is, if that may run in a fork of a warm interpreter.
    pub warm_script: Option<usize>,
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
    /// How long a program may compute and wait in all. Where the system can tell, time spent
    /// queueing for a core does not count, so load cannot trip it.
    pub fn cpu_and_idle(&self) -> Duration {
        self.cpu * 2 + Duration::from_secs(1)
    }

    pub(super) fn exceeded_by(&self, cpu: Duration, memory_kib: u64) -> Option<Exceeded> {
        if memory_kib > self.memory / 1024 {
            Some(Exceeded::Memory)
        } else {
            (cpu > self.cpu).then_some(Exceeded::Cpu)
        }
    }
}

/// One run to make.
#[derive(Clone, Copy)]
pub struct Job<'a> {
    pub program: &'a Program,
    pub directory: &'a Path,
    pub limits: Limits,
    pub capture: CaptureLimit,
}
