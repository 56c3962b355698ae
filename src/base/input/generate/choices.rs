//! The list of choices that decides an input in place of random draws, so that `smallest.rs` can go
//! through all inputs in order.
//!
//! A *choice* picks one of several options, such as the values that a number may take, by its
//! *rank*. Rank 0 is the simplest option: the number nearest to 0, the shortest length, or the
//! first letter.

use crate::input::spec::{Atom, Pattern};

/// An input that takes more choices than this is not small, and is given up.
const MAX_CHOICES: usize = 400;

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
    pub fn choose(&mut self, option_count: i128) -> Option<i128> {
        let position = self.has_next_option.len();
        if position >= MAX_CHOICES {
            self.has_left_out_options = true;
            return None;
        }
        let rank = i128::from(self.ranks.get(position).copied().unwrap_or(0));
        self.has_next_option.push(rank + 1 < option_count);
        (rank < option_count).then_some(rank)
    }

    pub fn choose_from<'a, T>(&mut self, options: &'a [T]) -> Option<&'a T> {
        let rank = self.choose(options.len() as i128)?;
        options.get(rank as usize)
    }

    pub fn choose_between(&mut self, low: i128, high: i128) -> Option<i128> {
        Some(low + self.choose(high - low + 1)?)
    }

    pub fn choose_character(&mut self, class: &[char]) -> Option<char> {
        let rank = self.choose(class.len() as i128)? as usize;
        // A class is sorted, so a space comes first. It is ranked last, as no word starts with one.
        let skipped = usize::from(class.first() == Some(&' '));
        Some(class[(rank + skipped) % class.len()])
    }

    /// Appends a text that matches the pattern.
    pub fn spell(&mut self, pattern: &Pattern, word: &mut String) -> Option<()> {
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
