//! A local judge for competitive programming. docs/architecture.md maps the modules.

#[cfg(not(any(target_os = "linux", target_os = "macos")))]
compile_error!("judge runs on Linux and macOS. On Windows, build it inside WSL: `wsl --install`");

// Left out on Windows, so that the message above is the only one there.
#[cfg(unix)]
mod bundle;
#[cfg(unix)]
mod cli;
#[cfg(unix)]
mod compare;
#[cfg(unix)]
mod compile;
#[cfg(unix)]
mod import;
#[cfg(unix)]
mod judge;
#[cfg(unix)]
mod process;
#[cfg(unix)]
mod progress;
#[cfg(unix)]
mod report;
#[cfg(unix)]
mod settings;
#[cfg(unix)]
mod stress;
#[cfg(unix)]
mod text;
#[cfg(unix)]
mod verdict;
#[cfg(unix)]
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
