//! Reads the cause of a crash from what a runtime printed.

use crate::text::{clip, escape};

const STACK_OVERFLOWS: [&str; 5] = [
    "has overflowed its stack",
    "java.lang.StackOverflowError",
    "Maximum call stack size exceeded",
    "RecursionError",
    "AddressSanitizer: stack-overflow",
];
const FAILED_ALLOCATIONS: [&str; 4] =
    ["memory allocation of ", "std::bad_alloc", "MemoryError", "JavaScript heap out of memory"];

/// These end with a status that a protocol has its own meaning for.
const BROKEN_PROGRAMS: [&str; 7] = [
    "python3: can't open file",
    "ModuleNotFoundError: ",
    "ImportError: ",
    "NameError: ",
    "Error: Cannot find module",
    "Error: Main method not found",
    "Error: Could not find or load main class",
];

/// The line that shows that a program could not even do its work.
pub fn defect(stderr: &str) -> Option<String> {
    stderr
        .lines()
        .find(|line| BROKEN_PROGRAMS.iter().any(|sign| line.contains(sign)))
        .map(|line| clip(&escape(line), 200))
}

/// In Java, Python and Rust, a thread can crash and the program still exit with 0.
pub fn thread_cause(stderr: &str) -> Option<String> {
    cause(stderr)
        .filter(|_| stderr.contains("Exception in thread ") || stderr.contains(" panicked at "))
}

pub fn overflowed_stack(stderr: &str) -> bool {
    STACK_OVERFLOWS.iter().any(|sign| stderr.contains(sign))
}

pub fn ran_out_of_memory(stderr: &str) -> bool {
    FAILED_ALLOCATIONS.iter().any(|sign| stderr.contains(sign))
}

/// The panic or uncaught exception in `stderr`, with its place, as one line.
pub fn cause(stderr: &str) -> Option<String> {
    let lines: Vec<&str> = stderr.lines().collect();
    let found = [rust, python, java, node, native].into_iter().find_map(|parse| parse(&lines))?;
    Some(clip(&escape(found), 200))
}

/// The place and the message of the first panic.
pub fn panic<'a>(lines: &[&'a str]) -> Option<(&'a str, &'a str)> {
    let at = lines
        .iter()
        .position(|line| line.contains("thread '") && line.contains(" panicked at "))?;
    let place = lines[at].split_once(" panicked at ")?.1.trim_end_matches(':');
    Some((place, lines.get(at + 1).copied().unwrap_or_default()))
}

fn rust(lines: &[&str]) -> Option<String> {
    panic(lines).map(|(place, message)| format!("panicked at {place}: {message}"))
}

fn python(lines: &[&str]) -> Option<String> {
    let frame = lines.iter().rposition(|line| line.starts_with("  File \""))?;
    let error = lines[frame..].iter().find(|line| !line.starts_with(' '))?;
    let (path, rest) = lines[frame].strip_prefix("  File \"")?.split_once("\", line ")?;
    Some(format!("{error}, at {}:{}", file_name(path), rest.split(',').next()?))
}

fn java(lines: &[&str]) -> Option<String> {
    let at = lines.iter().position(|line| line.starts_with("Exception in thread \""))?;
    let error = lines[at].split_once("\" ")?.1;
    let own_frame = lines[at..]
        .iter()
        .filter_map(|line| line.strip_prefix("\tat "))
        .find(|frame| !frame.contains('/'));
    Some(own_frame.map_or(error.to_owned(), |frame| format!("{error}, at {frame}")))
}

fn node(lines: &[&str]) -> Option<String> {
    lines.iter().find(|line| line.starts_with("Node.js v"))?;
    let Some(frame) = lines.iter().position(|line| line.starts_with("    at ")) else {
        return Some("an uncaught exception".to_owned());
    };
    let place = lines[frame..].iter().find(|line| line.contains('/') && !line.contains("node:"));
    let place = place
        .map_or(String::new(), |line| format!(", at {}", file_name(line).trim_end_matches(')')));
    let error =
        lines[..frame].iter().rfind(|line| line.contains("Error")).or(lines[..frame].last())?;
    Some(format!("{error}{place}"))
}

fn native(lines: &[&str]) -> Option<String> {
    if let Some(at) = lines.iter().position(|line| line.starts_with("terminate called")) {
        let what =
            lines.get(at + 1).and_then(|line| line.strip_prefix("  what(): ")).unwrap_or_default();
        return Some(format!(
            "SIGABRT: {}{what}",
            lines[at].replace("terminate called after throwing an instance of", "uncaught")
        ));
    }
    let assertion =
        lines.iter().find(|line| line.contains(": Assertion ") && line.ends_with("failed."))?;
    Some(format!("SIGABRT: {}", assertion.strip_prefix("program: ").unwrap_or(assertion)))
}

fn file_name(path: &str) -> &str {
    path.rsplit('/').next().unwrap_or(path)
}
