//! Runs a program as a shell would: attached to the user's console, with no limits.

use std::fs::File;
use std::io;
use std::os::windows::io::AsHandle;
use std::path::Path;

use super::exit::exit_from_status;
use super::interrupts::leave_interrupts_to_the_program;
use super::launch::{CtrlC, start_process};
use super::running::SAMPLE_INTERVAL;
use crate::process::execution::{Attached, Execution};
use crate::process::job::Program;

/// Runs the program to its end. If `stdin` is `None`, the program reads the judge's own stdin.
/// The size of its stack cannot be set here: it is the one that the program was linked with.
pub fn run_attached(
    program: &Program,
    directory: &Path,
    _stack_bytes: u64,
    stdin: Option<File>,
) -> io::Result<Attached> {
    let own_stdin = io::stdin();
    let own_stdout = io::stdout();
    let own_stderr = io::stderr();
    let stdin = match &stdin {
        Some(file) => file.as_handle(),
        None => own_stdin.as_handle(),
    };
    let stdio = [stdin, own_stdout.as_handle(), own_stderr.as_handle()];
    leave_interrupts_to_the_program();
    let process = start_process(program, directory, stdio, CtrlC::ReachesProgram)?;

    let mut peak_memory_kib: u64 = 0;
    let status = loop {
        let status = process.wait_for_status(SAMPLE_INTERVAL);
        peak_memory_kib = peak_memory_kib.max(process.memory_kib());
        if let Some(status) = status {
            break status;
        }
    };
    let run = Execution {
        cpu: process.job_object.cpu(),
        wall: process.started_at.elapsed(),
        memory_kib: peak_memory_kib,
        ..Execution::ended(exit_from_status(status), "")
    };
    Ok(Attached {
        run,
        shell_status: status as i32,
    })
}
