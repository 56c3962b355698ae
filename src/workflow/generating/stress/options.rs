//! What the user can choose about a stress test, which searches generated inputs for one that a
//! solution fails on, and then shrinks that input.

use std::time::Duration;

use crate::compile::Variant;

#[derive(Clone, Copy)]
pub struct StressOptions {
    /// The seed of the first input. Each later input has the next one.
    pub first_seed: u64,
    /// The search ends after this many inputs, or after `search_time` if that comes first.
    pub max_rounds: Option<u64>,
    pub search_time: Duration,
    /// The largest size to ask for. That is a generator's second argument, or else the largest
    /// count in an input.
    pub max_size: u64,
    pub shrink_time: Duration,
    /// Which build of the solution is tested: the optimised one, or the one for `--debug`.
    pub variant: Variant,
    /// Whether outputs are compared with those of the reference, a trusted and often slow solution.
    /// Without it, larger inputs can be tried for crashes and time-outs.
    pub uses_reference: bool,
    /// Whether a failing input is saved even if its format was only just guessed from the cases.
    pub saves_guessed_inputs: bool,
}
