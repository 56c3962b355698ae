//! `judge import`, which copies a problem package or a set of cases into the workspace.

use std::path::PathBuf;

use clap::Args;

use crate::cli::flags::Global;
use crate::cli::output::console;
use crate::cli::output::progress_bar::with_progress;
use crate::error::{Context, Result};
use crate::files::{Existing, Shown};
use crate::import::{self, ImportedProblem};
use crate::process::{self, shell};
use crate::progress::Progress;
use crate::report::style::{GOOD, STRONG, paint};
use crate::results::Status;
use crate::text::{count, escape};
use crate::workspace::Workspace;

pub const EXAMPLES: &[&str] = &["judge import ~/Downloads/tests.zip --name sum"];

#[derive(Args)]
pub struct ImportArgs {
    /// A folder or ZIP file: a Kattis, Polygon, CMS or Library Checker package, or just cases
    path: PathBuf,
    /// The problem's name [default: the package's]
    #[arg(long, value_name = "PROBLEM")]
    name: Option<String>,
    /// Replace the files that exist and differ
    #[arg(long)]
    force: bool,
}

pub fn import(global: &Global, args: &ImportArgs) -> Result<Status> {
    let workspace = global.open_or_start_workspace()?;
    let cancel = process::catch_interrupts();
    let existing = Existing::replace_if(args.force);
    let progress = Progress::default();
    progress.begin("importing", 0);
    let problems = with_progress(&progress, || {
        import::import(
            &workspace,
            &args.path,
            args.name.as_deref(),
            existing,
            &cancel,
        )
    })
    .context(format_args!("cannot import {}", args.path.shown()))?;
    for problem in &problems {
        console::notes(&problem.notes);
        console::print(&imported_line(&workspace, problem)?)?;
    }
    Ok(Status::Passed)
}

fn imported_line(workspace: &Workspace, problem: &ImportedProblem) -> Result<String> {
    let name = &problem.name;
    let mut line = format!(
        "{} {}  from {}: {}",
        paint(GOOD, '✓'),
        paint(STRONG, escape(name)),
        problem.format,
        count(problem.case_count, "case")
    );
    let is_solved = workspace.solution_extension(name)?.is_some()
        || workspace.solution_elsewhere(name)?.is_some();
    if problem.solution_count > 0 {
        line += &format!(" and {}", count(problem.solution_count, "solution"));
    } else if !is_solved {
        line += &format!(
            "; start a solution with `judge new {}`",
            escape(shell::quote(name))
        );
    }
    Ok(line + "\n")
}
