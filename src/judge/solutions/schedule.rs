//! Hands each solution's cases to the workers, and leaves out the runs that are not needed.
//!
//! A run is not needed if its case repeats an earlier one, or if `--fail-fast` has already decided
//! the outcome. Workers may still run a few cases past that point, so the results are cut back
//! afterwards. That makes them the same however many workers there are.
//!
//! A solution has an *expectation*: most should pass, but some are meant to get a certain failure.
//! `--fail-fast` leaves a solution once its expectation is decided, and stops if that is unmet.

use std::collections::HashMap;
use std::sync::{Arc, Mutex, MutexGuard, OnceLock, PoisonError};

use super::assignment::{Assignment, PreparedSolution, ReadySolution};
use super::duplicates::{self, SameCases};
use crate::error::{Error, Result};
use crate::judge::case::rescore_for;
use crate::judge::running::{Session, Worker};
use crate::results::CaseResult;
use crate::scoring::{EarlyDecision, Expectation, FailFastTracker};
use crate::verdict::Verdict;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum StopReason {
    Finished,
    /// Under `--fail-fast`, the last solution that has results did not get its expected verdict.
    FailedFast,
    Interrupted,
}

/// A solution and the results of its cases, in the order of the cases.
pub struct SolutionCases<'a> {
    pub prepared: PreparedSolution<'a>,
    pub cases: Vec<CaseResult>,
}

pub struct Schedule<'a> {
    /// The solutions that were reached before the stop.
    pub solutions: Vec<SolutionCases<'a>>,
    pub stop_reason: StopReason,
}

/// A solution while the workers judge it.
struct ScheduledSolution<'a> {
    prepared: PreparedSolution<'a>,
    /// The cases to run, each with its duplicates. There are none if the solution cannot run.
    distinct_cases: Arc<[SameCases]>,
    /// Each of the assignment's cases has the slot at its own position, for its result.
    slots: Vec<OnceLock<CaseResult>>,
    fail_fast: Mutex<FailFastState<'a>>,
}

/// How far `--fail-fast` has got with one solution. It sees the cases in the order that they
/// finish.
struct FailFastState<'a> {
    tracker: FailFastTracker<'a>,
    /// The highest position of any case that has been judged.
    furthest_case: usize,
    is_decided: bool,
}

/// One run to make. It knows its solution, so its result cannot end up with another.
struct CaseJob<'a, 'b> {
    solution: &'b ScheduledSolution<'a>,
    ready: &'b ReadySolution<'a>,
    cases: &'b SameCases,
}

pub fn judge_cases<'a>(
    session: &Session,
    solutions: Vec<PreparedSolution<'a>>,
    fail_fast: bool,
) -> Result<Schedule<'a>> {
    let solutions = with_distinct_cases(solutions)?;
    let jobs = list_jobs(&solutions);
    session.progress.begin("judging", jobs.len());
    let outcome = session.for_each_parallel(jobs.len(), &|worker, index| {
        jobs[index].run(worker, fail_fast)
    });
    let stop_reason = match outcome {
        Ok(()) => StopReason::Finished,
        Err(Error::Cancelled) => StopReason::Interrupted,
        Err(error) => return Err(error),
    };
    Ok(collect_in_case_order(solutions, stop_reason, fail_fast))
}

/// Finds the duplicates among each problem's cases, once for all of the problem's solutions.
fn with_distinct_cases(solutions: Vec<PreparedSolution<'_>>) -> Result<Vec<ScheduledSolution<'_>>> {
    let mut by_problem: HashMap<&str, Arc<[SameCases]>> = HashMap::new();
    let mut scheduled: Vec<ScheduledSolution> = Vec::new();
    for prepared in solutions {
        let Assignment { problem, cases, .. } = prepared.assignment;
        let mut distinct_cases: Arc<[SameCases]> = Arc::default();
        if prepared.build.is_ok() {
            if !by_problem.contains_key(problem.name.as_str()) {
                by_problem.insert(
                    &problem.name,
                    duplicates::find(cases, &problem.settings)?.into(),
                );
            }
            distinct_cases = by_problem[problem.name.as_str()].clone();
        }
        let fail_fast = FailFastState {
            tracker: FailFastTracker::new(&prepared.solution.expectation),
            furthest_case: 0,
            is_decided: false,
        };
        scheduled.push(ScheduledSolution {
            prepared,
            distinct_cases,
            slots: cases.iter().map(|_| OnceLock::new()).collect(),
            fail_fast: Mutex::new(fail_fast),
        });
    }
    Ok(scheduled)
}

fn list_jobs<'a, 'b>(solutions: &'b [ScheduledSolution<'a>]) -> Vec<CaseJob<'a, 'b>> {
    let mut jobs: Vec<CaseJob> = Vec::new();
    for solution in solutions {
        if let Ok(ready) = &solution.prepared.build {
            for cases in solution.distinct_cases.iter() {
                jobs.push(CaseJob {
                    solution,
                    ready,
                    cases,
                });
            }
        }
    }
    jobs
}

