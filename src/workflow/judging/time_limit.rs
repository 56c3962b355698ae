//! Derives a time limit from the solutions that have to keep to it.

use std::time::Duration;

use crate::error::{Error, Message, Result, bail};
use crate::judge::{Options, Session, judge_solutions};
use crate::problem::{Problem, Solution};
use crate::results::{Run, SolutionResult};
use crate::scoring::{ExpectRule, Expectation};
use crate::verdict::Verdict::{self, Accepted, TimeLimit};

/// While the limit is unknown, a solution that should be fast gets this long.
const PATIENCE: Duration = Duration::from_secs(60);

pub struct Derived {
    pub limit: Duration,
    /// The solution, the case and the time that the limit rests on.
    pub slowest: (String, String, Duration),
    /// On the solutions that should time out, and do not do so by a safe margin.
    pub doubts: Vec<Message>,
}

/// A plain promise as a rule, and of all the rules only those that have a say.
fn rules_of(expectation: &Expectation) -> Vec<ExpectRule> {
    let mut rules = match expectation {
        Expectation::Verdict(all) if all == &[Accepted] => {
            vec![ExpectRule {
                permitted: all.clone(),
                ..ExpectRule::default()
            }]
        }
        Expectation::Verdict(all) => vec![ExpectRule {
            required: all.clone(),
            ..ExpectRule::default()
        }],
        Expectation::Rules(rules) => rules.clone(),
    };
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

pub fn derive(session: &Session, problem: &Problem) -> Result<Derived> {
    let mut slowest: Option<(String, String, Duration)> = None;
    for result in timed(
        session,
        problem,
        PATIENCE,
        |rule| !rule.permits(TimeLimit),
        Goal::Finish,
    )? {
        let solution = &result.solution;
        if let Some(case) = result.cases.iter().find(|case| case.verdict() == TimeLimit) {
            let help = "give it another promise under [expect], or set `time_limit` yourself";
            bail!(
                "{solution} gets TLE on {} even in {} s",
                case.name,
                PATIENCE.as_secs(),
                help = "{help}"
            );
        }
        let own = result
            .cases
            .iter()
            .map(|case| (solution.clone(), case.name.clone(), case.cpu));
        slowest = slowest.into_iter().chain(own).max_by_key(|it| it.2);
    }
    let Some(slowest) = slowest else {
        bail!(
            "{} has no solution that runs and has to be fast enough",
            problem.name,
            help = "add one that should get AC, and a case"
        );
    };
    let (settings, step) = (&problem.settings, problem.settings.time_resolution);
    let steps = slowest
        .2
        .mul_f64(settings.time_multiplier.min(1e6))
        .div_duration_f64(step)
        .ceil();
    let limit = step.mul_f64(steps.max(1.0)).min(Duration::from_secs(600));

    let safe = limit.mul_f64(settings.time_margin.clamp(1.0, 100.0));
    let slow = timed(
        session,
        problem,
        safe,
        |rule| rule.required == [TimeLimit],
        Goal::TimeOut,
    )?;
    let close = slow
        .iter()
        .filter(|result| !result.cases.is_empty() && result.count(TimeLimit) == 0);
    let doubt = |result: &SolutionResult| {
        let (time, safe) = (result.slowest().as_secs_f64(), safe.as_secs_f64());
        let text = format!(
            "{} should time out, but takes only {time:.2} s",
            result.solution
        );
        Message::new(
            text,
            format!("{safe} s would be safe: add harder cases, or lower `time_multiplier`"),
        )
    };
    Ok(Derived {
        limit,
        slowest,
        doubts: close.map(doubt).collect(),
    })
}

#[derive(Clone, Copy, PartialEq)]
enum Goal {
    Finish,
    /// One case that does is enough.
    TimeOut,
}

/// Runs each solution on the cases of those of its rules that are wanted.
fn timed(
    session: &Session,
    problem: &Problem,
    limit: Duration,
    is_wanted: fn(&ExpectRule) -> bool,
    goal: Goal,
) -> Result<Vec<SolutionResult>> {
    let mut results: Vec<SolutionResult> = Vec::new();
    // Solutions that have the same cases to run are built and judged side by side.
    let mut trials: Vec<Problem> = Vec::new();
    for solution in &problem.solutions {
        let rules: Vec<ExpectRule> = rules_of(&solution.expectation)
            .into_iter()
            .filter(is_wanted)
            .collect();
        let mut cases = problem.cases.clone();
        cases.retain(|case| rules.iter().any(|rule| rule.covers(&case.name)));
        let expectation = Expectation::Rules(vec![ExpectRule {
            required: vec![TimeLimit],
            ..ExpectRule::default()
        }]);
        let solution = Solution {
            expectation,
            ..solution.clone()
        };
        let has_the_cases = |it: &&mut Problem| {
            it.cases
                .iter()
                .map(|it| &it.name)
                .eq(cases.iter().map(|it| &it.name))
        };
        match trials.iter_mut().find(has_the_cases) {
            _ if cases.is_empty() => {}
            Some(trial) => trial.solutions.push(solution),
            None => trials.push(Problem {
                cases,
                solutions: vec![solution],
                ..problem.clone()
            }),
        }
    }
    for mut trial in trials {
        trial.settings.time_limit = limit;
        for own in trial
            .cases
            .iter_mut()
            .filter_map(|case| case.settings.as_mut())
        {
            std::sync::Arc::make_mut(own).time_limit = limit;
        }
        let mut run = Run::default();
        let options = Options {
            fail_fast: true,
            ..Options::default()
        };
        judge_solutions(session, &[trial], options, &mut run)?;
        session.cancel.check()?;
        run.errors
            .pop()
            .map_or(Ok(()), |message| Err(Error::Unable(message)))?;
        results.append(&mut run.results);
    }
    let broken = results
        .iter()
        .find(|result| result.verdict == Verdict::JudgeError && goal == Goal::Finish);
    if let Some(SolutionResult {
        problem, solution, ..
    }) = broken
    {
        bail!(
            "{solution} gets JE, so its time says nothing",
            help = "`judge {problem}` shows why"
        );
    }
    Ok(results)
}
