//! The generated inputs that the edited versions of a solution are tried on. They are those of a
//! `judge stress`, but each is made and answered only once, however many versions run on it.
//!
//! They are made in *blocks*, when a block is first asked for. Inputs come from a generator
//! program, or from a *spec* of their format, and the *reference* is the trusted solution that
//! answers them.

use std::collections::HashSet;
use std::time::{Duration, Instant};

use xxhash_rust::xxh3::xxh3_128;

use super::clock::Clock;
use super::trial::Trial;
use crate::error::Result;
use crate::input::Text;
use crate::judge::{Session, ToolError, Worker};
use crate::problem::Case;
use crate::workflow::generating::input_source::GeneratorArgs;
use crate::workflow::generating::sample::GeneratedCase;
use crate::workflow::generating::stress::{
    InputKind, LARGE_SIZES, Round, RoundInput, Schedule, SearchPlan, Tester,
};

const ROUNDS_PER_BLOCK: u64 = 50;
const CHANGED_INPUTS_PER_BLOCK: u64 = 25;
/// The blocks before this one go from the smallest inputs to the usual largest. This one has a few
/// that are far larger.
pub const LARGE_BLOCK: usize = 3;
/// So many rounds of the first block are made even if the time is up.
const MIN_ROUNDS: u64 = 10;
/// Of the rounds in which `judge stress` has run-time checks, one in this many has them here.
const CHECK_SPACING: usize = 2;
/// While edits are tested, the reference gets this long for an input from a spec, and
/// `REFERENCE_TIME_FACTOR` times what it takes on a tiny one. Then the inputs are made smaller.
const MIN_REFERENCE_TIME: Duration = Duration::from_millis(300);
const REFERENCE_TIME_FACTOR: u32 = 4;

pub struct InputPool {
    /// Some inputs of each block are made from these by small changes. An edit that mends a failing
    /// input by chance is most likely to fail on a similar one.
    pub models: Vec<Text>,
    schedule: Schedule,
    blocks: Vec<Vec<Trial>>,
    next_round: u64,
    input_hashes: HashSet<u128>,
}

struct MadeInput {
    sample: GeneratedCase,
    is_checked: bool,
}

impl InputPool {
    pub fn new(plan: &SearchPlan, tester: &Tester) -> Self {
        let schedule = Schedule {
            options: plan.options,
            uses_spec: tester.spec_inputs.is_some(),
        };
        Self {
            models: Vec::new(),
            schedule,
            blocks: Vec::new(),
            next_round: 0,
            input_hashes: HashSet::new(),
        }
    }

    pub fn blocks(&self) -> &[Vec<Trial>] {
        &self.blocks
    }

    /// Makes the blocks up to this one, unless they are there. A block has no input that an earlier
    /// one has, so it may be empty.
    pub fn fill_through(
        &mut self,
        last_block: usize,
        session: &Session,
        tester: &Tester,
        clock: &Clock,
    ) -> Result<()> {
        while self.blocks.len() <= last_block {
            let made: Vec<MadeInput> =
                if self.blocks.len() == LARGE_BLOCK && self.schedule.uses_spec {
                    session.with_worker(|worker| self.make_large_inputs(worker, tester))?
                } else {
                    self.make_usual_inputs(session, tester, clock)?
                };
            let mut block: Vec<Trial> = Vec::new();
            let mut checkable_count: usize = 0;
            for input in made {
                if self.input_hashes.insert(xxh3_128(&input.sample.input)) {
                    block.push(Trial {
                        wants_checks: input.is_checked
                            && checkable_count.is_multiple_of(CHECK_SPACING),
                        ..Trial::generated(&input.sample)
                    });
                    checkable_count += usize::from(input.is_checked);
                }
            }
            self.blocks.push(block);
        }
        Ok(())
    }

