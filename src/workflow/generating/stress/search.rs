//! Tries generated inputs, small ones first, until the solution fails on one.
//!
//! Each input is a round. A round's input depends only on its number, and the earliest round that
//! fails is the one that counts. The search therefore finds the same failure with any
//! number of workers.
//!
//! An input is made from a seed and a *size*, which says how large it should be.

use std::collections::BTreeMap;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::sync::{Mutex, PoisonError};
use std::time::Instant;

use super::events::{Reporter, StressEvent};
use super::findings::{Failure, FoundFailure, SearchResult};
use super::options::StressOptions;
use super::tester::Tester;
use crate::error::{Error, Result};
use crate::judge::{Session, ToolError, Worker};
use crate::problem::Role;
use crate::workflow::generating::input_source::GeneratorArgs;

// A climb is the rounds in which the size goes once from 1 up to the largest.
const FIRST_CLIMB_ROUNDS: u64 = 100;
const LONGEST_CLIMB_ROUNDS: u64 = 6400;
/// A climb reaches the largest size after this share of its rounds, and then stays there.
const RISING_SHARE: f64 = 0.9;

/// Runs rounds until one fails, or until the rounds or the time run out. An interrupt ends the
/// search just as running out of time does.
pub fn search(
    session: &Session,
    tester: &Tester,
    options: StressOptions,
    reporter: &mut Reporter,
) -> Result<SearchResult> {
    reporter.show(StressEvent::SearchStarted {
        solution: &tester.solution.source.label,
        judging_tools: &tester.judging_tools(),
        self_checks: &tester.self_checks,
    })?;
    let search = RunningSearch {
        session,
        tester,
        options,
        started: Instant::now(),
        passed_rounds: AtomicU64::new(0),
        largest_size: AtomicU64::new(0),
        stops_by_round: Mutex::default(),
    };
    session.progress.begin("searching", 0);
    let max_rounds = options
        .max_rounds
        .map_or(usize::MAX, |rounds| rounds as usize);
    match session.for_each_parallel(max_rounds, &|worker, round| {
        search.try_round(worker, round as u64)
    }) {
        Ok(()) | Err(Error::Cancelled) => {}
        Err(error) => return Err(error),
    }
    let result = search.into_result()?;
    // The reference, which gives the answers, may have been so slow that inputs were kept small.
    if let Some(reference) = tester.inputs.judge.tools.get(Role::Reference)
        && let Some(note) = tester.inputs.current_caps().note(&reference.label)
    {
        reporter.add_note(note)?;
    }
    Ok(result)
}

/// What the workers share while they search.
struct RunningSearch<'a> {
    session: &'a Session,
    tester: &'a Tester<'a>,
    options: StressOptions,
    started: Instant,
    passed_rounds: AtomicU64,
    largest_size: AtomicU64,
    /// Why each round that stopped the search did so: the solution failed (`Ok`), or one of the
    /// problem's own programs did, such as its generator (`Err`).
    stops_by_round: Mutex<BTreeMap<u64, Result<Failure, ToolError>>>,
}

impl RunningSearch<'_> {
    /// Returns whether the search should go on.
    fn try_round(&self, worker: &mut Worker, round: u64) -> Result<bool> {
        let args = args_of_round(round, self.options);
        let sample = self.tester.inputs.make_sample(worker, args);
        let stop = match sample.and_then(|sample| self.tester.find_failure(worker, sample)) {
            Ok(None) => {
                self.count_passed_round(args);
                return Ok(self.started.elapsed() < self.options.search_time);
            }
            Ok(Some(failure)) => Ok(failure),
            Err(ToolError::Unable(error)) => return Err(error),
            Err(tool_failure) => Err(tool_failure),
        };
        self.stops_by_round
            .lock()
            .unwrap_or_else(PoisonError::into_inner)
            .insert(round, stop);
        Ok(false)
    }

    fn count_passed_round(&self, args: GeneratorArgs) {
        let rounds = self.passed_rounds.fetch_add(1, Relaxed) + 1;
        self.largest_size.fetch_max(args.size, Relaxed);
        let rate = rounds as f64 / self.started.elapsed().as_secs_f64();
        self.session.progress.describe(format!(
            "{rounds} rounds, {rate:.0} a second, size {}",
            args.size
        ));
    }

    fn into_result(self) -> Result<SearchResult> {
        let mut result = SearchResult {
            rounds: self.passed_rounds.into_inner(),
            largest_size: self.largest_size.into_inner(),
            elapsed: self.started.elapsed(),
            found: None,
        };
        if let Some((round, stop)) = self
            .stops_by_round
            .into_inner()
            .unwrap_or_default()
            .pop_first()
        {
            let args = args_of_round(round, self.options);
            let failure =
                stop.map_err(|tool_failure| self.tester.inputs.error_for(tool_failure, args))?;
            result.rounds = round + 1;
            result.found = Some(FoundFailure { args, failure });
        }
        Ok(result)
    }
}

/// Gives the seed and the size of a round. Rounds count from 0.
///
/// The size climbs from 1 to the largest again and again, and each climb takes twice as many rounds
/// as the last. So a slow generator reaches the top, and a fast one tries many small inputs too.
fn args_of_round(round: u64, options: StressOptions) -> GeneratorArgs {
    let mut climb_rounds = FIRST_CLIMB_ROUNDS.min(options.max_rounds.unwrap_or(u64::MAX));
    let mut round_in_climb = round;
    while round_in_climb >= climb_rounds && climb_rounds < LONGEST_CLIMB_ROUNDS {
        round_in_climb -= climb_rounds;
        climb_rounds *= 2;
    }
    round_in_climb %= climb_rounds;
    let rising_rounds = (climb_rounds as f64 * RISING_SHARE - 1.0).max(1.0);
    let height = (round_in_climb as f64 / rising_rounds).min(1.0);
    // The size grows by a constant factor from round to round, so most rounds are small.
    let size = (options.max_size as f64).powf(height).round() as u64;
    GeneratorArgs {
        seed: options.first_seed.wrapping_add(round),
        size: size.clamp(1, options.max_size),
    }
}
