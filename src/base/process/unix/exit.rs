//! Decodes a *wait status*: the number in which the system call `wait` packs either a process's
//! exit code or the signal that killed it.

use libc::c_int;

use crate::process::execution::{Exit, FaultKind};

/// A shell reports a death by a signal as this plus the signal's number.
const SHELL_SIGNAL_BASE: i32 = 128;

/// Returns the signal that killed the process, or `None` if it exited by itself.
pub fn fatal_signal(wait_status: c_int) -> Option<c_int> {
    libc::WIFSIGNALED(wait_status).then(|| libc::WTERMSIG(wait_status))
}

pub fn exit_from_status(wait_status: c_int) -> Exit {
    let Some(signal) = fatal_signal(wait_status) else {
        return Exit::Code(libc::WEXITSTATUS(wait_status));
    };
    let fault = match signal {
        libc::SIGSEGV => FaultKind::BadAccess,
        _ => FaultKind::Other,
    };
    Exit::Killed {
        cause: describe_signal(signal),
        fault,
    }
}

/// Returns the status that a shell would put in `$?`.
pub fn shell_status(wait_status: c_int) -> i32 {
    match fatal_signal(wait_status) {
        Some(signal) => SHELL_SIGNAL_BASE + signal,
        None => libc::WEXITSTATUS(wait_status),
    }
}

fn describe_signal(signal: c_int) -> String {
    let name = match signal {
        libc::SIGSEGV => "SIGSEGV (a bad memory access, or the stack overflowed)",
        libc::SIGABRT => "SIGABRT (a failed assertion, an uncaught exception or abort)",
        libc::SIGFPE => "SIGFPE (an integer division by zero, or one that overflows)",
        libc::SIGILL => "SIGILL (an illegal instruction, often a missing return)",
        libc::SIGBUS => "SIGBUS (a bad memory access)",
        libc::SIGTRAP => "SIGTRAP",
        libc::SIGKILL => "SIGKILL",
        libc::SIGTERM => "SIGTERM",
        libc::SIGINT => "SIGINT",
        libc::SIGHUP => "SIGHUP",
        libc::SIGQUIT => "SIGQUIT",
        libc::SIGPIPE => "SIGPIPE",
        libc::SIGALRM => "SIGALRM",
        libc::SIGUSR1 => "SIGUSR1",
        libc::SIGUSR2 => "SIGUSR2",
        libc::SIGSYS => "SIGSYS",
        libc::SIGXCPU => "SIGXCPU",
        libc::SIGXFSZ => "SIGXFSZ (a file grew too large)",
        other => return format!("signal {other}"),
    };
    name.to_owned()
}
