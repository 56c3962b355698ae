//! Runs a program as a shell would: on the user's console, with no limits.

use std::fs::File;
use std::io;
use std::os::windows::io::AsHandle;
use std::path::Path;

use super::exit::exit_of;
use super::interrupts::leave_interrupts_to_the_program;
use super::launch::{CtrlC, start};
use super::runner::SAMPLE_EVERY;
use crate::process::execution::{Attached, Execution};
use crate::process::job::Program;

/// No `stdin` means the judge's own. The stack is the one that the program was linked with.
pub fn run_attached(
    program: &Program,
    directory: &Path,
    _stack: u64,
    stdin: Option<File>,
) -> io::Result<Attached> {
    let own = (io::stdin(), io::stdout(), io::stderr());
    let stdin = stdin.as_ref().map_or(own.0.as_handle(), File::as_handle);
    leave_interrupts_to_the_program();
    let started = start(
        program,
        directory,
        [stdin, own.1.as_handle(), own.2.as_handle()],
        CtrlC::Reaches,
    )?;
    let mut memory_kib: u64 = 0;
    let status = loop {
        let status = started.status(SAMPLE_EVERY);
        memory_kib = memory_kib.max(started.memory_kib());
        if let Some(status) = status {
            break status;
        }
    };
    let (cpu, wall) = (started.job.cpu(), started.at.elapsed());
    let run = Execution {
        cpu,
        wall,
        memory_kib,
        ..Execution::ended(exit_of(status), "")
    };
    Ok(Attached {
        run,
        shell_status: status as i32,
    })
}
