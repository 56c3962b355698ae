//! Judges a selection, and explains its failures.

use super::standings;
use crate::compile::{Places, Source, Variant};
use crate::error::{Error, Message, Result};
use crate::hint::Hint;
use crate::judge::{self, FailureToExplain, Judged, Options, Session};
use crate::lang::{self, Built};
use crate::problem::Problem;
use crate::results::{Run, ShardHeader};
use crate::workspace::{FilesReadByProblem, Selection, advice};

const MOST_NOTES: usize = 30;

/// Hears of results as soon as they are known, since explaining them can take seconds more.
pub trait Observer {
    fn noted(&self, notes: &[Message]);
    fn judged(&self, run: &Run) -> Result<()>;
    fn wants_explanations(&self) -> bool;
    fn wants_unfinished_runs(&self) -> bool;
    /// The explanation is of the leading case of result number `at`.
    fn explained(&self, run: &Run, at: usize, explanation: &Hint) -> Result<()>;
}

pub fn run(
    session: &Session,
    selection: Selection,
    options: Options,
    observer: &dyn Observer,
) -> Result<(Run, FilesReadByProblem)> {
    let (problems, mut run) = judgeable(selection);
    run.is_debug = problems
        .iter()
        .any(|problem| problem.variant == Variant::Debug);
    observer.noted(&run.notes);
    let inputs = problems
        .iter()
        .map(standings::inputs_of)
        .collect::<Result<Vec<_>>>()?;
    let (all, reads) = judge::judge_solutions(session, &problems, options, &mut run)?;
    if run.is_interrupted && (run.results.is_empty() || !observer.wants_unfinished_runs()) {
        return Err(Error::Cancelled);
    }
    if let Some(shard) = &mut run.shard {
        record_builds(shard, &all, &session.builder.places);
    }
    for (problem, inputs) in problems.iter().zip(&inputs) {
        if let Err(error) = standings::update(session, problem, inputs, &mut run) {
            run.add_error(&error);
        }
    }
    observer.judged(&run)?;
    match session
        .cancel
        .check()
        .and_then(|()| explain_failures(session, &all, &mut run, observer))
    {
        Err(Error::Cancelled) if observer.wants_unfinished_runs() => run.interrupt(),
        outcome => outcome?,
    }
    Ok((
        run,
        problems
            .iter()
            .map(|problem| problem.name.clone())
            .zip(reads)
            .collect(),
    ))
}

/// Adds what only a build can tell to the digests by which `combine` knows the shards of one run.
fn record_builds(shard: &mut ShardHeader, all: &[Judged], places: &Places) {
    for Judged {
        problem,
        solution,
        ready,
    } in all
    {
        let Ok((judge, built)) = ready else { continue };
        let Some(roster) = shard
            .problems
            .iter_mut()
            .find(|roster| roster.name == problem.name)
        else {
            continue;
        };
        let mut programs: Vec<(&Source, &Built)> = vec![(&solution.source, built)];
        for (role, tool) in judge.tools.iter() {
            programs.extend(problem.tools.get(role).map(|source| (source, tool)));
        }
        for (source, built) in programs {
            let Some(fingerprint) = lang::fingerprint(places, source, &problem.settings, built)
            else {
                continue;
            };
            let label = &source.label;
            for digest in [
                (
                    format!("commands or flags of {label}"),
                    fingerprint.commands,
                ),
                (format!("libraries of {label}"), fingerprint.libraries),
            ] {
                if !roster.digests.contains(&digest) {
                    roster.digests.push(digest);
                }
            }
        }
    }
}

/// The problems with both solutions and cases. The others become errors and notes.
fn judgeable(
    Selection {
        mut problems,
        errors,
        notes,
        shard,
    }: Selection,
) -> (Vec<Problem>, Run) {
    let mut run = Run {
        notes,
        shard,
        ..Run::default()
    };
    errors.iter().for_each(|error| run.add_error(error));
    problems.retain(|problem| {
        run.notes.extend(
            problem
                .spec
                .iter()
                .filter_map(|spec| Some(spec.as_ref().err()?.message())),
        );
        match (problem.solutions.first(), problem.cases.first()) {
            (None, _) => run.add_error(&advice::no_solution(problem)),
            (Some(solution), None) => run.notes.push(advice::no_cases(problem, solution)),
            _ => return true,
        }
        false
    });
    if let Some(more @ 2..) = run.notes.len().checked_sub(MOST_NOTES) {
        run.notes.truncate(MOST_NOTES);
        run.notes
            .push(format!("{more} more notes are left out; name a problem to see its own").into());
    }
    if problems.is_empty() && run.errors.is_empty() {
        run.add_error(&advice::nothing_to_judge());
        if let Some(shard) = &mut run.shard {
            shard.is_idle = true;
        }
    }
    (problems, run)
}

/// Adds a hint to the leading case of each solution that should not have failed.
pub fn explain_failures(
    session: &Session,
    all: &[Judged],
    run: &mut Run,
    observer: &dyn Observer,
) -> Result<()> {
    let failures = all
        .iter()
        .zip(&run.results)
        .zip(0..)
        .filter_map(|((judged, result), at)| {
            let (number, ready) = (result.leading_case?, judged.ready.as_ref().ok()?);
            let case = judged.problem.case_named(&result.cases[number].name)?;
            let failure = FailureToExplain {
                judge: &ready.0,
                source: &judged.solution.source,
                failed_build: &ready.1,
                case,
                result: &result.cases[number],
            };
            let is_wanted = !result.ok && judge::is_explainable(failure);
            (is_wanted && observer.wants_explanations()).then_some((at, number, failure))
        });
    let failures: Vec<_> = failures.collect();
    session
        .progress
        .begin("looking for the cause", failures.len());
    let explanations = session.map(&failures, |worker, &(at, number, failure)| {
        Ok((at, number, judge::explain(session, worker, failure)?))
    })?;
    for (at, number, explanation) in explanations {
        explanation
            .iter()
            .try_for_each(|explanation| observer.explained(run, at, explanation))?;
        run.results[at].cases[number]
            .finding
            .hints
            .extend(explanation);
    }
    Ok(())
}
