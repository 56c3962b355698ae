//! Writes an input from a list of choices in place of random draws, so that `smallest.rs` can go
//! through all inputs in order.
//!
//! A *choice* picks one of several options, such as the values that a number may take, by its
//! *rank*. Rank 0 is the simplest option: the number nearest to 0, the shortest length, or the
//! first letter. A *word* is a value that is a string.

use super::generator::{GenerateError, SpecGenerator};
use crate::input::constraints::moment;
use crate::input::constraints::support::TokenSet;
use crate::input::members::Members;
use crate::input::spec::number::{self, Number, ONE, Range, SteppedRange};
use crate::input::spec::{Atom, Field, Pattern, Variable};

/// An input that takes more choices than this is not small, and is given up.
const MAX_CHOICES: usize = 400;
/// A word that has no pattern is spelled with these.
const PLAIN_LETTERS: [char; 3] = ['a', 'b', 'c'];

#[derive(Default)]
pub(super) struct Choices {
    /// The ranks to take, in order. Any further choice takes rank 0.
    ranks: Vec<u32>,
    /// For each choice that has been made, whether it had an option after the one that was taken.
    pub has_next_option: Vec<bool>,
    /// Whether some choice was not offered all of its legal options, as that of a real number is
    /// not.
    pub has_left_out_options: bool,
}

impl Choices {
    pub fn of(ranks: Vec<u32>) -> Self {
        Self {
            ranks,
            ..Self::default()
        }
    }

    /// Makes the next choice, and returns its rank. Returns `None` if there is no option.
    fn choose(&mut self, option_count: i128) -> Option<i128> {
        let position = self.has_next_option.len();
        if position >= MAX_CHOICES {
            self.has_left_out_options = true;
            return None;
        }
        let rank = i128::from(self.ranks.get(position).copied().unwrap_or(0));
        self.has_next_option.push(rank + 1 < option_count);
        (rank < option_count).then_some(rank)
    }

    fn choose_from<'a, T>(&mut self, options: &'a [T]) -> Option<&'a T> {
        let rank = self.choose(options.len() as i128)?;
        options.get(rank as usize)
    }

    fn choose_between(&mut self, low: i128, high: i128) -> Option<i128> {
        Some(low + self.choose(high - low + 1)?)
    }

    fn choose_character(&mut self, class: &[char]) -> Option<char> {
        let rank = self.choose(class.len() as i128)? as usize;
        // A class is sorted, so a space comes first. It is ranked last, as no word starts with one.
        let skipped = usize::from(class.first() == Some(&' '));
        Some(class[(rank + skipped) % class.len()])
    }

    /// Appends a text that matches the pattern.
    fn spell(&mut self, pattern: &Pattern, word: &mut String) -> Option<()> {
        for piece in &pattern.pieces {
            let times = self.choose_between(piece.min_times as i128, piece.max_times as i128)?;
            for _ in 0..times {
                match &piece.atom {
                    Atom::Class(class) => word.push(self.choose_character(class)?),
                    Atom::Alternatives(patterns) => {
                        let alternative = self.choose_from(patterns)?;
                        self.spell(alternative, word)?;
                    }
                    &Atom::Numbers { low, high, width } => {
                        let number = self.choose_between(low.into(), high.into())?;
                        *word += &format!("{number:0width$}");
                    }
                }
            }
        }
        Some(())
    }
}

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
