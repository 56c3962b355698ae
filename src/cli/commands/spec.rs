//! `judge spec`, which works out the format and bounds of a problem's input, and saves them.
//!
//! The saved description is the problem's *spec*. A rule in it is a *guess* if it was only observed
//! in the cases, and not read from the statement.

use std::path::PathBuf;

use clap::Args;

use crate::cli::flags::{Global, OpenedProblem, ProblemArg, SettingFlags};
use crate::cli::output::console;
use crate::cli::output::spec_text::coloured_spec;
use crate::cli::statement_text::read_statement;
use crate::error::Result;
use crate::files::Existing;
use crate::process::shell;
use crate::results::Status;
use crate::text::escape;
use crate::workflow::authoring::page::ReadPage;
use crate::workflow::authoring::spec::{SpecFile, write_spec};
use crate::workspace::{SelectionRequest, advice};

pub const EXAMPLES: &[&str] = &[
    "judge spec sum --statement -",
    "judge spec sum --statement page.html --force",
];

#[derive(Args)]
pub struct SpecArgs {
    #[command(flatten)]
    problem: ProblemArg,
    /// Read names and bounds from this page or statement, or - to paste it
    #[arg(long, value_name = "FILE")]
    statement: Option<PathBuf>,
    /// Replace the spec that exists
    #[arg(long)]
    force: bool,
}

pub fn spec(global: &Global, args: &SpecArgs) -> Result<Status> {
    let OpenedProblem {
        workspace, problem, ..
    } = args.problem.open(
        global,
        &SettingFlags::default(),
        SelectionRequest::default(),
    )?;
    let statement: Option<ReadPage> = match &args.statement {
        Some(path) => Some(ReadPage::of(&read_statement(path)?, &problem.name)?),
        None => None,
    };
    let SpecFile {
        spec,
        is_new,
        warning,
    } = write_spec(
        &workspace,
        &problem,
        statement.as_ref(),
        Existing::replace_if(args.force),
    )?;
    console::print(&coloured_spec(&spec))?;

    let path = escape(workspace.label(&workspace.spec_path(&problem.placement)));
    let mut summary = if is_new {
        format!("Wrote {path}")
    } else {
        format!("That is {path}; --force infers it anew")
    };
    if spec.rules.iter().any(|rule| rule.is_guess) {
        if is_new && statement.is_none() {
            let name = escape(shell::quote(&problem.name));
            summary += &format!(
                ". For real bounds, paste the problem's page into `judge spec {name} --statement -`"
            );
        } else {
            summary += ". Generated inputs keep to a guess, but no case is checked against it until you delete `# guess`";
        }
    }
    console::eprint(&format!("\n{summary}\n"));
    if let Some(page) = &statement {
        console::notes(&page.notes);
    }
    console::notes(warning.as_slice());
    console::notes(advice::unchecked_guarantees(&problem, &spec).as_slice());
    Ok(Status::Passed)
}
