//! A crash, as a language's runtime reports it.

use crate::process::{Exit, PLATFORM};
use crate::text::{clip, escape};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum CrashKind {
    StackOverflow,
    /// A limit on depth that the program itself can raise.
    RecursionLimit,
    OutOfMemory,
    /// The program could not even do its work, as when a module is missing.
    Defect,
    Other,
}

#[derive(Debug)]
pub struct Crash {
    pub kind: CrashKind,
    /// The cause and its place, as one escaped line.
    pub summary: String,
    pub check: Option<FailedCheck>,
    /// Where in stderr a long trace starts, of which only the user's own lines matter.
    pub trace_at: Option<usize>,
}

/// A run-time check that failed, such as those of a diagnostic build.
#[derive(Debug)]
pub struct FailedCheck {
    pub fault: &'static str,
    /// The runtime's own words.
    pub detail: String,
    /// Stderr, from the line that reports it on.
    pub report: String,
}

impl Crash {
    pub fn new(kind: CrashKind, summary: impl AsRef<[u8]>) -> Self {
        Self {
            kind,
            summary: clip(&escape(summary), 300),
            check: None,
            trace_at: None,
        }
    }
}

pub fn may_have_aborted(exit: &Exit) -> bool {
    exit.is_killed()
        || PLATFORM
            .abort_statuses
            .iter()
            .any(|&status| *exit == Exit::Code(status))
}

/// The lines from the first one that `is_start` accepts.
pub fn lines_from(text: &str, is_start: impl Fn(&str) -> bool) -> Option<Vec<&str>> {
    let lines: Vec<&str> = text.lines().skip_while(|line| !is_start(line)).collect();
    (!lines.is_empty()).then_some(lines)
}

pub fn file_name(path: &str) -> &str {
    path.rsplit(['/', '\\']).next().unwrap_or(path)
}
