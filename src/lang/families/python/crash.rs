//! Reads the traceback that Python prints when an exception ends a program or one of its threads.

use std::path::Path;

use crate::lang::diagnostics::crash::{Crash, CrashKind, most_telling_crash};
use crate::lang::scan::text::text_before;
use crate::process::Exit;
use crate::text::clip;

/// Each frame of a traceback starts like this, and goes on like `a.py", line 3, in f`.
const FRAME_PREFIX: &str = "  File \"";
/// The report of a thread's exception starts with one of these.
const THREAD_HEADINGS: [&str; 2] = ["Exception in thread ", "Exception ignored in thread "];
/// A longer error is cut, to leave room in the summary for its place.
const MAX_ERROR_LENGTH: usize = 200;

/// Returns `None` if stderr reports no crash. A thread's uncaught exception counts even after a
/// clean exit. The caller has made the paths of the user's files in `stderr` relative.
pub fn parse_crash(stderr: &str, exit: &Exit) -> Option<Crash> {
    let script_is_missing = *exit == Exit::Code(2)
        && stderr.lines().count() == 1
        && stderr.contains(": can't open file ");
    if script_is_missing {
        return Some(Crash::new(CrashKind::Defect, stderr.trim_end()));
    }
    let mut crashes: Vec<Crash> = Vec::new();
    if *exit != Exit::Code(0)
        && let Some(crash) = parse_last_traceback(stderr)
    {
        crashes.push(crash);
    }
    for heading in THREAD_HEADINGS {
        for report in stderr.split(heading).skip(1) {
            // Only the first traceback after the heading is sure to be that thread's.
            if let Some(traceback) = report.split("\nTraceback (most recent call last):").nth(1)
                && let Some(crash) = parse_last_traceback(traceback)
            {
                crashes.push(crash);
            }
        }
    }
    most_telling_crash(crashes)
}

/// Sums up the last traceback as its error and a place, which is in the user's code if possible.
fn parse_last_traceback(text: &str) -> Option<Crash> {
    let lines: Vec<&str> = text.lines().collect();
    let last_frame_index = lines
        .iter()
        .rposition(|line| line.starts_with(FRAME_PREFIX))?;
    // The error is the first line after the frames that is not indented.
    let error = lines[last_frame_index..]
        .iter()
        .find(|line| !line.starts_with(' '))?;

    let frames: Vec<&str> = lines
        .iter()
        .filter_map(|line| line.strip_prefix(FRAME_PREFIX))
        .collect();
    let frame = frames
        .iter()
        .rfind(|frame| is_users_frame(frame))
        .or(frames.last())?;
    let (path, rest) = frame.split_once("\", line ")?;
    let line_number = text_before(rest, ",");
    let summary = format!("{}, at {path}:{line_number}", clip(error, MAX_ERROR_LENGTH));
    Some(Crash::new(kind_of_error(error), summary))
}

/// Tells whether a frame is in one of the user's files, whose paths have been made relative. The
/// standard library's are absolute, or look like `<frozen importlib>`.
fn is_users_frame(frame: &str) -> bool {
    !frame.starts_with('<') && !Path::new(frame).is_absolute()
}

/// Classifies a line such as `module.SomeError: message`.
fn kind_of_error(error: &str) -> CrashKind {
    let qualified_type = text_before(error, ":");
    let error_type = qualified_type.rsplit('.').next().unwrap_or(qualified_type);
    match error_type {
        "RecursionError" => CrashKind::RecursionLimit,
        // Before Python 3.5, too deep a recursion had no type of its own.
        "RuntimeError" if error.contains("maximum recursion depth") => CrashKind::RecursionLimit,
        "ModuleNotFoundError" | "ImportError" | "NameError" => CrashKind::Defect,
        // The second is NumPy's.
        "MemoryError" | "_ArrayMemoryError" => CrashKind::OutOfMemory,
        _ => CrashKind::Other,
    }
}
