//! Draws a plain number for a generated input, which is one that does not decide how long the input
//! is. A *reach* is how far a number may be from its legal value that is nearest to 0.

use super::generator::SpecGenerator;
use crate::input::constraints::parity;
use crate::input::constraints::support::{Parity, TokenSet};
use crate::input::members::Members;
use crate::input::spec::Variable;
use crate::input::spec::number::{Number, ONE, Range, SteppedRange};

/// The reach of a number that lacks a bound, unless the options give one.
const DEFAULT_REACH: Number = 100 * ONE;
/// The reach grows until it has this many values beyond those that are needed.
const MIN_CHOICES: usize = 3;

impl SpecGenerator<'_> {
    /// Gives a range ends where the spec has none, and narrows it to the reach in the options. It
    /// stays wide enough for `room` different values. Returns `None` if the range is empty.
    pub(super) fn within_reach(
        &self,
        variable: Variable,
        mut range: Range,
        room: usize,
    ) -> Option<Range> {
        let is_bounded = range.has_upper_bound() && range.has_lower_bound();
        // A number with no lower bound starts at 1, or at its upper bound if that is lower.
        if !range.has_lower_bound() {
            range.low = range.high.min(ONE);
        }
        if range.is_empty() {
            return None;
        }
        range = match self.options.max_value {
            Some(reach) => self.near_zero(variable, range, reach * ONE, room)?,
            None if is_bounded => range,
            None => self.near_zero(variable, range, DEFAULT_REACH, room)?,
        };
        match self.aim.reach {
            Some(reach) => self.near_zero(variable, range, reach * ONE, room),
            None => Some(range),
        }
    }

    /// Narrows a range to this reach, or to a wider one that has `room` values for the variable.
    pub(super) fn near_zero(
        &self,
        variable: Variable,
        range: Range,
        reach: Number,
        room: usize,
    ) -> Option<Range> {
        // Twice the room is enough even if only every other number may be used.
        let near = range.around_zero(reach.max(2 * room as i128 * ONE));
        if self.bounds.facts[variable].conditions.is_empty() {
            return Some(near);
        }
        let roomy = self
            .members(variable, range)
            .range_with(room + MIN_CHOICES)?;
        Some(near.join(roomy))
    }

    /// Returns the members of a range that a variable may take, by its parity, its decimals and
    /// rules such as `n is prime`.
    pub(super) fn members(&self, variable: Variable, range: Range) -> Members {
        let has_parity =
            |parity: &Parity| self.token_sets[variable].contains(&TokenSet::Integers(*parity));
        let steps = match [Parity::Odd, Parity::Even].into_iter().find(has_parity) {
            Some(parity) => parity::members(parity, range),
            None => SteppedRange {
                range,
                step: self.bounds.step(variable),
            },
        };
        Members::of(variable, steps, self.bounds, &|leaf| {
            self.known.range_within_bounds(leaf)
        })
    }

    /// Draws a value in the current style. Returns `None` if the range has none for the variable.
    pub(super) fn draw_number(&mut self, variable: Variable, range: Range) -> Option<Number> {
        let style = self.token_style();
        let members = self.members(variable, range);
        self.special_number(&members)
            .or_else(|| members.draw(style, self.options.size.into(), &mut self.random))
    }
}
