//! Draws a plain number for a generated input, which is one that does not decide how long the input
//! is. A *reach* is how far a number may be from its legal value that is nearest to 0.

use super::generator::SpecGenerator;
use crate::input::constraints::parity;
use crate::input::constraints::support::{Parity, TokenSet};
use crate::input::spec::Variable;
use crate::input::spec::number::{Number, ONE, Range, SteppedRange};

/// The reach of a number that lacks a bound, unless the options give one.
const DEFAULT_REACH: Number = 100 * ONE;

impl SpecGenerator<'_> {
    /// Gives a range ends where the spec has none, and narrows it to the reach in the options. It
    /// stays wide enough for `room` different values. Returns `None` if the range is empty.
    pub(super) fn within_reach(&self, mut range: Range, room: usize) -> Option<Range> {
        let is_bounded = range.has_upper_bound() && range.has_lower_bound();
        // A number with no lower bound starts at 1, or at its upper bound if that is lower.
        if !range.has_lower_bound() {
            range.low = range.high.min(ONE);
        }
        if range.is_empty() {
            return None;
        }
        let reach = match self.options.max_value {
            Some(reach) => reach * ONE,
            None if is_bounded => return Some(range),
            None => DEFAULT_REACH,
        };
        // Twice the room is enough even if only every other number may be used.
        Some(range.around_zero(reach.max(2 * room as i128 * ONE)))
    }

    /// Returns the members of a range that a variable may take, by its parity and its decimals.
    pub(super) fn candidates(&self, variable: Variable, range: Range) -> SteppedRange {
        for parity in [Parity::Odd, Parity::Even] {
            if self.token_sets[variable].contains(&TokenSet::Integers(parity)) {
                return parity::members(parity, range);
            }
        }
        SteppedRange {
            range,
            step: self.bounds.step(variable),
        }
    }

    /// Draws a value in the current style. Returns `None` if the range has none for the variable.
    pub(super) fn draw_number(&mut self, variable: Variable, range: Range) -> Option<Number> {
        let candidates = self.candidates(variable, range);
        if candidates.range.is_empty() {
            return None;
        }
        Some(
            self.token_style()
                .draw_number(&mut self.random, candidates, self.options.size.into()),
        )
    }
}
