//! Interrupts, the ends of children, and the names of signals.

use std::io::{self, Read};
use std::os::fd::{AsFd, BorrowedFd, IntoRawFd};
use std::os::unix::net::UnixStream;
use std::sync::atomic::{AtomicI32, Ordering::SeqCst};

use libc::c_int;
use rustix::process::Pid;

use crate::process::cancel::Cancel;
use crate::process::execution::{Exit, FaultKind};

const SECONDS_TO_TIDY_UP: u32 = 2;

static INTERRUPT: AtomicI32 = AtomicI32::new(0);
static ATTACHED_CHILD: AtomicI32 = AtomicI32::new(0);
static CHILD_EXITS_WRITER: AtomicI32 = AtomicI32::new(-1);

fn set_disposition(signal: c_int, disposition: libc::sighandler_t) -> libc::sighandler_t {
    // SAFETY: the handlers in this file only use atomics and async-signal-safe calls.
    unsafe { libc::signal(signal, disposition) }
}

fn handle(signal: c_int, handler: extern "C" fn(c_int)) -> libc::sighandler_t {
    set_disposition(signal, handler as libc::sighandler_t)
}

fn die_by(signal: c_int) {
    set_disposition(signal, libc::SIG_DFL);
    // SAFETY: `raise` takes no pointers and is async-signal-safe.
    unsafe { libc::raise(signal) };
}

/// Turns the first Ctrl-C, SIGTERM or hang-up into a cancellation. A second one kills, and so
/// does a timer after the two that nobody sends twice, in case the judge is stuck in a system call.
pub fn catch_interrupts() -> Cancel {
    extern "C" fn note(signal: c_int) {
        if INTERRUPT.swap(signal, SeqCst) != 0 {
            die_by(signal);
        } else if signal != libc::SIGINT {
            // SAFETY: `alarm` takes no pointers and is async-signal-safe.
            unsafe { libc::alarm(SECONDS_TO_TIDY_UP) };
        }
    }
    extern "C" fn give_up(_: c_int) {
        die_if_interrupted();
    }
    handle(libc::SIGALRM, give_up);
    handle(libc::SIGINT, note);
    handle(libc::SIGTERM, note);
    if handle(libc::SIGHUP, note) == libc::SIG_IGN {
        // Under `nohup`.
        set_disposition(libc::SIGHUP, libc::SIG_IGN);
    }
    Cancel::on(&INTERRUPT)
}

/// For a child on our terminal, which gets Ctrl-C itself and may well outlive it, as gdb does.
/// An order to end is passed on, and enforced after a moment.
pub(super) fn leave_interrupts_to(child: Pid) {
    extern "C" fn pass_on(signal: c_int) {
        let child = ATTACHED_CHILD.load(SeqCst);
        // SAFETY: both calls take no pointers and are async-signal-safe.
        unsafe {
            libc::kill(
                child,
                if signal == libc::SIGALRM {
                    libc::SIGKILL
                } else {
                    signal
                },
            );
            libc::alarm(SECONDS_TO_TIDY_UP);
        }
    }
    ATTACHED_CHILD.store(child.as_raw_pid(), SeqCst);
    set_disposition(libc::SIGINT, libc::SIG_IGN);
    set_disposition(libc::SIGQUIT, libc::SIG_IGN);
    handle(libc::SIGTERM, pass_on);
    handle(libc::SIGALRM, pass_on);
}

/// Dies of the signal that was caught, which is what ends a calling shell's loop.
pub fn die_if_interrupted() {
    match INTERRUPT.load(SeqCst) {
        0 => {}
        signal => die_by(signal),
    }
}

/// A descriptor that becomes readable when a child ends, so that `poll` can wait for it.
pub(super) struct ChildExits(UnixStream);

impl ChildExits {
    pub fn install() -> io::Result<Self> {
        extern "C" fn announce(_: c_int) {
            // SAFETY: the descriptor is never closed and the byte outlives the call.
            unsafe { libc::write(CHILD_EXITS_WRITER.load(SeqCst), [0u8].as_ptr().cast(), 1) };
        }
        extern "C" fn outlive(_: c_int) {}

        let (reader, writer) = UnixStream::pair()?;
        reader.set_nonblocking(true)?;
        writer.set_nonblocking(true)?;
        CHILD_EXITS_WRITER.store(writer.into_raw_fd(), SeqCst);
        handle(libc::SIGCHLD, announce);
        // The helper has to stay and end its programs. Unlike SIG_IGN, a handler is not inherited.
        for signal in [libc::SIGINT, libc::SIGTERM, libc::SIGHUP, libc::SIGPIPE] {
            handle(signal, outlive);
        }
        Ok(Self(reader))
    }

    pub fn drain(&self) {
        let _ = (&self.0).read(&mut [0; 256]);
    }
}

impl AsFd for ChildExits {
    fn as_fd(&self) -> BorrowedFd<'_> {
        self.0.as_fd()
    }
}

/// From a status as `wait` gives it.
pub(super) fn exit_of(status: c_int) -> Exit {
    let signal = libc::WIFSIGNALED(status).then(|| libc::WTERMSIG(status));
    signal.map_or(Exit::Code(libc::WEXITSTATUS(status)), |signal| {
        Exit::Killed {
            cause: describe(signal),
            fault: if signal == libc::SIGSEGV {
                FaultKind::BadAccess
            } else {
                FaultKind::Other
            },
        }
    })
}

fn describe(signal: c_int) -> String {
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
