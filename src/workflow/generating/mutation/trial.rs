//! A *trial* is an input that the edited versions of a solution are tried on, with its answer. It
//! is one of the problem's own cases, or is generated.
//!
//! The *reference* is the trusted solution that answers inputs, and the *validator* is the
//! problem's program that says whether an input is legal.

use std::sync::{Arc, OnceLock};
use std::time::Duration;

use crate::error::Result;
use crate::judge::{Session, ToolError, Worker};
use crate::problem::{Case, Problem};
use crate::workflow::generating::sample::GeneratedCase;
use crate::workflow::generating::stress::Tester;

/// A case that has no answer gets one from the reference, which may be a brute force, only if it is
/// this small.
const MAX_ANSWERED_BYTES: u64 = 4 << 10;
/// A larger input takes too long to run a thousand times.
const MAX_SMALL_BYTES: u64 = 32 << 10;

#[derive(Clone)]
pub struct Trial {
    pub case: Case,
    pub input_bytes: u64,
    /// The input and the answer, if they were generated. This is `None` for a case of the problem.
    pub sample: Option<Arc<GeneratedCase>>,
    /// Whether an edit that passes is run on it again, with run-time checks.
    pub wants_checks: bool,
    /// How the unedited solution does on it when built as the edits are. That is measured when it
    /// is first needed.
    pub unedited_run: Arc<OnceLock<UneditedRun>>,
}

#[derive(Clone, Copy)]
pub struct UneditedRun {
    pub has_passed: bool,
    /// This is `None` if the run exceeded its time limit.
    pub cpu: Option<Duration>,
}

impl Trial {
    pub fn generated(sample: &GeneratedCase) -> Self {
        let mut case = Case::generated(&sample.input);
        if let Some(answer) = &sample.answer {
            case = case.with_answer(answer);
        }
        Self {
            case,
            input_bytes: sample.input.len() as u64,
            sample: Some(Arc::new(sample.clone())),
            wants_checks: false,
            unedited_run: Arc::default(),
        }
    }

    pub fn is_own_case(&self) -> bool {
        self.sample.is_none()
    }

    pub fn is_small(&self) -> bool {
        self.input_bytes <= MAX_SMALL_BYTES
    }
}

/// Lists the problem's cases from the smallest. Those on which no solution could pass, as when the
/// validator rejects the input, are left out.
pub fn trials_of_cases(
    session: &Session,
    tester: &Tester,
    problem: &Problem,
) -> Result<Vec<Trial>> {
    let trials = session.map(&problem.cases, |worker, case| {
        trial_of_case(worker, tester, case)
    })?;
    let mut trials: Vec<Trial> = trials.into_iter().flatten().collect();
    trials.sort_by_key(|trial| trial.input_bytes);
    Ok(trials)
}

fn trial_of_case(worker: &mut Worker, tester: &Tester, case: &Case) -> Result<Option<Trial>> {
    let judge = &tester.inputs.judge;
    if case.conflict.is_some() || judge.validate(worker, case)?.is_some() {
        return Ok(None);
    }
    let input_bytes = case.open_input(judge.settings)?.size;
    let mut case = case.clone();
    if case.answer.is_none() && input_bytes <= MAX_ANSWERED_BYTES {
        match tester
            .inputs
            .answer(worker, case.read_input(judge.settings)?)
        {
            Ok(GeneratedCase {
                answer: Some(answer),
                ..
            }) => case = case.with_answer(&answer),
            Err(ToolError::Unable(error)) => return Err(error),
            // The case can still show a crash.
            Ok(_) | Err(_) => {}
        }
    }
    Ok(Some(Trial {
        case,
        input_bytes,
        sample: None,
        wants_checks: false,
        unedited_run: Arc::default(),
    }))
}
