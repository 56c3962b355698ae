//! Reads what the JVM prints when a program cannot start, or throws an exception that ends it.

use crate::lang::diagnostics::crash::{Crash, CrashKind, lines_from, most_telling_crash};
use crate::lang::scan::text::{starts_with_any, text_before};
use crate::process::Exit;

const MISSING_MAIN_ERRORS: [&str; 2] = [
    "Error: Main method not found",
    "Error: Could not find or load main class",
];
/// With no memory left, the JVM cannot even print a trace, and prints this line.
const OUT_OF_MEMORY_WITHOUT_TRACE: &str =
    "Exception: java.lang.OutOfMemoryError thrown from the UncaughtExceptionHandler";
const STANDARD_PACKAGES: [&str; 5] = ["java.", "javax.", "jdk.", "sun.", "kotlin."];
/// Each frame of a stack trace starts like this.
const FRAME_PREFIX: &str = "\tat ";

/// Returns `None` if stderr reports no crash. A thread's uncaught exception counts even after a
/// clean exit.
pub fn parse_crash(stderr: &str, exit: &Exit) -> Option<Crash> {
    if *exit == Exit::Code(1)
        && let Some(crash) = failure_to_start(stderr)
    {
        return Some(crash);
    }
    if stderr
        .lines()
        .any(|line| line.starts_with(OUT_OF_MEMORY_WITHOUT_TRACE))
    {
        return Some(Crash::new(
            CrashKind::OutOfMemory,
            OUT_OF_MEMORY_WITHOUT_TRACE,
        ));
    }
    let mut crashes: Vec<Crash> = uncaught_exceptions(stderr);
    if *exit != Exit::Code(0)
        && let Some(crash) = exception_printed_by_program(stderr)
    {
        crashes.push(crash);
    }
    most_telling_crash(crashes)
}

fn failure_to_start(stderr: &str) -> Option<Crash> {
    if starts_with_any(stderr, &MISSING_MAIN_ERRORS) {
        return Some(Crash::new(CrashKind::Defect, stderr.lines().next()?));
    }
    // The `java` on the PATH may be of an older JDK than `javac`.
    if stderr.contains("java.lang.UnsupportedClassVersionError") {
        let summary = "`java` is older than the compiler: put one JDK's `bin` first on the PATH";
        return Some(Crash::new(CrashKind::Defect, summary));
    }
    None
}

/// Reads each report that starts with `Exception in thread "NAME" `.
fn uncaught_exceptions(stderr: &str) -> Vec<Crash> {
    let mut crashes: Vec<Crash> = Vec::new();
    for report in stderr.split("Exception in thread \"").skip(1) {
        if let Some((_thread_name, trace)) = report.split_once("\" ")
            && let Some(crash) = parse_stack_trace(trace)
        {
            crashes.push(crash);
        }
    }
    crashes
}

/// Reads the trace of a program that catches everything and prints it. Such a trace names no
/// thread.
fn exception_printed_by_program(stderr: &str) -> Option<Crash> {
    let report = lines_from(stderr, |line| line.starts_with("java.lang."))?;
    if !report.get(1)?.starts_with(FRAME_PREFIX) {
        return None;
    }
    parse_stack_trace(&report.join("\n"))
}

/// Sums up a stack trace whose first line is the exception.
fn parse_stack_trace(trace: &str) -> Option<Crash> {
    let exception = trace.lines().next()?;
    let root_cause = trace
        .lines()
        .rev()
        .find_map(|line| line.strip_prefix("Caused by: "))
        .unwrap_or(exception);
    let kind = match text_before(root_cause, ":") {
        "java.lang.StackOverflowError" => CrashKind::StackOverflow,
        "java.lang.OutOfMemoryError" => CrashKind::OutOfMemory,
        _ => CrashKind::Other,
    };
    let users_frame = trace
        .lines()
        .filter_map(|line| line.strip_prefix(FRAME_PREFIX))
        .find(|frame| !is_in_standard_library(frame));
    Some(Crash::with_place(kind, exception, users_frame))
}

fn is_in_standard_library(frame: &str) -> bool {
    // From Java 9 on, the standard library's frames start with a module's name and a slash.
    let has_module = text_before(frame, "(").contains('/');
    has_module || starts_with_any(frame, &STANDARD_PACKAGES)
}
