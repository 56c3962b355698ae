//! Makes the largest input that a problem's *spec*, the description of its input, allows.
//!
//! An array that is long enough for the inputs that a brute force can answer may still be too
//! short. A crash on this input shows that with no answer.

use crate::error::Result;
use crate::input::{Bounds, GenerateOptions, GeneratedInput, generate, largest};
use crate::judge::{ToolError, Worker};
use crate::workflow::generating::input_source::InputSource;
use crate::workflow::generating::sample::GeneratedCase;

/// No count is above this, whatever the spec allows.
const MAX_SIZE: u64 = 2_000_000;
/// This many tests of a rejected input are validated one by one, to keep the legal ones.
const MAX_TRIED_TESTS: usize = 8;

/// Returns `None` if there is no spec that bounds the size, or if its input may not be legal.
pub fn largest_input(worker: &mut Worker, inputs: &InputSource) -> Result<Option<GeneratedCase>> {
    let Some(spec) = inputs.judge.spec else {
        return Ok(None);
    };
    // A generator may keep a guarantee that the spec cannot.
    let is_doubtful = inputs.generating_spec().is_none() && !spec.unchecked.is_empty();
    if is_doubtful || !largest::unbounded_names(spec).sizes.is_empty() {
        return Ok(None);
    }
    let bounds = Bounds::of(spec);
    let Some(shape) = largest::input_shapes(&bounds).into_iter().next() else {
        return Ok(None);
    };
    let options = GenerateOptions {
        seed: 0,
        size: MAX_SIZE,
        max_value: None,
        scale: shape.scale,
    };
    let Ok(bytes) = generate(&bounds, options) else {
        return Ok(None);
    };
    let mut input = GeneratedInput::unmeasured(bytes);
    match inputs.keep_legal_part(worker, &mut input, MAX_TRIED_TESTS) {
        Ok(()) => Ok(Some(GeneratedCase {
            input: input.bytes,
            answer: None,
        })),
        Err(ToolError::Unable(error)) => Err(error),
        Err(_) => Ok(None),
    }
}
