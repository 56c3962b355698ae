//! Tries generated inputs, small ones first, until one fails.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::sync::{Mutex, PoisonError};
use std::time::{Duration, Instant};

use crate::error::{Error, Result};
use crate::judge::{Session, ToolError};
use crate::lang::Built;
use crate::workflow::generating::input_source::{Failure, GeneratorArgs, InputSource};

const FIRST_CLIMB: u64 = 100;
const LONGEST_CLIMB: u64 = 6400;

#[derive(Clone, Copy)]
pub struct SearchPlan {
    pub seed: u64,
    pub rounds: Option<u64>,
    pub time: Duration,
    pub max_size: u64,
    pub shrink_time: Duration,
    /// Even a failure from a spec that was inferred on the spot is saved.
    pub saves_anyway: bool,
}

impl SearchPlan {
    /// Sizes climb from 1 to the most again and again, each time more slowly, so that a
    /// slow generator reaches the top and a fast one tries plenty of small inputs too.
    /// Only the round's number counts, which keeps a search the same at any `-j`.
    fn args(&self, round: u64) -> GeneratorArgs {
        let (mut step, mut climb) = (round, FIRST_CLIMB.min(self.rounds.unwrap_or(u64::MAX)));
        while step >= climb && climb < LONGEST_CLIMB {
            (step, climb) = (step - climb, climb * 2);
        }
        let height = ((step % climb) as f64 / (climb as f64 * 0.9 - 1.0).max(1.0)).min(1.0);
        let size = (self.max_size as f64).powf(height).round() as u64;
        GeneratorArgs {
            seed: self.seed.wrapping_add(round),
            size: size.clamp(1, self.max_size),
        }
    }
}

pub struct Search {
    pub rounds: u64,
    pub largest_size: u64,
    pub elapsed: Duration,
    pub found: Option<(GeneratorArgs, Failure)>,
}

/// An interrupt ends the search as its time would.
pub fn search(
    session: &Session,
    source: &InputSource,
    solution: &Built,
    plan: SearchPlan,
) -> Result<Search> {
    let started = Instant::now();
    let (passed, largest_size) = (AtomicU64::new(0), AtomicU64::new(0));
    let stops: Mutex<Vec<(u64, Result<Failure, ToolError>)>> = Mutex::default();
    session.progress.begin("searching", 0);
    let most_rounds = plan.rounds.map_or(usize::MAX, |rounds| rounds as usize);
    let outcome = session.for_each_parallel(most_rounds, &|worker, round| {
        let args = plan.args(round as u64);
        let tested = source
            .sample(worker, args)
            .and_then(|it| source.test(worker, solution, it));
        if let Err(ToolError::Unable(error)) = tested {
            return Err(error);
        }
        if let Some(stop) = tested.transpose() {
            stops
                .lock()
                .unwrap_or_else(PoisonError::into_inner)
                .push((round as u64, stop));
            return Ok(false);
        }
        let rounds = passed.fetch_add(1, Relaxed) + 1;
        largest_size.fetch_max(args.size, Relaxed);
        let rate = rounds as f64 / started.elapsed().as_secs_f64();
        session.progress.describe(format!(
            "{rounds} rounds, {rate:.0} a second, size {}",
            args.size
        ));
        Ok(started.elapsed() < plan.time)
    });
    if outcome != Err(Error::Cancelled) {
        outcome?;
    }
    let first = stops
        .into_inner()
        .unwrap_or_default()
        .into_iter()
        .min_by_key(|stop| stop.0);
    let (rounds, found) = match first {
        None => (passed.into_inner(), None),
        Some((round, Ok(failure))) => (round + 1, Some((plan.args(round), failure))),
        Some((round, Err(reason))) => return Err(source.error(reason, plan.args(round))),
    };
    Ok(Search {
        rounds,
        largest_size: largest_size.into_inner(),
        elapsed: started.elapsed(),
        found,
    })
}
