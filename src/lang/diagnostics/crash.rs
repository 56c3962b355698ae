//! Describes why a program crashed. The code for each language, in `lang/families/`, fills these
//! types from the report that its runtime prints to stderr.

use crate::process::{Exit, PLATFORM};
use crate::text::{clip, escape};

const MAX_SUMMARY_LENGTH: usize = 300;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum CrashKind {
    StackOverflow,
    /// The program reached a limit on depth that it could have raised itself, as in Python.
    RecursionLimit,
    OutOfMemory,
    /// The program is broken whatever its input is, as when a module is missing.
    Defect,
    Other,
}

#[derive(Debug)]
pub struct Crash {
    pub kind: CrashKind,
    /// The cause and its place, as one line with its control characters escaped.
    pub summary: String,
    /// The run-time check that stopped the program, if one did.
    pub check: Option<FailedCheck>,
    /// The offset in stderr of a long stack trace, of which only the user's own frames matter.
    pub trace_start: Option<usize>,
}

/// A run-time check that failed, such as an assertion, a bounds check or a sanitizer's check.
#[derive(Debug)]
pub struct FailedCheck {
    /// The kind of mistake in a few words, such as "index out of range".
    pub fault: &'static str,
    /// The runtime's own words.
    pub detail: String,
    /// The part of stderr that starts at the line which reports the failure.
    pub report: String,
}

impl Crash {
    pub fn new(kind: CrashKind, summary: impl AsRef<[u8]>) -> Self {
        Self {
            kind,
            summary: clip(&escape(summary), MAX_SUMMARY_LENGTH),
            check: None,
            trace_start: None,
        }
    }

    /// Makes a crash whose summary is `cause, at place`, or only the cause if the place is unknown.
    pub fn with_place(kind: CrashKind, cause: &str, place: Option<&str>) -> Self {
        match place {
            Some(place) => Self::new(kind, format!("{cause}, at {place}")),
            None => Self::new(kind, cause),
        }
    }
}

/// Picks the crash to report when several threads crashed. That is the first, unless one ran out
/// of memory, since the others then often fail for want of its result.
pub fn most_telling_crash(crashes: Vec<Crash>) -> Option<Crash> {
    let out_of_memory = crashes
        .iter()
        .position(|crash| crash.kind == CrashKind::OutOfMemory);
    crashes.into_iter().nth(out_of_memory.unwrap_or(0))
}

/// Tells whether a program that ended in this way could have called `abort`.
pub fn may_have_aborted(exit: &Exit) -> bool {
    exit.is_killed()
        || PLATFORM
            .abort_statuses
            .iter()
            .any(|&status| *exit == Exit::Code(status))
}

/// Returns the first line that `is_start` accepts and all lines after it, or `None` if it accepts
/// none.
pub fn lines_from(text: &str, is_start: impl Fn(&str) -> bool) -> Option<Vec<&str>> {
    let lines: Vec<&str> = text.lines().skip_while(|line| !is_start(line)).collect();
    if lines.is_empty() { None } else { Some(lines) }
}
