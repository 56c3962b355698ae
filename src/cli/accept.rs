//! `judge accept`

use std::path::PathBuf;

use clap::Args;

use super::console;
use super::flag_tables::SettingFlags;
use super::options::{Global, ProblemArg};
use crate::error::Result;
use crate::files::Existing;
use crate::problem::Role;
use crate::report::failure;
use crate::report::style::{GOOD, QUIET, paint};
use crate::results::Status;
use crate::text::{count, escape};
use crate::verdict::Verdict;
use crate::workflow::authoring::accept::{self, Outcome};
use crate::workspace::SelectionRequest;

const SHOWN_CASES: usize = 20;
const SHOWN_FAILURES: usize = 3;
const SHOWN_LINES: usize = 5;

#[derive(Args)]
pub struct AcceptArgs {
    #[command(flatten)]
    target: ProblemArg,
    /// Only these cases: a name, a glob or a group
    #[arg(long = "case", value_name = "GLOB")]
    cases: Vec<String>,
    /// Take the answers from this file [default: the reference, else the solution]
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
    let (workspace, mut problem) = global.problem(&args.settings, &args.target, request)?;
    if args.solution.is_some() {
        problem.tools.set(Role::Reference, None);
    } else {
        console::notes(&problem.notes_on_unused(&[Role::Reference]));
    }
    let existing = Existing::replace_if(args.force);
    let answered = global.in_session(&workspace, |it| accept::accept(it, &problem, existing))?;
    let Some((trusted, outcomes)) = answered else {
        let cases = count(problem.cases.len(), "case");
        console::print(&format!(
            "No answer is missing from {cases}; --force replaces answers\n"
        ))?;
        return Ok(Status::Passed);
    };

    let locator = global.invocation(&workspace, &args.settings).locator;
    let (mut answers, mut failures) = (String::new(), String::new());
    let (mut written, mut failed, mut status) = (0, 0, Status::Passed);
    for outcome in outcomes {
        match outcome {
            Outcome::Needless => {}
            Outcome::Written(path, start) => {
                written += 1;
                if written <= SHOWN_CASES {
                    answers +=
                        &format!("{} {}\n", paint(GOOD, '✓'), escape(workspace.label(&path)));
                    answers +=
                        &failure::row("answer", QUIET, &failure::preview(&start, SHOWN_LINES, 80));
                }
            }
            Outcome::Invalid(reason) => {
                (failed, status) = (failed + 1, Status::Unable);
                console::errors(&[reason.into()]);
            }
            Outcome::Failed(result) => {
                failed += 1;
                let is_broken = result.verdict() == Verdict::JudgeError;
                status = status.max(if is_broken {
                    Status::Unable
                } else {
                    Status::Failed
                });
                failures.extend(
                    (failed <= SHOWN_FAILURES)
                        .then(|| failure::case_block(&result, None, &locator)),
                );
            }
        }
    }
    let mut summary = format!(
        "Wrote {} from {}",
        count(written, "answer"),
        escape(trusted)
    );
    if failed > 0 {
        summary += &format!(", and none for {} that failed", count(failed, "case"));
    }
    console::print(&format!("{answers}{failures}\n{summary}\n"))?;
    Ok(status)
}
