//! Reads what C and C++ programs print when they crash, and what their compilers suspect.

use crate::lang::crash::{Crash, CrashKind, FailedCheck, lines_from, may_have_aborted};
use crate::lang::warnings::Suspicion;
use crate::process::Exit;

pub fn crash(stderr: &str, exit: &Exit) -> Option<Crash> {
    // The standard libraries abort. A sanitizer exits with 1, after a report of its own.
    let is_sanitized = stderr.contains("==ERROR: AddressSanitizer")
        || stderr
            .rsplit(": runtime error: ")
            .skip(1)
            .any(|place| place.ends_with(char::is_numeric));
    if !(may_have_aborted(exit) || is_sanitized && *exit == Exit::Code(1)) {
        return None;
    }
    let check = failed_check(stderr);
    let is_assertion = |line: &&str| line.contains(": Assertion ") && line.ends_with("failed.");
    let crash = if let Some(lines) = lines_from(stderr, |line| {
        line.contains("terminate called") || line.contains("libc++abi: ")
    }) {
        let what = lines
            .get(1)
            .and_then(|line| line.strip_prefix("  what(): "))
            .unwrap_or("");
        let cause = lines[0][lines[0].find("terminat")?..]
            .replace("terminate called after throwing an instance of", "uncaught");
        let is_memory = cause.contains("std::bad_alloc");
        let kind = if is_memory {
            CrashKind::OutOfMemory
        } else {
            CrashKind::Other
        };
        Crash::new(kind, format!("SIGABRT: {cause}{what}"))
    } else if let Some(line) = stderr.lines().find(is_assertion) {
        Crash::new(
            CrashKind::Other,
            format!("SIGABRT: {}", line.trim_start_matches("program: ")),
        )
    } else if let Some(assertion) = windows_assertion(stderr) {
        Crash::new(CrashKind::Other, format!("SIGABRT: {assertion}"))
    } else {
        let FailedCheck { fault, detail, .. } = check.as_ref()?;
        let is_stack = detail == "stack-overflow";
        let kind = if is_stack {
            CrashKind::StackOverflow
        } else {
            CrashKind::Other
        };
        Crash::new(kind, format!("{fault}: {detail}"))
    };
    Some(Crash {
        check,
        trace_at: stderr.find("\n    #0 0x"),
        ..crash
    })
}

/// The C runtimes of Windows word it in two ways of their own.
fn windows_assertion(stderr: &str) -> Option<String> {
    let report = stderr.split_once("Assertion failed")?.1;
    let (expression, (file, line)) = match report.split_once("\nFile: ") {
        Some((_, rest)) => {
            let (place, expression) = rest.split_once("\n\nExpression: ")?;
            (expression.lines().next()?, place.rsplit_once(", Line ")?)
        }
        None => {
            let (expression, place) = report
                .strip_prefix(": ")?
                .lines()
                .next()?
                .rsplit_once(", file ")?;
            (expression, place.rsplit_once(", line ")?)
        }
    };
    Some(format!("{file}:{line}: Assertion `{expression}' failed."))
}

pub fn suspicion(warning: &str) -> Option<Suspicion> {
    let warning = warning.replace(['‘', '’'], "'");
    let (from, to) = warning
        .split_once("' to '")
        .or(warning.split_once("'} to '"))
        .unzip();
    // The difference of two iterators is a `long` too, but a small one.
    let is_wide = from.is_some_and(|from| {
        from.contains("'long") && !["unsigned", "diff"].iter().any(|it| from.contains(it))
    });
    if warning.contains("uninitialized") {
        Some(Suspicion::Uninitialised)
    } else {
        let is_int = to.is_some_and(|to| to.starts_with("int'") || to.contains("{aka 'int'}"));
        (is_wide && is_int).then_some(Suspicion::Narrowing)
    }
}

/// From a sanitizer or an assertion.
fn failed_check(stderr: &str) -> Option<FailedCheck> {
    let after = |sign: &str, name: fn(&str) -> (&'static str, &str)| {
        let report = lines_from(stderr, |line| line.contains(sign))?;
        let (fault, detail) = name(report[0].split_once(sign)?.1);
        Some(FailedCheck {
            fault,
            detail: detail.to_owned(),
            report: report.join("\n"),
        })
    };
    let undefined = after(": runtime error: ", |said| {
        (
            if said.contains("overflow") {
                "overflow"
            } else {
                "undefined behaviour"
            },
            said,
        )
    });
    let assertion = after(": Assertion ", |said| {
        let fault = if said.contains("size()") {
            "index out of range"
        } else {
            "failed assertion"
        };
        (fault, said.trim_end_matches(" failed."))
    });
    undefined
        .or(assertion)
        .or(container_check(stderr))
        .or(after("ERROR: AddressSanitizer: ", |said| {
            let name = said.split(" on ").next().unwrap_or(said);
            (
                if name == "ABRT" {
                    "abort"
                } else {
                    "memory error"
                },
                name,
            )
        }))
}

/// libstdc++'s debug mode wraps its message over several lines, and ends it with an empty one.
fn container_check(stderr: &str) -> Option<FailedCheck> {
    stderr.find("In function:")?;
    let report = lines_from(stderr, |line| line.starts_with("Error: "))?;
    let message = report
        .iter()
        .take_while(|line| !line.is_empty())
        .flat_map(|line| line.split_whitespace());
    let detail = message
        .skip(1)
        .collect::<Vec<&str>>()
        .join(" ")
        .trim_end_matches('.')
        .to_owned();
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
