//! `judge timelimit`: derives a time limit from the solutions that have to keep to it.
//!
//! The limit is a multiple of the slowest time among the solutions that must not get TLE (time
//! limit exceeded). Those that should get TLE are then run with a safety margin on top, and should
//! time out even so.
//!
//! Which is which comes from each solution's *expectation*. That is a list of rules, each of which
//! says for some cases which verdicts are `permitted` on all, and which are `required` on one.

use std::sync::Arc;
use std::time::Duration;

use crate::error::{Message, Result, bail};
use crate::judge::{Assignment, JudgingOptions, Session, judge_solutions};
use crate::problem::{Case, Problem, Solution};
use crate::results::SolutionResult;
use crate::scoring::{ExpectRule, Expectation};
use crate::settings::Settings;
use crate::verdict::Verdict::{Accepted, CompileError, JudgeError, TimeLimit};

/// While the limit is unknown, a solution that should be fast gets this long.
const TRIAL_LIMIT: Duration = Duration::from_secs(60);
const MAX_LIMIT: Duration = Duration::from_secs(600);
// These keep an absurd setting from overflowing a duration.
const MAX_MULTIPLIER: f64 = 1e6;
const MAX_MARGIN: f64 = 100.0;

pub struct DerivedLimit {
    pub limit: Duration,
    pub slowest: SlowestRun,
    /// There is a warning for each solution that should time out, and is too fast to be sure to.
    pub warnings: Vec<Message>,
}

/// The run that the limit is derived from.
pub struct SlowestRun {
    pub solution: String,
    pub case: String,
    pub cpu: Duration,
}

pub fn derive(session: &Session, problem: &Problem) -> Result<DerivedLimit> {
    let slowest = slowest_run(session, problem)?;
    let limit = limit_for(slowest.cpu, &problem.settings);
    let warnings = warn_of_close_solutions(session, problem, limit)?;
    Ok(DerivedLimit {
        limit,
        slowest,
        warnings,
    })
}

/// Runs every solution on the cases on which it may not get TLE.
fn slowest_run(session: &Session, problem: &Problem) -> Result<SlowestRun> {
    let results = time_solutions(session, problem, TRIAL_LIMIT, |rule| {
        !rule.permits(TimeLimit)
    })?;
    // A solution that did not run may be the slowest, and the run stops at it.
    let did_not_run =
        |result: &&SolutionResult| matches!(result.verdict, JudgeError | CompileError);
    if let Some(broken) = results.iter().find(did_not_run) {
        bail!(
            "{} gets {}, so no time limit can be derived from it",
            broken.solution,
            broken.verdict,
            help = "`judge {}` shows why",
            problem.name
        );
    }
    let mut slowest: Option<SlowestRun> = None;
    for result in &results {
        for case in &result.cases {
            if case.verdict() == TimeLimit {
                bail!(
                    "{} gets TLE on {} even in {} s",
                    result.solution,
                    case.name,
                    TRIAL_LIMIT.as_secs(),
                    help = "give it another verdict under [expect], or set `time_limit` yourself"
                );
            }
            if slowest
                .as_ref()
                .is_none_or(|slowest| case.cpu >= slowest.cpu)
            {
                let solution = result.solution.clone();
                slowest = Some(SlowestRun {
                    solution,
                    case: case.name.clone(),
                    cpu: case.cpu,
                });
            }
        }
    }
    let Some(slowest) = slowest else {
        bail!(
            "{} has no solution that both runs and is expected to keep within the time limit",
            problem.name,
            help = "add one that should get AC, and a case"
        );
    };
    Ok(slowest)
}

/// Multiplies the slowest time by `time_multiplier`, and rounds it up to `time_resolution`.
fn limit_for(slowest: Duration, settings: &Settings) -> Duration {
    let multiplied = slowest.mul_f64(settings.time_multiplier.min(MAX_MULTIPLIER));
    let steps = multiplied
        .div_duration_f64(settings.time_resolution)
        .ceil()
        .max(1.0);
    settings.time_resolution.mul_f64(steps).min(MAX_LIMIT)
}

