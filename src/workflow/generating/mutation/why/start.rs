//! Finds the failure that `judge why` starts from, as `judge stress` does, but saves nothing.
//!
//! A *trial* is an input with its answer. The *reference* is the trusted solution that answers
//! generated inputs, and a *spec* describes their format.

use std::time::{Duration, Instant};

use crate::error::{Message, Result};
use crate::hint::Hint;
use crate::input::Text;
use crate::judge::{Session, Worker};
use crate::problem::Problem;
use crate::results::CaseResult;
use crate::workflow::generating::mutation::clock::Clock;
use crate::workflow::generating::mutation::running::MutantRunner;
use crate::workflow::generating::mutation::trial::Trial;
use crate::workflow::generating::stress::{
    Coverage, Failure, FoundFailure, Reporter, Reruns, SearchPlan, SpecOrigin, Tester,
    find_failure, shrink_and_confirm, warn_of_illegal_inputs,
};

/// A failing case that is no larger is taken as it is, since the user knows it.
const MAX_KEPT_CASE_BYTES: u64 = 1 << 10;
const MAX_RERUNS: usize = 8;
/// There is always one rerun of the failure, but no further one starts after this long.
const RERUN_TIME: Duration = Duration::from_millis(150);

pub struct Start {
    /// The smallest failing input is first. If that was shrunk, the one that was found follows.
    pub trials: Vec<Trial>,
    /// The solution's result on the first.
    pub result: CaseResult,
    /// Whether the solution has passed that in another run.
    pub varies: bool,
}

impl Start {
    fn new(trial: Trial, result: CaseResult) -> Self {
        Self {
            trials: vec![trial],
            result,
            varies: false,
        }
    }

    /// Gives the failing inputs that are small enough to be changed in many ways.
    pub fn small_inputs(&self, problem: &Problem) -> Result<Vec<Text>> {
        let mut inputs: Vec<Text> = Vec::new();
        for trial in &self.trials {
            if trial.input_bytes <= MAX_KEPT_CASE_BYTES {
                inputs.push(Text::parse(&trial.case.read_input(&problem.settings)?));
            }
        }
        Ok(inputs)
    }
}

pub enum Beginning {
    Fails(Box<Start>),
    Passes(Coverage),
}

/// `cases` are the problem's own.
pub fn find_start(
    session: &Session,
    tester: &Tester,
    runner: &MutantRunner,
    plan: &SearchPlan,
    clock: &Clock,
    cases: &[Trial],
    reporter: &mut Reporter,
) -> Result<Beginning> {
    let mut search = find_failure(session, tester, plan, reporter)?;
    let mut start: Start = if let Some(found) = &search.found {
        shrunk_start(session, tester, plan, clock, cases, found, reporter)?
    } else {
        // A Ctrl-C ends that search as its time does, and its time may have left out some cases.
        clock.allow_interrupt(session.cancel.check())?;
        if clock.was_interrupted() || search.coverage.passed_cases >= cases.len() as u64 {
            return Ok(Beginning::Passes(search.coverage));
        }
        let Some(start) = first_failed_case(session, tester, runner, cases)? else {
            search.coverage.passed_cases = cases.len() as u64;
            return Ok(Beginning::Passes(search.coverage));
        };
        start
    };
    if !start.trials[0].is_own_case() {
        warn_of_guesses(plan, tester, reporter)?;
    }
    if !start.result.finding.hints.contains(&Hint::OnlyWithChecks) {
        start.varies = session
            .with_worker(|worker| passes_sometimes(worker, tester, runner, &start.trials[0]))?;
    }
    Ok(Beginning::Fails(Box::new(start)))
}

fn shrunk_start(
    session: &Session,
    tester: &Tester,
    plan: &SearchPlan,
    clock: &Clock,
    cases: &[Trial],
    found: &FoundFailure,
    reporter: &mut Reporter,
) -> Result<Start> {
    let own_case = cases.iter().find(|trial| found.origin.is_case(&trial.case));
    let first_trial: Trial = match own_case {
        Some(trial) => trial.clone(),
        None => trial_of(session, tester, &found.failure)?,
    };
    let mut start = Start::new(first_trial, found.failure.result.clone());
    let is_kept = own_case.is_some_and(|trial| trial.input_bytes <= MAX_KEPT_CASE_BYTES);
    if !plan.makes_inputs || is_kept {
        return Ok(start);
    }
    let shrunk = shrink_and_confirm(session, tester, found, Reruns::NONE, plan.options, reporter)?;
    if shrunk.was_interrupted {
        clock.note_interrupt();
    }
    if shrunk.is_smaller {
        start
            .trials
            .insert(0, trial_of(session, tester, &shrunk.valid)?);
        start.result = shrunk.valid.result;
    }
    Ok(start)
}

fn first_failed_case(
    session: &Session,
    tester: &Tester,
    runner: &MutantRunner,
    cases: &[Trial],
) -> Result<Option<Start>> {
    session.progress.begin("trying the cases", cases.len());
    session.find_first(cases, |worker, trial| {
        let failure = runner.failure_of_program(worker, &tester.built, trial)?;
        Ok(failure.map(|result| Start::new(trial.clone(), result)))
    })
}

/// If it does, an edit that changes nothing can pass too.
fn passes_sometimes(
    worker: &mut Worker,
    tester: &Tester,
    runner: &MutantRunner,
    trial: &Trial,
) -> Result<bool> {
    let started = Instant::now();
    for _ in 0..MAX_RERUNS {
        if runner
            .failure_of_program(worker, &tester.built, trial)?
            .is_none()
        {
            return Ok(true);
        }
        if started.elapsed() > RERUN_TIME {
            break;
        }
    }
    Ok(false)
}

fn trial_of(session: &Session, tester: &Tester, failure: &Failure) -> Result<Trial> {
    let mut sample = failure.sample.clone();
    // With no reference, the solution's own answers to the tests one by one show it to be wrong.
    if failure.result.finding.hints.contains(&Hint::StateNotReset) && sample.answer.is_none() {
        sample.answer = session.with_worker(|worker| {
            let judge = &tester.inputs.judge;
            let checks = &tester.self_checks;
            checks.answer_test_by_test(judge, worker, &tester.built, &sample.input)
        })?;
    }
    Ok(Trial::generated(&sample))
}

/// Says why a generated input may be illegal, if it may.
pub fn warn_of_guesses(plan: &SearchPlan, tester: &Tester, reporter: &mut Reporter) -> Result<()> {
    if plan.spec_origin != SpecOrigin::InferredNow {
        return warn_of_illegal_inputs(&plan.problem, tester, reporter);
    }
    reporter.add_note(Message::new(
        "generated inputs may not be legal, since their format is only a guess from the cases",
        format!(
            "`judge spec {} --statement -` learns the real bounds",
            plan.problem.name
        ),
    ))
}
