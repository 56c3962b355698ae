//! Judges solutions on their cases, from the sources to a result for each solution.
//!
//! The problem's *tools*, which are its own programs such as a checker, are built along with them.

use super::assignment::{Assignment, CompileFailure, PreparedSolution, ReadySolution};
use super::conclusion::conclude;
use super::prepare::{BuildList, prepare};
use super::schedule::{self, SolutionCases, StopReason};
use crate::compile::{BuildError, BuildRequest, OnlineBuild};
use crate::error::{Error, Result};
use crate::judge::case::{CaseJudge, ExcerptOptions};
use crate::judge::running::Session;
use crate::lang::Built;
use crate::problem::{Problem, Role, Solution};
use crate::process::filesystem;
use crate::results::{Detail, SolutionResult};
use crate::text::count;
use crate::verdict::Verdict;
use crate::workspace::FilesReadByProblem;

#[derive(Clone, Copy, Default)]
pub struct JudgingOptions<'a> {
    /// Whether to stop at the first solution that does not get its expected verdict.
    pub fail_fast: bool,
    pub detail: Detail,
    /// If this is set, solutions are built as that online judge would, and not as the user does.
    pub online: Option<&'a OnlineBuild>,
}

/// A solution together with its build and its result.
pub struct JudgedSolution<'a> {
    pub problem: &'a Problem,
    pub solution: &'a Solution,
    /// This is `None` if the solution or one of the tools does not compile.
    pub ready: Option<ReadySolution<'a>>,
    pub result: SolutionResult,
}

/// All that came of [`judge_solutions`].
#[derive(Default)]
pub struct Judging<'a> {
    /// The solutions that were reached, in the order of the assignments.
    pub solutions: Vec<JudgedSolution<'a>>,
    /// Why some solutions have no result, as when their compiler is not installed.
    pub errors: Vec<Error>,
    /// The files that the builds depend on, which `watch` has to follow.
    pub files_read: FilesReadByProblem,
    pub is_interrupted: bool,
}

/// Builds and judges the solutions of each assignment, which pairs some solutions with some cases.
pub fn judge_solutions<'a>(
    session: &Session,
    assignments: &[Assignment<'a>],
    options: JudgingOptions<'a>,
) -> Result<Judging<'a>> {
    let root = &session.builder.places.root;
    let mut judging = Judging::default();
    let mut prepared = build_all(session, assignments, options.online, &mut judging)?;
    set_detail(session, &mut prepared, options.detail);
    // Nothing is judged after the first solution whose build fails unexpectedly.
    if options.fail_fast {
        let fails_to_compile = |solution: &PreparedSolution| {
            solution.build.is_err() && !conclude(solution, Vec::new(), root).ok
        };
        if let Some(position) = prepared.iter().position(fails_to_compile) {
            prepared.truncate(position + 1);
        }
    }

    let schedule = schedule::judge_cases(session, prepared, options.fail_fast)?;
    judging.is_interrupted = schedule.stop_reason == StopReason::Interrupted;
    for SolutionCases { prepared, cases } in schedule.solutions {
        let cases_left = prepared.assignment.cases.len() - cases.len();
        let mut result = conclude(&prepared, cases, root);
        // A solution that has passed only some of its cases must not look as if it had passed.
        if judging.is_interrupted && result.ok && prepared.build.is_ok() && cases_left > 0 {
            result.ok = false;
            result.leading_case = None;
            result.message = Some(format!(
                "interrupted, with {} left",
                count(cases_left, "case")
            ));
        }
        judging.solutions.push(JudgedSolution {
            problem: prepared.assignment.problem,
            solution: prepared.solution,
            ready: prepared.build.ok(),
            result,
        });
    }
    Ok(judging)
}

/// Builds the solutions and the tools. What the builds read goes into `judging`, and so does the
/// error of any solution that the judge could not try to build.
fn build_all<'a>(
    session: &Session,
    assignments: &[Assignment<'a>],
    online: Option<&'a OnlineBuild>,
    judging: &mut Judging,
) -> Result<Vec<PreparedSolution<'a>>> {
    let mut build_lists: Vec<BuildList> = Vec::new();
    for &Assignment {
        problem, solutions, ..
    } in assignments
    {
        let request = |solution: &'a Solution| BuildRequest {
            online,
            ..problem.build_request(&solution.source)
        };
        let solutions = solutions.iter().map(request).collect();
        build_lists.push(BuildList {
            problem,
            roles: Role::JUDGING,
            solutions,
        });
    }
    let mut prepared: Vec<PreparedSolution> = Vec::new();
    for (&assignment, builds) in assignments.iter().zip(prepare(session, &build_lists)?) {
        judging
            .files_read
            .insert(assignment.problem.name.clone(), builds.files_read);
        for (solution, built) in assignment.solutions.iter().zip(builds.solutions) {
            match join_builds(builds.judge.clone(), built) {
                Ok(build) => prepared.push(PreparedSolution {
                    assignment,
                    solution,
                    build,
                }),
                Err(error) => judging.errors.push(error),
            }
        }
    }
    Ok(prepared)
}

/// A solution can run only if both the problem's tools and the solution itself were built. The
/// outer error is for a build that the judge could not try.
fn join_builds(
    judge: Result<CaseJudge<'_>, BuildError>,
    solution: Result<Built, BuildError>,
) -> Result<Result<ReadySolution<'_>, CompileFailure>> {
    match (judge, solution) {
        (Err(BuildError::Unable(error)), _) | (_, Err(BuildError::Unable(error))) => Err(error),
        (Err(BuildError::DoesNotCompile(compiler_message)), _) => Ok(Err(CompileFailure {
            verdict: Verdict::JudgeError,
            compiler_message,
        })),
        (_, Err(BuildError::DoesNotCompile(compiler_message))) => Ok(Err(CompileFailure {
            verdict: Verdict::CompileError,
            compiler_message,
        })),
        (Ok(judge), Ok(built)) => Ok(Ok(ReadySolution { judge, built })),
    }
}

/// Tells each solution's `CaseJudge` how much to show of a case, and where to save longer texts.
fn set_detail(session: &Session, solutions: &mut [PreparedSolution], detail: Detail) {
    let options = ExcerptOptions {
        detail,
        long_texts_dir: session.builder.cache.folder_for_user("evidence"),
        root: session.builder.places.root.clone(),
    };
    if detail != Detail::Brief {
        // The files of an earlier run would pass for this run's.
        filesystem::remove_folder(&options.long_texts_dir);
    }
    for solution in solutions {
        if let Ok(ready) = &mut solution.build {
            ready.judge.excerpt_options = options.clone();
        }
    }
}
