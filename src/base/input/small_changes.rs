//! Makes a new input by a few small changes to one that is known, such as a sample.
//!
//! A sample often has a structure that a random input would never have, such as a solvable maze.
//! Most of that survives a small change. The *spec*, which has the input's layout and rules, tells
//! whether the result is still legal.

use fastrand::Rng;

use super::bounds::Bounds;
use super::constants::Constants;
use super::read::{keeps_every_rule, read_counting_blank_lines};
use super::shrink::cuts::{Counts, cuts};
use super::shrink::{ShrinkGuide, SpecTrust};
use super::text::{Place, Text};

/// An input gets up to this many changes.
const MAX_CHANGES: usize = 3;
/// This many changes are tried, since many break a rule.
const MAX_TRIES: usize = 24;

/// Returns `None` if it finds no change that keeps to the spec.
pub fn with_small_changes(
    original: &Text,
    bounds: &Bounds,
    constants: &Constants,
    seed: u64,
) -> Option<Text> {
    let mut changer = Changer {
        bounds,
        constants,
        random: Rng::with_seed(seed).fork(),
    };
    let mut changes_left = changer.random.usize(1..=MAX_CHANGES);
    let mut text = original.clone();
    for _ in 0..MAX_TRIES {
        if changes_left > 0
            && let Some(changed) = changer.change(&text)
            && changed != text
            && keeps_every_rule(bounds, &changed)
            && (blank_line_count(&changed) == blank_line_count(&text)
                || has_only_due_blank_lines(bounds, &changed))
        {
            text = changed;
            changes_left -= 1;
        }
    }
    (text != *original).then_some(text)
}

fn blank_line_count(text: &Text) -> usize {
    text.lines.iter().filter(|line| line.is_empty()).count()
}

/// The rules pass over a blank line, but a solution that reads line by line would not.
fn has_only_due_blank_lines(bounds: &Bounds, text: &Text) -> bool {
    read_counting_blank_lines(bounds, text).is_ok_and(|parsed| parsed.blank_line_fault.is_none())
}

struct Changer<'a> {
    bounds: &'a Bounds<'a>,
    constants: &'a Constants,
    random: Rng,
}

impl Changer<'_> {
    /// Makes one change, which may break a rule.
    fn change(&mut self, text: &Text) -> Option<Text> {
        let places: Vec<Place> = text.places(text.all_lines()).collect();
        let place = *self.random.choice(&places)?;
        let other = *self.random.choice(&places)?;
        let token = text.token_at(place)?;
        let other_token = text.token_at(other)?;
        let mut changed = text.clone();
        match self.random.u8(..12) {
            0 => return self.cut_a_part(text),
            1 => changed.lines.swap(place.line, other.line),
            2 => changed.lines[place.line] = text.lines[other.line].clone(),
            3 => changed.set_token(place, other_token),
            4 => {
                changed.set_token(place, other_token);
                changed.set_token(other, token);
            }
            // A string of digits looks like a number, so a number's characters may change too.
            5 | 6 => changed.set_token(place, &self.change_word(token, other_token)?),
            _ => match text.number_at(place) {
                Some(number) => changed.set_number(place, self.change_number(number)?),
                None => changed.set_token(place, &self.change_word(token, other_token)?),
            },
        }
        // A token may have gained a space, or lost its last character.
        Some(Text::parse(&changed.render()))
    }

    /// Drops an element, a line or a test, and lowers its count to match.
    fn cut_a_part(&mut self, text: &Text) -> Option<Text> {
        let guide = ShrinkGuide {
            spec: Some(self.bounds.spec.clone()),
            trust: SpecTrust::Decides,
        };
        let cut = self.random.choice(cuts(text, &guide, Counts::KeptTrue))?;
        Some(cut(text))
    }

    fn change_number(&mut self, number: i128) -> Option<i128> {
        Some(match self.random.u8(..10) {
            0 | 1 => number + 1,
            2 | 3 => number - 1,
            4 => number + self.random.i128(-10..=10),
            5 => self.random.i128(0..=1),
            6 => -number,
            7 => number * 2,
            8 => number / 2,
            _ => *self.random.choice(&self.constants.numbers)?,
        })
    }

    /// Changes one character. A new one comes from `other_word`, or from a text in the source.
    fn change_word(&mut self, word: &str, other_word: &str) -> Option<String> {
        let mut supply = other_word;
        if self.random.bool()
            && let Some(quoted) = self.random.choice(&self.constants.words)
        {
            supply = quoted;
        }
        let supply: Vec<char> = supply.chars().collect();
        let new_letter = *self.random.choice(&supply)?;
        let mut letters: Vec<char> = word.chars().collect();
        let position = self.random.usize(..letters.len());
        let other_position = self.random.usize(..letters.len());
        let letter = letters[position];
        match self.random.u8(..9) {
            0 | 1 => letters[position] = new_letter,
            2 => letters.insert(position, new_letter),
            3 => letters.push(new_letter),
            4 => letters.insert(position, letter),
            5 => drop(letters.remove(position)),
            6 => letters.swap(position, other_position),
            7 => letters[position] = char::from_u32(u32::from(letter) + 1)?,
            _ => letters[position] = char::from_u32(u32::from(letter).checked_sub(1)?)?,
        }
        // A word with no pattern may hold anything, but no problem means control characters.
        let is_printable = !letters.iter().any(|letter| letter.is_control());
        is_printable.then(|| letters.into_iter().collect())
    }
}
