//! Reads what C and C++ programs print when they crash: an uncaught exception, a failed assertion,
//! or the report of a sanitizer or of the standard library's own checks.

use crate::lang::diagnostics::crash::{
    Crash, CrashKind, FailedCheck, lines_from, may_have_aborted,
};
use crate::lang::scan::text::{contains_any, text_before};
use crate::process::Exit;

/// The sanitizer for undefined behaviour prints this between a place and its message.
const UBSAN_MARKER: &str = ": runtime error: ";
const ASSERTION_MARKER: &str = ": Assertion ";
/// A sanitizer's stack trace starts like this.
const FIRST_FRAME: &str = "\n    #0 0x";

/// Returns `None` if the program did not crash, or printed no report that is known here.
pub fn parse_crash(stderr: &str, exit: &Exit) -> Option<Crash> {
    // The standard libraries abort. A sanitizer exits with 1, after a report of its own.
    let was_stopped_by_sanitizer = *exit == Exit::Code(1) && has_sanitizer_report(stderr);
    if !may_have_aborted(exit) && !was_stopped_by_sanitizer {
        return None;
    }
    // The first kind of report that is found wins. AddressSanitizer comes last, since it also
    // reports the abort that follows a failed assertion.
    let check = undefined_behaviour_check(stderr)
        .or_else(|| assertion_check(stderr))
        .or_else(|| container_check(stderr))
        .or_else(|| address_sanitizer_check(stderr));

    let starts_termination = |line: &str| contains_any(line, &["terminate called", "libc++abi: "]);
    let crash = if let Some(report) = lines_from(stderr, starts_termination) {
        uncaught_exception(&report)?
    } else if let Some(assertion) = unix_assertion(stderr).or_else(|| windows_assertion(stderr)) {
        Crash::new(CrashKind::Other, format!("SIGABRT: {assertion}"))
    } else {
        crash_from_check(check.as_ref()?)
    };
    Some(Crash {
        check,
        trace_start: stderr.find(FIRST_FRAME),
        ..crash
    })
}

fn has_sanitizer_report(stderr: &str) -> bool {
    // The sanitizer's marker follows a line or column number. That tells it from the same words in
    // the program's own output.
    let mut texts_before_markers = stderr.rsplit(UBSAN_MARKER).skip(1);
    stderr.contains("==ERROR: AddressSanitizer")
        || texts_before_markers.any(|text| text.ends_with(char::is_numeric))
}

/// Sums up a report such as `terminate called after throwing an instance of 'X'`, whose second
/// line may give the exception's message.
fn uncaught_exception(report: &[&str]) -> Option<Crash> {
    let headline = report[0];
    // GCC's library says "terminate", and Clang's says "terminating".
    let cause = headline[headline.find("terminat")?..]
        .replace("terminate called after throwing an instance of", "uncaught");
    let message = report
        .get(1)
        .and_then(|line| line.strip_prefix("  what(): "))
        .unwrap_or("");
    let kind = if cause.contains("std::bad_alloc") {
        CrashKind::OutOfMemory
    } else {
        CrashKind::Other
    };
    Some(Crash::new(kind, format!("SIGABRT: {cause}{message}")))
}

/// Finds the line of a failed `assert`, and drops the program's name from its start.
fn unix_assertion(stderr: &str) -> Option<String> {
    let line = stderr
        .lines()
        .find(|line| line.contains(ASSERTION_MARKER) && line.ends_with("failed."))?;
    Some(line.trim_start_matches("program: ").to_owned())
}

/// Finds a failed `assert` in either of the forms that Windows has, and words it as Unix would.
fn windows_assertion(stderr: &str) -> Option<String> {
    let reworded = |expression: &str, file: &str, line: &str| {
        format!("{file}:{line}: Assertion `{expression}' failed.")
    };
    let (_, report) = stderr.split_once("Assertion failed")?;
    if let Some((_, rest)) = report.split_once("\nFile: ") {
        // The long form has the lines `File: a.c, Line 3` and `Expression: x`.
        let (place, rest) = rest.split_once("\n\nExpression: ")?;
        let (file, line) = place.rsplit_once(", Line ")?;
        return Some(reworded(rest.lines().next()?, file, line));
    }
    // The short form is `Assertion failed: x, file a.c, line 3`.
    let message = report.strip_prefix(": ")?.lines().next()?;
    let (expression, place) = message.rsplit_once(", file ")?;
    let (file, line) = place.rsplit_once(", line ")?;
    Some(reworded(expression, file, line))
}

fn crash_from_check(check: &FailedCheck) -> Crash {
    let kind = if check.detail == "stack-overflow" {
        CrashKind::StackOverflow
    } else {
        CrashKind::Other
    };
    Crash::new(kind, format!("{}: {}", check.fault, check.detail))
}

/// The part of stderr that starts at the first line with some marker in it.
struct MarkedReport<'a> {
    /// The rest of that line, after the marker.
    message: &'a str,
    lines: Vec<&'a str>,
}

impl<'a> MarkedReport<'a> {
    fn find(stderr: &'a str, marker: &str) -> Option<Self> {
        let lines = lines_from(stderr, |line| line.contains(marker))?;
        let (_, message) = lines[0].split_once(marker)?;
        Some(Self { message, lines })
    }

    fn to_check(&self, fault: &'static str, detail: &str) -> FailedCheck {
        FailedCheck {
            fault,
            detail: detail.to_owned(),
            report: self.lines.join("\n"),
        }
    }
}

fn undefined_behaviour_check(stderr: &str) -> Option<FailedCheck> {
    let report = MarkedReport::find(stderr, UBSAN_MARKER)?;
    let fault = if report.message.contains("overflow") {
        "overflow"
    } else {
        "undefined behaviour"
    };
    Some(report.to_check(fault, report.message))
}

fn assertion_check(stderr: &str) -> Option<FailedCheck> {
    let report = MarkedReport::find(stderr, ASSERTION_MARKER)?;
    // The standard library checks an index with an assertion such as `__n < this->size()`.
    let fault = if report.message.contains("size()") {
        "index out of range"
    } else {
        "failed assertion"
    };
    Some(report.to_check(fault, report.message.trim_end_matches(" failed.")))
}

/// Reads a message such as `heap-buffer-overflow on address 0x6020`.
fn address_sanitizer_check(stderr: &str) -> Option<FailedCheck> {
    let report = MarkedReport::find(stderr, "ERROR: AddressSanitizer: ")?;
    let error_name = text_before(report.message, " on ");
    let fault = if error_name == "ABRT" {
        "abort"
    } else {
        "memory error"
    };
    Some(report.to_check(fault, error_name))
}

/// Reads a report of libstdc++'s debug mode, which wraps its message over several lines and ends
/// it with an empty one.
fn container_check(stderr: &str) -> Option<FailedCheck> {
    if !stderr.contains("In function:") {
        return None;
    }
    let report = lines_from(stderr, |line| line.starts_with("Error: "))?;
    let message_lines = report.iter().take_while(|line| !line.is_empty());
    // The first word is `Error:`.
    let words: Vec<&str> = message_lines
        .flat_map(|line| line.split_whitespace())
        .skip(1)
        .collect();
    let detail = words.join(" ").trim_end_matches('.').to_owned();
    let fault = if detail.contains("out-of-bounds index") {
        "index out of range"
    } else {
        "misused container"
    };
    Some(FailedCheck {
        fault,
        detail,
        report: report.join("\n"),
    })
}
