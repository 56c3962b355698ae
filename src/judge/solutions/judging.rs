//! Judges every solution of some problems on every case.

use std::path::Path;

use super::conclusion::conclude;
use super::prepare::{Needs, prepare};
use super::schedule::{self, Ending, Entrant};
use crate::compile::{BuildError, BuildRequest, OnlineBuild};
use crate::error::Result;
use crate::judge::case::CaseJudge;
use crate::judge::case::ExcerptOptions;
use crate::judge::running::Session;
use crate::lang::Built;
use crate::problem::{Problem, Role, Solution};
use crate::process::filesystem;
use crate::results::{CaseResult, Detail, Run, SolutionResult};
use crate::text::{clip, count};
use crate::verdict::Verdict;
use crate::workspace::FilesRead;

/// One solution, and what it takes to run it or to explain its result.
pub struct Judged<'a> {
    pub problem: &'a Problem,
    pub solution: &'a Solution,
    /// A verdict and a message, if something does not compile.
    pub ready: Result<(CaseJudge<'a>, Built), (Verdict, String)>,
}

impl Judged<'_> {
    /// `root` is the workspace.
    pub fn conclude(&self, cases: Vec<CaseResult>, root: &Path) -> SolutionResult {
        let unbuilt = self.ready.as_ref().err().cloned();
        let mut result = conclude(self.problem, self.solution, cases, unbuilt);
        let has_failed = !result.ok && result.verdict.blames_solution();
        if let Ok((_, built)) = &self.ready
            && (has_failed || built.asks_for_warnings)
        {
            result.warnings = built
                .warnings(root)
                .iter()
                .map(|it| clip(&it.to_string(), 400))
                .collect();
        }
        if let Ok((_, built)) = &self.ready {
            // They go first, since a report shows only the first few warnings.
            result.warnings.splice(
                0..0,
                built.notices.iter().map(|notice| format!("note: {notice}")),
            );
        }
        result
    }
}

#[derive(Clone, Copy, Default)]
pub struct Options<'a> {
    pub fail_fast: bool,
    pub detail: Detail,
    pub online: Option<&'a OnlineBuild>,
}

/// Adds to `run` one result for each solution returned. Also returns what each problem reads.
pub fn judge_solutions<'a>(
    session: &Session,
    problems: &'a [Problem],
    Options {
        fail_fast,
        detail,
        online,
    }: Options<'a>,
    run: &mut Run,
) -> Result<(Vec<Judged<'a>>, Vec<FilesRead>)> {
    let (mut all, reads) = build(session, problems, online, run)?;
    let (root, folder) = (
        &session.builder.places.root,
        session.builder.cache.folder_for_user("evidence"),
    );
    if detail != Detail::Brief {
        filesystem::remove_folder(&folder);
    }
    for (judge, _) in all
        .iter_mut()
        .filter_map(|judged| judged.ready.as_mut().ok())
    {
        judge.excerpt_options = ExcerptOptions {
            detail,
            long_texts_dir: folder.clone(),
            root: root.clone(),
        };
    }
    run.detail = detail;
    let cannot_run = |it: &Judged| it.ready.is_err() && !it.conclude(Vec::new(), root).ok;
    if fail_fast && let Some(at) = all.iter().position(cannot_run) {
        all.truncate(at + 1);
    }
    let entrants = all.iter().filter_map(
        |Judged {
             problem,
             solution,
             ready,
         }| {
            let (judge, built) = ready.as_ref().ok()?;
            Some(Entrant {
                problem,
                expectation: &solution.expectation,
                judge,
                built,
            })
        },
    );
    let (results, ending) = schedule::run(session, &entrants.collect::<Vec<_>>(), fail_fast)?;
    let mut results = results.into_iter();
    for judged in &all {
        if ending != Ending::Finished && results.len() == 0 {
            break;
        }
        let cases = if judged.ready.is_ok() {
            results.next()
        } else {
            None
        };
        let left = cases
            .as_ref()
            .map_or(0, |done| judged.problem.cases.len() - done.len());
        let mut result = judged.conclude(cases.unwrap_or_default(), root);
        if ending == Ending::Interrupted && result.ok && left > 0 {
            (result.ok, result.leading_case) = (false, None);
            result.message = Some(format!("interrupted, with {} left", count(left, "case")));
        }
        run.results.push(result);
    }
    if ending == Ending::Interrupted {
        run.interrupt();
    }
    all.truncate(run.results.len());
    Ok((all, reads))
}

fn build<'a>(
    session: &Session,
    problems: &'a [Problem],
    online: Option<&'a OnlineBuild>,
    run: &mut Run,
) -> Result<(Vec<Judged<'a>>, Vec<FilesRead>)> {
    let needs = problems.iter().map(|problem| {
        let requests = problem
            .solutions
            .iter()
            .map(|solution| problem.request(&solution.source));
        let requests = requests.map(|request| BuildRequest { online, ..request });
        Needs {
            problem,
            roles: Role::JUDGING,
            solutions: requests.collect(),
        }
    });
    let (mut all, mut reads): (Vec<Judged>, Vec<FilesRead>) = Default::default();
    for (problem, prepared) in problems
        .iter()
        .zip(prepare(session, &needs.collect::<Vec<_>>())?)
    {
        reads.push(prepared.reads);
        for (solution, built) in problem.solutions.iter().zip(prepared.solutions) {
            let ready = match (prepared.judge.clone(), built) {
                (Err(BuildError::Unable(error)), _) | (_, Err(BuildError::Unable(error))) => {
                    run.add_error(&error);
                    continue;
                }
                (Err(BuildError::DoesNotCompile(said)), _) => Err((Verdict::JudgeError, said)),
                (_, Err(BuildError::DoesNotCompile(said))) => Err((Verdict::CompileError, said)),
                (Ok(judge), Ok(built)) => Ok((judge, built)),
            };
            all.push(Judged {
                problem,
                solution,
                ready,
            });
        }
    }
    Ok((all, reads))
}
