//! Runs a failure again, since a solution or a reference that varies from run to run can fake one.
//!
//! The reference is the trusted solution whose output is taken as the answer.

use std::time::{Duration, Instant};

use super::findings::Failure;
use super::tester::Tester;
use crate::error::{Message, Result};
use crate::judge::{Session, ToolError, Worker};
use crate::results::CaseResult;
use crate::verdict::Verdict;
use crate::workflow::generating::input_source::GeneratorArgs;

const MAX_RERUNS: usize = 8;
/// There is always one rerun, but no further one starts after this long.
const RERUN_TIME: Duration = Duration::from_secs(1);

/// How a solution did in several runs on one input. The run that found the failure is among them.
#[derive(Clone, Copy)]
pub struct Reruns {
    runs: usize,
    /// How many of the runs failed just as the first did.
    same_failures: usize,
}

impl Reruns {
    /// Only the run that found the failure.
    pub const NONE: Self = Self {
        runs: 1,
        same_failures: 1,
    };

    pub fn have_varied(self) -> bool {
        self.same_failures < self.runs
    }

    /// Gives the note for a solution whose runs have varied.
    pub fn warning(self, solution: &str) -> Message {
        let Self {
            runs,
            same_failures,
        } = self;
        Message::new(
            format!(
                "{solution} varies from run to run: it failed like this in {same_failures} of {runs} runs on one input, so a rerun may not reproduce it"
            ),
            "look for randomness, an uninitialised variable, hash order, or a time close to the limit",
        )
    }
}

/// Reruns the solution on the failing input, and counts how often it fails in the same way. This is
/// an error if the reference cannot repeat its own answer, and the error names `args`.
pub fn confirm(
    session: &Session,
    tester: &Tester,
    args: GeneratorArgs,
    failure: &Failure,
) -> Result<Reruns> {
    session.progress.begin("confirming", 0);
    let started = Instant::now();
    let mut reruns = Reruns::NONE;
    for _ in 0..MAX_RERUNS {
        let is_same = session.with_worker(|worker| {
            fails_again(tester, worker, failure).map_err(|tool_failure| {
                tester
                    .inputs
                    .error_on(tool_failure, args, &failure.sample.input)
            })
        })?;
        reruns.runs += 1;
        if is_same {
            reruns.same_failures += 1;
        }
        if started.elapsed() >= RERUN_TIME {
            break;
        }
    }
    Ok(reruns)
}

fn fails_again(tester: &Tester, worker: &mut Worker, first: &Failure) -> Result<bool, ToolError> {
    tester.inputs.check_answer_repeats(worker, &first.sample)?;
    let again = tester.find_fault(worker, &first.sample, first.needed_checks())?;
    Ok(again.is_some_and(|again| is_same_failure(&first.result, &again)))
}

fn is_same_failure(first: &CaseResult, again: &CaseResult) -> bool {
    // The messages of other verdicts hold times and addresses, which differ in every run.
    let has_stable_message = first.verdict() == Verdict::WrongAnswer;
    first.verdict() == again.verdict()
        && (!has_stable_message || first.finding.message == again.finding.message)
}
