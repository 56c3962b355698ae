//! `judge validate`

use std::path::PathBuf;

use clap::Args;

use super::console;
use super::flag_tables::SettingFlags;
use super::options::{Global, ProblemArg};
use crate::error::Result;
use crate::report::style::{BAD, GOOD, paint};
use crate::results::Status;
use crate::text::{count, escape};
use crate::workflow::authoring::validate;
use crate::workspace::SelectionRequest;

#[derive(Args)]
pub struct ValidateArgs {
    #[command(flatten)]
    target: ProblemArg,
    /// The inputs to check [default: all the cases]
    #[arg(value_name = "FILE")]
    files: Vec<PathBuf>,
    #[command(flatten)]
    settings: SettingFlags,
}

pub fn validate(global: &Global, args: &ValidateArgs) -> Result<Status> {
    let (workspace, problem) =
        global.problem(&args.settings, &args.target, SelectionRequest::default())?;
    let checked = global.in_session(&workspace, |it| {
        validate::validate(it, &problem, &args.files)
    })?;
    let (mut text, mut status) = (String::new(), Status::Passed);
    for (label, objection) in checked
        .iter()
        .flat_map(|(label, all)| all.iter().map(move |it| (label, it)))
    {
        text += &format!(
            "{} {}: {}\n",
            paint(BAD, '✗'),
            escape(label),
            objection.text
        );
        status = status.max(if objection.is_validator_broken {
            Status::Unable
        } else {
            Status::Failed
        });
    }
    let valid = checked
        .iter()
        .filter(|(_, objections)| objections.is_empty())
        .count();
    let summary = format!("{valid} of {} valid", count(checked.len(), "input"));
    console::print(&format!(
        "{text}{}\n",
        paint(
            if status == Status::Passed { GOOD } else { BAD }.bold(),
            summary
        )
    ))?;
    let unchecked = problem
        .spec
        .iter()
        .flatten()
        .flat_map(|spec| &spec.unchecked);
    console::notes(
        &unchecked
            .map(|doubt| format!("not checked: {doubt}").into())
            .collect::<Vec<_>>(),
    );
    Ok(status)
}
