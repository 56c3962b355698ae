//! Tests that each family reads crash reports as its runtime prints them.

use crate::lang::diagnostics::crash::Crash;
use crate::lang::diagnostics::crash::CrashKind::*;
use crate::lang::program::Built;
use crate::process::{Execution, Exit, FaultKind};

fn crash_of(family: &'static str, run: Execution) -> Option<Crash> {
    Built::of_family(family).crash(&run)
}

fn exited(code: i32, stderr: &str) -> Execution {
    Execution::ended(Exit::Code(code), stderr)
}

fn aborted(stderr: &str) -> Execution {
    let exit = Exit::Killed {
        cause: "SIGABRT".to_owned(),
        fault: FaultKind::Other,
    };
    Execution::ended(exit, stderr)
}

fn python_traceback(error: &str) -> String {
    format!(
        "Traceback (most recent call last):\n  File \"/w/a.py\", line 3, in <module>\n    f()\n{error}\n"
    )
}

#[test]
fn a_crash_is_summed_up_with_its_place() {
    let samples = [
        (
            "rust",
            exited(101, "\nthread 'main' (7) panicked at a.rs:2:5:\nboom\n"),
            "panicked at a.rs:2:5: boom",
        ),
        (
            "python",
            exited(1, &python_traceback("KeyError: 1")),
            "KeyError: 1, at a.py:3",
        ),
        (
            "java",
            exited(
                1,
                "Exception in thread \"main\" java.lang.Error: x\n\tat java.base/A.b(A.java:1)\n\tat Main.main(Main.java:4)\n",
            ),
            "java.lang.Error: x, at Main.main(Main.java:4)",
        ),
        (
            "javascript",
            exited(
                1,
                "TypeError: no\n    at f (/w/a.js:1:7)\n\nNode.js v20.1.0\n",
            ),
            "TypeError: no, at a.js:1:7",
        ),
        (
            "cpp",
            aborted("terminate called after throwing an instance of 'int'\n"),
            "SIGABRT: uncaught 'int'",
        ),
        (
            "c",
            aborted("program: a.c:3: main: Assertion `0' failed.\n"),
            "SIGABRT: a.c:3: main: Assertion `0' failed.",
        ),
        (
            "c",
            aborted("Assertion failed: f(a, b), file a.c, line 3\n"),
            "SIGABRT: a.c:3: Assertion `f(a, b)' failed.",
        ),
        (
            "c",
            aborted("Assertion failed!\n\nProgram: p.exe\nFile: a.c, Line 3\n\nExpression: 0\n"),
            "SIGABRT: a.c:3: Assertion `0' failed.",
        ),
    ];
    for (family, run, summary) in samples {
        let crash = crash_of(family, run).expect(summary);
        assert_eq!(crash.kind, Other);
        assert_eq!(crash.summary, summary);
    }
}

#[test]
fn the_kind_of_a_crash_is_told_apart() {
    let java_exception = |error: &str| {
        exited(
            1,
            &format!("Exception in thread \"main\" {error}\n\tat M.f(M.java:1)\n"),
        )
    };
    let samples = [
        (
            "rust",
            aborted("memory allocation of 80 bytes failed\n"),
            OutOfMemory,
        ),
        (
            "rust",
            aborted("\nthread 'main' has overflowed its stack\n"),
            StackOverflow,
        ),
        (
            "cpp",
            aborted("terminate called after throwing an instance of 'std::bad_alloc'\n"),
            OutOfMemory,
        ),
        (
            "python",
            exited(1, &python_traceback("MemoryError")),
            OutOfMemory,
        ),
        (
            "python",
            exited(
                1,
                &python_traceback("RecursionError: maximum recursion depth exceeded"),
            ),
            RecursionLimit,
        ),
        (
            "python",
            exited(1, &python_traceback("NameError: name 'f' is not defined")),
            Defect,
        ),
        (
            "java",
            java_exception("java.lang.StackOverflowError"),
            StackOverflow,
        ),
        (
            "java",
            java_exception(
                "java.lang.RuntimeException\nCaused by: java.lang.OutOfMemoryError: Java heap space",
            ),
            OutOfMemory,
        ),
        (
            "javascript",
            aborted(
                "FATAL ERROR: Reached heap limit Allocation failed - JavaScript heap out of memory\n",
            ),
            OutOfMemory,
        ),
    ];
    for (family, run, kind) in samples {
        assert_eq!(
            crash_of(family, run.clone()).map(|crash| crash.kind),
            Some(kind),
            "{run:?}"
        );
    }
}

#[test]
fn a_word_or_another_languages_report_is_no_crash() {
    for family in super::ALL {
        assert!(
            crash_of(
                family.name,
                exited(1, "MemoryError std::bad_alloc NameError: x\n")
            )
            .is_none()
        );
    }
    assert!(crash_of("cpp", exited(1, &python_traceback("MemoryError"))).is_none());
    assert!(crash_of("rust", exited(1, "memory allocation of 80 bytes failed\n")).is_none());
}

#[test]
fn after_a_clean_exit_only_a_thread_can_have_crashed() {
    let report = python_traceback("KeyError: 1");
    assert!(crash_of("python", exited(0, &report)).is_none());
    assert!(
        crash_of(
            "python",
            exited(0, &format!("Exception in thread Thread-1:\n{report}"))
        )
        .is_some()
    );
}

#[test]
fn a_sanitizers_report_names_the_fault() {
    let run = exited(
        1,
        "debug\na.cpp:4:9: runtime error: signed integer overflow: 1 + 2\n",
    );
    let check = crash_of("cpp", run).unwrap().check.unwrap();
    assert_eq!(
        (check.fault, &*check.detail),
        ("overflow", "signed integer overflow: 1 + 2")
    );
    assert!(check.report.starts_with("a.cpp:4:9"));
}
