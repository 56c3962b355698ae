//! Tries generated inputs until the solution fails on one.
//!
//! Each input is a round. A round's input depends only on its number (`schedule.rs`), and the
//! earliest round that stops the search is the one that counts. The search therefore finds the same
//! failure with any number of workers.
//!
//! Inputs come from a generator program, or from a *spec* of their format. A spec may allow inputs
//! that the problem does not, or that are too much for the *reference*, the trusted solution. So
//! such an input is skipped and counted, whereas a generator's is an error.

use std::collections::{BTreeMap, HashMap};
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

use xxhash_rust::xxh3::xxh3_128_with_seed;

use super::coverage::{CoverageCounter, SearchFacts};
use super::events::Reporter;
use super::findings::{Failure, FoundFailure, InputOrigin, RunTimeChecks, SearchResult};
use super::schedule::{InputKind, OFTEN_CHECKED_ROUNDS, Round, Schedule};
use super::slow_reference::lower_caps;
use super::spec_inputs::RoundInput;
use super::tester::Tester;
use crate::error::{Error, Message, Result, error};
use crate::judge::{Session, ToolError, Worker};
use crate::problem::Role;

/// A search is given up once this many inputs have been rejected, or have made the reference crash,
/// and none has passed.
const MAX_SKIPPED_BEFORE_A_PASS: u64 = 300;
/// The same for inputs on which the reference runs out of time, each of which takes seconds.
const MAX_TIMEOUTS_BEFORE_A_PASS: u64 = 4;
/// This many tests of a rejected input are validated one by one, to keep the legal ones.
const MAX_TRIED_TESTS: usize = 8;
/// A failed run-time check may be harmless, and hide the fault that the user is looking for. So
/// with a reference, the search goes on for this many rounds, in case an answer is wrong too.
const ROUNDS_AFTER_FAILED_CHECK: u64 = 1000;
/// A tool has let next to nothing through, if it passed under this many inputs and under one in
/// this many.
const NEXT_TO_NOTHING: u64 = 50;

/// Why a round stopped the search.
enum Stop {
    Found(Box<FoundFailure>),
    /// One of the problem's own programs failed, such as its generator.
    BrokenTool(Error),
    /// The spec allows no input that has not been tried.
    Exhausted,
}

/// What the workers record while they search.
#[derive(Default)]
struct Record {
    finished_rounds: u64,
    counter: CoverageCounter,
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

struct RunningSearch<'a> {
    session: &'a Session,
    tester: &'a Tester<'a>,
    schedule: Schedule,
    time: Duration,
    started: Instant,
    record: Mutex<Record>,
}

/// Runs rounds until one fails, or until the rounds or the `time` run out. An interrupt ends the
/// search just as running out of time does.
pub fn search(
    session: &Session,
    tester: &Tester,
    schedule: Schedule,
    time: Duration,
    reporter: &mut Reporter,
) -> Result<SearchResult> {
    let search = RunningSearch {
        session,
        tester,
        schedule,
        time,
        started: Instant::now(),
        record: Mutex::default(),
    };
    session.progress.begin("searching", 0);
    let max_rounds = schedule.options.max_rounds;
    let max_rounds = max_rounds.map_or(usize::MAX, |rounds| rounds as usize);
    match session.for_each_parallel(max_rounds, &|worker, number| {
        search.try_round(worker, number as u64)
    }) {
        Ok(()) | Err(Error::Cancelled) => {}
        Err(error) => return Err(error),
    }
    search.conclude(reporter)
}

