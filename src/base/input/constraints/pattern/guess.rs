//! Guesses the pattern of a word from its tokens in the samples.
//!
//! Tokens that all have the same *shape*, as `05:50` and `12:21` do, get a pattern with that shape.
//! Any others get one class of characters.

use std::collections::BTreeSet;
use std::ops::RangeInclusive;

use crate::input::observation::Observation;
use crate::input::spec::{Atom, Constraint, Pattern, Piece, Variable};

/// Samples with more different lower-case letters than this are taken to allow all of `a-z`. The
/// same goes for capitals and for digits.
const MAX_SMALL_ALPHABET: usize = 4;
const ALPHABETS: [RangeInclusive<char>; 3] = ['a'..='z', 'A'..='Z', '0'..='9'];
/// A token with more segments than this is taken for data, such as the row of a grid.
const MAX_SEGMENTS: usize = 7;
/// These keep the fields of a format apart.
const SEPARATORS: &str = ":.-/,_@";

/// Neighbouring characters of a token that are of one kind.
struct Segment {
    kind: Kind,
    characters: Vec<char>,
}

#[derive(Clone, Copy, PartialEq)]
enum Kind {
    Letters,
    Digits,
    /// A `+` or a `-` that starts the token.
    Sign,
    Other(char),
}

/// Guesses that a word has the shape that its samples share, or else the characters that they show.
pub fn guess(variable: Variable, observed: &Observation) -> Constraint {
    let pattern = shared_shape(&observed.tokens).unwrap_or_else(|| {
        Pattern::of(widened(
            observed.tokens.iter().flat_map(|token| token.chars()),
        ))
    });
    Constraint::Matches(variable, pattern)
}

/// Guesses that a text with spaces has the characters that its samples show.
pub fn guess_for_text(variable: Variable, observed: &Observation) -> Constraint {
    let mut characters = widened(observed.tokens.iter().flat_map(|token| token.chars()));
    characters.insert(' ');
    Constraint::Matches(variable, Pattern::of(characters))
}

/// Many lower-case letters stand for all of `a-z`, and likewise for capitals and digits.
fn widened(characters: impl Iterator<Item = char>) -> BTreeSet<char> {
    let mut seen: BTreeSet<char> = characters.collect();
    for alphabet in ALPHABETS {
        // With no characters to go by, the first alphabet, `a-z`, is taken.
        if seen.range(alphabet.clone()).count() > MAX_SMALL_ALPHABET || seen.is_empty() {
            seen.extend(alphabet);
        }
    }
    seen
}

fn segments_of(token: &str) -> Vec<Segment> {
    let mut segments: Vec<Segment> = Vec::new();
    for character in token.chars() {
        let kind = match character {
            'a'..='z' | 'A'..='Z' => Kind::Letters,
            '0'..='9' => Kind::Digits,
            '+' | '-' if segments.is_empty() => Kind::Sign,
            _ => Kind::Other(character),
        };
        match segments.last_mut() {
            Some(last) if last.kind == kind => last.characters.push(character),
            _ => segments.push(Segment {
                kind,
                characters: vec![character],
            }),
        }
    }
    segments
}

/// Whether a token looks like a format: it has digits, and single separators between its fields.
fn is_format(segments: &[Segment]) -> bool {
    let is_field = |segment: &Segment| !matches!(segment.kind, Kind::Other(_));
    let is_separator =
        |segment: &Segment| matches!(segment.characters[..], [only] if SEPARATORS.contains(only));
    (2..=MAX_SEGMENTS).contains(&segments.len())
        && segments.iter().any(|segment| segment.kind == Kind::Digits)
        && is_field(&segments[0])
        && is_field(&segments[segments.len() - 1])
        && segments
            .iter()
            .all(|segment| is_field(segment) || is_separator(segment))
}

fn shared_shape(tokens: &[&str]) -> Option<Pattern> {
    let split: Vec<Vec<Segment>> = tokens.iter().map(|token| segments_of(token)).collect();
    let first = split.first()?;
    let kinds_of = |segments: &[Segment]| -> Vec<Kind> {
        segments.iter().map(|segment| segment.kind).collect()
    };
    let is_shared =
        |segments: &Vec<Segment>| is_format(segments) && kinds_of(segments) == kinds_of(first);
    // Letters and digits that take turns more than once, with nothing between them, are data.
    let has_separator = first
        .iter()
        .any(|segment| matches!(segment.kind, Kind::Other(_)));
    if !split.iter().all(is_shared) || (!has_separator && first.len() > 2 && tokens.len() < 3) {
        return None;
    }
    let mut pieces: Vec<Piece> = Vec::new();
    for position in 0..first.len() {
        let column: Vec<&Segment> = split.iter().map(|segments| &segments[position]).collect();
        pieces.push(piece_for(&column)?);
    }
    Some(Pattern { pieces })
}

/// Makes the piece for the segments that the tokens have at one position.
fn piece_for(segments: &[&Segment]) -> Option<Piece> {
    let lengths = || segments.iter().map(|segment| segment.characters.len());
    let min_times = lengths().min()?;
    let max_times = lengths().max()?;
    if segments[0].kind == Kind::Digits
        && let Some(numbers) = seen_numbers(segments, min_times)
    {
        return Some(Piece::once(numbers));
    }
    let characters = segments.iter().flat_map(|segment| &segment.characters);
    Some(Piece {
        atom: Atom::Class(widened(characters.copied()).into_iter().collect()),
        min_times,
        max_times,
    })
}

/// Returns the range from the lowest number that was seen to the highest. Going beyond it could
/// make an hour of 25. Returns `None` if no range writes the numbers as the samples do.
fn seen_numbers(segments: &[&Segment], shortest: usize) -> Option<Atom> {
    let mut numbers: Vec<u64> = Vec::new();
    let mut width = 1;
    for segment in segments {
        let digits = String::from_iter(&segment.characters);
        if digits.starts_with('0') {
            width = width.max(digits.len());
        }
        numbers.push(digits.parse::<u32>().ok()?.into());
    }
    let low = *numbers.iter().min()?;
    let high = *numbers.iter().max()?;
    (width <= shortest).then_some(Atom::Numbers { low, high, width })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_tokens_that_share_a_format_get_its_shape() {
        let shape = |tokens: &[&str]| shared_shape(tokens).map(|pattern| pattern.text());
        assert_eq!(shape(&["05:50", "23:07"]).unwrap(), "<05..23>:<07..50>");
        assert_eq!(shape(&["a1", "h8"]).unwrap(), "[ah]<1..8>");
        assert_eq!(shape(&["+7", "-12"]).unwrap(), r"[+\-]<7..12>");
        assert_eq!(
            shape(&["12.03.2001", "01.11.1999"]).unwrap(),
            "<01..12>.<03..11>.<1999..2001>"
        );
        for tokens in [
            ["#.#", "#.#"],
            ["a1", "1a"],
            ["abc", "de"],
            ["1..2", "3..4"],
        ] {
            assert_eq!(shape(&tokens), None);
        }
    }
}
