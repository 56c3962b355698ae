//! Turns the way that a program ended into a verdict, before anyone looks at its output.

use crate::hint::Hint;
use crate::lang::{Built, CrashKind};
use crate::process::{Exceeded, Execution, FaultKind, Limits};
use crate::results::Finding;
use crate::text::size;
use crate::verdict::Verdict::{MemoryLimit, OutputLimit, RuntimeError, TimeLimit};

/// A run that used more than this share of a limit may well fail on another machine.
const NEAR_LIMIT_SHARE: f64 = 0.75;

/// Gives the verdict on a run that crashed or exceeded a limit, and `None` for a clean exit.
pub fn failure_of(program: &Built, run: &Execution) -> Option<Finding> {
    let limits = program.limits;
    let crash = program.crash(run);
    let crash_kind = crash.as_ref().map(|crash| crash.kind);
    // A thread can run out of memory and leave the exit status at 0.
    if run.succeeded() && crash_kind != Some(CrashKind::OutOfMemory) {
        return None;
    }
    let has_overflowed = has_overflowed_stack(run, crash_kind, limits);
    if let Some(exceeded) = run.exceeded {
        return Some(match exceeded {
            Exceeded::Cpu => too_much_time(limits),
            Exceeded::Idle => idle_too_long(run),
            Exceeded::Memory if has_overflowed => too_much_stack(limits),
            Exceeded::Memory => too_much_memory(limits),
            Exceeded::Output => too_much_output(limits),
        });
    }
    Some(match crash {
        Some(crash) if crash.kind == CrashKind::RecursionLimit => Finding::new(
            RuntimeError,
            "the stack overflowed Python's recursion limit: see sys.setrecursionlimit",
        ),
        _ if has_overflowed => {
            Finding::new(RuntimeError, "the stack overflowed: recursion too deep?")
        }
        Some(crash) if crash.kind == CrashKind::OutOfMemory => failed_allocation(limits),
        Some(crash) => Finding::new(RuntimeError, crash.summary),
        None => Finding::new(RuntimeError, run.exit.to_string()),
    })
}

fn has_overflowed_stack(run: &Execution, crash_kind: Option<CrashKind>, limits: Limits) -> bool {
    let runtime_says_so = matches!(
        crash_kind,
        Some(CrashKind::StackOverflow | CrashKind::RecursionLimit)
    );
    if runtime_says_so || run.exit.has_fault(FaultKind::StackOverflow) {
        return true;
    }
    // A native program prints nothing when its stack overflows. The signs are a stack that is over
    // half full, a bad memory access, and too much memory. Each has other causes too, so it takes
    // two of them.
    let signs = [
        run.stack_kib * 2 > limits.stack / 1024,
        run.exit.has_fault(FaultKind::BadAccess),
        run.exceeded == Some(Exceeded::Memory),
    ];
    signs.into_iter().filter(|&is_present| is_present).count() >= 2
}

fn too_much_time(limits: Limits) -> Finding {
    let seconds = limits.cpu.as_secs_f64();
    Finding::new(TimeLimit, format!("used over {seconds} s of CPU time"))
}

fn idle_too_long(run: &Execution) -> Finding {
    let cpu = run.cpu.as_secs_f64();
    let wall = run.wall.as_secs_f64();
    let message =
        format!("was idle: asleep, stopped or waiting, it used {cpu:.2} s of CPU in {wall:.1} s");
    Finding::new(TimeLimit, message)
}

fn too_much_stack(limits: Limits) -> Finding {
    let memory = size(limits.memory);
    let message = format!("the stack overflowed the {memory} memory limit: recursion too deep?");
    Finding::new(MemoryLimit, message)
}

fn too_much_memory(limits: Limits) -> Finding {
    Finding::new(
        MemoryLimit,
        format!("used over {} of memory", size(limits.memory)),
    )
}

fn failed_allocation(limits: Limits) -> Finding {
    let memory = size(limits.memory);
    Finding::new(
        MemoryLimit,
        format!("an allocation failed: it asked for over {memory} of memory"),
    )
}

pub fn too_much_output(limits: Limits) -> Finding {
    Finding::new(
        OutputLimit,
        format!("wrote over {} of output", size(limits.output)),
    )
}

/// Gives a hint for each limit that an accepted run came close to.
pub fn near_limit_hints(run: &Execution, output_size: u64, limits: Limits) -> Vec<Hint> {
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
    let mut hints: Vec<Hint> = Vec::new();
    for (key, share) in shares {
        if share > NEAR_LIMIT_SHARE {
            hints.push(Hint::NearLimit { key, share });
        }
    }
    hints
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::process::Exit;

    fn verdict_and_message(run: Execution) -> String {
        let finding = failure_of(&Built::of_family("rust"), &run).unwrap_or_else(Finding::accepted);
        format!(
            "{} {}",
            finding.verdict,
            finding.message.unwrap_or_default()
        )
    }

    fn aborted(stderr: &str) -> Execution {
        let exit = Exit::Killed {
            cause: "SIGABRT".to_owned(),
            fault: crate::process::FaultKind::Other,
        };
        Execution::ended(exit, stderr)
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
                aborted("thread 'main' panicked at a.rs:1:1:"),
                Execution::ended(Exit::Code(0), ""),
            ] {
                assert!(
                    verdict_and_message(Execution {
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
        assert_eq!(
            verdict_and_message(Execution::ended(Exit::Code(0), "noise")),
            "AC "
        );
        assert_eq!(
            verdict_and_message(Execution::ended(Exit::Code(3), "noise")),
            "RE exit status 3"
        );
        assert!(
            verdict_and_message(aborted("memory allocation of 9 bytes failed")).starts_with("MLE")
        );
    }

    #[test]
    fn an_overflow_that_the_system_names_needs_no_other_sign() {
        let exit = Exit::Killed {
            cause: String::new(),
            fault: FaultKind::StackOverflow,
        };
        assert!(
            verdict_and_message(Execution::ended(exit, "")).starts_with("RE the stack overflowed")
        );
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
        assert_eq!(verdict_and_message(run.clone()), "RE killed by SIGSEGV");
        assert!(
            verdict_and_message(Execution {
                stack_kib: 200 << 10,
                ..run
            })
            .starts_with("RE the stack overflowed")
        );
    }
}
