//! Starts the judge's own binary for work that is to outlive the judge.

use std::io;
use std::os::unix::process::CommandExt;
use std::path::Path;
use std::process::{Command, Stdio};

use super::kernel;

/// This leaves most of a busy core to the user's programs, without starving the work.
const NICENESS: i32 = 5;

/// The process has no terminal and none of the judge's streams, so neither Ctrl-C reaches it nor
/// does a pipe wait for it.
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
    // Under `watch` the judge lives on, and an ended child would stay a zombie.
    std::thread::Builder::new()
        .spawn(move || child.wait())
        .map(drop)
}
