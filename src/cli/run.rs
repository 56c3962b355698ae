//! `judge run`

use std::collections::BTreeSet;
use std::path::PathBuf;
use std::time::Instant;

use clap::Args;

use super::console;
use super::flag_tables::{ReportFiles, SettingFlags};
use super::options::{Format, Global};
use super::printer::{self, Printer};
use crate::compile::Variant;
use crate::error::Result;
use crate::judge::Options;
use crate::process::{self, Cancel};

use crate::results::{Detail, Status};
use crate::workflow;
use crate::workspace::{FilesReadByProblem, Selection, SelectionRequest, Shard, Workspace};

#[derive(Args, Clone)]
pub struct RunArgs {
    /// A problem's name, a glob, or a solution's path [default: all]
    #[arg(value_name = "PROBLEM")]
    pub problems: Vec<String>,
    /// Judge the solution that was saved last
    #[arg(long, conflicts_with = "problems")]
    pub last: bool,
    /// Judge only these cases: a name, a glob or a group
    #[arg(long = "case", value_name = "GLOB")]
    cases: Vec<String>,
    /// Judge this file in place of the problem's solutions
    #[arg(long = "solution", value_name = "FILE")]
    solutions: Vec<PathBuf>,
    /// Judge only share K of N, to spread the cases over machines
    #[arg(long, value_name = "K/N")]
    shard: Option<Shard>,
    /// Stop at the first failure, and stop a known-wrong solution once it has failed as promised
    #[arg(long)]
    fail_fast: bool,
    /// List every case, and show failures in full
    #[arg(short, long)]
    verbose: bool,
    /// Build with run-time checks, and LOCAL in place of ONLINE_JUDGE; show stderr; relax the limits
    #[arg(long)]
    debug: bool,
    /// Do not rerun a failure in a diagnostic build
    #[arg(long)]
    no_explain: bool,
    /// What to print on stdout
    #[arg(long, value_enum, default_value = "text")]
    pub format: Format,
    #[command(flatten)]
    pub files: ReportFiles,
    #[command(flatten)]
    pub settings: SettingFlags,
}

impl RunArgs {
    pub fn request(&self, workspace: &Workspace) -> Result<SelectionRequest> {
        Ok(SelectionRequest {
            problems: if self.last {
                vec![workspace.last_saved()?]
            } else {
                self.problems.clone()
            },
            solutions: self.solutions.clone(),
            cases: self.cases.clone(),
            shard: self.shard,
            only: None,
        })
    }

    fn detail(&self, selection: &Selection) -> Detail {
        // A shard counts the cases of the whole run, so that it shows what that would.
        let case_count: usize = match &selection.shard {
            Some(shard) => shard
                .problems
                .iter()
                .map(|problem| problem.cases.len())
                .sum(),
            None => selection
                .problems
                .iter()
                .map(|problem| problem.cases.len())
                .sum(),
        };
        if !self.cases.is_empty() && case_count == 1 {
            Detail::Everything
        } else if self.verbose {
            Detail::Failures
        } else {
            Detail::Brief
        }
    }
}

pub fn run(global: &Global, args: &RunArgs) -> Result<Status> {
    Ok(judge_and_report(global, args, RunMode::Alone, process::catch_interrupts())?.0)
}

#[derive(PartialEq)]
pub enum RunMode {
    Alone,
    /// Under `watch`, which may leave out all but some problems.
    Watched(Option<BTreeSet<String>>),
}

pub fn judge_and_report(
    global: &Global,
    args: &RunArgs,
    occasion: RunMode,
    cancel: Cancel,
) -> Result<(Status, FilesReadByProblem)> {
    let started = Instant::now();
    let typed = args.problems.first().map(String::as_str);
    let (workspace, note) = global.workspace(&args.settings, typed, !args.last)?;
    let only = if let RunMode::Watched(only) = &occasion {
        only.clone()
    } else {
        None
    };
    let mut selection = workspace.select(&SelectionRequest {
        only,
        ..args.request(&workspace)?
    })?;
    selection.notes.extend(note);
    args.files.check()?;
    let mut invocation = global.invocation(&workspace, &args.settings);
    if args.debug {
        invocation.flags.push("--debug".to_owned());
        selection
            .problems
            .iter_mut()
            .for_each(|problem| problem.variant = Variant::Debug);
    }
    if let Some(shard) = &mut selection.shard {
        let is_portable = |flag: &&String| !flag.starts_with("--root");
        shard
            .flags
            .extend(invocation.flags.iter().filter(is_portable).cloned());
        shard
            .flags
            .extend(args.fail_fast.then(|| "--fail-fast".to_owned()));
    }
    let (explains, reports_unfinished_runs) = (!args.no_explain, occasion == RunMode::Alone);
    let printer = Printer {
        format: args.format,
        invocation,
        explains,
        reports_unfinished_runs,
    };
    let options = Options {
        fail_fast: args.fail_fast,
        detail: args.detail(&selection),
        online: None,
    };
    let session = global.session(&workspace, cancel)?;
    let judge = || workflow::judging::run::run(&session, selection, options, &printer);
    let (mut run, reads) = console::with_progress(&session.progress, judge)?;
    // Tidying up is part of the wait.
    drop(session);
    run.elapsed = started.elapsed();
    Ok((printer::finish(&mut run, args.format, &args.files)?, reads))
}
