//! Turns the way that a solution ended into a verdict.

use crate::hint::Hint;
use crate::lang::{Built, CrashKind};
use crate::process::{Exceeded, Execution, FaultKind, Limits};
use crate::results::Finding;
use crate::text::size;
use crate::verdict::Verdict::{MemoryLimit, OutputLimit, RuntimeError, TimeLimit};

/// A pass that used more of a limit than this may well fail on another machine.
const NEAR_LIMIT: f64 = 0.75;

/// `None` for a clean exit within the limits.
pub fn failure(program: &Built, run: &Execution) -> Option<Finding> {
    let (limits, crash) = (program.limits, program.crash(run));
    let kind = crash.as_ref().map(|crash| crash.kind);
    // A thread can run out of memory and leave the exit status at 0.
    if run.succeeded() && kind != Some(CrashKind::OutOfMemory) {
        return None;
    }
    let memory = size(limits.memory);
    // A native program's overflow shows only in how it was stopped, so any two of these do.
    let signs = [
        run.stack_kib * 2 > limits.stack / 1024,
        run.exit.has_fault(FaultKind::BadAccess),
        run.exceeded == Some(Exceeded::Memory),
    ];
    let overflowed = matches!(
        kind,
        Some(CrashKind::StackOverflow | CrashKind::RecursionLimit)
    ) || run.exit.has_fault(FaultKind::StackOverflow)
        || signs.iter().filter(|&&sign| sign).count() >= 2;
    let (seconds, wall, cpu) = (
        limits.cpu.as_secs_f64(),
        run.wall.as_secs_f64(),
        run.cpu.as_secs_f64(),
    );
    let (verdict, message): (_, &str) = match (run.exceeded, kind) {
        (Some(Exceeded::Cpu), _) => (TimeLimit, &format!("used over {seconds} s of CPU time")),
        (Some(Exceeded::Idle), _) => (
            TimeLimit,
            &format!(
                "was idle: asleep, stopped or waiting, it used {cpu:.2} s of CPU in {wall:.1} s"
            ),
        ),
        (Some(Exceeded::Memory), _) if overflowed => (
            MemoryLimit,
            &format!("the stack overflowed the {memory} memory limit: recursion too deep?"),
        ),
        (Some(Exceeded::Memory), _) => (MemoryLimit, &format!("used over {memory} of memory")),
        (Some(Exceeded::Output), _) => return Some(too_much_output(limits)),
        (None, Some(CrashKind::RecursionLimit)) => (
            RuntimeError,
            "the stack overflowed Python's recursion limit: see sys.setrecursionlimit",
        ),
        (None, _) if overflowed => (RuntimeError, "the stack overflowed: recursion too deep?"),
        (None, Some(CrashKind::OutOfMemory)) => (
            MemoryLimit,
            &format!("an allocation failed: it asked for over {memory} of memory"),
        ),
        (None, _) => (
            RuntimeError,
            &crash.map_or(run.exit.to_string(), |crash| crash.summary),
        ),
    };
    Some(Finding::new(verdict, message))
}

pub fn too_much_output(limits: Limits) -> Finding {
    Finding::new(
        OutputLimit,
        format!("wrote over {} of output", size(limits.output)),
    )
}

/// Hints for a pass that came close to a limit.
pub fn close_calls(run: &Execution, output_size: u64, limits: Limits) -> Vec<Hint> {
    let shares = [
        (
            "time_limit",
            run.cpu.as_secs_f64() / limits.cpu.as_secs_f64(),
        ),
        (
            "memory_limit",
            (run.memory_kib * 1024) as f64 / limits.memory as f64,
        ),
        ("output_limit", output_size as f64 / limits.output as f64),
    ];
    let close = shares.into_iter().filter(|&(_, share)| share > NEAR_LIMIT);
    close
        .map(|(key, share)| Hint::NearLimit(key, share))
        .collect()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::process::Exit;

    fn judged(run: Execution) -> String {
        let finding = failure(&Built::of_family("rust"), &run).unwrap_or_else(Finding::accepted);
        format!(
            "{} {}",
            finding.verdict,
            finding.message.unwrap_or_default()
        )
    }

    #[test]
    fn a_limit_outranks_the_way_that_it_ended() {
        for (exceeded, code) in [
            (Exceeded::Cpu, "TLE"),
            (Exceeded::Idle, "TLE"),
            (Exceeded::Memory, "MLE"),
            (Exceeded::Output, "OLE"),
        ] {
            for run in [
                Execution::aborted("thread 'main' panicked at a.rs:1:1:"),
                Execution::ended(Exit::Code(0), ""),
            ] {
                assert!(
                    judged(Execution {
                        exceeded: Some(exceeded),
                        ..run
                    })
                    .starts_with(code)
                );
            }
        }
    }

    #[test]
    fn within_the_limits_the_exit_decides() {
        assert_eq!(judged(Execution::ended(Exit::Code(0), "noise")), "AC ");
        assert_eq!(
            judged(Execution::ended(Exit::Code(3), "noise")),
            "RE exit status 3"
        );
        assert!(
            judged(Execution::aborted("memory allocation of 9 bytes failed")).starts_with("MLE")
        );
    }

    #[test]
    fn an_overflow_that_the_system_names_needs_no_other_sign() {
        let exit = Exit::Killed {
            cause: String::new(),
            fault: FaultKind::StackOverflow,
        };
        assert!(judged(Execution::ended(exit, "")).starts_with("RE the stack overflowed"));
    }

    #[test]
    fn a_bad_access_is_an_overflow_only_with_a_deep_stack() {
        let run = Execution::ended(
            Exit::Killed {
                cause: "SIGSEGV".into(),
                fault: FaultKind::BadAccess,
            },
            "",
        );
        assert_eq!(judged(run.clone()), "RE killed by SIGSEGV");
        assert!(
            judged(Execution {
                stack_kib: 200 << 10,
                ..run
            })
            .starts_with("RE the stack overflowed")
        );
    }
}
