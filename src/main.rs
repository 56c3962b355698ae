//! A local judge for competitive programming. docs/architecture.md maps the modules.

#[cfg(not(any(target_os = "linux", target_os = "macos")))]
compile_error!("judge runs on Linux and macOS. On Windows, build it inside WSL: `wsl --install`");

mod bundle;
mod cli;
mod compare;
mod compile;
mod import;
mod judge;
mod process;
mod progress;
mod report;
mod settings;
mod stress;
mod text;
mod verdict;
mod workspace;

use std::process::ExitCode;

fn main() -> ExitCode {
    if std::env::args_os().nth(1).is_some_and(|first| first == process::HELPER_ARGUMENT) {
        // It serves until the judge hangs up, which reads as an error.
        let _ = process::serve();
        return ExitCode::SUCCESS;
    }
    let status = cli::main();
    process::die_if_interrupted();
    ExitCode::from(status as u8)
}