    fn make_usual_inputs(
        &mut self,
        session: &Session,
        tester: &Tester,
        clock: &Clock,
    ) -> Result<Vec<MadeInput>> {
        let first_round = self.next_round;
        let offsets: Vec<u64> = (0..ROUNDS_PER_BLOCK + CHANGED_INPUTS_PER_BLOCK).collect();
        let made = session.map(&offsets, |worker, &offset| {
            let number = first_round + offset;
            let round = self.schedule.round(number);
            if number >= MIN_ROUNDS && !clock.is_before(1.0) {
                Ok(None)
            } else if offset >= ROUNDS_PER_BLOCK {
                self.make_changed_input(worker, tester, round)
            } else if round.kind == InputKind::Large {
                Ok(None)
            } else {
                make_input(worker, tester, round)
            }
        })?;
        self.next_round += ROUNDS_PER_BLOCK;
        Ok(made.into_iter().flatten().collect())
    }

    fn make_changed_input(
        &self,
        worker: &mut Worker,
        tester: &Tester,
        round: Round,
    ) -> Result<Option<MadeInput>> {
        let seed = round.args.seed;
        if let Some(spec_inputs) = &tester.spec_inputs
            && let Some(model) = fastrand::Rng::with_seed(seed).choice(&self.models)
            && let Some(made) = spec_inputs.with_small_changes(model, Case::UNSAVED, seed)
        {
            return validate_and_answer(worker, tester, round, made);
        }
        Ok(None)
    }

    /// Each size is tried only if the reference has coped with the one before.
    fn make_large_inputs(&self, worker: &mut Worker, tester: &Tester) -> Result<Vec<MadeInput>> {
        let mut made: Vec<MadeInput> = Vec::new();
        for (offset, size) in (0..).zip(LARGE_SIZES) {
            let mut round = self.schedule.round(self.next_round + offset);
            round.kind = InputKind::Large;
            round.args.size = size;
            round.value_reach = None;
            round.is_checked = false;
            match make_input(worker, tester, round)? {
                Some(input) => made.push(input),
                None => break,
            }
        }
        Ok(made)
    }
}

fn make_input(worker: &mut Worker, tester: &Tester, round: Round) -> Result<Option<MadeInput>> {
    match tester.input_of(worker, round) {
        Ok(made) => validate_and_answer(worker, tester, round, made),
        // A spec's rules may be too hard to meet in one round, and not in the next.
        Err(_) if tester.spec_inputs.is_some() => Ok(None),
        Err(failure) => Err(tester.inputs.error_for(failure, round.args)),
    }
}

/// Returns `None` for an input that has to be skipped, as when the validator rejects it.
fn validate_and_answer(
    worker: &mut Worker,
    tester: &Tester,
    round: Round,
    mut made: RoundInput,
) -> Result<Option<MadeInput>> {
    let inputs = &tester.inputs;
    match tester.case_of(worker, &mut made) {
        Ok(sample) => Ok(Some(MadeInput {
            sample,
            is_checked: round.is_checked,
        })),
        Err(ToolError::Unable(error)) => Err(error),
        Err(failure) => match tester.reason_to_skip(worker, round, &made, &failure)? {
            Some(_) => Ok(None),
            None => Err(inputs.error_on(failure, round.args, &made.input.bytes)),
        },
    }
}

/// A brute force would otherwise take seconds over each of the first inputs that are too large.
pub fn hurry_reference(session: &Session, tester: &mut Tester) -> Result<()> {
    if tester.spec_inputs.is_none() || !tester.has_reference() {
        return Ok(());
    }
    let started = Instant::now();
    session.with_worker(|worker| {
        // A failure here will come again when the inputs are made, and is reported then.
        if let Ok(tiny) = tester.random_input(worker, GeneratorArgs { seed: 0, size: 1 }) {
            let _ = tester.inputs.answer(worker, tiny.bytes);
        }
        Ok(())
    })?;
    tester.limit_reference(MIN_REFERENCE_TIME + started.elapsed() * REFERENCE_TIME_FACTOR);
    Ok(())
}
