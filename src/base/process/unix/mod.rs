//! Linux and macOS.

mod attached;
mod background;
pub mod filesystem;
mod fork_server;
mod helper;
mod input_pipe;
mod interpreters;
#[cfg_attr(target_os = "linux", path = "linux/mod.rs")]
#[cfg_attr(target_os = "macos", path = "macos.rs")]
mod kernel;
mod launch;
mod output_pipe;
mod poll;
mod runner;
pub mod shell;
mod signals;
mod usage;
mod vigil;
mod wire;

use super::platform::Platform;
pub use attached::run_attached;
pub use background::start_in_background;
pub use input_pipe::InputPipe;
pub use interpreters::Interpreters;
pub use runner::{Runner, Running};
pub use signals::catch_interrupts;
pub use usage::physical_memory;
pub use vigil::Vigil;

pub const PLATFORM: Platform = Platform {
    has_quick_linking: cfg!(target_os = "linux"),
    mixes_up_libraries: false,
    links_stack_in: false,
    has_sanitizers: true,
    // `/usr/bin/g++` and its kin stand for whichever Xcode is selected.
    tools_are_shims: cfg!(target_os = "macos"),
    prints_returns: false,
    forbids_names: false,
    abort_statuses: &[],
    end_of_input: "Ctrl-D",
    end_of_programs_input: "Ctrl-D",
};

/// Runs the judge, unless this process is a worker's helper. Returns the exit status.
pub fn run_main(main: fn() -> i32) -> i32 {
    if helper::serve_if_helper() {
        return 0;
    }
    let status = main();
    signals::die_if_interrupted();
    status
}
