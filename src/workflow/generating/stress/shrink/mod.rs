//! Shrinks a failing input, in three stages.
//!
//! 1. `smaller_seeds.rs` generates smaller inputs.
//! 2. `edits.rs` edits the text of the best one.
//! 3. `least_number.rs` lowers single numbers, where few values fail.
//!
//! `shrinker.rs` tries each proposal, and keeps the best failure so far. An edited input may break
//! the problem's rules, unless the problem's validator program or its spec says otherwise.

mod edits;
mod least_number;
mod shrinker;
mod smaller_seeds;

use std::time::Instant;

use super::confirm::{Reruns, confirm};
use super::events::Reporter;
use super::findings::{FoundFailure, InputOrigin, Shrunk};
use super::options::StressOptions;
use super::tester::Tester;
use crate::error::{Error, Result};
use crate::judge::Session;
use crate::verdict::Verdict;
use crate::workflow::generating::input_source::GeneratorArgs;
use least_number::lower_each_number;
use shrinker::Shrinker;

/// A larger input is not edited, since every candidate is a whole copy of it.
const MAX_EDITED_BYTES: usize = 16 << 20;
/// Inputs that serve to infer the format are generated with at least this size.
const MIN_FORMAT_EXAMPLE_SIZE: u64 = 30;

/// Shrinks the failure, and checks that the smaller one repeats too. `reruns` are those of the
/// failure as it was found.
pub fn shrink_and_confirm(
    session: &Session,
    tester: &Tester,
    found: &FoundFailure,
    mut reruns: Reruns,
    options: StressOptions,
    reporter: &mut Reporter,
) -> Result<Shrunk> {
    if !is_worth_shrinking(tester, found) {
        return Ok(Shrunk {
            valid: found.failure.clone(),
            unvalidated: None,
            is_smaller: false,
            is_complete: true,
            was_interrupted: false,
            elapsed: None,
        });
    }
    let mut shrunk = shrink(session, tester, found, options)?;
    // A Ctrl-C while shrinking means "that is small enough", so the work goes on.
    shrunk.was_interrupted = session.cancel.check().is_err();
    session.cancel.resume();
    if shrunk.is_smaller {
        match confirm(session, tester, found.args, &shrunk.valid) {
            Ok(later_reruns) => {
                // A solution that varied on either input is one that varies.
                if later_reruns.have_varied() || !reruns.have_varied() {
                    reruns = later_reruns;
                }
            }
            // The user will not wait for the smaller input to be confirmed, so the first is kept.
            Err(Error::Cancelled) => {
                shrunk.valid = found.failure.clone();
                shrunk.is_smaller = false;
                shrunk.is_complete = false;
                shrunk.was_interrupted = true;
            }
            Err(error) => return Err(error),
        }
    }
    if reruns.have_varied() {
        reporter.add_note(reruns.warning(&tester.solution.source.label))?;
    }
    Ok(shrunk)
}

fn is_worth_shrinking(tester: &Tester, found: &FoundFailure) -> bool {
    let is_own_case = matches!(found.origin, InputOrigin::OwnCase(_));
    // A large input would shrink to one that is just at the limit, and fails only now and then.
    if found.failure.exceeds_a_limit() {
        return !is_own_case && found.origin != InputOrigin::Large;
    }
    // Only a case's own answer shows that the output is wrong, so no other input can fail alike.
    let needs_its_answer = is_own_case
        && found.failure.result.verdict() == Verdict::WrongAnswer
        && tester.judging_tools().is_empty();
    !needs_its_answer
}

/// Only shrinks the failure. An interrupt ends that as running out of time does, and stays in
/// force.
pub fn shrink(
    session: &Session,
    tester: &Tester,
    found: &FoundFailure,
    options: StressOptions,
) -> Result<Shrunk> {
    let started = Instant::now();
    // Generating gets half of the time at most, so that editing has its turn.
    let mut shrinker = Shrinker::new(
        session,
        tester,
        &found.failure,
        options.max_value,
        started + options.shrink_time / 2,
    );
    session.progress.begin("shrinking", 0);
    let max_size = options.usual_max_size();
    let mut is_complete = has_finished(shrinker.generate_smaller(GeneratorArgs {
        size: found.args.size.min(max_size),
        ..found.args
    }))?;
    let best_generated = shrinker.best.clone();

    shrinker.deadline = started + options.shrink_time;
    if best_generated.sample.input.len() <= MAX_EDITED_BYTES {
        let example_size = found.args.size.max(MIN_FORMAT_EXAMPLE_SIZE).min(max_size);
        let example_args = GeneratorArgs {
            size: example_size,
            ..found.args
        };
        is_complete &= has_finished(shrinker.edit_until_stuck(example_args))?
            && has_finished(lower_numbers_and_edit(&mut shrinker, options))?;
    }

    let mut shrunk = Shrunk {
        valid: best_generated,
        unvalidated: None,
        is_complete,
        is_smaller: false,
        was_interrupted: false,
        elapsed: Some(started.elapsed()),
    };
    if shrinker.can_validate || shrinker.best.sample.input == shrunk.valid.sample.input {
        shrunk.valid = shrinker.best;
    } else {
        shrunk.unvalidated = Some(shrinker.best);
    }
    shrunk.is_smaller = shrunk.valid.sample.input != found.failure.sample.input;
    Ok(shrunk)
}

/// Whether a stage ran to its end. The deadline stops it with the same error as an interrupt does,
/// and neither is a failure.
fn has_finished(outcome: Result<()>) -> Result<bool> {
    match outcome {
        Ok(()) => Ok(true),
        Err(Error::Cancelled) => Ok(false),
        Err(error) => Err(error),
    }
}

/// Lowers single numbers, and edits again after each success. That takes many runs for a small
/// gain, so it gets a quarter of the time at most.
fn lower_numbers_and_edit(shrinker: &mut Shrinker, options: StressOptions) -> Result<()> {
    let deadline = Instant::now() + options.shrink_time / 4;
    shrinker.deadline = shrinker.deadline.min(deadline);
    while lower_each_number(shrinker)? {
        while shrinker.try_each_kind_of_edit()? {}
    }
    Ok(())
}