impl RunningSearch<'_> {
    fn record(&self) -> MutexGuard<'_, Record> {
        self.record.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Returns whether the search should go on.
    fn try_round(&self, worker: &mut Worker, number: u64) -> Result<bool> {
        let round = self.schedule.round(number);
        let stop = self.run_round(worker, number, round)?;
        let mut record = self.record();
        match stop {
            Some(Stop::Found(found))
                if found.failure.needed_checks() == RunTimeChecks::On
                    && self.tester.has_reference() =>
            {
                record.failed_checks_by_round.insert(number, *found);
            }
            Some(stop) => {
                record.stops_by_round.insert(number, stop);
                return Ok(false);
            }
            None => {}
        }
        record.finished_rounds += 1;
        let rounds = record.finished_rounds;
        let rate = rounds as f64 / self.started.elapsed().as_secs_f64();
        self.session.progress.describe(format!(
            "{rounds} rounds, {rate:.0} a second, size {}",
            round.args.size
        ));
        Ok(self.started.elapsed() < self.time
            && number < record.last_round()
            && !record.is_hopeless())
    }

    fn run_round(&self, worker: &mut Worker, number: u64, round: Round) -> Result<Option<Stop>> {
        self.session.cancel.check()?;
        // A small search goes on until it has had its share of rounds with run-time checks.
        if let InputKind::Smallest(index) = round.kind
            && number >= OFTEN_CHECKED_ROUNDS
            && let Some(spec_inputs) = &self.tester.spec_inputs
            && spec_inputs.has_no_input_from(index)
        {
            return Ok(Some(Stop::Exhausted));
        }
        let mut made = match self.tester.input_of(worker, round) {
            Ok(made) => made,
            Err(tool_failure) => {
                let error = self.tester.inputs.error_for(tool_failure, round.args);
                return unless_cancelled(error).map(|error| Some(Stop::BrokenTool(error)));
            }
        };
        let mut checks = self.tester.checks_of(round);
        if self
            .record()
            .failed_checks_by_round
            .range(..number)
            .next()
            .is_some()
        {
            checks = RunTimeChecks::Off;
        }
        if self.schedule.uses_spec && self.is_repeat(&made.input.bytes, checks, number) {
            return Ok(None);
        }
        let started = Instant::now();
        match self.test(worker, round, checks, &mut made) {
            Ok(None) => Ok(None),
            Ok(Some(failure)) => Ok(Some(Stop::Found(Box::new(FoundFailure {
                args: round.args,
                origin: made.origin,
                failure,
            })))),
            Err(ToolError::Unable(error)) => Err(error),
            Err(tool_failure) => {
                let is_skipped = self.skip(worker, round, &made, &tool_failure, started)?;
                let error =
                    self.tester
                        .inputs
                        .error_on(tool_failure, round.args, &made.input.bytes);
                if !is_skipped {
                    return Ok(Some(Stop::BrokenTool(error)));
                }
                self.record().keep_first_skip(number, error);
                Ok(None)
            }
        }
    }

    /// Whether an earlier round has this input, with the same checks. That round's result then
    /// stands for both.
    fn is_repeat(&self, input: &[u8], checks: RunTimeChecks, number: u64) -> bool {
        let hash = xxh3_128_with_seed(input, checks as u64);
        let mut record = self.record();
        let first_round = record.first_rounds.entry(hash).or_insert(number);
        *first_round = number.min(*first_round);
        *first_round < number
    }

    /// Returns `None` if the solution passes. The validator may leave only a part of the input.
    fn test(
        &self,
        worker: &mut Worker,
        round: Round,
        checks: RunTimeChecks,
        made: &mut RoundInput,
    ) -> Result<Option<Failure>, ToolError> {
        let inputs = &self.tester.inputs;
        inputs.keep_legal_part(worker, &mut made.input, MAX_TRIED_TESTS)?;
        let sample = inputs.answer(worker, made.input.bytes.clone())?;
        if let Some(result) = self.tester.find_fault(worker, &sample, checks)? {
            return Ok(Some(Failure { sample, result }));
        }
        let generator_size = (made.origin == InputOrigin::Generator).then_some(round.args.size);
        let counter = &mut self.record().counter;
        counter.count_pass(&made.input, generator_size, sample.answer.as_deref());
        if checks == RunTimeChecks::On && self.tester.self_checks.has_checked_build() {
            counter.coverage.checked_inputs += 1;
        }
        Ok(None)
    }

    /// Counts an input on which a tool failed, if the search may go on without it. Returns whether
    /// it may.
    fn skip(
        &self,
        worker: &mut Worker,
        round: Round,
        made: &RoundInput,
        tool_failure: &ToolError,
        started: Instant,
    ) -> Result<bool> {
        let Some(spec_inputs) = &self.tester.spec_inputs else {
            return Ok(false);
        };
        match tool_failure {
            ToolError::Rejected(_) => self.record().counter.coverage.rejected_inputs += 1,
            ToolError::LimitExceeded(_) => {
                lower_caps(&self.tester.inputs, spec_inputs, worker, round, made)?;
                let counter = &mut self.record().counter;
                counter.coverage.reference_timeouts += 1;
                counter.time_lost += started.elapsed();
            }
            // The input may break a guarantee that the reference relies on.
            ToolError::ReferenceFailed(_) if self.tester.may_make_illegal_inputs => {
                self.record().counter.coverage.reference_failures += 1;
            }
            _ => return Ok(false),
        }
        Ok(true)
    }

    fn conclude(self, reporter: &mut Reporter) -> Result<SearchResult> {
        let elapsed = self.started.elapsed();
        let mut record = std::mem::take(&mut *self.record());
        let mut rounds = record.finished_rounds;
        let mut found: Option<FoundFailure> = None;
        match record.take_deciding_stop() {
            Some((_, Stop::BrokenTool(error))) => return Err(error),
            Some((number, Stop::Found(failure))) => {
                rounds = number + 1;
                found = Some(*failure);
            }
            Some((number, Stop::Exhausted)) => {
                rounds = number;
                let coverage = &mut record.counter.coverage;
                coverage.is_exhaustive = self.schedule.options.max_value.is_none()
                    && coverage.reference_timeouts + coverage.reference_failures == 0;
            }
            None => {}
        }
        if found.is_none() {
            record.check_skipped_share()?;
            if let Some(note) = record.note_on_failing_reference() {
                reporter.add_note(note)?;
            }
        }

        let tools = &self.tester.inputs.judge.tools;
        let label_of = |role: Role| tools.get(role).map(|tool| tool.label.as_str());
        let caps = self
            .tester
            .spec_inputs
            .as_ref()
            .map(|inputs| *inputs.caps());
        let caps = caps.unwrap_or_default();
        if let Some(note) = label_of(Role::Reference).and_then(|reference| caps.note(reference)) {
            reporter.add_note(note)?;
        }
        let spec = self.tester.inputs.generating_spec();
        let mut coverage = record.counter.finish(&SearchFacts {
            rounds,
            rounds_to_top: self.schedule.rounds_to_top(),
            working_time: (self.schedule.options.max_rounds != Some(rounds))
                .then(|| elapsed * self.session.jobs() as u32),
            generator: label_of(Role::Generator),
            reference: label_of(Role::Reference),
            were_inputs_kept_tiny: caps.are_tiny(),
            has_guesses: spec.is_some_and(|spec| spec.rules.iter().any(|rule| rule.is_guess)),
        });
        // The warnings are about a pass.
        if found.is_some() {
            coverage.warnings.clear();
        }
        Ok(SearchResult {
            rounds,
            elapsed,
            coverage,
            found,
        })
    }
}

