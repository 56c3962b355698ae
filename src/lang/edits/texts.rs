//! Proposes other values for a character or a string in the source: one in the other case, another
//! from the same source, or a line of the answer that the program fails to print.

use super::code::TokenKind;
use super::edit::{Edit, EditKind};
use super::place::Place;

const FROM_ANSWER_COST: u32 = 12;
const OTHER_CASE_COST: u32 = 18;
const NEIGHBOUR_COST: u32 = 20;
const OTHER_TEXT_COST: u32 = 26;
const MAX_ANSWER_LINES: usize = 4;
const MAX_TEXT_BYTES: usize = 60;

/// A literal such as `"Yes\n"`, split around the words in it.
struct Literal<'a> {
    /// The opening quote, with any prefix.
    opening: &'a str,
    words: &'a str,
    /// The closing quote, with any `\n` before it.
    closing: &'a str,
}

impl<'a> Literal<'a> {
    /// Returns `None` unless the literal holds plain words, and so no format and no escape.
    fn parse(text: &'a str) -> Option<Self> {
        let start = text.find(['"', '\''])? + 1;
        let content = text.get(start..text.len() - 1)?;
        let words = content.strip_suffix("\\n").unwrap_or(content);
        is_plain(words).then_some(Self {
            opening: &text[..start],
            words,
            closing: &text[start + words.len()..],
        })
    }

    fn with_words(&self, words: &str) -> String {
        format!("{}{words}{}", self.opening, self.closing)
    }
}

/// Whether a text means the same in any kind of literal, and in any format.
fn is_plain(words: &str) -> bool {
    let is_plain_byte =
        |byte: u8| (byte.is_ascii_graphic() || byte == b' ') && !b"\"'\\%{}".contains(&byte);
    !words.trim().is_empty() && words.len() <= MAX_TEXT_BYTES && words.bytes().all(is_plain_byte)
}

/// `answer` is the start of the answer that the program fails to print.
pub fn propose(place: Place, answer: &str, edits: &mut Vec<Edit>) {
    let is_text = place.code.is(place.index, TokenKind::Text);
    if !is_text && !place.code.is(place.index, TokenKind::Character) {
        return;
    }
    let Some(literal) = Literal::parse(place.text()) else {
        return;
    };
    let mut propose = |words: &str, cost: u32| {
        if is_plain(words) {
            edits.push(place.replace(literal.with_words(words), EditKind::Constant, cost));
        }
    };
    propose(&literal.words.to_uppercase(), OTHER_CASE_COST);
    propose(&literal.words.to_lowercase(), OTHER_CASE_COST);
    if let &[byte] = literal.words.as_bytes()
        && byte.is_ascii_alphanumeric()
    {
        for neighbour in [byte - 1, byte + 1] {
            propose(&char::from(neighbour).to_string(), NEIGHBOUR_COST);
        }
    }
    let others: &[&str] = if is_text {
        &place.usage.texts
    } else {
        &place.usage.characters
    };
    for other in others.iter().filter_map(|other| Literal::parse(other)) {
        propose(other.words, OTHER_TEXT_COST);
    }
    if is_text {
        for line in lines_to_print(answer) {
            propose(line, FROM_ANSWER_COST);
        }
    }
}

/// Lists the first few different lines of an answer that could be fixed texts.
fn lines_to_print(answer: &str) -> Vec<&str> {
    let mut lines: Vec<&str> = Vec::new();
    for line in answer.lines().map(str::trim) {
        let is_fixed_text = line.contains(char::is_alphabetic) || matches!(line, "-1" | "0");
        if is_fixed_text && lines.len() < MAX_ANSWER_LINES && !lines.contains(&line) {
            lines.push(line);
        }
    }
    lines
}
