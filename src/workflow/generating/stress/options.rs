//! What the user can choose about a stress test.

use std::time::Duration;

use crate::compile::Variant;

#[derive(Clone, Copy)]
pub struct StressOptions {
    /// The seed of the first input. Each later input has the next one.
    pub first_seed: u64,
    /// The search ends after this many inputs, or after `search_time` if that comes first.
    pub max_rounds: Option<u64>,
    pub search_time: Duration,
    /// The largest size that an input is asked for with.
    pub max_size: u64,
    pub shrink_time: Duration,
    /// The build of the solution that is tested.
    pub variant: Variant,
    /// Without the reference, larger inputs can be tried for crashes and time-outs.
    pub uses_reference: bool,
    /// Whether a failure is saved even if its input comes from a spec that was only just inferred.
    pub saves_guessed_inputs: bool,
}
