//! A local judge for competitive programming: it builds solutions, runs them on test cases under
//! limits, and reports their verdicts.
//!
//! This file only starts the command line, which is in `cli/`. docs/architecture.md says what each
//! module does, and follows a run through them.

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

// These modules are a crate of their own, in `src/base/`, so that `cargo run` can optimise them and
// still compile the rest quickly. This line lets the others name them as `crate::compare` and so on.
use judge_base::{compare, error, files, input, process, text};

fn main() {
    // The judge also runs this binary as its own helper process. `run_main` tells the two apart.
    let status = process::run_main(cli::main);
    std::process::exit(status)
}
