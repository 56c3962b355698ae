//! A source as a list of tokens, with no comments or white space, in which brackets are paired.
//!
//! Tokens are named by their index, and a part of the code by a range of indexes. An index beyond
//! the end is no error: its text is empty. That keeps code that does not compile from causing a
//! panic.

use std::ops::Range;

/// The operators of several marks that all of the languages have, with the longer ones first.
const COMMON_OPERATORS: [&str; 17] = [
    "<<=", ">>=", "<<", ">>", "<=", ">=", "==", "!=", "+=", "-=", "*=", "/=", "%=", "&=", "|=",
    "^=", "->",
];
const MAX_TOKENS_IN_ANGLE_BRACKETS: usize = 80;
const ASSIGNMENTS: [&str; 12] = [
    "=", "+=", "-=", "*=", "/=", "//=", "%=", "&=", "|=", "^=", "<<=", ">>=",
];

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum TokenKind {
    /// A name or a keyword.
    Word,
    Number,
    /// A string, with its quotes and any prefix.
    Text,
    /// A character in single quotes, in a language that tells those from strings.
    Character,
    Punctuation,
}

#[derive(Clone)]
pub struct Token {
    pub kind: TokenKind,
    /// The token's bytes in the source.
    pub span: Range<usize>,
}

/// Joins neighbouring marks into operators such as `<=`. `own_operators` are those that only this
/// language has, with the longer ones first.
pub fn join_operators(source: &str, tokens: Vec<Token>, own_operators: &[&str]) -> Vec<Token> {
    let mut joined: Vec<Token> = Vec::new();
    for mut token in tokens {
        if joined
            .last()
            .is_some_and(|last| token.span.start < last.span.end)
        {
            continue;
        }
        let rest = &source[token.span.start..];
        let mut operators = own_operators.iter().chain(&COMMON_OPERATORS);
        if token.kind == TokenKind::Punctuation
            && let Some(operator) = operators.find(|operator| rest.starts_with(**operator))
        {
            token.span.end = token.span.start + operator.len();
        }
        joined.push(token);
    }
    joined
}

pub struct Code<'a> {
    pub source: &'a str,
    tokens: Vec<Token>,
    /// For a bracket, this is the index of the one that it pairs with. For any other token, and for
    /// a bracket with no partner, it is the token's own index.
    partners: Vec<usize>,
    keywords: &'static [&'static str],
}

impl<'a> Code<'a> {
    pub fn new(source: &'a str, tokens: Vec<Token>, keywords: &'static [&'static str]) -> Self {
        let mut partners: Vec<usize> = (0..tokens.len()).collect();
        let mut open_brackets: Vec<usize> = Vec::new();
        for (index, token) in tokens.iter().enumerate() {
            let text = &source[token.span.clone()];
            if matches!(text, "(" | "[" | "{") {
                open_brackets.push(index);
            } else if matches!(text, ")" | "]" | "}")
                && let Some(opening) = open_brackets.pop()
            {
                partners.swap(opening, index);
            }
        }
        Self {
            source,
            tokens,
            partners,
            keywords,
        }
    }

    /// Finds the `>` that closes this `<`. Returns `None` if a token comes first that cannot be
    /// between such brackets, as when the `<` is a comparison.
    pub fn closing_angle_bracket(
        &self,
        opening: usize,
        may_be_inside: fn(&Code, usize) -> bool,
    ) -> Option<usize> {
        let mut depth: usize = 0;
        for index in self.outer_tokens(opening..opening + MAX_TOKENS_IN_ANGLE_BRACKETS) {
            match self.text(index) {
                "<" => depth += 1,
                ">" => depth -= 1,
                ">>" => depth = depth.checked_sub(2)?,
                _ if may_be_inside(self, index) => {}
                _ => return None,
            }
            if depth == 0 {
                return Some(index);
            }
        }
        None
    }

    /// Makes two tokens a pair of brackets, as the `<` and the `>` of a template are.
    pub fn pair(&mut self, opening: usize, closing: usize) {
        self.partners.swap(opening, closing);
    }

    pub fn all(&self) -> Range<usize> {
        0..self.tokens.len()
    }

    pub fn text(&self, index: usize) -> &'a str {
        match self.tokens.get(index) {
            Some(token) => &self.source[token.span.clone()],
            None => "",
        }
    }

