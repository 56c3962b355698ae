//! `judge validate`, which checks that inputs are legal.
//!
//! They are checked by the problem's *spec*, a description of the input's format and bounds, and by
//! its *validator*, a program that accepts or rejects an input.

use std::path::PathBuf;

use clap::Args;

use crate::cli::flags::{Global, OpenedProblem, ProblemArg, SettingFlags};
use crate::cli::output::console;
use crate::error::Result;
use crate::report::style::{BAD, GOOD, paint};
use crate::results::Status;
use crate::text::{count, escape};
use crate::workflow::authoring::validate;
use crate::workspace::SelectionRequest;

pub const EXAMPLES: &[&str] = &["judge validate sum", "judge validate sum hack.txt"];

#[derive(Args)]
pub struct ValidateArgs {
    #[command(flatten)]
    problem: ProblemArg,
    /// The inputs to check [default: those of all the cases]
    #[arg(value_name = "FILE")]
    files: Vec<PathBuf>,
    #[command(flatten)]
    settings: SettingFlags,
}

pub fn validate(global: &Global, args: &ValidateArgs) -> Result<Status> {
    let OpenedProblem {
        workspace, problem, ..
    } = args
        .problem
        .open(global, &args.settings, SelectionRequest::default())?;
    let inputs = global.in_session(&workspace, |session| {
        validate::validate(session, &problem, &args.files)
    })?;

    let mut status = Status::Passed;
    for input in &inputs {
        for failure in &input.failures {
            console::print(&format!(
                "{} {}: {}\n",
                paint(BAD, '✗'),
                escape(&input.label),
                failure.text
            ))?;
            status = status.max(if failure.is_validator_broken {
                Status::Unable
            } else {
                Status::Failed
            });
        }
    }
    let valid_count = inputs
        .iter()
        .filter(|input| input.failures.is_empty())
        .count();
    let summary = format!("{valid_count} of {} valid", count(inputs.len(), "input"));
    let style = if status == Status::Passed { GOOD } else { BAD };
    console::print(&format!("{}\n", paint(style.bold(), summary)))?;
    // The statement may give guarantees that no rule of the spec expresses.
    if let Some(spec) = problem.valid_spec() {
        for guarantee in &spec.unchecked {
            console::note(&format!("not checked: {guarantee}").into());
        }
    }
    Ok(status)
}
