//! Splits Python into tokens, and those into lines. A line here includes any that continue it.

use std::ops::Range;

use crate::lang::edits::{Code, Token, TokenKind, join_operators};
use crate::lang::scan::python::{statements, string_length};
use crate::lang::scan::text::BYTE_ORDER_MARK;

const OPERATORS: [&str; 5] = ["//=", "**=", "//", "**", ":="];
const KEYWORDS: &[&str] = &[
    "and", "as", "assert", "break", "class", "continue", "def", "del", "elif", "else", "except",
    "finally", "for", "from", "global", "if", "import", "in", "is", "lambda", "nonlocal", "not",
    "or", "pass", "raise", "return", "try", "while", "with", "yield",
];
const MAX_STRING_PREFIX_BYTES: usize = 2;

pub struct Line<'a> {
    pub tokens: Range<usize>,
    /// The white space before the first token.
    pub indent: &'a str,
}

pub struct SplitSource<'a> {
    pub code: Code<'a>,
    pub lines: Vec<Line<'a>>,
}

pub fn split(source: &str) -> SplitSource<'_> {
    let mut tokens: Vec<Token> = Vec::new();
    let mut lines: Vec<Line> = Vec::new();
    for statement in statements(source) {
        let own_tokens = tokens_in(source, statement.span.clone());
        let Some(first) = own_tokens.first() else {
            continue;
        };
        let indent = &source[statement.span.start..first.span.start];
        let start = tokens.len();
        tokens.extend(join_operators(source, own_tokens, &OPERATORS));
        lines.push(Line {
            tokens: start..tokens.len(),
            indent: indent.trim_start_matches(BYTE_ORDER_MARK),
        });
    }
    SplitSource {
        code: Code::new(source, tokens, KEYWORDS),
        lines,
    }
}

fn tokens_in(source: &str, bytes: Range<usize>) -> Vec<Token> {
    let mut tokens: Vec<Token> = Vec::new();
    let mut start = bytes.start;
    while let Some(first) = source[start..bytes.end].chars().next() {
        let rest = &source[start..bytes.end];
        let word_length = length_while(rest, |mark| mark.is_alphanumeric() || mark == '_');
        let after_word = &rest[word_length..];
        let mut length = first.len_utf8();
        let mut kind = Some(TokenKind::Punctuation);
        if first == '#' {
            length = length_while(rest, |mark| mark != '\n');
            kind = None;
        } else if first.is_whitespace() || first == '\\' || first == BYTE_ORDER_MARK {
            kind = None;
        } else if first.is_ascii_digit() {
            length = number_length(rest);
            kind = Some(TokenKind::Number);
        } else if let Some(quote @ ('"' | '\'')) = after_word.chars().next()
            && word_length <= MAX_STRING_PREFIX_BYTES
            && !KEYWORDS.contains(&&rest[..word_length])
        {
            length = word_length + string_length(after_word, quote);
            kind = Some(TokenKind::Text);
        } else if word_length > 0 {
            length = word_length;
            kind = Some(TokenKind::Word);
        }
        if let Some(kind) = kind {
            let span = start..start + length;
            tokens.push(Token { kind, span });
        }
        start += length;
    }
    tokens
}

fn length_while(text: &str, is_wanted: impl Fn(char) -> bool) -> usize {
    text.len() - text.trim_start_matches(is_wanted).len()
}

/// A number may have a point and a signed exponent, as `1.5e-9` has.
fn number_length(text: &str) -> usize {
    let is_in_number = |mark: char| mark.is_ascii_alphanumeric() || "._".contains(mark);
    let length = length_while(text, is_in_number);
    if text[..length].ends_with(['e', 'E']) && text[length..].starts_with(['-', '+']) {
        return length + 1 + length_while(&text[length + 1..], is_in_number);
    }
    length
}
