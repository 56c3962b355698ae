//! Writes the plain integers of a large input quickly. They are nearly all of its tokens.
//!
//! A *column* is all the values of a variable in one array or one `repeat`. It is *plain* if it has
//! integers whose only rules on single values are *links*, which are comparisons such as `l <= r`.
//! A link such as `r <= n` says the same for every value, so it is worked out once for the column.
//!
//! This only saves time. `tokens.rs` would write the same tokens from the same random draws, and it
//! takes over wherever the first draw does not do.

use std::cell::Cell;

use super::generator::{PlainColumn, Scale, SpecGenerator};
use super::plan::Columns;
use crate::input::bounds::Link;
use crate::input::known::Value;
use crate::input::spec::number::{self, Number, ONE, Range};
use crate::input::spec::{Expr, Item, Leaf, Relation, Variable};

/// Preparing a shorter column would take more time than it saves.
const MIN_LENGTH: usize = 4;
/// A longer column may make the input too large, so its room is not all taken at the start.
const MAX_RESERVED_VALUES: usize = 1 << 20;

impl<'a> SpecGenerator<'a> {
    /// Prepares those of the columns that are plain. `body` is empty for an array.
    pub(super) fn start_plain_columns(&mut self, columns: &Columns, body: &[Item]) {
        if self.options.scale == Scale::Varied || columns.length < MIN_LENGTH {
            return;
        }
        for &variable in columns.variables {
            if self.is_plain(variable) {
                self.plain_columns[variable] = self.prepare_column(variable, columns, body);
                // A column that grows is copied again and again.
                self.known.columns[variable].reserve(columns.length.min(MAX_RESERVED_VALUES));
            }
        }
    }

    pub(super) fn finish_plain_columns(&mut self, columns: &Columns) {
        for &variable in columns.variables {
            // Fresh memory is slow, so that of a plan which has been written is used again.
            if self.plain_columns[variable].take().is_some() && self.turns_left.is_empty() {
                self.planned[variable] = Vec::new();
            }
        }
    }

    fn is_plain(&self, variable: Variable) -> bool {
        let facts = &self.bounds.facts[variable];
        let all_facts = &self.bounds.facts;
        let mut sums = all_facts.iter().flat_map(|other| &other.completed_sums);
        self.may_use_plain_columns
            && !facts.is_word
            && !facts.is_size
            && !facts.keeps_table
            && !facts.keeps_words
            && !facts.has_zero_diagonal
            && facts.decimals == 0
            && facts.conditions.is_empty()
            && facts.running_totals.is_empty()
            && facts.token_rules.is_empty()
            && facts.variety_limits.is_empty()
            && self.token_sets[variable].is_empty()
            && self.climbs.is_empty()
            && self.bounds.reuses.is_empty()
            && self.bounds.updates.is_empty()
            && all_facts.iter().all(|other| other.lookups.is_empty())
            && !sums.any(|sum| sum.term.mentions(variable))
    }

    /// Returns `None` if a link has the variable inside a formula, as in `l + r <= n`. What such a
    /// link leaves may depend on the order in which the links are applied.
    fn prepare_column(
        &self,
        variable: Variable,
        columns: &Columns,
        body: &[Item],
    ) -> Option<PlainColumn<'a>> {
        let bounds = self.bounds;
        let others = |leaf: Leaf| self.known.range_within_bounds(leaf);
        let mut range = bounds.facts[variable].range;
        let mut changing_links: Vec<&Link> = Vec::new();
        for link in bounds.links_of(variable) {
            let other_side = if bounds.is_bare(&link.left, variable) {
                &link.right
            } else if bounds.is_bare(&link.right, variable) {
                &link.left
            } else {
                return None;
            };
            if link.relation != Relation::Unequal && self.stays_fixed(other_side, columns, body) {
                range = bounds.narrow_by(link, variable, range, &others);
            } else {
                changing_links.push(link);
            }
        }
        Some(PlainColumn {
            range,
            changing_links,
        })
    }

    /// Whether a formula has the same range at every position of these columns.
    fn stays_fixed(&self, formula: &Expr, columns: &Columns, body: &[Item]) -> bool {
        // An earlier column that is finished has a value for each position.
        let changes = |variable: Variable| {
            columns.variables.contains(&variable)
                || body.iter().any(|item| item.depth_of(variable).is_some())
                || self.known.is_finished(variable)
        };
        // Evaluating the formula visits everything that it asks of the input.
        let is_fixed = Cell::new(true);
        formula.range(&|leaf| {
            match leaf {
                Leaf::Value(variable) | Leaf::Size(variable) if !changes(variable) => {}
                _ => is_fixed.set(false),
            }
            Range::only(ONE)
        });
        is_fixed.get()
    }

    /// Writes the next value of a plain column. Returns false, with nothing changed, if the column
    /// is not plain or the value that is drawn breaks a rule.
    pub(super) fn write_plain_token(&mut self, variable: Variable) -> bool {
        let random_before = self.random.clone();
        if let Some(number) = self.draw_plain_number(variable)
            && let Some(integer) = number::to_integer(number)
        {
            append_integer(&mut self.output, integer);
            self.largest_value = self.largest_value.max(number.abs());
            self.known.push_without_totals(variable, Value::of(number));
            return true;
        }
        self.random = random_before;
        false
    }

    fn draw_plain_number(&mut self, variable: Variable) -> Option<Number> {
        let column = self.plain_columns[variable].as_ref()?;
        let mut range = column.range;
        for link in &column.changing_links {
            let others = |leaf: Leaf| self.known.range_within_bounds(leaf);
            range = self.bounds.narrow_by(link, variable, range, &others);
        }
        if range.is_empty() {
            return None;
        }
        let number = match self.planned_number(variable, range) {
            Some(planned) => planned,
            None => self.choose_number(variable, range)?,
        };
        for link in &self.plain_columns[variable].as_ref()?.changing_links {
            let others = |leaf: Leaf| self.known.range_within_bounds(leaf);
            if !link.can_hold(&Value::of(number).given_to(variable, others)) {
                return None;
            }
        }
        range.contains(number).then_some(number)
    }
}

