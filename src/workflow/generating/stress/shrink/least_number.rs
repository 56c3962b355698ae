//! Lowers one number of a failing input to the least that still fails, where a search by halves
//! would stop far above it. That happens if failures are *sparse*, as when a solution is wrong only
//! if `n % 15 == 8`.
//!
//! A number is lowered towards 0, so a *magnitude* is the number without its sign.

use std::collections::BTreeSet;

use super::shrinker::Shrinker;
use crate::error::Result;
use crate::input::cuts::Counts;
use crate::input::numbers::data_numbers;
use crate::input::{PlacedNumber, Text};

/// With more numbers than this, one of them is seldom what keeps an input from being understood.
const MAX_NUMBERS: usize = 6;
/// This many magnitudes in a row are tried, upwards from 0 or downwards from the number.
const SHORT_SCAN: i128 = 32;
/// A longer scan is worth its time for an input's only number, if failures are sparse.
const LONG_SCAN: i128 = 1024;
/// Failures are not sparse if this many magnitudes after the number fail too.
const DENSE_NEIGHBOURS: i128 = 3;
/// To look for a failure near some magnitude, up to this many in a row are tried.
const MAX_WINDOW: i128 = 128;

/// Returns whether any number went down.
pub fn lower_each_number(shrinker: &mut Shrinker) -> Result<bool> {
    let numbers = data_numbers(&shrinker.best_text, &shrinker.format, Counts::KeptTrue);
    if numbers.len() > MAX_NUMBERS {
        return Ok(false);
    }
    let mut has_shrunk = false;
    for &number in &numbers {
        let mut lowering = Lowering { shrinker, number };
        lowering.run(numbers.len() == 1)?;
        has_shrunk |= lowering.number.value != number.value;
    }
    Ok(has_shrunk)
}

struct Lowering<'a, 'b> {
    shrinker: &'a mut Shrinker<'b>,
    /// The number, as it is in the smallest failing input so far.
    number: PlacedNumber,
}

impl Lowering<'_, '_> {
    fn run(&mut self, is_only_number: bool) -> Result<()> {
        if self.scan_from_zero(SHORT_SCAN)? {
            return Ok(());
        }
        while self.keep_first(&shortened(self.magnitude()))? {}
        if !is_only_number || self.are_failures_dense()? || self.scan_from_zero(LONG_SCAN)? {
            return Ok(());
        }
        while let Some(gap) = self.step_down()? {
            self.descend_in_steps_of(gap)?;
            self.descend_by_windows((4 * gap).min(MAX_WINDOW))?;
        }
        Ok(())
    }

    fn magnitude(&self) -> i128 {
        self.number.value.abs()
    }

    fn with_magnitude(&self, magnitude: i128) -> PlacedNumber {
        PlacedNumber {
            value: magnitude * self.number.value.signum(),
            ..self.number
        }
    }

    /// Takes the first of these magnitudes that fails, and returns whether one does.
    fn keep_first(&mut self, magnitudes: &[i128]) -> Result<bool> {
        let numbers: Vec<PlacedNumber> = magnitudes
            .iter()
            .filter(|&&magnitude| magnitude >= self.shrinker.number_range.floor)
            .map(|&magnitude| self.with_magnitude(magnitude))
            .collect();
        let make = |text: &Text, position: usize| text.with_numbers([numbers[position]]).render();
        let success = self.shrinker.keep_first_success(0..numbers.len(), make)?;
        if let Some(position) = success {
            self.number = numbers[position];
        }
        Ok(success.is_some())
    }

    /// Tries the lowest magnitudes in order. Returns whether the number is then known to be least.
    fn scan_from_zero(&mut self, length: i128) -> Result<bool> {
        let lowest: Vec<i128> = (0..self.magnitude().min(length)).collect();
        Ok(self.keep_first(&lowest)? || self.magnitude() <= length)
    }

    fn are_failures_dense(&mut self) -> Result<bool> {
        for distance in 1..=DENSE_NEIGHBOURS {
            let neighbour = self.with_magnitude(self.magnitude() + distance);
            let text = self.shrinker.best_text.with_numbers([neighbour]);
            if !self.shrinker.fails_too(&text)? {
                return Ok(false);
            }
        }
        Ok(true)
    }

    /// Goes down to the next magnitude that fails, and returns how far that was.
    fn step_down(&mut self) -> Result<Option<i128>> {
        let start = self.magnitude();
        let below: Vec<i128> = (0..start).rev().take(LONG_SCAN as usize).collect();
        let has_found = self.keep_first(&below)?;
        Ok(has_found.then(|| start - self.magnitude()))
    }

    /// Searches by halves among the magnitudes that are a multiple of `gap` below the number. That
    /// finds the least if failures come at regular distances.
    fn descend_in_steps_of(&mut self, gap: i128) -> Result<()> {
        let mut steps = self.magnitude() / gap;
        while steps > 0 {
            if self.magnitude() < steps * gap
                || !self.keep_first(&[self.magnitude() - steps * gap])?
            {
                steps /= 2;
            }
        }
        Ok(())
    }

    /// Searches by halves for the lowest run of `width` magnitudes that has a failure. That comes
    /// near the least if failures are irregular, as primes are.
    fn descend_by_windows(&mut self, width: i128) -> Result<()> {
        let mut low = LONG_SCAN;
        while self.magnitude() - low > 2 * width {
            let middle = (low + self.magnitude()) / 2;
            let window: Vec<i128> = (middle..middle + width).collect();
            if !self.keep_first(&window)? {
                low = middle + width;
            }
        }
        Ok(())
    }
}

/// Lists lower magnitudes that share something with this one, such as its last digits or its large
/// factors. The lowest come first.
fn shortened(magnitude: i128) -> Vec<i128> {
    let mut shorter: BTreeSet<i128> = BTreeSet::new();
    let mut power: i128 = 10;
    while power / 10 <= magnitude {
        let without_a_digit = magnitude / power * (power / 10) + magnitude % (power / 10);
        shorter.extend([magnitude % power, magnitude / power, without_a_digit]);
        power *= 10;
    }
    for factor in [2, 3, 5, 7] {
        if magnitude % factor == 0 {
            shorter.insert(magnitude / factor);
        }
    }
    if magnitude > 0 {
        shorter.insert(magnitude - (1 << magnitude.ilog2()));
    }
    shorter
        .into_iter()
        .filter(|&lower| lower < magnitude)
        .collect()
}
