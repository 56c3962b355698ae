//! Writes a whole array, or a whole `repeat` of one line, in a single loop, where no value can
//! break a rule. A tree's edges and an array of numbers up to 1e9 are of that kind.
//!
//! Every variable has to be a *plain* column (`plain_columns.rs`) with the same range at each
//! position. A *row* is one element of the array, or one line of the `repeat`.
//!
//! This only saves time. `layout.rs` would write the same rows from the same random draws.

use super::generator::{GenerateError, MAX_INPUT_BYTES, SpecGenerator};
use super::plain_columns::append_integer;
use super::plan::Columns;
use crate::input::known::Value;
use crate::input::members::Members;
use crate::input::spec::number::{self, ONE, Range};
use crate::input::spec::{Field, Item, Variable};

/// What one variable's values are taken from.
pub(super) struct ValueSource {
    variable: Variable,
    /// A value that was planned beforehand is used if it is in this range.
    range: Range,
    /// Any other is drawn from these.
    members: Members,
}

impl SpecGenerator<'_> {
    /// Returns `None` unless the rows can be written in one loop. `body` is empty for an array.
    pub(super) fn sources_of_plain_rows(
        &self,
        columns: &Columns,
        body: &[Item],
    ) -> Option<Vec<ValueSource>> {
        let has_simple_rows = match body {
            [] => true,
            [Item::Line(forms)] => {
                let fields = columns
                    .variables
                    .iter()
                    .map(|&variable| Field::One(variable));
                forms.len() == 1 && forms[0].iter().cloned().eq(fields)
            }
            _ => false,
        };
        if !has_simple_rows || columns.variables.is_empty() || columns.are_tests || self.is_retrying
        {
            return None;
        }
        let mut sources: Vec<ValueSource> = Vec::new();
        for &variable in columns.variables {
            let column = self.plain_columns[variable].as_ref()?;
            if !column.changing_links.is_empty()
                || !self.bounds.facts[variable].later_sizes.is_empty()
            {
                return None;
            }
            let range = column.range;
            number::to_integer(range.low)?;
            number::to_integer(range.high)?;
            let reachable = self.within_reach(variable, range, columns.length - 1)?;
            let members = self.members(variable, reachable);
            sources.push(ValueSource {
                variable,
                range,
                members,
            });
        }
        Some(sources)
    }

    pub(super) fn write_plain_rows(
        &mut self,
        sources: &[ValueSource],
        length: usize,
        body: &[Item],
    ) -> Result<(), GenerateError> {
        self.known.start_turn(body, length - 1);
        let small_reach = i128::from(self.options.size);
        for position in 0..length {
            if !body.is_empty() {
                // Choosing a line's form takes a draw, even if there is only one form.
                self.random.usize(..1);
            }
            for source in sources {
                let number = match self.planned[source.variable].get(position) {
                    Some(&planned) if source.range.contains(planned) => planned,
                    _ => source
                        .members
                        .draw(self.style, small_reach, &mut self.random)
                        .ok_or(GenerateError::NoValueFor(source.variable))?,
                };
                // The range fits in 64 bits, and so does each of its values.
                append_integer(&mut self.output, number::quotient(number, ONE) as i64);
                self.largest_value = self.largest_value.max(number.abs());
                self.known
                    .push_without_totals(source.variable, Value::of(number));
            }
            if !body.is_empty() {
                self.end_line();
            }
            if self.output.len() > MAX_INPUT_BYTES {
                return Err(GenerateError::TooLarge);
            }
        }
        Ok(())
    }
}
