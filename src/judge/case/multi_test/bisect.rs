//! Finds the first test of a case on which a solution fails, by running it on some of the tests.
//!
//! The result is a test such that the solution passes the tests before it, and fails once that test
//! is added. Runs on such *leading* tests take long, so a cheaper search first picks a likely test.
//! It halves the tests again and again, which takes about as long as one run on all of them. Tests
//! are indexed from 0.

use std::ops::Range;
use std::time::Duration;

use super::division::Division;
use super::lines::Lines;
use super::trials::{Stop, Trials};
use crate::lang::Built;
use crate::verdict::Verdict;

/// When a timeout is looked for, tests that take longer than this together are taken to hold it.
const SLOW_TRIAL_TIME: Duration = Duration::from_millis(200);

/// What tells whether the solution fails on some of the tests.
#[derive(Clone, Copy)]
pub enum Criterion<'a> {
    /// The run ends with this verdict, as after a crash. Its output is not looked at.
    Ending(Verdict),
    /// The run is slow.
    Slowness,
    /// The checker, a program that judges outputs, rejects it. The case has no answer.
    CheckerAlone,
    /// The output does not agree with that of the reference, a trusted solution.
    Reference(&'a Built),
    /// The output does not agree with the tests' share of the answer.
    Divided {
        answer: &'a Lines,
        division: &'a Division,
    },
    /// The output is not what the answer goes on with.
    Undivided(&'a Lines),
}

pub struct Bisection<'a, 'b> {
    pub trials: &'a mut Trials<'b>,
    pub criterion: Criterion<'a>,
}

impl Bisection<'_, '_> {
    /// Finds the first test that fails. The search starts with the `suspect`, if there is one.
    pub fn first_failure(&mut self, suspect: Option<usize>) -> Result<usize, Stop> {
        let suspect = match suspect {
            Some(suspect) => suspect,
            None => self.likely_failure()?,
        };
        // These are numbers of leading tests.
        let mut passing = 0;
        let mut failing = self.trials.test_count();
        let mut first_tries = [suspect, suspect + 1].into_iter();
        while failing - passing > 1 {
            // State that is not reset mostly shows early, where the runs are short.
            let doubled = (2 * passing).clamp(1, passing.midpoint(failing));
            let count = first_tries.next().unwrap_or(doubled);
            if count <= passing || count >= failing {
                continue;
            }
            if self.fails(0..count, 0)? {
                failing = count;
            } else {
                passing = count;
            }
        }
        // The failure may not come back, or may lie only in the empty lines at the end.
        if failing == self.trials.test_count() && !self.fails(0..failing, 0)? {
            return Err(Stop::GaveUp);
        }
        Ok(passing)
    }

    /// Halves the tests, as if each failed or passed whatever came before it.
    pub fn likely_failure(&mut self) -> Result<usize, Stop> {
        // A checker can be given an undivided answer only from its start.
        if matches!(self.criterion, Criterion::Undivided(_)) && self.trials.has_checker() {
            return Ok(0);
        }
        let mut tests = 0..self.trials.test_count();
        let mut answer_line = 0;
        while tests.len() > 1 {
            let middle = tests.start.midpoint(tests.end);
            let first_half = tests.start..middle;
            if self.fails(first_half.clone(), answer_line)? {
                tests.end = middle;
                continue;
            }
            if let Criterion::Undivided(answer) = self.criterion {
                let tokens = self.trials.run(first_half)?.output.token_count();
                let matched = answer.lines_from(answer_line, tokens);
                answer_line = matched.ok_or(Stop::GaveUp)?.end;
            }
            tests.start = middle;
        }
        Ok(tests.start)
    }

    /// `answer_line` is where an undivided answer to these tests starts.
    fn fails(&mut self, tests: Range<usize>, answer_line: usize) -> Result<bool, Stop> {
        let trials = &mut *self.trials;
        let expected: Option<Vec<u8>> = match self.criterion {
            Criterion::Ending(verdict) => return Ok(trials.run(tests)?.has_failed_with(verdict)),
            Criterion::Slowness => {
                let trial = trials.run_within(tests, SLOW_TRIAL_TIME)?;
                return Ok(trial.is_none_or(|trial| trial.has_failed_with(Verdict::TimeLimit)));
            }
            Criterion::CheckerAlone => None,
            Criterion::Reference(reference) => {
                let answer = trials.ask_reference(reference, tests.clone())?;
                Some(answer.bytes().to_vec())
            }
            Criterion::Divided { answer, division } => {
                Some(division.answer_to(answer, tests.clone()))
            }
            // Most checkers read only as much of the answer as they need.
            Criterion::Undivided(answer) if trials.has_checker() => Some(answer.bytes().to_vec()),
            Criterion::Undivided(answer) => {
                let has_last_test = tests.end == trials.test_count();
                let trial = trials.run(tests)?;
                let end = trials.end_of_match(&trial.output, answer, answer_line)?;
                let is_right = end.is_some_and(|end| !has_last_test || end == answer.count());
                return Ok(trial.failure.is_some() || !is_right);
            }
        };
        Ok(!trials.judge(tests, expected.as_deref())?.passed())
    }
}
