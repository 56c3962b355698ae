//! `judge spec`, which works out the format and bounds of a problem's input, and saves them.
//!
//! The saved description is the problem's *spec*. A rule in it is a *guess* if it was only observed
//! in the cases, and not read from the statement.

use std::path::{Path, PathBuf};

use clap::Args;

use crate::cli::flags::{Global, OpenedProblem, ProblemArg, SettingFlags};
use crate::cli::output::console;
use crate::cli::output::spec_text::coloured_spec;
use crate::cli::paste::StdinTexts;
use crate::error::{Context, Result, bail};
use crate::files::{Existing, Shown, read_text};
use crate::process::shell;
use crate::results::Status;
use crate::text::escape;
use crate::workflow::authoring::spec::{SpecFile, write_spec};
use crate::workspace::SelectionRequest;

pub const EXAMPLES: &[&str] = &[
    "judge spec sum --statement -",
    "judge spec sum --statement page.html --force",
];
const MAX_STATEMENT_BYTES: u64 = 4 << 20;

#[derive(Args)]
pub struct SpecArgs {
    #[command(flatten)]
    problem: ProblemArg,
    /// Read names and bounds from this statement, or - to paste it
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
    let statement = args.statement.as_deref().map(read_statement).transpose()?;
    let SpecFile {
        spec,
        is_new,
        warning,
    } = write_spec(
        &workspace,
        &problem,
        statement.as_deref(),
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
                ". For real bounds, paste the Input section into `judge spec {name} --statement -`"
            );
        } else {
            summary += ". Generated inputs keep to a guess, but no case is checked against it until you delete `# guess`";
        }
    }
    console::eprint(&format!("\n{summary}\n"));
    console::notes(warning.as_slice());
    Ok(Status::Passed)
}

fn read_statement(path: &Path) -> Result<String> {
    let text: String = if path == Path::new("-") {
        let pasted = StdinTexts::default().next("Paste the Input section")?;
        String::from_utf8_lossy(&pasted.unwrap_or_default()).into_owned()
    } else {
        read_text(path, MAX_STATEMENT_BYTES)
            .context(format_args!("cannot read {}", path.shown()))?
    };
    let is_binary = text.starts_with("%PDF") || text.contains('\0');
    if text.trim().is_empty() || is_binary || text.len() as u64 > MAX_STATEMENT_BYTES {
        bail!(
            "the statement is empty, or is not a page of text",
            help = "copy its Input section, and paste that with --statement -"
        );
    }
    Ok(text)
}
