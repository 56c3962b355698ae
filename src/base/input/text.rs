//! An input as lines of tokens.

use std::ops::Range;

/// A line's index, and a token's index in it.
pub type Place = (usize, usize);

#[derive(Clone, PartialEq)]
pub struct Text {
    pub lines: Vec<Vec<String>>,
}

/// A token written as a program would print it. Others, such as `007`, are strings.
pub fn integer(token: &str) -> Option<i128> {
    token.parse().ok().filter(|number: &i128| {
        number.unsigned_abs() <= u128::from(u64::MAX) && number.to_string() == token
    })
}

impl Text {
    pub fn parse(input: &[u8]) -> Self {
        let tokens = |line: &str| line.split_ascii_whitespace().map(str::to_owned).collect();
        Self {
            lines: String::from_utf8_lossy(input).lines().map(tokens).collect(),
        }
    }

    pub fn render(&self) -> Vec<u8> {
        self.lines
            .iter()
            .flat_map(|line| (line.join(" ") + "\n").into_bytes())
            .collect()
    }

    pub fn places(&self, lines: Range<usize>) -> impl Iterator<Item = Place> {
        lines.flat_map(|line| (0..self.lines[line].len()).map(move |token| (line, token)))
    }

    /// Every integer, and where it is.
    pub fn numbers(&self, lines: Range<usize>) -> impl Iterator<Item = (Place, i128)> {
        self.places(lines)
            .filter_map(|place| Some((place, self.number(place)?)))
    }

    pub fn all_lines(&self) -> Range<usize> {
        0..self.lines.len()
    }

    pub fn number(&self, (line, token): Place) -> Option<i128> {
        integer(self.lines.get(line)?.get(token)?)
    }

    pub fn set(&mut self, (line, token): Place, number: i128) {
        self.lines[line][token] = number.to_string();
    }

    pub fn with(&self, numbers: impl IntoIterator<Item = (Place, i128)>) -> Self {
        let mut changed = self.clone();
        numbers
            .into_iter()
            .for_each(|(place, number)| changed.set(place, number));
        changed
    }

    pub fn token_count(&self) -> usize {
        self.lines.iter().map(Vec::len).sum()
    }

    /// Orders texts from simple to complex. Every accepted change lowers it, so shrinking ends.
    pub fn complexity(&self) -> (usize, usize, usize, Vec<u128>) {
        let tokens = || self.lines.iter().flatten();
        let letters = tokens()
            .map(|token| {
                if integer(token).is_some() {
                    1
                } else {
                    token.len()
                }
            })
            .sum();
        let magnitudes = tokens().map(|token| {
            integer(token).map_or(u128::MAX, |number| {
                2 * number.unsigned_abs() + u128::from(number < 0)
            })
        });
        (
            self.token_count(),
            self.lines.len(),
            letters,
            magnitudes.collect(),
        )
    }
}
