//! Judges the solution on the problem's own cases, before any input is generated. A search that
//! passed a solution which fails one of those would mislead.
//!
//! The *reference* is the trusted solution that answers generated inputs.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::time::{Duration, Instant};

use super::findings::Failure;
use super::tester::Tester;
use crate::error::Result;
use crate::hint::Hint;
use crate::judge::{CaseJudge, Session, ToolError, Worker};
use crate::lang::Built;
use crate::problem::{Case, Problem, Role};
use crate::workflow::generating::sample::{GeneratedCase, is_failure};

/// A larger case that has no answer is not given to the reference, which may be a brute force. Nor
/// does it get the further runs that stand in for a reference.
const MAX_SMALL_CASE_BYTES: u64 = 4 << 10;

pub struct FailedCase {
    /// The path of the case's input.
    pub label: String,
    pub failure: Failure,
}

pub struct OwnCasesResult {
    pub passed: u64,
    /// The smallest case that the solution fails.
    pub failed: Option<FailedCase>,
}

struct SizedCase<'a> {
    case: &'a Case,
    bytes: u64,
}

/// Judges the cases from the smallest to the largest, and starts none after `time`. `checker` is
/// the problem's checker, if that can judge only cases that have an answer.
pub fn try_own_cases(
    session: &Session,
    tester: &Tester,
    problem: &Problem,
    checker: Option<Built>,
    time: Duration,
) -> Result<OwnCasesResult> {
    let mut cases: Vec<SizedCase> = Vec::new();
    for case in &problem.cases {
        let bytes = case.open_input(&problem.settings)?.size;
        cases.push(SizedCase { case, bytes });
    }
    cases.sort_by_key(|sized| sized.bytes);
    let mut judge = tester.inputs.judge.clone();
    if checker.is_some() {
        judge.tools.set(Role::Checker, checker);
    }

    session.progress.begin("trying the cases", cases.len());
    let started = Instant::now();
    let passed = AtomicU64::new(0);
    let failed = session.find_first(&cases, |worker, sized| {
        if started.elapsed() > time {
            return Ok(None);
        }
        match try_case(tester, &judge, worker, sized)? {
            CaseOutcome::Failed(failed) => return Ok(Some(*failed)),
            CaseOutcome::Passed => drop(passed.fetch_add(1, Relaxed)),
            CaseOutcome::NotJudged => {}
        }
        Ok(None)
    })?;
    Ok(OwnCasesResult {
        passed: passed.into_inner(),
        failed,
    })
}

enum CaseOutcome {
    Passed,
    Failed(Box<FailedCase>),
    /// The fault is not the solution's, as when the validator rejects the input.
    NotJudged,
}

fn try_case(
    tester: &Tester,
    judge: &CaseJudge,
    worker: &mut Worker,
    sized: &SizedCase,
) -> Result<CaseOutcome> {
    let is_small = sized.bytes <= MAX_SMALL_CASE_BYTES;
    let mut case = sized.case.clone();
    let mut new_answer: Option<Vec<u8>> = None;
    if case.answer.is_none() && is_small {
        match tester
            .inputs
            .answer(worker, case.read_input(judge.settings)?)
        {
            Ok(sample) => new_answer = sample.answer,
            Err(ToolError::Unable(error)) => return Err(error),
            // The case can still show a crash.
            Err(_) => {}
        }
    }
    if let Some(answer) = &new_answer {
        case = case.with_answer(answer);
    }

    let mut result = judge.judge(worker, &tester.built, &case)?;
    if result.finding.hints.contains(&Hint::CheckerHadNoAnswer) {
        return Ok(CaseOutcome::NotJudged);
    }
    if !result.verdict().blames_solution() {
        if is_failure(&result) {
            return Ok(CaseOutcome::NotJudged);
        }
        if !is_small || judge.tools.has(Role::Reference) {
            return Ok(CaseOutcome::Passed);
        }
        let input = case.read_input(judge.settings)?;
        match tester
            .self_checks
            .find_failed_check(judge, worker, &tester.built, &input, &result)?
        {
            Some(fault) => result = fault,
            None => return Ok(CaseOutcome::Passed),
        }
    }
    let sample = GeneratedCase {
        input: case.read_input(judge.settings)?,
        answer: new_answer,
    };
    Ok(CaseOutcome::Failed(Box::new(FailedCase {
        label: case.label,
        failure: Failure { sample, result },
    })))
}
