//! Writes the tokens of an input that a list of *choices* decides (`choices.rs`). Each choice picks
//! one of the options that the rules leave, which are ordered from the simplest on.
//!
//! A *word* is a value that is a string, and a *size* is a count or a length.

use super::choices::Choices;
use super::generator::{GenerateError, SpecGenerator};
use crate::input::constraints::moment;
use crate::input::constraints::support::TokenSet;
use crate::input::members::Members;
use crate::input::spec::number::{self, Number, ONE, Range, SteppedRange};
use crate::input::spec::{Field, Variable};

/// A word that has no pattern is spelled with these.
const PLAIN_LETTERS: [char; 3] = ['a', 'b', 'c'];

impl SpecGenerator<'_> {
    /// Writes the token that the next choices pick. It is a dead end if that breaks a rule.
    pub(super) fn write_chosen_token(&mut self, variable: Variable) -> Result<(), GenerateError> {
        let no_value = GenerateError::NoValueFor(variable);
        let mut choices = self.choices.take().ok_or(no_value)?;
        let token = self.chosen_token(variable, &mut choices);
        self.choices = Some(choices);
        let token = token.ok_or(no_value)?;
        let value = self.known.parse_value(variable, &token).ok_or(no_value)?;
        if !self.is_legal(variable, value, &token) {
            return Err(no_value);
        }
        self.write_value(variable, value, &token)
    }

    /// Picks the form of a line that has several. Returns `None` if the input is drawn at random.
    pub(super) fn chosen_form<'b>(&mut self, forms: &'b [Vec<Field>]) -> Option<&'b [Field]> {
        let choices = self.choices.as_mut()?;
        if forms.len() == 1 {
            return Some(&forms[0]);
        }
        choices.choose_from(forms).map(Vec::as_slice)
    }

    /// Picks the length of an array or a `repeat` that has no count. Returns `None` if the input is
    /// drawn at random.
    pub(super) fn chosen_free_length(&mut self, variables: &[Variable]) -> Option<usize> {
        self.choices.as_ref()?;
        let lengths = self.within_size(self.free_lengths(variables));
        let choices = self.choices.as_mut()?;
        choices.has_left_out_options = true;
        let length = choices.choose_between(lengths.low / ONE, lengths.high / ONE)?;
        usize::try_from(length).ok()
    }

    fn chosen_token(&self, variable: Variable, choices: &mut Choices) -> Option<String> {
        let range = self
            .bounds
            .narrow(variable, &|leaf| self.known.range_within_bounds(leaf));
        if range.is_empty() {
            return None;
        }
        if let Some(listed) = self.choices_of(variable) {
            return choices.choose_from(listed).cloned();
        }
        let facts = &self.bounds.facts[variable];
        if facts.is_word {
            return self.chosen_word(variable, range, choices);
        }
        let number = if facts.is_size {
            self.chosen_size(variable, range, choices)?
        } else {
            self.chosen_value(variable, range, choices)?
        };
        Some(number::to_token(number, facts.decimals))
    }

    fn chosen_size(&self, variable: Variable, all: Range, choices: &mut Choices) -> Option<Number> {
        let mut range = self.within_size(all);
        // Tests stand alone, so each is listed in an input of its own.
        if self.bounds.spec.test_count() == Some(variable) {
            range = Range::only(ONE.clamp(range.low, range.high));
        }
        choices.has_left_out_options |= range != all;
        choose_member(&self.members(variable, range), choices)
    }

    fn chosen_value(
        &self,
        variable: Variable,
        all: Range,
        choices: &mut Choices,
    ) -> Option<Number> {
        let range = self.within_reach(variable, all, 0)?;
        choices.has_left_out_options |= range != all;
        if self.bounds.facts[variable].decimals == 0 {
            return choose_member(&self.members(variable, range), choices);
        }
        // Real numbers go in whole steps, or else a list would never get beyond 0.001.
        choices.has_left_out_options = true;
        let whole_numbers = SteppedRange {
            range: range.rounded_inwards(ONE),
            step: ONE,
        };
        let members = Members::of_kinds(whole_numbers, &[], &|_| Range::ALL);
        choose_member(&members, choices)
    }

    fn chosen_word(&self, variable: Variable, all: Range, choices: &mut Choices) -> Option<String> {
        let facts = &self.bounds.facts[variable];
        choices.has_left_out_options |= facts.is_text || facts.has_zero_diagonal;
        let mut word = String::new();
        for set in &self.token_sets[variable] {
            match *set {
                TokenSet::Moments(format) => {
                    choices.has_left_out_options = true;
                    return moment::with_units(format, &mut |low, high| {
                        choices.choose_between(low, high)
                    });
                }
                TokenSet::Words(pattern) if facts.alphabet.is_none() => {
                    choices.spell(pattern, &mut word)?;
                    return Some(word);
                }
                TokenSet::Words(_) | TokenSet::Choices(_) | TokenSet::Integers(_) => {}
            }
        }
        choices.has_left_out_options |= facts.alphabet.is_none();
        let alphabet: &[char] = facts.alphabet.unwrap_or(&PLAIN_LETTERS);
        for _ in 0..self.chosen_size(variable, all, choices)? / ONE {
            word.push(choices.choose_character(alphabet)?);
        }
        Some(word)
    }

    /// Narrows the range of a count or a length to the option `size`, unless it has to be larger.
    fn within_size(&self, range: Range) -> Range {
        let low = range.low.max(0).min(range.high);
        Range {
            low,
            high: (i128::from(self.options.size) * ONE).clamp(low, range.high),
        }
    }
}

fn choose_member(members: &Members, choices: &mut Choices) -> Option<Number> {
    let rank = choices.choose(members.candidate_count())?;
    Some(members.candidate_from_zero(rank))
}
