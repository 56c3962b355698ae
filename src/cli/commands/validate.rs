//! `judge validate`, which checks that inputs are legal.
//!
//! They are checked by the problem's *spec*, a description of the input's format and bounds, and by
//! its *validator*, a program that accepts or rejects an input.

use std::path::PathBuf;

use clap::Args;

use crate::cli::flags::{Global, OpenedProblem, ProblemArg, SettingFlags};
use crate::cli::output::console;
use crate::error::{Message, Result};
use crate::problem::{Problem, Role};
use crate::report::style::{BAD, GOOD, paint};
use crate::results::Status;
use crate::text::{count, escape};
use crate::workflow::authoring::validate::{self, WhiteSpace};
use crate::workspace::{SelectionRequest, advice};

pub const EXAMPLES: &[&str] = &["judge validate sum", "judge validate sum hack.txt --strict"];

#[derive(Args)]
pub struct ValidateArgs {
    #[command(flatten)]
    problem: ProblemArg,
    /// The inputs to check [default: those of all the cases]
    #[arg(value_name = "FILE")]
    files: Vec<PathBuf>,
    /// Also demand exact white space and plain numbers, as for a hack
    #[arg(long)]
    strict: bool,
    #[command(flatten)]
    settings: SettingFlags,
}

pub fn validate(global: &Global, args: &ValidateArgs) -> Result<Status> {
    let OpenedProblem {
        workspace, problem, ..
    } = args
        .problem
        .open(global, &args.settings, SelectionRequest::default())?;
    let white_space = if args.strict {
        WhiteSpace::Exact
    } else {
        WhiteSpace::Free
    };
    let inputs = global.in_session(&workspace, |session| {
        validate::validate(session, &problem, &args.files, white_space)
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
        console::notes(advice::unchecked_guarantees(&problem, spec).as_slice());
    } else if args.strict {
        console::note(&note_on_missing_spec(&problem));
    }
    Ok(status)
}

/// Says what a strict check leaves open when no spec tells which tokens are numbers.
fn note_on_missing_spec(problem: &Problem) -> Message {
    let name = &problem.name;
    let text = if problem.tools.has(Role::Validator) {
        format!("{name} has no spec, so only its validator checked how numbers are spelled")
    } else {
        format!("{name} has neither a spec nor a validator, so only white space was checked")
    };
    Message::new(text, format!("`judge spec {name}` infers a spec"))
}
