//! Hands each solution's cases to the workers, and leaves out the runs that are not needed.

use std::collections::HashMap;
use std::sync::{Mutex, OnceLock, PoisonError};

use super::duplicates::{self, SameCases};
use crate::error::{Error, Result};
use crate::judge::case::{CaseJudge, rescore_for};
use crate::judge::running::Session;
use crate::lang::Built;
use crate::problem::Problem;
use crate::results::CaseResult;
use crate::scoring::{EarlyDecision, Expectation, FailFastTracker};
use crate::verdict::Verdict;

/// A solution that is ready to run.
pub struct Entrant<'a> {
    pub problem: &'a Problem,
    pub expectation: &'a Expectation,
    pub judge: &'a CaseJudge<'a>,
    pub built: &'a Built,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Ending {
    Finished,
    /// `--fail-fast` met a broken promise, in the last solution that has results.
    Failed,
    Interrupted,
}

/// Where `--fail-fast` stands with one solution.
struct Watch<'a> {
    settling: FailFastTracker<'a>,
    /// The last case that `settling` has seen.
    furthest: usize,
    is_settled: bool,
}

/// The results of each entrant that was reached.
pub fn run(
    session: &Session,
    entrants: &[Entrant],
    fail_fast: bool,
) -> Result<(Vec<Vec<CaseResult>>, Ending)> {
    let mut distinct: HashMap<&str, Vec<SameCases>> = HashMap::new();
    for Entrant { problem, .. } in entrants {
        if !distinct.contains_key(&*problem.name) {
            distinct.insert(&problem.name, duplicates::find(problem)?);
        }
    }
    let mut jobs: Vec<(usize, &SameCases)> = Vec::new();
    for (number, Entrant { problem, .. }) in entrants.iter().enumerate() {
        jobs.extend(distinct[&*problem.name].iter().map(|same| (number, same)));
    }
    let slots = |it: &Entrant| it.problem.cases.iter().map(|_| OnceLock::new()).collect();
    let slots: Vec<Vec<OnceLock<CaseResult>>> = entrants.iter().map(slots).collect();
    let watch = |settling| {
        Mutex::new(Watch {
            settling,
            furthest: 0,
            is_settled: false,
        })
    };
    let watches: Vec<Mutex<Watch>> = entrants
        .iter()
        .map(|it| watch(FailFastTracker::new(it.expectation)))
        .collect();

    session.progress.begin("judging", jobs.len());
    let outcome = session.for_each_parallel(jobs.len(), &|worker, index| {
        let (number, same) = jobs[index];
        let at = same.first;
        let Entrant {
            problem,
            judge,
            built,
            ..
        } = entrants[number];
        let watch = || {
            watches[number]
                .lock()
                .unwrap_or_else(PoisonError::into_inner)
        };
        if Some(watch()).is_some_and(|watch| watch.is_settled && at > watch.furthest) {
            return Ok(true);
        }
        let result = judge.judge(worker, built, &problem.cases[at])?;
        for &position in &same.duplicates {
            let duplicate = &problem.cases[position];
            let own_result = if duplicates::shares_result(&result, &problem.cases[at], duplicate) {
                rescore_for(duplicate, result.clone())
            } else {
                judge.judge(worker, built, duplicate)?
            };
            let _ = slots[number][position].set(own_result);
        }
        let mut watch = watch();
        let is_watched = fail_fast && !watch.is_settled;
        let fate = is_watched
            .then(|| watch.settling.after(result.outcome()))
            .flatten();
        watch.furthest = watch.furthest.max(at);
        watch.is_settled |= fate.is_some();
        let _ = slots[number][at].set(result);
        // An earlier case, still running, may yet settle a known failure in the solution's favour.
        Ok(fate != Some(EarlyDecision::Broken)
            || entrants[number].expectation.verdicts() != [Verdict::Accepted])
    });
    let mut ending = match outcome {
        Err(Error::Cancelled) => Ending::Interrupted,
        outcome => outcome.map(|()| Ending::Finished)?,
    };

    // Going through them again, in order, makes the point of stopping the same at any -j.
    let mut all: Vec<Vec<CaseResult>> = Vec::new();
    for (
        Entrant {
            problem,
            expectation,
            ..
        },
        slots,
    ) in entrants.iter().zip(slots)
    {
        let mut done: Vec<Option<CaseResult>> =
            slots.into_iter().map(OnceLock::into_inner).collect();
        let mut settling = FailFastTracker::new(expectation);
        for at in 0..done.len() {
            let result = done[at]
                .as_ref()
                .filter(|_| fail_fast && ending == Ending::Finished);
            if let Some(fate) = result.and_then(|result| settling.after(result.outcome())) {
                done.truncate(at + 1);
                ending = if fate == EarlyDecision::Broken {
                    Ending::Failed
                } else {
                    ending
                };
                break;
            }
        }
        let done: Vec<CaseResult> = done.into_iter().flatten().collect();
        if done.is_empty() && !problem.cases.is_empty() {
            break;
        }
        all.push(done);
        if ending == Ending::Failed {
            break;
        }
    }
    Ok((all, ending))
}
