//! `judge add`

use std::io::{self, IsTerminal};
use std::path::{Path, PathBuf};

use clap::Args;

use super::console;
use super::flag_tables::SettingFlags;
use super::options::{Global, ProblemArg};
use super::paste::StdinTexts;
use crate::error::{Result, bail, error};
use crate::files::{Existing, Shown};
use crate::problem::Role;
use crate::results::Status;
use crate::text::escape;
use crate::workflow::authoring::add::NewCase;
use crate::workflow::authoring::spec::warning_on;
use crate::workspace::SelectionRequest;

#[derive(Args)]
pub struct AddArgs {
    #[command(flatten)]
    target: ProblemArg,
    /// The case's name [default: the next free number]
    #[arg(long, value_name = "NAME")]
    name: Option<String>,
    /// The input [default: stdin, piped or pasted]
    #[arg(long, value_name = "FILE")]
    input: Option<PathBuf>,
    /// The answer, or - for stdin [default: pasted after a pasted input, else none]
    #[arg(long, value_name = "FILE")]
    output: Option<PathBuf>,
    /// Replace the case of that name
    #[arg(long, requires = "name")]
    force: bool,
}

pub fn add(global: &Global, args: &AddArgs) -> Result<Status> {
    let (workspace, problem, _) = global.problem_and_notes(
        &SettingFlags::default(),
        &args.target,
        SelectionRequest::default(),
    )?;
    let new = NewCase::at(
        &workspace,
        &problem,
        args.name.as_deref(),
        Existing::replace_if(args.force),
    )?;
    let (input, answer) = texts(args)?;
    let case = global.in_session(&workspace, |it| {
        new.save(&workspace, it, &input, answer.as_deref())
    })?;
    console::notes(warning_on(&problem, &case)?.as_slice());
    let needs_none = problem.tools.has(Role::Interactor);
    let without = if needs_none {
        "for the interactor"
    } else {
        "with no answer; `judge accept` writes one"
    };
    let advice = if case.answer.is_some() {
        "and its answer"
    } else {
        without
    };
    console::print(&format!("Added {} {advice}\n", escape(&case.label)))?;
    Ok(Status::Passed)
}

fn texts(args: &AddArgs) -> Result<(Vec<u8>, Option<Vec<u8>>)> {
    let is_stdin = |path: &Path| path == Path::new("-");
    let input_file = args.input.as_deref().filter(|path| !is_stdin(path));
    let is_terminal = io::stdin().is_terminal();
    let read = |path: &Path| {
        std::fs::read(path).map_err(|cause| {
            error!(
                "cannot read {}: {cause}",
                path.shown(),
                help = "check the path"
            )
        })
    };
    let answer_file = args
        .output
        .as_deref()
        .filter(|path| !is_stdin(path))
        .map(read)
        .transpose()?;
    let wants_answer =
        answer_file.is_none() && (args.output.is_some() || input_file.is_none() && is_terminal);
    if wants_answer && input_file.is_none() && !is_terminal {
        bail!(
            "the input and the answer cannot both be piped",
            help = "give one of them as a file"
        );
    }
    let mut stdin = StdinTexts::default();
    let input = match input_file {
        Some(path) => read(path)?,
        None => stdin.next("Paste the input")?.ok_or_else(|| {
            let help = "pipe or paste it, or use --input FILE (which may be empty)";
            error!("no input was given", help = "{help}")
        })?,
    };
    let prompt = "Paste the answer, if you have it";
    Ok((
        input,
        if wants_answer {
            stdin.next(prompt)?
        } else {
            answer_file
        },
    ))
}
