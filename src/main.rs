//! A local judge for competitive programming. docs/architecture.md maps the modules.

mod bundle;
mod cli;
mod compile;
#[cfg(test)]
mod golden_tests;
mod hint;
mod import;
mod judge;
mod lang;
mod problem;
mod progress;
mod report;
mod results;
mod scoring;
mod settings;
mod shortcuts;
mod verdict;
mod workflow;
mod workspace;

use judge_base::{compare, error, files, input, process, text};

fn main() {
    std::process::exit(process::run_main(cli::main))
}
