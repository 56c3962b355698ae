//! `judge stress`, which searches for an input that a solution fails on.
//!
//! `printer.rs` prints each step as it happens, with `pass_text.rs` if nothing fails. `json.rs`
//! makes the document for scripts.

mod json;
mod pass_text;
mod printer;

use std::path::PathBuf;
use std::time::Duration;

use clap::Args;

use crate::cli::flags::{
    Format, GeneratorFlags, Global, OpenedProblem, ProblemArg, SettingFlags, parse_duration,
};
use crate::cli::output::console;
use crate::compile::Variant;
use crate::error::Result;
use crate::problem::Role;
use crate::results::Status;
use crate::workflow::generating::mutation;
use crate::workflow::generating::stress::{self, StressOptions};
use crate::workspace::{SelectionRequest, advice};
use printer::{StressPrinter, pointer_to_why, unvalidated_text};

pub const EXAMPLES: &[&str] = &[
    "judge stress sum --seed 7 --max-size 1000 --time 2m",
    "judge stress sum --generator gen.py --reference slow.py",
];

#[derive(Args)]
pub struct StressArgs {
    #[command(flatten)]
    problem: ProblemArg,
    /// The solution to test [default: the problem's own]
    #[arg(long, value_name = "FILE")]
    solution: Option<PathBuf>,
    #[command(flatten)]
    generator: GeneratorFlags,
    /// Stop after this many inputs
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u64).range(1..))]
    rounds: Option<u64>,
    /// Stop searching after this long
    #[arg(long, value_name = "TIME", default_value = "30s", value_parser = parse_duration)]
    time: Duration,
    /// The largest SIZE, or count in a spec [default: mostly 100]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u64).range(1..))]
    max_size: Option<u64>,
    /// The largest other number in a spec, for a slow reference
    #[arg(long, value_name = "N")]
    max_value: Option<u64>,
    /// Stop shrinking after this long
    #[arg(long, value_name = "TIME", default_value = "30s", value_parser = parse_duration)]
    shrink_time: Duration,
    /// Look only for crashes and time-outs, which allows large inputs
    #[arg(long, conflicts_with = "reference")]
    no_reference: bool,
    /// Save a failing input even if its format is only a guess
    #[arg(long)]
    save: bool,
    /// Test a build with run-time checks on and LOCAL defined
    #[arg(long)]
    debug: bool,
    /// Do not rerun the failure with run-time checks to find its cause
    #[arg(long)]
    no_explain: bool,
    /// What to print
    #[arg(long, value_enum, default_value = "text")]
    pub format: Format,
    #[command(flatten)]
    settings: SettingFlags,
}

pub fn stress(global: &Global, args: &StressArgs) -> Result<Status> {
    let request = SelectionRequest::solution(&args.solution);
    let OpenedProblem {
        workspace,
        mut problem,
        notes,
    } = args.problem.open(global, &args.settings, request)?;
    args.generator.apply(&workspace, &mut problem)?;
    let options = StressOptions {
        first_seed: args.generator.seed_or_random(),
        max_rounds: args.rounds,
        search_time: args.time,
        max_size: args.max_size,
        max_value: args.max_value,
        shrink_time: args.shrink_time,
        variant: if args.debug {
            Variant::Debug
        } else {
            Variant::Optimised
        },
        uses_reference: !args.no_reference,
        saves_guessed_inputs: args.save,
    };
    // The report prints a command to rerun the failed case, which has to repeat these flags.
    let mut invocation = global.invocation(&workspace, &args.settings);
    if args.debug {
        invocation.flags.push("--debug".to_owned());
    }
    let printer = StressPrinter {
        format: args.format,
        invocation,
        problem_name: problem.name.clone(),
        first_seed: options.first_seed,
        wants_explanation: !args.no_explain,
    };
    // This is where a program to check inputs would go, for the advice to write one.
    let validator_path = advice::tool_path(&problem, Role::Validator);
    let can_be_edited = mutation::can_edit(&problem);

    let report = global.in_session(&workspace, |session| {
        stress::stress(session, &workspace, problem, options, &printer)
    })?;
    let status = if report.failure.is_some() {
        Status::Failed
    } else {
        Status::Passed
    };
    if args.format == Format::Json {
        console::print_bytes(
            json::document(&report, options.first_seed, status, notes).as_bytes(),
        )?;
    } else if let Some(failure) = &report.failure {
        console::print(&unvalidated_text(&failure.shrunk, &validator_path))?;
        if can_be_edited {
            let command = printer
                .invocation
                .why_command(&failure.result, &args.generator.tools_as_typed());
            console::print(&pointer_to_why(&command))?;
        }
    }
    Ok(status)
}
