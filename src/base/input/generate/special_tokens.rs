//! Puts *special* values, such as bounds, zeros and the constants of a program's source, in place
//! of those that the generator would draw. `special.rs` chooses them. A *word* is a string.

use super::generator::SpecGenerator;
use super::special::{SpecialValues, draw_offset};
use crate::input::known::Value;
use crate::input::members::Members;
use crate::input::spec::Variable;
use crate::input::spec::number::{Number, ONE, Range};

impl SpecGenerator<'_> {
    /// Chooses anew what the values come from, if the input is to have special ones.
    pub(super) fn start_special_values(&mut self) {
        if let Some(constants) = self.aim.special_values {
            self.special_values = Some(SpecialValues::draw(constants, &mut self.random));
        }
    }

    /// Returns `None` if the number is to be drawn as usual, as it is on a retry.
    pub(super) fn special_number(&mut self, members: &Members) -> Option<Number> {
        if self.is_retrying || members.steps.range.is_empty() {
            return None;
        }
        let special = self.special_values.as_ref()?;
        special.draw_number(members, &mut self.random)
    }

    /// Draws a count or a length from a range, for some sizes of an input with special values.
    pub(super) fn special_size(&mut self, range: Range) -> Option<Number> {
        let special = self.special_values.as_ref()?;
        if self.is_retrying {
            return None;
        }
        let size = match self.random.u8(..6) {
            0 | 1 => range.high,
            2 => special.draw_constant(range, &mut self.random)? * ONE,
            _ => return None,
        };
        let size = size + draw_offset(&mut self.random) * ONE;
        Some(size.clamp(range.low, range.high))
    }

    /// Gives a special word in place of `plain` if it finds a legal one, and otherwise `plain`.
    pub(super) fn special_word(&mut self, variable: Variable, plain: String) -> String {
        let Some(special) = &mut self.special_values else {
            return plain;
        };
        let alphabet = self.bounds.facts[variable].alphabet;
        let mut word = plain;
        if !self.is_retrying
            && let Some(drawn) = special.draw_word(variable, alphabet, &word, &mut self.random)
            && drawn.chars().count() <= word.chars().count().max(self.options.size as usize)
            && self.is_legal(variable, Value::of_word(&drawn), &drawn)
        {
            word = drawn;
        }
        if let Some(special) = &mut self.special_values {
            special.earlier_word = Some(word.clone());
        }
        word
    }
}