/// A 64-bit integer has at most three groups of eight digits.
const MAX_DIGITS: usize = 24;
/// The two digits of each number below 100.
static DIGIT_PAIRS: [[u8; 2]; 100] = {
    let mut pairs = [[0; 2]; 100];
    let mut number: u8 = 0;
    while number < 100 {
        pairs[number as usize] = [b'0' + number / 10, b'0' + number % 10];
        number += 1;
    }
    pairs
};

/// Appends an integer and a space. `write!` takes several times as long.
#[inline]
pub(super) fn append_integer(output: &mut Vec<u8>, integer: i64) {
    if integer < 0 {
        output.push(b'-');
    }
    let magnitude = integer.unsigned_abs();
    let digit_count = magnitude.checked_ilog10().unwrap_or(0) as usize + 1;
    // A loop whose length varies is slow, so digits are worked out eight at a time, leading zeros
    // included. For the same reason a fixed number of bytes is appended, and the rest cut off.
    let mut padded = [b' '; 2 * MAX_DIGITS];
    let mut rest = magnitude;
    for group in padded[..MAX_DIGITS].rchunks_exact_mut(8) {
        let digits = (rest % 100_000_000) as usize;
        let pairs = [
            digits / 1_000_000,
            digits / 10_000 % 100,
            digits / 100 % 100,
            digits % 100,
        ];
        group.copy_from_slice(pairs.map(|pair| DIGIT_PAIRS[pair]).as_flattened());
        rest /= 100_000_000;
        if rest == 0 {
            break;
        }
    }
    let end = output.len() + digit_count + 1;
    output.extend_from_slice(&padded[MAX_DIGITS - digit_count..][..MAX_DIGITS]);
    output.truncate(end);
}

#[cfg(test)]
mod tests {
    use fastrand::Rng;

    use super::*;
    use crate::input::largest::input_shapes;
    use crate::input::style::Style;
    use crate::input::tests::SPECS;
    use crate::input::{Bounds, GenerateOptions, Spec};

    /// These have links that change from value to value, and integers at the ends of 64 bits.
    const MORE_SPECS: &[&str] = &[
        "n\na[n]\nb[n]\n1 <= n <= 50\n-9 <= a <= b <= n",
        "n\nrepeat n: x y z\n1 <= n <= 50\n1 <= x, y <= 3\nx != y\n0 <= z <= |index-9|",
        "n\nrepeat n:\n  k\n  a[n]\n1 <= n <= 50\n1 <= a <= k <= 99",
        "n\na[n]\n1 <= n <= 50\n-2^63 <= a <= 2^63",
    ];

    #[test]
    fn integers_of_every_length_are_spelled_as_usual() {
        let powers = (0..19).map(|exponent| 10i64.pow(exponent));
        for integer in powers
            .flat_map(|power| [power, power - 1, -power])
            .chain([i64::MIN, 1_234_567_890_123_456_789])
        {
            let mut output = b"x".to_vec();
            append_integer(&mut output, integer);
            assert_eq!(output, format!("x{integer} ").into_bytes());
        }
    }

    #[test]
    fn the_quick_way_writes_the_same_inputs() {
        for text in SPECS.iter().chain(MORE_SPECS) {
            let spec = Spec::parse(text, "").unwrap();
            let bounds = Bounds::of(&spec);
            for shape in input_shapes(&bounds) {
                let style = match shape.scale {
                    Scale::Largest(style) => style,
                    _ => Style::PLAIN,
                };
                let options = GenerateOptions {
                    seed: 1,
                    size: 30,
                    max_value: None,
                    scale: shape.scale,
                };
                let output_of = |may_use_plain_columns: bool| {
                    let random = Rng::with_seed(7);
                    let mut generator = SpecGenerator::new(&bounds, options, random, style);
                    generator.may_use_plain_columns = may_use_plain_columns;
                    // An attempt that fails has to fail at the same place.
                    let _ = generator.write_items(&spec.layout);
                    String::from_utf8(generator.output).unwrap()
                };
                assert_eq!(output_of(true), output_of(false), "{}: {text}", shape.name);
            }
        }
    }
}