fn unless_cancelled(error: Error) -> Result<Error> {
    match error {
        Error::Cancelled => Err(error),
        _ => Ok(error),
    }
}

impl Record {
    /// Gives the number of the last round that counts.
    fn last_round(&self) -> u64 {
        match self.failed_checks_by_round.first_key_value() {
            Some((number, _)) => number + ROUNDS_AFTER_FAILED_CHECK,
            None => u64::MAX,
        }
    }

    /// Takes the earliest stop, with the number of its round. A failed check decides if it came
    /// before that stop, unless that is another failure soon after it.
    fn take_deciding_stop(&mut self) -> Option<(u64, Stop)> {
        let last_round = self.last_round();
        let stop = self.stops_by_round.pop_first();
        let Some((check_round, failed_check)) = self.failed_checks_by_round.pop_first() else {
            return stop;
        };
        match stop {
            Some((number, Stop::Found(_))) if number <= last_round => stop,
            Some((number, _)) if number < check_round => stop,
            _ => Some((check_round, Stop::Found(Box::new(failed_check)))),
        }
    }

    fn keep_first_skip(&mut self, round_number: u64, error: Error) {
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

    fn is_hopeless(&self) -> bool {
        let coverage = &self.counter.coverage;
        coverage.different_inputs == 0
            && (self.skipped_inputs() >= MAX_SKIPPED_BEFORE_A_PASS
                || coverage.reference_timeouts >= MAX_TIMEOUTS_BEFORE_A_PASS)
    }

    /// Fails if nearly every input was skipped, since the validator or the reference is then more
    /// likely to be at fault than the inputs.
    fn check_skipped_share(&self) -> Result<()> {
        let coverage = &self.counter.coverage;
        let passed = coverage.different_inputs;
        let skipped = self.skipped_inputs();
        let Some(skip) = &self.first_skip else {
            return Ok(());
        };
        if passed >= NEXT_TO_NOTHING
            || passed * NEXT_TO_NOTHING >= skipped
            || coverage.is_exhaustive && passed > 0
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

    fn note_on_failing_reference(&self) -> Option<Message> {
        if self.counter.coverage.reference_failures == 0 {
            return None;
        }
        let text = self.first_skip.as_ref()?.error.message().text;
        Some(format!("inputs that may be illegal were skipped; first, {text}").into())
    }
}
