//! Keeps generated inputs small enough for a slow *reference*, the trusted solution that answers
//! them. This applies to inputs made from a *spec*, a description of the input's format.
//!
//! A *size* is a count or a length in the input, such as `n`. Any other number is a *value*.
//!
//! Each time that the reference runs out of time or memory, the caps are tightened. The sizes go
//! down first. If even a tiny input is too much, the reference must be looping over the values, as
//! in `for x in range(10**9)`. The values are then capped, and the sizes start again from the top.

use crate::error::Message;

/// A reference that is too slow at this size is slow because of the values.
const TINY_SIZE: u64 = 4;
const FIRST_VALUE_CAP: i128 = 10_000;
const LAST_VALUE_CAP: i128 = 10;

/// The default has no caps.
#[derive(Clone, Copy, Default, PartialEq)]
pub struct InputCaps {
    /// No count or length is above this.
    pub max_size: Option<u64>,
    /// No other number is further than this from 0, or from its legal value that is nearest to 0.
    pub max_value: Option<i128>,
}

impl InputCaps {
    /// Gives the caps to try next, after the reference was too slow under these caps on an input
    /// that was asked for with `size`. Returns `None` if they cannot be any tighter.
    pub fn tightened(self, size: u64) -> Option<Self> {
        let failed_size = self.capped_size(size);
        if failed_size > TINY_SIZE {
            return Some(Self {
                max_size: Some(failed_size * 2 / 3),
                ..self
            });
        }
        let max_value = match self.max_value {
            None => FIRST_VALUE_CAP,
            Some(cap) if cap > LAST_VALUE_CAP => cap / 10,
            Some(_) => return None,
        };
        Some(Self {
            max_size: None,
            max_value: Some(max_value),
        })
    }

    pub fn capped_size(self, size: u64) -> u64 {
        size.min(self.max_size.unwrap_or(size))
    }

    /// Tells the user which inputs the search has left out, if there are any caps.
    pub fn note(self, reference: &str) -> Option<Message> {
        let mut caps: Vec<String> = Vec::new();
        if let Some(max_size) = self.max_size {
            caps.push(format!("counts up to {max_size}"));
        }
        if let Some(max_value) = self.max_value {
            caps.push(format!("the {max_value} or so legal values nearest to 0"));
        }
        if caps.is_empty() {
            return None;
        }
        let caps = caps.join(" and ");
        Some(
            format!("{reference} ran out of time or memory, so the search was limited to {caps}")
                .into(),
        )
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn sizes_are_capped_before_values_and_the_tightening_ends() {
        let steps = std::iter::successors(Some(InputCaps::default()), |caps| caps.tightened(9));
        let steps: Vec<_> = steps
            .map(|caps| (caps.capped_size(9), caps.max_value))
            .collect();
        assert_eq!(
            steps[..4],
            [(9, None), (6, None), (4, None), (9, Some(10_000))]
        );
        assert_eq!(steps.last(), Some(&(4, Some(10))));
    }
}
