//! What the workers of a search record of its *rounds*, each of which tries one input.
//!
//! Rounds end in any order. Whatever decides the result is kept by its round's number, so that the
//! earliest counts, however many workers there are. The *reference* is the trusted solution, and a
//! *spec* describes the input's format.

use std::collections::{BTreeMap, HashMap};

use xxhash_rust::xxh3::xxh3_128_with_seed;

use super::coverage::CoverageCounter;
use super::findings::{FoundFailure, RunTimeChecks};
use crate::error::{Error, Message, Result, error};

/// A search is given up once this many inputs have been rejected, or have made the reference crash,
/// and none has passed.
const MAX_SKIPPED_BEFORE_A_PASS: u64 = 300;
/// The same for inputs on which the reference runs out of time, each of which takes seconds.
const MAX_TIMEOUTS_BEFORE_A_PASS: u64 = 4;
/// A failed run-time check may be harmless, and hide the fault that the user is looking for. So
/// with a reference, the search goes on for this many rounds, in case an answer is wrong too.
const ROUNDS_AFTER_FAILED_CHECK: u64 = 1000;
/// A tool has let next to nothing through, if it passed under this many inputs and under one in
/// this many.
const NEXT_TO_NOTHING: u64 = 50;

/// Why a round stopped the search.
pub enum Stop {
    Found(Box<FoundFailure>),
    /// One of the problem's own programs failed, such as its generator.
    BrokenTool(Error),
    /// The spec allows no input that has not been tried.
    Exhausted,
}

pub struct StopInRound {
    pub round_number: u64,
    pub stop: Stop,
}

/// What the workers record while they search.
#[derive(Default)]
pub struct Record {
    pub finished_rounds: u64,
    pub counter: CoverageCounter,
    /// The earliest round that has had each of the spec's inputs, by the input's hash.
    first_rounds: HashMap<u128, u64>,
    stops_by_round: BTreeMap<u64, Stop>,
    /// The inputs on which the answer is right, but a run-time check fails.
    failed_checks_by_round: BTreeMap<u64, FoundFailure>,
    /// The earliest skipped round's number, and its error in case nearly all rounds are skipped.
    first_skip: Option<Skip>,
}

struct Skip {
    round_number: u64,
    error: Error,
}

impl Record {
    /// Gives the number of the last round that counts.
    pub fn last_round(&self) -> u64 {
        match self.failed_checks_by_round.first_key_value() {
            Some((number, _)) => number + ROUNDS_AFTER_FAILED_CHECK,
            None => u64::MAX,
        }
    }

    pub fn add_stop(&mut self, round_number: u64, stop: Stop) {
        self.stops_by_round.insert(round_number, stop);
    }

    pub fn add_failed_check(&mut self, round_number: u64, found: FoundFailure) {
        self.failed_checks_by_round.insert(round_number, found);
    }

    pub fn has_failed_check_before(&self, round_number: u64) -> bool {
        let mut earlier = self.failed_checks_by_round.range(..round_number);
        earlier.next().is_some()
    }

    /// Whether an earlier round has this input, with the same checks. That round's result then
    /// stands for both.
    pub fn is_repeat(&mut self, input: &[u8], checks: RunTimeChecks, round_number: u64) -> bool {
        let hash = xxh3_128_with_seed(input, checks as u64);
        let first_round = self.first_rounds.entry(hash).or_insert(round_number);
        *first_round = round_number.min(*first_round);
        *first_round < round_number
    }

    /// Takes the earliest stop. A failed check decides if it came before that stop, unless that is
    /// another failure soon after it.
    pub fn take_deciding_stop(&mut self) -> Option<StopInRound> {
        let last_round = self.last_round();
        let first_stop = self.stops_by_round.pop_first();
        let first_stop = first_stop.map(|(round_number, stop)| StopInRound { round_number, stop });
        let Some((check_round, failed_check)) = self.failed_checks_by_round.pop_first() else {
            return first_stop;
        };
        if let Some(first) = first_stop {
            let is_failure = matches!(first.stop, Stop::Found(_));
            if first.round_number < check_round || (is_failure && first.round_number <= last_round)
            {
                return Some(first);
            }
        }
        Some(StopInRound {
            round_number: check_round,
            stop: Stop::Found(Box::new(failed_check)),
        })
    }

    pub fn keep_first_skip(&mut self, round_number: u64, error: Error) {
        let first = &self.first_skip;
        if first
            .as_ref()
            .is_none_or(|skip| round_number < skip.round_number)
        {
            self.first_skip = Some(Skip {
                round_number,
                error,
            });
        }
    }

    fn skipped_inputs(&self) -> u64 {
        let coverage = &self.counter.coverage;
        coverage.rejected_inputs + coverage.reference_failures + coverage.reference_timeouts
    }

    pub fn is_hopeless(&self) -> bool {
        let coverage = &self.counter.coverage;
        coverage.different_inputs == 0
            && (self.skipped_inputs() >= MAX_SKIPPED_BEFORE_A_PASS
                || coverage.reference_timeouts >= MAX_TIMEOUTS_BEFORE_A_PASS)
    }

    /// Fails if nearly every input was skipped, since the validator or the reference is then more
    /// likely to be at fault than the inputs.
    pub fn check_skipped_share(&self) -> Result<()> {
        let coverage = &self.counter.coverage;
        let passed = coverage.different_inputs;
        let skipped = self.skipped_inputs();
        let Some(skip) = &self.first_skip else {
            return Ok(());
        };
        if passed >= NEXT_TO_NOTHING
            || passed * NEXT_TO_NOTHING >= skipped
            || (coverage.is_exhaustive && passed > 0)
        {
            return Ok(());
        }
        let help = if coverage.rejected_inputs > 0 {
            "check the validator; if it is right, add the rule to the spec, or write a generator"
        } else {
            "check the reference; if it relies on a guarantee that the spec lacks, write a validator"
        };
        Err(error!(
            "{skipped} of {} inputs from the spec could not be used; first, {}",
            skipped + passed,
            skip.error.message().text,
            help = "{help}"
        ))
    }

    pub fn note_on_failing_reference(&self) -> Option<Message> {
        if self.counter.coverage.reference_failures == 0 {
            return None;
        }
        let text = self.first_skip.as_ref()?.error.message().text;
        Some(format!("inputs that may be illegal were skipped; first, {text}").into())
    }
}
