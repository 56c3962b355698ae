//! Keeps the inputs of a search small enough for a slow *reference*, the trusted solution that
//! answers them. This applies to inputs made from a *spec*, a description of the input's format.
//!
//! A *size* is a count or a length in the input, such as `n`. Any other number is a *value*. Each
//! time that the reference runs out of time or memory, the cap on one of the two is lowered.

use super::options::DEFAULT_MAX_SIZE;
use crate::error::Message;

/// A reference that loops over values copes with this one, and a square of it overflows 32 bits.
const FIRST_VALUE_CAP: i128 = 100_000;
/// A cap above this falls to a fraction. One below falls slowly, since the reference's time is
/// then likely to be exponential.
const MAX_SLOWLY_LOWERED: u64 = 100;
/// A search with a cap as low as these has tried next to nothing.
const TINY_SIZE: u64 = 3;
const TINY_VALUE: i128 = 5;

/// The default has no caps.
#[derive(Clone, Copy, Default)]
pub struct InputCaps {
    /// No count or length is above this.
    pub max_size: Option<u64>,
    /// No other number is further than this from 0, or from its legal value that is nearest to 0.
    pub max_value: Option<i128>,
    /// The smallest inputs are tried in order only up to this index.
    pub smallest_end: Option<usize>,
    /// Whether the problem's cases, with small changes, are no longer tried.
    pub skips_changed_cases: bool,
}

impl InputCaps {
    /// Takes note that an input of this size was too much.
    pub fn lower_size(&mut self, failed_size: u64) {
        let cap = if failed_size > MAX_SLOWLY_LOWERED {
            (failed_size / 4).max(MAX_SLOWLY_LOWERED)
        } else {
            (failed_size * 2 / 3).max(1)
        };
        self.max_size = Some(self.capped_size(cap));
    }

    /// Takes note that an input with this largest value was too much.
    pub fn lower_values(&mut self, failed_value: i128) {
        let slowly_lowered = i128::from(MAX_SLOWLY_LOWERED);
        let cap = if failed_value > slowly_lowered {
            let power_of_ten = 10i128.pow((failed_value / 10).ilog10());
            power_of_ten.clamp(slowly_lowered / 2, FIRST_VALUE_CAP)
        } else {
            (failed_value * 2 / 3).max(1)
        };
        self.max_value = self.capped_reach(Some(cap));
    }

    pub fn capped_size(self, size: u64) -> u64 {
        size.min(self.max_size.unwrap_or(size))
    }

    /// Gives the tighter of the cap on values and another limit on them.
    pub fn capped_reach(self, reach: Option<i128>) -> Option<i128> {
        [self.max_value, reach].into_iter().flatten().min()
    }

    pub fn are_tiny(self) -> bool {
        self.max_size.is_some_and(|size| size <= TINY_SIZE)
            || self.max_value.is_some_and(|value| value <= TINY_VALUE)
    }

    /// Tells the user which inputs the search has left out, if there are any caps.
    pub fn note(self, reference: &str) -> Option<Message> {
        let mut caps: Vec<String> = Vec::new();
        let mut flags: Vec<String> = Vec::new();
        if let Some(max_size) = self.max_size {
            caps.push(format!("counts up to {max_size}"));
            // A higher --max-size would make the usual inputs larger too.
            flags.push(format!("--max-size {}", max_size.min(DEFAULT_MAX_SIZE)));
        }
        if let Some(max_value) = self.max_value {
            caps.push(format!("the {max_value} or so legal values nearest to 0"));
            flags.push(format!("--max-value {max_value}"));
        }
        if caps.is_empty() {
            return None;
        }
        let caps = caps.join(" and ");
        Some(Message::new(
            format!("{reference} ran out of time or memory, so the search was limited to {caps}"),
            format!("to have no such wait, give {}", flags.join(" ")),
        ))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_high_cap_falls_fast_and_a_low_one_slowly_and_none_rises() {
        let mut caps = InputCaps::default();
        let sizes = [6400, 120, 30, 90, 1].map(|failed| {
            caps.lower_size(failed);
            caps.capped_size(u64::MAX)
        });
        assert_eq!(sizes, [1600, 100, 20, 20, 1]);
        let values = [1_000_000_000, 90_000, 200, 30, 5000].map(|failed| {
            caps.lower_values(failed);
            caps.max_value.unwrap()
        });
        assert_eq!(values, [100_000, 1000, 50, 20, 20]);
    }
}
