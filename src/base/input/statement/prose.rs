//! Cuts a problem statement's prose into tokens, and tells the names of variables from English
//! words.
//!
//! A token is *glued* if no space comes before it.

use std::collections::BTreeSet;

use crate::input::spec::formula::{Token, TokenKind, tokens};

/// Before one of these words, `a` is a variable and no article: "a and b", "a consists of".
const AFTER_VARIABLE_A: &[&str] = &[
    "and",
    "is",
    "are",
    "consists",
    "consisting",
    "of",
    "over",
    "does",
    "lines",
    "integers",
];

/// Returns the tokens of `text`, in which a variable is a `Name` and English is a `Word`.
/// `long_names` are the words that are known to be variables, although longer than one letter.
pub fn prose_tokens(text: &str, long_names: &BTreeSet<String>) -> Vec<Token> {
    let mut tokens = tokens(text);
    for at in 0..tokens.len() {
        if tokens[at].kind != TokenKind::Name {
            continue;
        }
        if !is_variable(&tokens, at, long_names) {
            tokens[at].kind = TokenKind::Word;
        } else if tokens[at].text.len() > 1 && is_letter_and_digits(&tokens[at].text) {
            // `x1` becomes `x_1`.
            tokens[at].text.insert(1, '_');
        }
    }
    tokens
}

fn is_variable(tokens: &[Token], at: usize, long_names: &BTreeSet<String>) -> bool {
    let text = tokens[at].text.as_str();
    // A quoted letter, as in "consists of 'a' and 'b'", is a character of a string.
    if text.len() == 1 && is_quoted(tokens, at) {
        return false;
    }
    if text.contains('_') || long_names.contains(text) {
        return true;
    }
    is_letter_and_digits(text) && !is_article(tokens, at) && !is_part_of_word(tokens, at)
}

/// Whether the word is one letter and then any number of digits, such as `n` or `x1`.
fn is_letter_and_digits(word: &str) -> bool {
    word.get(1..)
        .is_some_and(|rest| rest.bytes().all(|byte| byte.is_ascii_digit()))
}

/// Whether the token is the English "a", as in `a string`, `a "yes"` and `a 0`.
fn is_article(tokens: &[Token], at: usize) -> bool {
    if !is_one_of(&tokens[at], &["a", "A"]) {
        return false;
    }
    let Some(next) = tokens.get(at + 1) else {
        return false;
    };
    let is_before_word = next.text.len() > 1
        && next.text.starts_with(char::is_alphabetic)
        && !is_one_of(next, AFTER_VARIABLE_A);
    is_before_word || next.text == "\"" || matches!(next.kind, TokenKind::Number(_))
}

/// Whether the token is like the `i` of "i-th", or the `t` of "doesn't".
fn is_part_of_word(tokens: &[Token], at: usize) -> bool {
    let next = text_at(tokens, at + 1);
    let is_ordinal = next == "-" && text_at(tokens, at + 2) == "th";
    let follows_apostrophe = text_before(tokens, at) == "'" && tokens[at].is_glued && next != "'";
    is_ordinal || follows_apostrophe
}

/// Whether the token is all that stands between an opening and a closing quote.
pub fn is_quoted(tokens: &[Token], at: usize) -> bool {
    if at == 0 {
        return false;
    }
    let Some([open, inside, close]) = tokens.get(at - 1..at + 2) else {
        return false;
    };
    // In `'a','b'`, the comma is between two quotes too, but the first of them is a closing one.
    let is_opening = !open.is_glued || at < 2 || is_one_of(&tokens[at - 2], &["(", "{", "-"]);
    is_one_of(open, &["'", "\""])
        && close.text == open.text
        && is_opening
        && inside.is_glued
        && close.is_glued
}

/// Returns a name without its subscript: `a` for `a_i`.
pub fn base_name(name: &str) -> &str {
    name.split('_').next().unwrap_or(name)
}

/// Returns a name's subscript: `i+1` for `a_{i+1}`, and nothing for `n`.
pub fn subscript(name: &str) -> &str {
    match name.split_once('_') {
        Some((_, subscript)) => subscript.trim_matches(['{', '}', ' ']),
        None => "",
    }
}

pub fn is_one_of(token: &Token, texts: &[&str]) -> bool {
    texts.contains(&token.text.as_str())
}

/// Returns the text of the token at `at`, or nothing past the end.
pub fn text_at(tokens: &[Token], at: usize) -> &str {
    tokens.get(at).map_or("", |token| &token.text)
}

/// Returns the text of the token before `at`, or nothing at the start.
pub fn text_before(tokens: &[Token], at: usize) -> &str {
    if at == 0 { "" } else { text_at(tokens, at - 1) }
}

/// Returns the tokens that come before the first of `stops`, or all of them if none is a stop.
pub fn tokens_until<'a>(tokens: &'a [Token], stops: &[&str]) -> &'a [Token] {
    match tokens.iter().position(|token| is_one_of(token, stops)) {
        Some(end) => &tokens[..end],
        None => tokens,
    }
}