/// Warns of each solution that should time out, but finishes within `limit` times `time_margin`.
fn warn_of_close_solutions(
    session: &Session,
    problem: &Problem,
    limit: Duration,
) -> Result<Vec<Message>> {
    let safe_limit = limit.mul_f64(problem.settings.time_margin.clamp(1.0, MAX_MARGIN));
    let mut warnings: Vec<Message> = Vec::new();
    for result in time_solutions(session, problem, safe_limit, |rule| {
        rule.required == [TimeLimit]
    })? {
        if !result.cases.is_empty() && result.count(TimeLimit) == 0 {
            let seconds = result.max_cpu().as_secs_f64();
            let safe_seconds = safe_limit.as_secs_f64();
            warnings.push(Message::new(
                format!(
                    "{} should time out, but takes only {seconds:.2} s",
                    result.solution
                ),
                format!(
                    "it should take over {safe_seconds} s to be sure to time out: add harder cases, or lower `time_multiplier`"
                ),
            ));
        }
    }
    Ok(warnings)
}

/// Solutions that have the same cases to run, and so can be built and judged in parallel.
struct SolutionBatch {
    solutions: Vec<Solution>,
    cases: Vec<Case>,
}

/// Runs each solution under `limit` until it times out. It gets only the cases covered by those of
/// its rules that `is_wanted` picks.
fn time_solutions(
    session: &Session,
    problem: &Problem,
    limit: Duration,
    is_wanted: fn(&ExpectRule) -> bool,
) -> Result<Vec<SolutionResult>> {
    let problem = &with_time_limit(problem, limit);
    let options = JudgingOptions {
        fail_fast: true,
        ..JudgingOptions::default()
    };
    let mut results: Vec<SolutionResult> = Vec::new();
    for batch in batch_by_cases(problem, is_wanted) {
        let assignment = Assignment {
            solutions: &batch.solutions,
            cases: &batch.cases,
            ..Assignment::whole(problem)
        };
        let mut judging = judge_solutions(session, &[assignment], options)?;
        session.cancel.check()?;
        if let Some(error) = judging.errors.pop() {
            return Err(error);
        }
        results.extend(
            judging
                .solutions
                .into_iter()
                .map(|solution| solution.result),
        );
    }
    Ok(results)
}

/// Replaces the problem's time limit, and that of each case which has settings of its own.
fn with_time_limit(problem: &Problem, limit: Duration) -> Problem {
    let mut problem = problem.clone();
    problem.settings.time_limit = limit;
    for case in &mut problem.cases {
        if let Some(settings) = &mut case.settings {
            Arc::make_mut(settings).time_limit = limit;
        }
    }
    problem
}

fn batch_by_cases(problem: &Problem, is_wanted: fn(&ExpectRule) -> bool) -> Vec<SolutionBatch> {
    let mut batches: Vec<SolutionBatch> = Vec::new();
    for solution in &problem.solutions {
        let mut rules = timing_rules(&solution.expectation);
        rules.retain(is_wanted);
        let mut cases = problem.cases.clone();
        cases.retain(|case| rules.iter().any(|rule| rule.covers(&case.name)));
        let should_not_compile = solution.expectation.verdicts() == [CompileError];
        if cases.is_empty() || should_not_compile {
            continue;
        }
        // With this expectation, fail-fast stops a solution at its first TLE and at nothing else.
        let until_timeout = ExpectRule {
            required: vec![TimeLimit],
            ..ExpectRule::default()
        };
        let solution = Solution {
            expectation: Expectation::Rules(vec![until_timeout]),
            ..solution.clone()
        };
        match batches
            .iter_mut()
            .find(|batch| have_same_names(&batch.cases, &cases))
        {
            Some(batch) => batch.solutions.push(solution),
            None => batches.push(SolutionBatch {
                solutions: vec![solution],
                cases,
            }),
        }
    }
    batches
}

fn have_same_names(left: &[Case], right: &[Case]) -> bool {
    left.iter()
        .map(|case| &case.name)
        .eq(right.iter().map(|case| &case.name))
}

/// Gives the rules that bear on the time limit, each in terms of `permitted` and `required` alone.
fn timing_rules(expectation: &Expectation) -> Vec<ExpectRule> {
    let mut rules: Vec<ExpectRule> = match expectation {
        Expectation::Verdict(verdicts) => {
            vec![ExpectRule {
                verdict: verdicts.clone(),
                ..ExpectRule::default()
            }]
        }
        Expectation::Rules(rules) => rules.clone(),
    };
    // `verdict` is about the first failure, where `Accepted` means that there is none.
    for rule in &mut rules {
        if rule.verdict == [Accepted] {
            rule.permitted = vec![Accepted];
        } else if rule.required.is_empty() {
            rule.required.clone_from(&rule.verdict);
        }
    }
    rules.retain(|rule| !rule.is_ignored_for_time_limit);
    rules
}
