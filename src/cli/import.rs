//! `judge import`

use std::path::PathBuf;

use clap::Args;

use super::console;
use super::options::Global;
use crate::error::{Context, Result};
use crate::files::{Existing, Shown};
use crate::import::{self, Imported};
use crate::process::{self, shell};
use crate::progress::Progress;
use crate::report::style::{GOOD, STRONG, paint};
use crate::results::Status;
use crate::text::{count, escape};

#[derive(Args)]
pub struct ImportArgs {
    /// A folder or ZIP file: an ICPC/Kattis, Polygon, CMS or Library Checker package, or loose cases
    path: PathBuf,
    /// The problem's name [default: the package's]
    #[arg(long, value_name = "PROBLEM")]
    name: Option<String>,
    /// Replace the files that exist and differ
    #[arg(long)]
    force: bool,
}

pub fn import(global: &Global, args: &ImportArgs) -> Result<Status> {
    let workspace = global.workspace_to_fill()?;
    let (cancel, progress) = (process::catch_interrupts(), Progress::default());
    progress.begin("importing", 0);
    let existing = Existing::replace_if(args.force);
    let import = || {
        import::import(
            &workspace,
            &args.path,
            args.name.as_deref(),
            existing,
            &cancel,
        )
    };
    let imported = console::with_progress(&progress, import)
        .context(format_args!("cannot import {}", args.path.shown()))?;
    let is_solved = |name: &str| -> Result<bool> {
        Ok(workspace.solution_extension(name)?.is_some()
            || workspace.solution_elsewhere(name)?.is_some())
    };
    for Imported {
        name,
        format,
        cases,
        solutions,
        notes,
    } in imported
    {
        console::notes(&notes);
        let solutions = match (solutions, is_solved(&name)?) {
            (0, false) => {
                format!(
                    "; start a solution with `judge new {}`",
                    escape(shell::quote(&name))
                )
            }
            (0, true) => String::new(),
            _ => format!(" and {}", count(solutions, "solution")),
        };
        let (mark, name, cases) = (
            paint(GOOD, '✓'),
            paint(STRONG, escape(&name)),
            count(cases, "case"),
        );
        console::print(&format!(
            "{mark} {name}  from {format}: {cases}{solutions}\n"
        ))?;
    }
    Ok(Status::Passed)
}
