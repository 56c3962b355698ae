//! Keeps the smallest failing input so far, and tries others in its place.
//!
//! An input that is tried is a candidate. It replaces the best failure so far if it is simpler, is
//! valid as far as anything can tell, and fails in the same way. Candidates are tried in parallel,
//! but the first success in their fixed order is kept, so their speed does not matter.
//!
//! An edited input may break the problem's rules. Two things can *vouch* that it does not: the
//! problem's validator, which is a program, and its spec, which describes the input's format.

use std::collections::HashSet;
use std::ops::Range;
use std::time::Instant;

use xxhash_rust::xxh3::xxh3_128;

use crate::error::{Error, Result};
use crate::input::numbers::MagnitudeLimits;
use crate::input::{ShrinkGuide, SpecTrust, Text};
use crate::judge::{Session, ToolError, Worker};
use crate::problem::Role;
use crate::results::CaseResult;
use crate::text::{count, size};
use crate::verdict::Verdict;
use crate::workflow::generating::stress::findings::Failure;
use crate::workflow::generating::stress::tester::Tester;

const CANDIDATES_PER_WORKER: usize = 4;

pub struct Shrinker<'a> {
    pub session: &'a Session,
    pub tester: &'a Tester<'a>,
    /// Whether a validator or the spec can vouch for an edited input.
    pub can_validate: bool,
    /// The range that edited numbers have to stay in.
    pub number_range: MagnitudeLimits,
    /// The spec that edits follow, and how far it is trusted.
    pub format: ShrinkGuide,
    pub deadline: Instant,
    pub best: Failure,
    /// The input of `best`, split into lines and tokens.
    pub best_text: Text,
    /// The hashes of the candidates that have been tried in vain.
    rejected: HashSet<u128>,
}

/// An input to try, and its position among those of its kind.
struct Candidate {
    position: usize,
    input: Vec<u8>,
}

/// A candidate that still fails.
struct Success {
    position: usize,
    failure: Failure,
}

impl<'a> Shrinker<'a> {
    pub fn new(
        session: &'a Session,
        tester: &'a Tester<'a>,
        failure: &Failure,
        max_value: Option<u64>,
        deadline: Instant,
    ) -> Self {
        let text = Text::parse(&failure.sample.input);
        let vouching_format = format_of_vouching_spec(tester, &text);
        let can_validate =
            vouching_format.is_some() || tester.inputs.judge.tools.has(Role::Validator);
        // With nothing to say which numbers are legal, those in the generated input are a guide.
        let mut number_range = MagnitudeLimits::seen_in(&text);
        if can_validate {
            // No edit may take a number beyond what the user has allowed.
            let largest = max_value.map(|value| number_range.largest.max(value.into()));
            number_range = MagnitudeLimits::OPEN;
            number_range.largest = largest.unwrap_or(number_range.largest);
        }
        Self {
            session,
            tester,
            can_validate,
            number_range,
            format: vouching_format.unwrap_or_default(),
            deadline,
            best: failure.clone(),
            best_text: text,
            rejected: HashSet::new(),
        }
    }

    pub fn check_time(&self) -> Result<()> {
        self.session.cancel.check()?;
        if Instant::now() >= self.deadline {
            return Err(Error::Cancelled);
        }
        Ok(())
    }

    /// Tries the candidates at `positions`, which `make` makes from the best text. The first that
    /// still fails becomes the best failure, and its position is returned.
    pub fn keep_first_success(
        &mut self,
        mut positions: Range<usize>,
        make: impl Fn(&Text, usize) -> Vec<u8>,
    ) -> Result<Option<usize>> {
        loop {
            let batch = self.next_batch(&mut positions, &make)?;
            if batch.is_empty() {
                return Ok(None);
            }
            let success = self.session.find_first(&batch, |worker, candidate| {
                self.try_candidate(worker, candidate)
            })?;
            for candidate in &batch {
                // Whether those after the success were tried depends on timing, so they do not
                // count.
                if success
                    .as_ref()
                    .is_none_or(|success| candidate.position < success.position)
                {
                    self.rejected.insert(xxh3_128(&candidate.input));
                }
            }
            if let Some(Success { position, failure }) = success {
                self.keep(failure);
                return Ok(Some(position));
            }
        }
    }

