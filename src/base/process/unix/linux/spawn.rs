//! Starts a program with less work than `posix_spawn`, whose reset of every
//! signal is a tenth of the cost of a tiny case.

use std::ffi::{c_char, c_int, c_void};
use std::io;
use std::mem::MaybeUninit;
use std::os::fd::AsRawFd;

use rustix::process::Pid;

use crate::process::system::launch::Launch;

struct Shared<'a> {
    launch: &'a Launch,
    argv: Vec<*const c_char>,
    /// Set by the child if it could not start the program.
    errno: c_int,
}

/// It neither searches the PATH nor changes the environment.
pub fn quick_spawn(launch: &Launch) -> io::Result<Pid> {
    let argv = launch
        .argv
        .iter()
        .map(|argument| argument.as_ptr())
        .chain([std::ptr::null()])
        .collect();
    let mut shared = Shared {
        launch,
        argv,
        errno: 0,
    };
    let mut stack = MaybeUninit::<[u128; 4096]>::uninit();
    let flags = libc::CLONE_VM | libc::CLONE_VFORK | libc::SIGCHLD;
    // SAFETY: CLONE_VFORK suspends the helper's only thread until the child has called exec or
    // exited, so `stack` and `shared` outlive its use of them. The stack grows down from its end.
    let pid = unsafe {
        libc::clone(
            become_program,
            stack.as_mut_ptr().add(1).cast(),
            flags,
            (&raw mut shared).cast(),
        )
    };
    let Some(pid) = Pid::from_raw(pid.max(0)) else {
        return Err(io::Error::last_os_error());
    };
    if shared.errno != 0 {
        let _ = rustix::process::waitpid(Some(pid), rustix::process::WaitOptions::empty());
        return Err(io::Error::from_raw_os_error(shared.errno));
    }
    Ok(pid)
}

extern "C" fn become_program(shared: *mut c_void) -> c_int {
    // SAFETY: `shared` is the suspended parent's `Shared`. This runs in the parent's memory, so it
    // makes system calls only, and the helper's signal handlers do no more than that either.
    unsafe {
        let Shared {
            launch,
            argv,
            errno,
        } = &mut *shared.cast::<Shared>();
        libc::prctl(libc::PR_SET_PDEATHSIG, libc::SIGKILL);
        let is_ready = libc::setpgid(0, 0) == 0
            && libc::chdir(launch.directory.as_ptr()) == 0
            && launch
                .stdio
                .iter()
                .zip(0..3)
                .all(|(from, to)| libc::dup2(from.as_raw_fd(), to) == to);
        if is_ready {
            libc::execv(argv[0], argv.as_ptr());
        }
        *errno = *libc::__errno_location();
        libc::_exit(127)
    }
}
