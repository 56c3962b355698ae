//! Windows: a job object for each run, and named pipes with overlapped I/O.

mod attached;
mod background;
mod clipboard;
mod command_line;
mod environment;
mod exit;
pub mod filesystem;
mod handles;
mod input_pipe;
mod interrupts;
mod job_object;
mod launch;
mod output_pipe;
mod pipe;
mod runner;
pub mod shell;
mod vigil;

use super::platform::Platform;
pub use attached::run_attached;
pub use background::start_in_background;
pub use input_pipe::InputPipe;
pub use interrupts::catch_interrupts;
pub use job_object::physical_memory;
pub use runner::{Interpreters, Runner, Running};
pub use vigil::Vigil;

pub const PLATFORM: Platform = Platform {
    has_quick_linking: false,
    mixes_up_libraries: true,
    links_stack_in: true,
    has_sanitizers: false,
    // As with Scoop, the Microsoft Store and `py`.
    tools_are_shims: true,
    prints_returns: true,
    forbids_names: true,
    // The C runtime's, and Node.js's.
    abort_statuses: &[3, 134],
    end_of_input: "Ctrl-Z",
    end_of_programs_input: "Ctrl-Z and Enter",
};

/// What a main thread has on Linux. Here it has 1 MiB, too little to parse deeply nested sources.
const STACK: usize = 8 << 20;

/// Runs the judge. Returns the exit status.
pub fn run_main(main: fn() -> i32) -> i32 {
    let status = match std::thread::Builder::new().stack_size(STACK).spawn(main) {
        Ok(thread) => thread
            .join()
            .unwrap_or_else(|panic| std::panic::resume_unwind(panic)),
        Err(_) => main(),
    };
    interrupts::die_if_interrupted();
    status
}
