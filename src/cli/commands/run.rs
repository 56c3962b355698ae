//! `judge run`, which builds solutions and judges them on their cases.

use std::collections::BTreeSet;
use std::path::PathBuf;
use std::time::Instant;

use clap::Args;

use super::run_report::{self, RunPrinter};
use crate::cli::flags::{Format, Global, OpenedWorkspace, ReportFiles, SettingFlags, folder_needs};
use crate::cli::output::progress_bar::with_progress;
use crate::compile::Variant;
use crate::error::Result;
use crate::judge::JudgingOptions;
use crate::process::{self, Cancel};
use crate::results::{Detail, Status};
use crate::workflow::judging::run::{self, FinishedRun};
use crate::workspace::{FilesReadByProblem, Selection, SelectionRequest, Shard, Workspace};

pub const EXAMPLES: &[&str] = &[
    "judge run 'abc*' --fail-fast",
    "judge run sum --case 3 --time-limit 10s",
    "judge run --shard 1/4 --junit shard1.xml",
];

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
    /// Judge only the K-th test, from 1, of a case that holds several
    #[arg(long, value_name = "K", conflicts_with = "shard")]
    test: Option<usize>,
    /// Judge this file in place of the problem's solutions
    #[arg(long = "solution", value_name = "FILE")]
    solutions: Vec<PathBuf>,
    /// Judge only part K of N, to spread the cases over machines
    #[arg(long, value_name = "K/N")]
    shard: Option<Shard>,
    /// Stop at the first failure, and skip cases that change nothing
    #[arg(long)]
    fail_fast: bool,
    /// List every case, and show failures in full
    #[arg(short, long)]
    verbose: bool,
    /// Turn on run-time checks and LOCAL, show stderr, relax the limits
    #[arg(long)]
    debug: bool,
    /// Do not rerun a failure to find its test and its cause
    #[arg(long)]
    no_explain: bool,
    /// What to print
    #[arg(long, value_enum, default_value = "text")]
    pub format: Format,
    #[command(flatten)]
    pub report_files: ReportFiles,
    #[command(flatten)]
    pub settings: SettingFlags,
}

impl RunArgs {
    pub fn first_problem(&self) -> Option<&str> {
        self.problems.first().map(String::as_str)
    }

    pub fn request(&self, workspace: &Workspace) -> Result<SelectionRequest> {
        let problems = if self.last {
            vec![workspace.last_saved()?]
        } else {
            self.problems.clone()
        };
        Ok(SelectionRequest {
            problems,
            solutions: self.solutions.clone(),
            cases: self.cases.clone(),
            shard: self.shard,
            only: None,
        })
    }

    /// Chooses how much to show of each case. A user who asks for one case wants to see all of it,
    /// even if it passes.
    fn detail(&self, selection: &Selection) -> Detail {
        // A shard, which is one part of a run split with `--shard`, counts the cases of the whole
        // run, so that it shows what that run would.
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
        if self.test.is_some() || (!self.cases.is_empty() && case_count == 1) {
            Detail::Everything
        } else if self.verbose {
            Detail::Failures
        } else {
            Detail::Brief
        }
    }

    /// Gives the flags that all shards of a run have to share. `--root` is not among them, since
    /// each machine may keep the workspace elsewhere.
    fn shard_flags(&self) -> Vec<String> {
        let mut flags = self.settings.as_typed();
        if self.debug {
            flags.push("--debug".to_owned());
        }
        if self.fail_fast {
            flags.push("--fail-fast".to_owned());
        }
        flags
    }
}

#[derive(PartialEq)]
pub enum RunMode {
    Single,
    /// The run is one of those under `watch`, which may limit it to `only` some problems.
    Watched {
        only: Option<BTreeSet<String>>,
    },
}

pub struct ReportedRun {
    pub status: Status,
    /// The files that the builds depend on, which `watch` has to follow.
    pub files_read: FilesReadByProblem,
}

pub fn run(global: &Global, args: &RunArgs) -> Result<Status> {
    let reported = judge_and_report(global, args, RunMode::Single, process::catch_interrupts())?;
    Ok(reported.status)
}

pub fn judge_and_report(
    global: &Global,
    args: &RunArgs,
    mode: RunMode,
    cancel: Cancel,
) -> Result<ReportedRun> {
    let started = Instant::now();
    let OpenedWorkspace { workspace, note } = global.open_workspace(
        &args.settings,
        args.first_problem(),
        folder_needs(args.last),
    )?;
    let mut selection = select(&workspace, args, &mode)?;
    if let Some(note) = note {
        selection.notes.push(note);
    }
    args.report_files.check_paths()?;

    // The report prints a command to rerun a failed case, which has to repeat these flags.
    let mut invocation = global.invocation(&workspace, &args.settings);
    if args.debug {
        invocation.flags.push("--debug".to_owned());
    }
    let printer = RunPrinter {
        format: args.format,
        invocation,
        wants_explanations: !args.no_explain,
        wants_unfinished_runs: mode == RunMode::Single,
    };
    let options = JudgingOptions {
        fail_fast: args.fail_fast,
        detail: args.detail(&selection),
        online: None,
    };
    let session = global.start_session(&workspace, cancel)?;
    let FinishedRun {
        mut run,
        files_read,
    } = with_progress(&session.progress, || {
        run::run(&session, selection, args.test, options, &printer)
    })?;
    // The user waits for the session's tidying up too, so that counts towards the time.
    drop(session);
    run.elapsed = started.elapsed();
    let status = run_report::finish(&mut run, args.format, &args.report_files)?;
    Ok(ReportedRun { status, files_read })
}

fn select(workspace: &Workspace, args: &RunArgs, mode: &RunMode) -> Result<Selection> {
    let mut request = args.request(workspace)?;
    if let RunMode::Watched { only } = mode {
        request.only.clone_from(only);
    }
    let mut selection = workspace.select(&request)?;
    if args.debug {
        for problem in &mut selection.problems {
            problem.variant = Variant::Debug;
        }
    }
    if let Some(shard) = &mut selection.shard {
        shard.flags.extend(args.shard_flags());
    }
    Ok(selection)
}
