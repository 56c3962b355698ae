//! Describes a run before it is made: which program to start, where, and under which limits.

use std::ffi::OsString;
use std::path::Path;
use std::time::Duration;

use super::capture::CaptureLimit;
use super::execution::Exceeded;

/// The number of bytes in a mebibyte.
pub const MIB: u64 = 1 << 20;

/// The environment variables that programs do not inherit from the user, because they would change
/// how a program fails, buffers its output or is measured.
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

/// A command line that is ready to run, such as that of a solution, a checker or a compiler.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Program {
    /// The file to start, followed by its arguments.
    pub argv: Vec<OsString>,
    /// The names and values of environment variables to set. An empty value removes the variable.
    pub env: Vec<(String, OsString)>,
    /// The index in `argv` of a Python script that may be run by forking an interpreter which has
    /// already loaded it (a *warm* one). `None` means that the program needs an ordinary start.
    pub warm_script: Option<usize>,
}

impl Program {
    pub fn new(argv: impl IntoIterator<Item = impl Into<OsString>>) -> Self {
        Self::default().with_args(argv)
    }

    /// Returns a copy with `args` added to the end of its command line.
    pub fn with_args(&self, args: impl IntoIterator<Item = impl Into<OsString>>) -> Self {
        let mut program = self.clone();
        program.argv.extend(args.into_iter().map(Into::into));
        program
    }
}

/// What a run may use. All sizes are in bytes.
#[derive(Clone, Copy, Debug)]
pub struct Limits {
    pub cpu: Duration,
    pub memory: u64,
    pub stack: u64,
    /// How much the program may print to stdout.
    pub output: u64,
    /// How large a file the program may write.
    pub file_size: u64,
}

impl Limits {
    /// Returns the limit on a program's CPU time plus the time that it spends asleep or blocked.
    /// Where the system can tell, time spent queueing for a core does not count, so a busy machine
    /// cannot trip this limit.
    pub fn cpu_and_idle(&self) -> Duration {
        self.cpu * 2 + Duration::from_secs(1)
    }

    pub(super) fn memory_kib(&self) -> u64 {
        self.memory / 1024
    }

    /// Returns the limit that this usage exceeds, if any. Memory ranks above CPU time.
    pub(super) fn exceeded_by(&self, cpu: Duration, memory_kib: u64) -> Option<Exceeded> {
        if memory_kib > self.memory_kib() {
            Some(Exceeded::Memory)
        } else if cpu > self.cpu {
            Some(Exceeded::Cpu)
        } else {
            None
        }
    }
}

/// Everything that a runner needs to make one run, apart from the input and a place for the output.
#[derive(Clone, Copy)]
pub struct Job<'a> {
    pub program: &'a Program,
    /// The program's working directory.
    pub directory: &'a Path,
    pub limits: Limits,
    pub capture: CaptureLimit,
}