impl<'a> CaseJob<'a, '_> {
    /// Judges the case and its duplicates. Returns false if no further job should be started.
    fn run(&self, worker: &mut Worker, fail_fast: bool) -> Result<bool> {
        if self.is_past_the_decision() {
            return Ok(true);
        }
        let ReadySolution { judge, built } = self.ready;
        let all_cases = self.solution.prepared.assignment.cases;
        let first_case = &all_cases[self.cases.first];
        let result = judge.judge(worker, built, first_case)?;
        for &position in &self.cases.duplicates {
            let duplicate = &all_cases[position];
            let duplicate_result = if duplicates::shares_result(&result, first_case, duplicate) {
                rescore_for(duplicate, result.clone())
            } else {
                judge.judge(worker, built, duplicate)?
            };
            self.store(position, duplicate_result);
        }
        let should_continue = !fail_fast || self.tell_fail_fast(&result);
        self.store(self.cases.first, result);
        Ok(should_continue)
    }

    fn store(&self, position: usize, result: CaseResult) {
        // Each case is in exactly one job, so its slot is still empty.
        let _ = self.solution.slots[position].set(result);
    }

    fn fail_fast_state(&self) -> MutexGuard<'_, FailFastState<'a>> {
        self.solution
            .fail_fast
            .lock()
            .unwrap_or_else(PoisonError::into_inner)
    }

    /// Whether the case can be skipped. One before `furthest_case` still has to run, since a single
    /// worker would have met it before the case that decided.
    fn is_past_the_decision(&self) -> bool {
        let state = self.fail_fast_state();
        state.is_decided && self.cases.first > state.furthest_case
    }

    /// Records a result for `--fail-fast`. Returns false if it shows that the whole run has failed.
    fn tell_fail_fast(&self, result: &CaseResult) -> bool {
        let mut state = self.fail_fast_state();
        state.furthest_case = state.furthest_case.max(self.cases.first);
        if state.is_decided {
            return true;
        }
        let decision = state.tracker.record(result.scored());
        state.is_decided = decision.is_some();
        // A solution that is meant to fail is judged by its first failure, and an earlier case
        // that is still running may yet give it the verdict that it should get.
        let is_meant_to_pass =
            self.solution.prepared.solution.expectation.verdicts() == [Verdict::Accepted];
        !(decision == Some(EarlyDecision::Unmet) && is_meant_to_pass)
    }
}

/// Goes through the results as a single worker would have met them, and stops where it would have.
fn collect_in_case_order(
    solutions: Vec<ScheduledSolution<'_>>,
    mut stop_reason: StopReason,
    fail_fast: bool,
) -> Schedule<'_> {
    let mut reached: Vec<SolutionCases> = Vec::new();
    for ScheduledSolution {
        prepared, slots, ..
    } in solutions
    {
        let mut cases: Vec<CaseResult> =
            slots.into_iter().filter_map(OnceLock::into_inner).collect();
        let is_unreached =
            prepared.build.is_ok() && cases.is_empty() && !prepared.assignment.cases.is_empty();
        if is_unreached {
            break;
        }
        if fail_fast && stop_reason == StopReason::Finished {
            let decision = cut_at_decision(&mut cases, &prepared.solution.expectation);
            if decision == Some(EarlyDecision::Unmet) {
                stop_reason = StopReason::FailedFast;
            }
        }
        reached.push(SolutionCases { prepared, cases });
        if stop_reason == StopReason::FailedFast {
            break;
        }
    }
    // A solution that does not compile has no runs, so the loop above keeps it even if it comes
    // after the point of the interrupt. Those at the end are therefore dropped.
    while stop_reason == StopReason::Interrupted
        && reached
            .last()
            .is_some_and(|last| last.prepared.build.is_err())
    {
        reached.pop();
    }
    Schedule {
        solutions: reached,
        stop_reason,
    }
}

/// Drops the results that come after the one which decides whether the expectation is met.
fn cut_at_decision(
    cases: &mut Vec<CaseResult>,
    expectation: &Expectation,
) -> Option<EarlyDecision> {
    let mut tracker = FailFastTracker::new(expectation);
    for (position, case) in cases.iter().enumerate() {
        if let Some(decision) = tracker.record(case.scored()) {
            cases.truncate(position + 1);
            return Some(decision);
        }
    }
    None
}
