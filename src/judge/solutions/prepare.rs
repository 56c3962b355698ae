//! Builds problems' programs, all side by side.

use crate::compile::{BuildError, BuildRequest};
use crate::error::{Result, error};
use crate::judge::case::CaseJudge;
use crate::judge::running::Session;
use crate::lang::{self, Built};
use crate::problem::{Problem, Role};
use crate::workspace::FilesRead;

/// With this many builds in one language still to come, a precompiled header pays for itself.
const MANY_BUILDS: usize = 8;

/// What to build of one problem.
pub struct Needs<'a> {
    pub problem: &'a Problem,
    /// Those that the problem lacks are passed over.
    pub roles: &'a [Role],
    pub solutions: Vec<BuildRequest<'a>>,
}

/// One build's error, such as a missing compiler, spares the others.
pub struct Prepared<'a> {
    pub judge: Result<CaseJudge<'a>, BuildError>,
    pub solutions: Vec<Result<Built, BuildError>>,
    pub reads: FilesRead,
}

pub fn prepare<'a>(session: &Session, needs: &[Needs<'a>]) -> Result<Vec<Prepared<'a>>> {
    let mut requests: Vec<(usize, Option<Role>, BuildRequest)> = Vec::new();
    let mut prepared: Vec<Prepared> = Vec::new();
    for (
        at,
        Needs {
            problem,
            roles,
            solutions,
        },
    ) in needs.iter().enumerate()
    {
        let settings = &problem.settings;
        let tools = problem
            .tools
            .iter()
            .filter(|(role, _)| roles.contains(role));
        requests
            .extend(tools.map(|(role, tool)| (at, Some(role), BuildRequest::tool(tool, settings))));
        requests.extend(solutions.iter().map(|&request| (at, None, request)));
        let judge = Ok(CaseJudge::without_tools(problem));
        prepared.push(Prepared {
            judge,
            solutions: Vec::new(),
            reads: FilesRead::default(),
        });
    }
    session.progress.begin("compiling", requests.len());
    let numbers: Vec<usize> = (0..requests.len()).collect();
    let builds = session.map(&numbers, |worker, &number| {
        let name = |it: &BuildRequest<'a>| it.source.language().map(|language| &language.name);
        let request = requests[number].2;
        let mut alike = requests[number..]
            .iter()
            .filter(|it| name(&it.2) == name(&request));
        if alike.nth(MANY_BUILDS - 1).is_some()
            && let Some(header) = session.builder.pending_headers.take_urgent()
            && let Some(cache) = session.builder.common_cache()
        {
            session
                .progress
                .describe(format!("precompiling {}, once", lang::STANDARD_HEADER));
            // Without the header, the builds only take longer.
            let _ = lang::precompile(cache, &mut worker.runner, &header);
        }
        let mut build = session.start_build(worker, request);
        Ok((lang::build(&mut build), build.consulted))
    })?;
    session.cancel.check()?;
    for ((at, role, request), (outcome, consulted)) in requests.into_iter().zip(builds) {
        let Prepared {
            judge,
            solutions,
            reads,
        } = &mut prepared[at];
        reads.add(request.source, consulted, outcome.as_ref().err());
        match (role, judge.as_mut(), outcome) {
            (None, _, outcome) => solutions.push(outcome),
            (Some(role), Ok(judge), Ok(tool)) => judge.tools.set(role, Some(tool)),
            (Some(_), Ok(_), Err(failure)) => *judge = Err(failure.naming(request.source)),
            (Some(_), Err(_), _) => {}
        }
    }
    Ok(prepared)
}

/// For commands that can do nothing unless everything builds.
pub fn prepare_one<'a, const N: usize>(
    session: &Session,
    problem: &'a Problem,
    roles: &'a [Role],
    requests: [BuildRequest<'a>; N],
) -> Result<(CaseJudge<'a>, [Built; N])> {
    let needs = Needs {
        problem,
        roles,
        solutions: requests.to_vec(),
    };
    let Prepared {
        judge, solutions, ..
    } = prepare(session, &[needs])?.remove(0);
    let judge = judge.map_err(BuildError::into_error)?;
    let built = solutions.into_iter().zip(requests).map(|(built, request)| {
        built.map_err(|failure| failure.naming(request.source).into_error())
    });
    let built: Vec<Built> = built.collect::<Result<_>>()?;
    Ok((
        judge,
        built.try_into().map_err(|_| error!("a build is missing"))?,
    ))
}
