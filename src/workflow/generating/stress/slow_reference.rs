//! Finds out why the *reference*, the trusted solution, ran out of time or memory on an input from
//! a spec, and keeps later inputs smaller in that respect.
//!
//! A *size* is a count or a length in the input, and any other number is a *value*. A reference may
//! be slow in either, as in `permutations(range(n))` or in `for x in range(10**9)`.

use super::findings::InputOrigin;
use super::schedule::{InputKind, Round};
use super::spec_inputs::{RoundInput, SpecInputs};
use crate::error::Result;
use crate::judge::{ToolError, Worker};
use crate::workflow::generating::input_source::InputSource;

/// Values that are no further from 0 than this slow no reference down.
const HARMLESS_VALUE: i128 = 5;

pub fn lower_caps(
    source: &InputSource,
    spec_inputs: &SpecInputs,
    worker: &mut Worker,
    round: Round,
    too_much: &RoundInput,
) -> Result<()> {
    let input = &too_much.input;
    let has_only_values = input.largest_count == 0;
    if let InputOrigin::ChangedCase(_) = too_much.origin {
        spec_inputs.caps().skips_changed_cases = true;
    } else if let InputKind::Smallest(index) = round.kind
        && too_much.origin == InputOrigin::Smallest
    {
        let mut caps = spec_inputs.caps();
        caps.smallest_end = Some(index.min(caps.smallest_end.unwrap_or(index)));
        if has_only_values {
            caps.lower_values(input.largest_value);
        }
    } else if has_only_values
        || (input.largest_value > HARMLESS_VALUE
            && too_much.origin != InputOrigin::Large
            && copes_with_small_values(source, spec_inputs, worker, round, input.largest_value)?)
    {
        spec_inputs.caps().lower_values(input.largest_value);
    } else {
        let failed_size = round.args.size.min(input.largest_count);
        spec_inputs.caps().lower_size(failed_size);
    }
    Ok(())
}

/// Runs the reference on the round's input again, but with values far below `failed_value`.
fn copes_with_small_values(
    source: &InputSource,
    spec_inputs: &SpecInputs,
    worker: &mut Worker,
    round: Round,
    failed_value: i128,
) -> Result<bool> {
    let retry = spec_inputs.input_of(Round {
        value_reach: Some(HARMLESS_VALUE),
        ..round
    })?;
    // The rules may keep the values up, as they do in a permutation.
    if 2 * retry.input.largest_value > failed_value {
        return Ok(false);
    }
    match source.answer(worker, retry.input.bytes) {
        Err(ToolError::Unable(error)) => Err(error),
        Err(ToolError::LimitExceeded(_)) => Ok(false),
        _ => Ok(true),
    }
}
