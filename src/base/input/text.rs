//! A problem's input as lines of tokens. It is checked in this form, and *shrunk* in it, which
//! means made simpler while a solution still fails on it.

use std::ops::Range;

#[derive(Clone, PartialEq)]
pub struct Text {
    pub lines: Vec<Vec<String>>,
    /// The lines that had more than single spaces between their tokens, in order. Only free text
    /// needs them.
    spaced_lines: Vec<SpacedLine>,
}

/// A line as it was before it was split into tokens.
#[derive(Clone, PartialEq)]
struct SpacedLine {
    index: usize,
    text: String,
}

/// Where a token is. Both indexes count from 0.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Place {
    pub line: usize,
    pub token: usize,
}

/// An integer in a text, or one that is to be put there.
#[derive(Clone, Copy)]
pub struct PlacedNumber {
    pub place: Place,
    pub value: i128,
}

/// Orders texts from simple to complex, comparing the fields from first to last. The shrinker
/// accepts only changes that lower it, so shrinking ends.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
pub struct Complexity {
    tokens: usize,
    lines: usize,
    /// An integer counts as one character, however long it is.
    characters: usize,
    /// Each token's rank in the order 0, 1, -1, 2, -2 and so on. Tokens that are not integers come
    /// last.
    ranks: Vec<u128>,
}

/// Reads an integer that is written as a program would print it. Returns `None` for any other
/// token, such as `007` or one beyond 64 bits.
pub fn integer(token: &str) -> Option<i128> {
    let number: i128 = token.parse().ok()?;
    let is_plain = number.unsigned_abs() <= u128::from(u64::MAX) && number.to_string() == token;
    is_plain.then_some(number)
}

fn tokens_of(line: &str) -> Vec<String> {
    line.split_ascii_whitespace().map(str::to_owned).collect()
}

impl Text {
    pub fn parse(input: &[u8]) -> Self {
        let mut text = Self::of_lines(Vec::new());
        for (index, line) in String::from_utf8_lossy(input).lines().enumerate() {
            let tokens = tokens_of(line);
            let bytes: usize = tokens.iter().map(String::len).sum();
            if bytes + tokens.len().saturating_sub(1) < line.len() {
                text.spaced_lines.push(SpacedLine {
                    index,
                    text: line.to_owned(),
                });
            }
            text.lines.push(tokens);
        }
        text
    }

    pub fn of_lines(lines: Vec<Vec<String>>) -> Self {
        Self {
            lines,
            spaced_lines: Vec::new(),
        }
    }

    /// Returns a line from this token on, with the spaces that it had. Only the one space that ends
    /// the token before is left out. A line that has been edited has single spaces.
    pub fn rest_of_line(&self, start: Place) -> String {
        let tokens = &self.lines[start.line];
        let spaced = self
            .spaced_lines
            .binary_search_by_key(&start.line, |line| line.index);
        let original = spaced.map(|found| self.spaced_lines[found].text.as_str());
        match original {
            Ok(mut rest) if tokens_of(rest) == *tokens => {
                for token in &tokens[..start.token] {
                    rest = rest.trim_ascii_start().get(token.len() + 1..).unwrap_or("");
                }
                rest.to_owned()
            }
            _ => tokens[start.token..].join(" "),
        }
    }

    /// Replaces the tokens of a line from this one on.
    pub fn set_rest_of_line(&mut self, start: Place, rest: &str) {
        self.lines[start.line].truncate(start.token);
        self.lines[start.line].extend(tokens_of(rest));
    }

    /// Writes the text with single spaces, and a line break after each line.
    pub fn render(&self) -> Vec<u8> {
        self.lines
            .iter()
            .flat_map(|line| (line.join(" ") + "\n").into_bytes())
            .collect()
    }

    pub fn all_lines(&self) -> Range<usize> {
        0..self.lines.len()
    }

    /// Lists the place of every token on these lines.
    pub fn places(&self, lines: Range<usize>) -> impl Iterator<Item = Place> {
        lines.flat_map(|line| (0..self.lines[line].len()).map(move |token| Place { line, token }))
    }

    /// Lists every integer in the text.
    pub fn numbers(&self) -> impl Iterator<Item = PlacedNumber> {
        self.places(self.all_lines()).filter_map(|place| {
            let value = self.number_at(place)?;
            Some(PlacedNumber { place, value })
        })
    }

    pub fn token_at(&self, place: Place) -> Option<&str> {
        Some(self.lines.get(place.line)?.get(place.token)?)
    }

    pub fn number_at(&self, place: Place) -> Option<i128> {
        integer(self.token_at(place)?)
    }

    pub fn set_token(&mut self, place: Place, token: &str) {
        token.clone_into(&mut self.lines[place.line][place.token]);
    }

    pub fn set_number(&mut self, place: Place, value: i128) {
        self.lines[place.line][place.token] = value.to_string();
    }

    /// Returns a copy in which these numbers replace the tokens at their places.
    pub fn with_numbers(&self, numbers: impl IntoIterator<Item = PlacedNumber>) -> Self {
        let mut changed = self.clone();
        for number in numbers {
            changed.set_number(number.place, number.value);
        }
        changed
    }

    pub fn token_count(&self) -> usize {
        self.lines.iter().map(Vec::len).sum()
    }

    pub fn complexity(&self) -> Complexity {
        let mut characters = 0;
        let mut ranks: Vec<u128> = Vec::new();
        for token in self.lines.iter().flatten() {
            if let Some(number) = integer(token) {
                characters += 1;
                ranks.push(2 * number.unsigned_abs() + u128::from(number < 0));
            } else {
                characters += token.len();
                ranks.push(u128::MAX);
            }
        }
        Complexity {
            tokens: ranks.len(),
            lines: self.lines.len(),
            characters,
            ranks,
        }
    }
}