    /// Makes enough candidates to keep the workers busy, and leaves out those not worth a run.
    fn next_batch(
        &self,
        positions: &mut Range<usize>,
        make: impl Fn(&Text, usize) -> Vec<u8>,
    ) -> Result<Vec<Candidate>> {
        let best_complexity = self.best_text.complexity();
        let mut batch: Vec<Candidate> = Vec::new();
        while batch.len() < CANDIDATES_PER_WORKER * self.session.jobs()
            && let Some(position) = positions.next()
        {
            self.check_time()?;
            let input = make(&self.best_text, position);
            if self.rejected.contains(&xxh3_128(&input))
                || batch.iter().any(|earlier| earlier.input == input)
            {
                continue;
            }
            let text = Text::parse(&input);
            if self.format.fits(&text) && text.complexity() < best_complexity {
                batch.push(Candidate { position, input });
            }
        }
        Ok(batch)
    }

    fn try_candidate(&self, worker: &mut Worker, candidate: &Candidate) -> Result<Option<Success>> {
        self.check_time()?;
        let failure = self.failure_on(worker, candidate.input.clone())?;
        Ok(failure.map(|failure| Success {
            position: candidate.position,
            failure,
        }))
    }

    /// Whether an input fails as the best one does. It is not kept, so it need not be simpler.
    pub fn fails_too(&self, text: &Text) -> Result<bool> {
        self.check_time()?;
        if !self.format.fits(text) {
            return Ok(false);
        }
        let failure = self
            .session
            .with_worker(|worker| self.failure_on(worker, text.render()))?;
        Ok(failure.is_some())
    }

    /// Returns `None` unless the input is valid, and fails as the best one does.
    fn failure_on(&self, worker: &mut Worker, input: Vec<u8>) -> Result<Option<Failure>> {
        let answered = self.tester.inputs.validate_and_answer(worker, input);
        let Some(sample) = unless_a_tool_failed(answered)? else {
            return Ok(None);
        };
        let tested = self
            .tester
            .find_fault(worker, &sample, self.best.needed_checks());
        match unless_a_tool_failed(tested)?.flatten() {
            Some(result) if self.fails_like_the_best(&result) => {
                Ok(Some(Failure { sample, result }))
            }
            _ => Ok(None),
        }
    }

    fn fails_like_the_best(&self, result: &CaseResult) -> bool {
        let best = &self.best.result;
        if result.verdict() != best.verdict() {
            return false;
        }
        // Malformed input crashes most programs, so an unvalidated one has to crash at the same
        // place.
        let may_be_another_crash = !self.can_validate && result.verdict() == Verdict::RuntimeError;
        !may_be_another_crash || crash_place(result) == crash_place(best)
    }

    fn keep(&mut self, failure: Failure) {
        self.best_text = Text::parse(&failure.sample.input);
        let tokens = count(self.best_text.token_count(), "token");
        let bytes = size(failure.sample.input.len() as u64);
        self.session
            .progress
            .describe(format!("shrinking: {tokens}, {bytes}"));
        self.best = failure;
    }
}

/// Gives the problem's spec as a guide, if it can vouch for edits of the `failing` input. The spec
/// has to accept that input. If a generator made the input, the spec must also express every
/// guarantee of the statement, since the generator may keep one that an edit would break.
fn format_of_vouching_spec(tester: &Tester, failing: &Text) -> Option<ShrinkGuide> {
    let spec = tester.inputs.judge.spec?;
    if tester.inputs.generating_spec().is_none() && !spec.unchecked.is_empty() {
        return None;
    }
    let format = ShrinkGuide {
        spec: Some(spec.clone()),
        trust: SpecTrust::Decides,
    };
    format.fits(failing).then_some(format)
}

/// Gives the start of a crash's message, such as `panicked at a.rs:3:5`, without the details.
fn crash_place(result: &CaseResult) -> Option<&str> {
    result.finding.message.as_deref()?.split(": ").next()
}

/// Gives `None` if one of the problem's own programs failed, as when the validator rejects a
/// candidate. Such a candidate is just passed over.
pub fn unless_a_tool_failed<T>(outcome: Result<T, ToolError>) -> Result<Option<T>> {
    match outcome {
        Ok(value) => Ok(Some(value)),
        Err(ToolError::Unable(error)) => Err(error),
        Err(_) => Ok(None),
    }
}
