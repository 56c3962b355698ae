//! Reads which characters a problem statement allows in a string. They are either named as a class,
//! as in "lowercase letters", or listed, as in "consists of '.' and '#'".
//!
//! A *clause* is about one sentence. A token is *glued* if no space comes before it.

use super::prose::{is_one_of, is_quoted, text_at, text_before};
use crate::input::spec::formula::Token;

/// These phrases mean `a` to `z`: "s consists of lowercase Latin letters".
const LOWER_CASE: &[&str] = &[
    "lowercase",
    "lower-case",
    "lower case",
    "small latin",
    "small english",
    "small letter",
];
/// These phrases mean `A` to `Z`: "a word in capital letters".
const UPPER_CASE: &[&str] = &[
    "uppercase",
    "upper-case",
    "upper case",
    "capital",
    "large latin",
    "big latin",
];
/// These phrases mean both cases, unless the clause says more: "s consists of English letters".
const ANY_LETTER: &[&str] = &["latin letter", "english letter", "alphabet"];
/// These phrases mean `0` and `1`: "a binary string of length n".
const BINARY: &[&str] = &[
    "binary string",
    "zeros and ones",
    "zeroes and ones",
    "0s and 1s",
];
/// In these phrases, "digits" is about a real number: "with two digits after the point".
const DIGITS_OF_A_NUMBER: &[&str] = &["digits after", "decimal digits, such"];

/// A list of characters with no quotes comes somewhere after one of these: "consists of L and R".
const LIST_OPENERS: &[&str] = &[
    "consisting",
    "consists",
    "consist",
    "characters",
    "either",
    "letters",
    "character",
];
/// Each character of such a list comes right after one of these.
const BEFORE_LISTED_CHARACTER: &[&str] = &[
    ",",
    "and",
    "or",
    "of",
    "characters",
    "letters",
    "either",
    "digits",
    "is",
];
/// Each character of such a list comes right before one of these, or the end of the clause.
const AFTER_LISTED_CHARACTER: &[&str] = &["", ",", "and", "or", ".", "only"];

/// Returns the token `at` if it is one character that is quoted, or that stands alone in a list.
pub fn listed_character_at(tokens: &[Token], at: usize) -> Option<char> {
    let mut characters = tokens[at].text.chars();
    let character = characters.next()?;
    if characters.next().is_some() {
        return None;
    }
    let is_in_list = !tokens[at].is_glued
        && !matches!(character, '(' | '"' | '\'')
        && BEFORE_LISTED_CHARACTER.contains(&text_before(tokens, at))
        && AFTER_LISTED_CHARACTER.contains(&text_at(tokens, at + 1))
        && tokens[..at]
            .iter()
            .any(|token| is_one_of(token, LIST_OPENERS));
    (is_in_list || is_quoted(tokens, at)).then_some(character)
}

/// Returns the characters that a clause allows, if there are two or more. `clause` is its text in
/// lower case, and `listed` are the characters that it spells out.
pub fn described_alphabet(clause: &str, listed: &[char]) -> Option<Vec<char>> {
    let has_range = clause.contains(" to ");
    let mut alphabet: Vec<char> = Vec::new();
    if let [first, last] = *listed
        && has_range
        && clause.contains("from")
    {
        // This is "letters from 'a' to 'f'".
        alphabet.extend(first..=last);
    } else {
        // "Lowercase letters 'a' and 'b'" allows only those two.
        let lists_every_letter =
            listed.len() >= 2 && listed.iter().all(char::is_ascii_alphabetic) && !has_range;
        if !lists_every_letter {
            alphabet = named_classes(clause, listed);
        }
        alphabet.extend(listed);
    }
    (alphabet.len() > 1).then_some(alphabet)
}

/// Returns the characters of the classes that the clause names, such as "lowercase letters".
fn named_classes(clause: &str, listed: &[char]) -> Vec<char> {
    let has = |phrases: &[&str]| phrases.iter().any(|phrase| clause.contains(phrase));
    // "English letters" means both cases, unless the clause names a case or lists characters.
    let has_both_cases =
        has(ANY_LETTER) && !has(LOWER_CASE) && !has(UPPER_CASE) && listed.len() < 2;
    let mut characters: Vec<char> = Vec::new();
    if has(LOWER_CASE) || has_both_cases {
        characters.extend('a'..='z');
    }
    if has(UPPER_CASE) || has_both_cases {
        characters.extend('A'..='Z');
    }
    // In "the digits 0 and 1", only the listed digits are allowed.
    if clause.contains("digits") && !has(DIGITS_OF_A_NUMBER) && listed.is_empty() {
        characters.extend('0'..='9');
    }
    if has(BINARY) {
        characters.extend(['0', '1']);
    }
    characters
}
