//! What the user can choose about a stress test, which searches generated inputs for one that a
//! solution fails on, and then shrinks that input.

use std::time::Duration;

use crate::compile::Variant;

pub const DEFAULT_MAX_SIZE: u64 = 100;

#[derive(Clone, Copy)]
pub struct StressOptions {
    /// The seed of the first input. Each later input has the next one.
    pub first_seed: u64,
    /// The search ends after this many inputs, or after `search_time` if that comes first.
    pub max_rounds: Option<u64>,
    pub search_time: Duration,
    /// The largest size to ask for, if the user gives one. That is a generator's second argument,
    /// or else the largest count in an input.
    pub max_size: Option<u64>,
    /// How far from 0 any other number in an input may be, if the user limits that.
    pub max_value: Option<u64>,
    pub shrink_time: Duration,
    /// Which build of the solution is tested: the optimised one, or the one for `--debug`.
    pub variant: Variant,
    /// Whether outputs are compared with those of the reference, a trusted and often slow solution.
    /// Without it, larger inputs can be tried for crashes and time-outs.
    pub uses_reference: bool,
    /// Whether a failing input is saved even if its format was only just guessed from the cases.
    pub saves_guessed_inputs: bool,
}

impl StressOptions {
    /// Gives the largest size of the usual inputs. If the user gives none, a few inputs from a spec
    /// are larger.
    pub fn usual_max_size(self) -> u64 {
        self.max_size.unwrap_or(DEFAULT_MAX_SIZE)
    }
}
