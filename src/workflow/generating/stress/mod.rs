//! Searches for an input that a solution fails on, shrinks it and saves it.

mod confirm;
mod search;
mod shrink;

pub use search::{Search, SearchPlan};
pub use shrink::Shrunk;

use std::sync::Mutex;
use std::time::Duration;

use super::input_source::{GeneratorArgs, InputSource, doubts};
pub use super::self_checks::Scrutiny;
use crate::compile::{BuildRequest, Variant};
use crate::error::{Error, Message, Result};
use crate::hint::Hint;
use crate::input::{Spec, Statement, Text, infer};
use crate::judge::{Judged, Session, build_with_checks, prepare_one};
use crate::problem::{Case, Problem, Role, Solution};
use crate::results::Run;
use crate::scoring::Expectation;
use crate::workflow::authoring::spec;
use crate::workflow::judging::run::{Observer, explain_failures};
use crate::workspace::{Added, CaseAdder, STRESS_PREFIX, Workspace, advice, sole_solution};
use confirm::{Reruns, confirm};

pub enum Stage<'a> {
    Inferred(&'a Spec),
    Searching(&'a Solution, &'a Scrutiny),
    Searched(&'a Search),
    /// With the case, if it was saved.
    Shrunk(&'a Shrunk, Option<&'a Added>),
}

/// The failure, and its case if it was saved.
pub type Outcome = (Shrunk, Option<Added>);

/// A reference that needs longer for a spec's input is given smaller ones.
const REFERENCE_PATIENCE: Duration = Duration::from_secs(2);

const CASES_FOR_CHECKER: usize = 3;

/// Adds its notes, and the result on the saved case, to `run`.
pub fn stress(
    workspace: &Workspace,
    session: &Session,
    problem: &Problem,
    plan: SearchPlan,
    run: &mut Run,
    observer: &dyn Observer,
    announce: &dyn Fn(Stage) -> Result<()>,
) -> Result<(Search, Option<Outcome>)> {
    let needs_a_spec =
        !problem.tools.has(Role::Generator) && problem.spec.is_none() && !problem.cases.is_empty();
    let inferred = needs_a_spec
        .then(|| spec::infer(problem, &Statement::default()))
        .transpose()?;
    inferred
        .iter()
        .try_for_each(|spec| announce(Stage::Inferred(spec)))?;
    let problem = &Problem {
        spec: inferred.map(Ok).or(problem.spec.clone()),
        ..problem.clone()
    };
    let solution = Solution {
        expectation: Expectation::to_pass(),
        ..sole_solution(problem)?.clone()
    };
    let (mut source, [built]) =
        InputSource::prepare(session, problem, [problem.request(&solution.source)])?;
    let template = problem
        .tools
        .get(Role::Reference)
        .filter(|it| it.is_template);
    let warning = match template {
        Some(template) => Some(advice::only_a_template(template).message()),
        None => source.check_reference(session, &problem.cases)?,
    };
    let mut note = |notes: Vec<Message>| {
        observer.noted(&notes);
        run.notes.extend(notes);
    };
    note(warning.into_iter().collect());
    match source.judge.tools.get(Role::Reference).cloned() {
        Some(mut reference) if source.spec().is_some() => {
            reference.limits.cpu = reference
                .limits
                .cpu
                .min(REFERENCE_PATIENCE.max(problem.settings.time_limit));
            source.judge.tools.set(Role::Reference, Some(reference));
            source.narrowing = Some(Mutex::default());
        }
        Some(_) => {}
        None => source.scrutiny = scrutiny(session, problem, &solution, &source, !needs_a_spec)?,
    }

    announce(Stage::Searching(&solution, &source.scrutiny))?;
    let search = search::search(session, &source, &built, plan)?;
    let reference = problem.tools.get(Role::Reference);
    note(
        reference
            .and_then(|it| source.narrowed().note(&it.label))
            .into_iter()
            .collect(),
    );
    let Some((args, found)) = search.found.clone() else {
        return announce(Stage::Searched(&search)).map(|()| (search, None));
    };
    template.map_or(Ok(()), |template| Err(advice::only_a_template(template)))?;
    let mut reruns = confirm(session, &source, &built, args, &found)?;
    announce(Stage::Searched(&search))?;
    let mut shrunk = shrink::shrink(session, &source, &built, (args, found.clone()), plan)?;
    let mut was_interrupted = session.cancel.check().is_err();
    session.cancel.resume();
    if shrunk.valid.sample.input != found.sample.input {
        match confirm(session, &source, &built, args, &shrunk.valid) {
            // There is no time to confirm the smaller one.
            Err(Error::Cancelled) => {
                (shrunk.valid, shrunk.is_complete, was_interrupted) = (found, false, true)
            }
            again => {
                reruns = again.map(|it| {
                    if reruns.vary() && !it.vary() {
                        reruns
                    } else {
                        it
                    }
                })?
            }
        }
    }
    note(
        reruns
            .vary()
            .then(|| varying(&solution, reruns))
            .into_iter()
            .collect(),
    );
    let (sample, mut result) = (&shrunk.valid.sample, shrunk.valid.result.clone());
    let save = || {
        CaseAdder::new(workspace, problem, STRESS_PREFIX)?
            .add(&sample.input, sample.answer.as_deref())
    };
    let added = (!needs_a_spec || plan.saves_anyway)
        .then(save)
        .transpose()?;
    announce(Stage::Shrunk(&shrunk, added.as_ref()))?;

    let case = added.as_ref().map_or_else(
        || Case::generated(&sample.input),
        |added| added.case.clone(),
    );
    (result.name, result.path) = (case.name.clone(), case.label.clone());
    let (problem, doubts) = (
        Problem {
            cases: vec![case],
            scheme: None,
            ..problem.clone()
        },
        source.spec().map(doubts),
    );
    let judged = Judged {
        problem: &problem,
        solution: &solution,
        ready: Ok((source.judge, built)),
    };
    run.results
        .push(judged.conclude(vec![result], &session.builder.places.root));
    observer.judged(run)?;
    if !was_interrupted {
        explain_failures(session, &[judged], run, observer)?;
    }
    let doubts = doubts.unwrap_or_default();
    observer.noted(&doubts);
    run.notes.extend(doubts);
    Ok((search, Some((shrunk, added))))
}

/// Whether the checker turns down, with no answer to go by, an output that it accepts with one.
/// It would then reject right outputs, unless there is a reference.
pub fn checker_needs_answers(session: &Session, problem: &Problem) -> Result<bool> {
    let request = problem.request(&sole_solution(problem)?.source);
    let (judge, [built]) = prepare_one(session, problem, &[Role::Checker], [request])?;
    session.with_worker(|worker| {
        for case in problem
            .cases
            .iter()
            .filter(|it| it.answer.is_some())
            .take(CASES_FOR_CHECKER)
        {
            if judge
                .judge_without_validating(worker, &built, case)?
                .finding
                .passed()
            {
                let bare = Case {
                    answer: None,
                    ..case.clone()
                };
                let hints = judge
                    .judge_without_validating(worker, &built, &bare)?
                    .finding
                    .hints;
                return Ok(hints.contains(&Hint::CheckerHadNoAnswer));
            }
        }
        Ok(false)
    })
}

fn scrutiny(
    session: &Session,
    problem: &Problem,
    solution: &Solution,
    source: &InputSource,
    is_own: bool,
) -> Result<Scrutiny> {
    session.with_worker(|worker| {
        let checked = match problem.variant {
            Variant::Optimised => build_with_checks(
                session,
                worker,
                BuildRequest::solution(&solution.source, &problem.settings),
            )?,
            _ => None,
        };
        let mut tests = source.judge.spec.cloned();
        let is_sure = tests.is_some() && is_own;
        if tests.is_none() {
            let made = (1..=3).filter_map(|seed| {
                source
                    .generate(worker, GeneratorArgs { seed, size: 10 })
                    .ok()
            });
            let texts: Vec<Text> = made
                .filter(|it| it.len() < 1 << 18)
                .map(|it| Text::parse(&it))
                .collect();
            tests = infer(&texts, &[], &Statement::default()).ok();
        }
        Ok(Scrutiny {
            checked,
            tests: tests.filter(|spec| spec.test_count().is_some()),
            is_sure,
        })
    })
}

fn varying(solution: &Solution, Reruns { runs, alike }: Reruns) -> Message {
    let label = &solution.source.label;
    Message::new(
        format!(
            "{label} varies from run to run: it failed like this in {alike} of {runs} runs on one input, so a rerun may not reproduce it"
        ),
        "look for randomness, an uninitialised variable, hash order, or a time close to the limit",
    )
}
