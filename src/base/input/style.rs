//! Biases the values in a generated input, since uniformly random ones find few bugs.
//!
//! A [`Style`] says which values are drawn, how a column is ordered, and what shape a tree has. A
//! *column* is all the values of a variable in one array or one `repeat`.

use fastrand::Rng;

use super::spec::integers::is_prime;
use super::spec::number::{Number, ONE, Range, SteppedRange, quotient};

/// How far tiny values go from the legal value that is nearest to 0.
const TINY_REACH: i128 = 2;
/// Small values go at least this far.
const MIN_SMALL_REACH: i128 = 5;
/// No gap between 64-bit primes is as long as this.
const MAX_PRIME_GAP: i128 = 2000;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Style {
    pub values: Values,
    pub order: Order,
    pub tree: TreeShape,
}

/// Which part of its range a number is drawn from.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Values {
    /// A few neighbouring values, which forces ties.
    Tiny,
    /// Values of about the size of the input.
    Small,
    Uniform,
    /// Values at and next to both bounds.
    Extreme,
    /// Values at and next to the upper bound.
    Highest,
    /// The highest prime, which is the worst case for a search for divisors.
    Prime,
}

/// How the elements of a column, or the characters of a word, follow each other.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Order {
    Random,
    Equal,
    Rising,
    Falling,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum TreeShape {
    Random,
    Path,
    Star,
    /// Half of the vertices form a path, and the rest hang from it.
    Caterpillar,
}

impl Style {
    /// The style with no bias.
    pub const PLAIN: Style = Style {
        values: Values::Uniform,
        order: Order::Random,
        tree: TreeShape::Random,
    };

    /// Picks a style at random.
    pub fn draw(random: &mut Rng) -> Self {
        let values = match random.usize(..8) {
            0 | 1 => Values::Tiny,
            2 | 3 => Values::Small,
            4 | 5 => Values::Uniform,
            6 => Values::Extreme,
            _ => Values::Highest,
        };
        let order = match random.usize(..10) {
            0 => Order::Equal,
            1 => Order::Rising,
            2 => Order::Falling,
            _ => Order::Random,
        };
        let tree = match random.usize(..6) {
            0 => TreeShape::Path,
            1 => TreeShape::Star,
            2 => TreeShape::Caterpillar,
            _ => TreeShape::Random,
        };
        Self {
            values,
            order,
            tree,
        }
    }

    /// Draws one of the candidates, of which there has to be at least one. [`Values::Small`] stays
    /// within `small_reach` of the candidate that is nearest to 0.
    pub fn draw_number(
        self,
        random: &mut Rng,
        candidates: SteppedRange,
        small_reach: i128,
    ) -> Number {
        let SteppedRange { range, step } = candidates;
        // The die picks among the values at and next to the bounds, for `Extreme` and `Highest`.
        let die = random.u8(..6);
        let Range { low, high } = match (self.values, die) {
            (Values::Tiny, _) => range.around_zero(TINY_REACH * ONE),
            (Values::Small, _) => range.around_zero(small_reach.max(MIN_SMALL_REACH) * ONE),
            (Values::Uniform, _) => range,
            (Values::Extreme, 0 | 1) => Range::only(range.low),
            (Values::Extreme, 2) => Range {
                high: range.high.min(range.low + step),
                ..range
            },
            (Values::Extreme, 3) | (Values::Highest, 0) => Range {
                low: range.low.max(range.high - step),
                ..range
            },
            (Values::Prime, _) => return highest_prime(candidates),
            (Values::Extreme | Values::Highest, _) => Range::only(range.high),
        };
        candidates.round_down(low + random.i128(0..=quotient(high - low, step)) * step)
    }

    /// Draws a plain integer from `low` to `high`.
    pub fn draw_integer(self, random: &mut Rng, low: i128, high: i128) -> i128 {
        let range = Range {
            low: low * ONE,
            high: high * ONE,
        };
        self.draw_number(random, SteppedRange { range, step: ONE }, MIN_SMALL_REACH) / ONE
    }

    /// Puts the values in this style's order. It changes no value, so `Equal` only sorts them.
    pub fn arrange(self, random: &mut Rng, values: &mut [Number]) {
        match self.order {
            Order::Random => random.shuffle(values),
            Order::Equal | Order::Rising => values.sort_unstable(),
            Order::Falling => values.sort_unstable_by(|left, right| right.cmp(left)),
        }
    }

    /// Draws a tree, as the parent of each vertex but vertex 0. A parent comes before its child.
    pub fn draw_parents(self, random: &mut Rng, vertices: usize) -> Vec<usize> {
        let parent_of = |vertex: usize| match self.tree {
            TreeShape::Path => vertex - 1,
            TreeShape::Star => 0,
            TreeShape::Caterpillar if vertex <= vertices / 2 => vertex - 1,
            TreeShape::Caterpillar => random.usize(..=vertices / 2),
            TreeShape::Random => random.usize(..vertex),
        };
        (1..vertices).map(parent_of).collect()
    }
}

/// Gives the highest of the candidates that is a prime, or else the highest of all.
fn highest_prime(candidates: SteppedRange) -> Number {
    let highest = candidates.round_down(candidates.range.high);
    (0..MAX_PRIME_GAP)
        .map(|steps| highest - steps * candidates.step)
        .take_while(|&number| number >= candidates.range.low)
        .find(|&number| number % ONE == 0 && is_prime(number / ONE))
        .unwrap_or(highest)
}
