//! Runs a failure again, since a program that varies can fake one.

use std::time::{Duration, Instant};

use crate::error::Result;
use crate::judge::Session;
use crate::lang::Built;
use crate::verdict::Verdict;
use crate::workflow::generating::input_source::{Failure, GeneratorArgs, InputSource};

const MOST_RERUNS: usize = 8;
/// No further rerun starts after this long.
const PATIENCE: Duration = Duration::from_secs(1);

/// How a solution did on one input, its first run included.
#[derive(Clone, Copy)]
pub struct Reruns {
    pub runs: usize,
    /// Those that failed just as the first did.
    pub alike: usize,
}

impl Reruns {
    pub fn vary(self) -> bool {
        self.alike < self.runs
    }
}

/// An error if the reference does not stand by its answer.
pub fn confirm(
    session: &Session,
    source: &InputSource,
    solution: &Built,
    args: GeneratorArgs,
    failure: &Failure,
) -> Result<Reruns> {
    // Only a wrong answer's message is free of times and addresses.
    let symptom = |Failure { result, .. }: &Failure| {
        let is_wrong = result.verdict() == Verdict::WrongAnswer;
        (
            result.verdict(),
            result.finding.message.clone().filter(|_| is_wrong),
        )
    };
    session.progress.begin("confirming", 0);
    let (started, mut reruns) = (Instant::now(), Reruns { runs: 1, alike: 1 });
    while reruns.runs == 1 || reruns.runs <= MOST_RERUNS && started.elapsed() < PATIENCE {
        let again = session.with_worker(|worker| {
            let answered = source.answer_again(worker, &failure.sample);
            let tested =
                answered.and_then(|()| source.test(worker, solution, failure.sample.clone()));
            tested.map_err(|reason| source.error(reason, args))
        })?;
        reruns.runs += 1;
        reruns.alike += usize::from(again.is_some_and(|it| symptom(&it) == symptom(failure)));
    }
    Ok(reruns)
}
