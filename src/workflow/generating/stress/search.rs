//! Tries generated inputs until the solution fails on one.
//!
//! Each input is a round. A round's input depends only on its number (`schedule.rs`), and the
//! earliest round that stops the search is the one that counts. The search therefore finds the same
//! failure with any number of workers.
//!
//! Inputs come from a generator program, or from a *spec* of their format. A spec may allow inputs
//! that the problem does not, or that are too much for the *reference*, the trusted solution. So
//! such an input is skipped and counted, whereas a generator's is an error.

use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

use super::coverage::SearchFacts;
use super::events::Reporter;
use super::findings::{Failure, FoundFailure, InputOrigin, RunTimeChecks, SearchResult};
use super::record::{Record, Stop, StopInRound};
use super::schedule::{InputKind, OFTEN_CHECKED_ROUNDS, Round, Schedule};
use super::spec_inputs::RoundInput;
use super::tester::{SkipReason, Tester};
use crate::error::{Error, Result};
use crate::judge::{Session, ToolError, Worker};
use crate::problem::Role;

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
                record.add_failed_check(number, *found);
            }
            Some(stop) => {
                record.add_stop(number, stop);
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
            Err(ToolError::Unable(Error::Cancelled)) => return Err(Error::Cancelled),
            Err(tool_failure) => {
                let error = self.tester.inputs.error_for(tool_failure, round.args);
                return Ok(Some(Stop::BrokenTool(error)));
            }
        };
        let mut checks = self.tester.checks_of(round);
        if self.record().has_failed_check_before(number) {
            checks = RunTimeChecks::Off;
        }
        if self.schedule.uses_spec && self.record().is_repeat(&made.input.bytes, checks, number) {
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

    /// Returns `None` if the solution passes. The validator may leave only a part of the input.
    fn test(
        &self,
        worker: &mut Worker,
        round: Round,
        checks: RunTimeChecks,
        made: &mut RoundInput,
    ) -> Result<Option<Failure>, ToolError> {
        let sample = self.tester.case_of(worker, made)?;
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
        let reason = self
            .tester
            .reason_to_skip(worker, round, made, tool_failure)?;
        let counter = &mut self.record().counter;
        match reason {
            Some(SkipReason::Rejected) => counter.coverage.rejected_inputs += 1,
            Some(SkipReason::ReferenceTooSlow) => {
                counter.coverage.reference_timeouts += 1;
                counter.time_lost += started.elapsed();
            }
            Some(SkipReason::ReferenceFailed) => counter.coverage.reference_failures += 1,
            None => return Ok(false),
        }
        Ok(true)
    }

    fn conclude(self, reporter: &mut Reporter) -> Result<SearchResult> {
        let elapsed = self.started.elapsed();
        let mut record = std::mem::take(&mut *self.record());
        let mut rounds = record.finished_rounds;
        let mut found: Option<FoundFailure> = None;
        if let Some(StopInRound { round_number, stop }) = record.take_deciding_stop() {
            match stop {
                Stop::BrokenTool(error) => return Err(error),
                Stop::Found(failure) => {
                    rounds = round_number + 1;
                    found = Some(*failure);
                }
                Stop::Exhausted => {
                    rounds = round_number;
                    let coverage = &mut record.counter.coverage;
                    coverage.is_exhaustive = self.schedule.options.max_value.is_none()
                        && coverage.reference_timeouts + coverage.reference_failures == 0;
                }
            }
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
