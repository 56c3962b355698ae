//! Starts the judge's own binary for work that is to outlive the judge.

use std::io;
use std::os::unix::process::CommandExt;
use std::path::Path;
use std::process::{Command, Stdio};

use super::kernel;

/// How far the process's priority is lowered. This leaves most of a busy core to the user's
/// programs, without starving the work.
const NICENESS: i32 = 5;

/// Starts the judge again with `arguments`, and does not wait for it.
///
/// The process has no terminal, so Ctrl-C does not reach it. It has none of the judge's streams, so
/// a pipe that reads the judge's output does not wait for it.
pub fn start_in_background(arguments: &[&str], directory: &Path) -> io::Result<()> {
    let mut command = Command::new(kernel::own_binary()?);
    command.arg0("judge").args(arguments).current_dir(directory);
    command
        .stdin(Stdio::null())
        .stdout(Stdio::null())
        .stderr(Stdio::null());
    // SAFETY: the closure makes only system calls, and allocates nothing.
    unsafe {
        command.pre_exec(|| {
            rustix::process::setsid()?;
            let _ = rustix::process::nice(NICENESS);
            Ok(())
        })
    };
    let mut child = command.spawn()?;
    // Under `judge watch` the judge lives on, and a child that nobody waits for would stay a
    // zombie.
    std::thread::Builder::new().spawn(move || child.wait())?;
    Ok(())
}
