//! `judge accept`, which saves a trusted program's outputs as the answers of cases.

use std::path::PathBuf;

use clap::Args;

use crate::cli::flags::{Global, OpenedProblem, ProblemArg, SettingFlags, locator_for};
use crate::cli::output::console;
use crate::error::Result;
use crate::files::Existing;
use crate::problem::Role;
use crate::report::failure;
use crate::report::style::{GOOD, QUIET, paint};
use crate::results::Status;
use crate::text::{count, escape};
use crate::verdict::Verdict;
use crate::workflow::authoring::accept::{self, AcceptReport, AcceptResult};
use crate::workspace::{SelectionRequest, Workspace};

pub const EXAMPLES: &[&str] = &["judge accept sum", "judge accept sum --case 'big*' --force"];
const MAX_SHOWN_ANSWERS: usize = 20;
const MAX_SHOWN_FAILURES: usize = 3;
const MAX_PREVIEW_LINES: usize = 5;
const MAX_PREVIEW_WIDTH: usize = 80;

#[derive(Args)]
pub struct AcceptArgs {
    #[command(flatten)]
    problem: ProblemArg,
    /// Answer only these cases: a name, a glob or a group
    #[arg(long = "case", value_name = "GLOB")]
    cases: Vec<String>,
    /// Run this program [default: the reference, else the solution]
    #[arg(long, value_name = "FILE")]
    solution: Option<PathBuf>,
    /// Replace the answers that exist
    #[arg(long)]
    force: bool,
    #[command(flatten)]
    settings: SettingFlags,
}

pub fn accept(global: &Global, args: &AcceptArgs) -> Result<Status> {
    let request = SelectionRequest {
        cases: args.cases.clone(),
        ..SelectionRequest::solution(&args.solution)
    };
    let OpenedProblem {
        workspace,
        mut problem,
        ..
    } = args.problem.open(global, &args.settings, request)?;
    // The problem's reference, its trusted solution, would otherwise win over `--solution`.
    if args.solution.is_some() {
        problem.tools.set(Role::Reference, None);
    } else {
        console::notes(&problem.notes_on_unused(&[Role::Reference]));
    }
    let existing = Existing::replace_if(args.force);
    let Some(report) = global.in_session(&workspace, |session| {
        accept::accept(session, &problem, existing)
    })?
    else {
        let cases = count(problem.cases.len(), "case");
        console::print(&format!(
            "No answer is missing from {cases}; --force replaces answers\n"
        ))?;
        return Ok(Status::Passed);
    };
    print_report(&report, &workspace)?;
    Ok(report
        .cases
        .iter()
        .map(status_of)
        .max()
        .unwrap_or(Status::Passed))
}

fn status_of(case: &AcceptResult) -> Status {
    match case {
        AcceptResult::Written { .. } | AcceptResult::NeedsNoAnswer => Status::Passed,
        AcceptResult::Failed(result) if result.verdict() != Verdict::JudgeError => Status::Failed,
        AcceptResult::Failed(_) | AcceptResult::Refused(_) => Status::Unable,
    }
}

/// Prints the start of each answer, since nothing has checked them, and then the failures.
fn print_report(report: &AcceptReport, workspace: &Workspace) -> Result<()> {
    let locator = locator_for(workspace);
    let mut answers = String::new();
    let mut failures = String::new();
    let mut written_count: usize = 0;
    let mut failed_count: usize = 0;
    for case in &report.cases {
        match case {
            AcceptResult::NeedsNoAnswer => {}
            AcceptResult::Written { path, preview } => {
                written_count += 1;
                if written_count <= MAX_SHOWN_ANSWERS {
                    let preview = failure::preview(preview, MAX_PREVIEW_LINES, MAX_PREVIEW_WIDTH);
                    answers += &format!("{} {}\n", paint(GOOD, '✓'), escape(workspace.label(path)));
                    answers += &failure::row("answer", QUIET, &preview);
                }
            }
            AcceptResult::Refused(reason) => {
                failed_count += 1;
                console::error(&reason.clone().into());
            }
            AcceptResult::Failed(result) => {
                failed_count += 1;
                if failed_count <= MAX_SHOWN_FAILURES {
                    failures += &failure::case_block(result, None, &locator);
                }
            }
        }
    }
    let mut summary = format!(
        "Wrote {} from {}",
        count(written_count, "answer"),
        escape(&report.trusted_program)
    );
    if failed_count > 0 {
        summary += &format!(", and none for {} that failed", count(failed_count, "case"));
    }
    console::print(&format!("{answers}{failures}\n{summary}\n"))
}