    /// Gives the text of the token before this one.
    pub fn before(&self, index: usize) -> &'a str {
        self.text(index.wrapping_sub(1))
    }

    pub fn is(&self, index: usize, kind: TokenKind) -> bool {
        let token = self.tokens.get(index);
        token.is_some_and(|token| token.kind == kind)
    }

    /// Whether the token is a word, and no keyword.
    pub fn is_name(&self, index: usize) -> bool {
        self.is(index, TokenKind::Word) && !self.keywords.contains(&self.text(index))
    }

    /// Whether the token comes after a `.`, a `->` or a `::`.
    pub fn is_member(&self, index: usize) -> bool {
        matches!(self.before(index), "." | "->" | "::")
    }

    pub fn is_assignment(&self, index: usize) -> bool {
        ASSIGNMENTS.contains(&self.text(index))
    }

    /// Whether a value ends just before this token. An operator here is then a binary one.
    pub fn follows_value(&self, index: usize) -> bool {
        let mut previous = index.wrapping_sub(1);
        if matches!(self.text(previous), "++" | "--") {
            previous = previous.wrapping_sub(1);
        }
        self.is_name(previous)
            || self.is_literal(previous)
            || matches!(self.text(previous), ")" | "]" | "}")
    }

    pub fn is_literal(&self, index: usize) -> bool {
        [TokenKind::Number, TokenKind::Text, TokenKind::Character]
            .into_iter()
            .any(|kind| self.is(index, kind))
    }

    pub fn partner(&self, index: usize) -> usize {
        self.partners.get(index).copied().unwrap_or(index)
    }

    /// Gives the index after this token or, if it opens a bracket, after the closing one.
    pub fn skip(&self, index: usize) -> usize {
        self.partner(index).max(index) + 1
    }

    /// Gives the tokens between this opening bracket and its partner.
    pub fn inside(&self, opening: usize) -> Range<usize> {
        opening + 1..self.partner(opening).max(opening + 1)
    }

    /// Lists the tokens of a range that are not inside brackets. An opening bracket is listed, and
    /// a closing one is not.
    pub fn outer_tokens(&self, range: Range<usize>) -> impl Iterator<Item = usize> {
        std::iter::successors(Some(range.start), |&index| Some(self.skip(index)))
            .take_while(move |&index| index < range.end)
    }

    /// Finds the first of the `wanted` tokens that is not inside brackets.
    pub fn find(&self, range: Range<usize>, wanted: &[&str]) -> Option<usize> {
        self.outer_tokens(range)
            .find(|&index| wanted.contains(&self.text(index)))
    }

    /// Whether any token of the range, inside brackets or not, is one of the `wanted`.
    pub fn has(&self, mut range: Range<usize>, wanted: &[&str]) -> bool {
        range.any(|index| wanted.contains(&self.text(index)))
    }

    /// Splits a range at each separator that is not inside brackets. Parts may be empty.
    pub fn split(&self, range: Range<usize>, separator: &str) -> Vec<Range<usize>> {
        let mut parts: Vec<Range<usize>> = Vec::new();
        let mut start = range.start;
        while let Some(end) = self.find(start..range.end, &[separator]) {
            parts.push(start..end);
            start = end + 1;
        }
        parts.push(start..range.end);
        parts
    }

    /// Gives the end of the operand that starts here, with its indexes, calls and members, as in
    /// `a[i].size()`.
    pub fn operand_end(&self, start: usize, limit: usize) -> usize {
        let mut end = self.skip(start);
        while end < limit {
            match self.text(end) {
                "(" | "[" => end = self.skip(end),
                "." | "->" | "::" | "as" => end += 2,
                _ => break,
            }
        }
        end.min(limit)
    }

    /// Gives the bytes of the source from the first of these tokens through the last.
    pub fn bytes(&self, range: Range<usize>) -> Range<usize> {
        let end_of_source = self.source.len();
        let first = self.tokens.get(range.start);
        let start = first.map_or(end_of_source, |token| token.span.start);
        if range.is_empty() {
            return start..start;
        }
        let last = self.tokens.get(range.end - 1);
        start
            ..last
                .map_or(end_of_source, |token| token.span.end)
                .max(start)
    }

    /// Gives the bytes of one token.
    pub fn span(&self, index: usize) -> Range<usize> {
        self.bytes(index..index + 1)
    }

    /// Gives these tokens as the source writes them.
    pub fn written(&self, range: Range<usize>) -> &'a str {
        &self.source[self.bytes(range)]
    }
}
