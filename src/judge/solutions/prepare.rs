//! Builds the solutions and the tools of some problems, all in parallel.
//!
//! A tool is one of a problem's own programs. Its *role* says what it is for: it may be the checker
//! or the generator, for example.

use std::path::PathBuf;

use crate::compile::{BuildError, BuildRequest};
use crate::error::{Result, error};
use crate::judge::case::CaseJudge;
use crate::judge::running::{Session, Worker};
use crate::lang::{self, Built};
use crate::problem::{Problem, Role};
use crate::workspace::FilesRead;

/// What to build of one problem.
pub struct BuildList<'a> {
    pub problem: &'a Problem,
    /// The tools to build. A role that the problem has no tool for is passed over.
    pub roles: &'a [Role],
    pub solutions: Vec<BuildRequest<'a>>,
}

/// What came of one [`BuildList`]. A build that fails does not keep the others from being made.
pub struct ProblemBuilds<'a> {
    /// What judges the problem's cases, with the built tools in it. If a tool could not be built,
    /// this is the first such failure.
    pub judge: Result<CaseJudge<'a>, BuildError>,
    /// There is one entry for each solution in the list, in the same order.
    pub solutions: Vec<Result<Built, BuildError>>,
    pub files_read: FilesRead,
}

struct PlannedBuild<'a> {
    /// The position of the [`BuildList`] that asks for this build.
    list_index: usize,
    /// This is `None` for a solution.
    tool_role: Option<Role>,
    request: BuildRequest<'a>,
}

struct FinishedBuild<'a> {
    plan: &'a PlannedBuild<'a>,
    outcome: Result<Built, BuildError>,
    /// The files that the build read or looked for, which are known even if it failed.
    consulted: Vec<PathBuf>,
}

/// Returns the builds of each list, in the order of the lists.
pub fn prepare<'a>(session: &Session, lists: &[BuildList<'a>]) -> Result<Vec<ProblemBuilds<'a>>> {
    let plans = plan_builds(lists);
    session.progress.begin("compiling", plans.len());
    let finished = session.map(&plans, |worker, plan| Ok(build(session, worker, plan)))?;
    session.cancel.check()?;

    let mut all_builds: Vec<ProblemBuilds> = Vec::new();
    for list in lists {
        all_builds.push(ProblemBuilds {
            judge: Ok(CaseJudge::without_tools(list.problem)),
            solutions: Vec::new(),
            files_read: FilesRead::default(),
        });
    }
    for build in finished {
        all_builds[build.plan.list_index].add(build);
    }
    Ok(all_builds)
}

fn plan_builds<'a>(lists: &[BuildList<'a>]) -> Vec<PlannedBuild<'a>> {
    let mut plans: Vec<PlannedBuild> = Vec::new();
    for (list_index, list) in lists.iter().enumerate() {
        let plan = |tool_role: Option<Role>, request: BuildRequest<'a>| PlannedBuild {
            list_index,
            tool_role,
            request,
        };
        for (role, tool) in list.problem.tools.iter() {
            if list.roles.contains(&role) {
                plans.push(plan(
                    Some(role),
                    BuildRequest::tool(tool, &list.problem.settings),
                ));
            }
        }
        for &request in &list.solutions {
            plans.push(plan(None, request));
        }
    }
    // If enough C++ builds lack the same precompiled header, it pays to make it before them.
    lang::plan_missing_headers(plans.iter_mut().map(|plan| &mut plan.request));
    plans
}

fn build<'a>(session: &Session, worker: &mut Worker, plan: &'a PlannedBuild) -> FinishedBuild<'a> {
    let mut build = session.start_build(worker, plan.request);
    let outcome = lang::build(&mut build);
    FinishedBuild {
        plan,
        outcome,
        consulted: build.consulted,
    }
}

impl ProblemBuilds<'_> {
    /// Stores a solution's build in `solutions`, or a tool's in `judge`.
    fn add(&mut self, build: FinishedBuild) {
        let source = build.plan.request.source;
        self.files_read
            .add(source, build.consulted, build.outcome.as_ref().err());
        let Some(role) = build.plan.tool_role else {
            self.solutions.push(build.outcome);
            return;
        };
        if let Ok(judge) = &mut self.judge {
            match build.outcome {
                Ok(tool) => judge.tools.set(role, Some(tool)),
                Err(failure) => self.judge = Err(failure.with_source_heading(source)),
            }
        }
    }
}

/// Builds some of one problem's tools, and the `requests`, for a command that can do nothing unless
/// all of them compile.
pub fn prepare_one<'a, const N: usize>(
    session: &Session,
    problem: &'a Problem,
    roles: &'a [Role],
    requests: [BuildRequest<'a>; N],
) -> Result<(CaseJudge<'a>, [Built; N])> {
    let list = BuildList {
        problem,
        roles,
        solutions: requests.to_vec(),
    };
    let builds = prepare(session, &[list])?.remove(0);
    let judge = builds.judge.map_err(BuildError::into_error)?;
    let mut programs: Vec<Built> = Vec::new();
    for (request, outcome) in requests.iter().zip(builds.solutions) {
        programs.push(
            outcome.map_err(|failure| failure.with_source_heading(request.source).into_error())?,
        );
    }
    let programs: [Built; N] = programs
        .try_into()
        .map_err(|_| error!("a build is missing"))?;
    Ok((judge, programs))
}
