//! Starts a program with less work than `posix_spawn`, which resets every signal. That alone is a
//! tenth of the cost of judging a tiny case.
//!
//! As after `vfork`, the child runs in the parent's memory until it calls `exec`, and the parent is
//! suspended meanwhile. The parent is the *helper*, the process that starts programs for the judge.

use std::ffi::{c_char, c_int, c_void};
use std::io;
use std::mem::MaybeUninit;
use std::os::fd::AsRawFd;

use rustix::process::{Pid, WaitOptions, waitpid};

use crate::process::system::launch::Launch;

/// The child's stack has 64 KiB. Making it of `u128` gives it the alignment that a stack needs.
type ChildStack = MaybeUninit<[u128; 4096]>;

/// The status with which the child exits if it cannot start the program, as in a shell.
const CANNOT_START_STATUS: c_int = 127;

/// The memory through which the parent and the child talk.
struct SharedWithChild<'a> {
    launch: &'a Launch,
    /// The command line as `execv` takes it, ending in a null pointer.
    argv: Vec<*const c_char>,
    /// The child sets this if it could not start the program.
    errno: c_int,
}

/// Starts the program in a process group of its own. This neither searches the PATH nor applies
/// `launch.env`.
pub fn quick_spawn(launch: &Launch) -> io::Result<Pid> {
    let argv: Vec<*const c_char> = launch
        .argv
        .iter()
        .map(|argument| argument.as_ptr())
        .chain([std::ptr::null()])
        .collect();
    let mut shared = SharedWithChild {
        launch,
        argv,
        errno: 0,
    };
    let mut stack = ChildStack::uninit();
    let flags = libc::CLONE_VM | libc::CLONE_VFORK | libc::SIGCHLD;
    // SAFETY: CLONE_VFORK suspends the helper's only thread until the child has called exec or
    // exited, so `stack` and `shared` outlive its use of them. The stack grows down from its end.
    let pid_or_failure = unsafe {
        let stack_end = stack.as_mut_ptr().add(1).cast();
        libc::clone(child_main, stack_end, flags, (&raw mut shared).cast())
    };
    // A failure is -1, and `Pid::from_raw` must not be given a negative number.
    let Some(pid) = Pid::from_raw(pid_or_failure.max(0)) else {
        return Err(io::Error::last_os_error());
    };
    if shared.errno != 0 {
        let _ = waitpid(Some(pid), WaitOptions::empty());
        return Err(io::Error::from_raw_os_error(shared.errno));
    }
    Ok(pid)
}

/// Runs in the child, and replaces it with the program. It must not allocate or take a lock.
extern "C" fn child_main(shared: *mut c_void) -> c_int {
    // SAFETY: `shared` is the suspended parent's `SharedWithChild`. This runs in the parent's
    // memory, so it makes system calls only, and the helper's signal handlers do no more than that
    // either.
    unsafe {
        let shared = &mut *shared.cast::<SharedWithChild>();
        let [stdin, stdout, stderr] = &shared.launch.stdio;
        // If the helper is killed, the program dies with it.
        libc::prctl(libc::PR_SET_PDEATHSIG, libc::SIGKILL);
        let is_set_up = libc::setpgid(0, 0) == 0
            && libc::chdir(shared.launch.directory.as_ptr()) == 0
            && libc::dup2(stdin.as_raw_fd(), libc::STDIN_FILENO) != -1
            && libc::dup2(stdout.as_raw_fd(), libc::STDOUT_FILENO) != -1
            && libc::dup2(stderr.as_raw_fd(), libc::STDERR_FILENO) != -1;
        if is_set_up {
            libc::execv(shared.argv[0], shared.argv.as_ptr());
        }
        // `execv` returns only if it fails.
        shared.errno = *libc::__errno_location();
        libc::_exit(CANNOT_START_STATUS)
    }
}
