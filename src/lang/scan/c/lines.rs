//! Presents C or C++ line by line, without the comments and literals that could be mistaken for
//! code, and recognises preprocessor directives.

use super::tokens::{
    Token, TokenKind, is_blank, split_first_word, tokenise, without_continuations,
};

/// What [`mask`] turns into spaces.
#[derive(Clone, Copy, PartialEq)]
pub enum Hide {
    Comments,
    CommentsAndLiterals,
}

/// Returns the source with spaces in place of what is to be hidden. Line numbers stay the same.
pub fn mask(source: &str, hide: Hide) -> String {
    let mut masked = String::with_capacity(source.len());
    for Token { kind, span } in tokenise(source) {
        let is_hidden = match kind {
            TokenKind::Comment => true,
            TokenKind::Literal | TokenKind::RawLiteral => hide == Hide::CommentsAndLiterals,
            TokenKind::Code | TokenKind::Continuation | TokenKind::LineEnd => false,
        };
        for character in source[span].chars() {
            if is_hidden && character != '\n' {
                masked.push(' ');
            } else {
                masked.push(character);
            }
        }
    }
    masked
}

/// A line as the preprocessor sees it. A backslash, a block comment or a raw string may carry it
/// over several lines of the file.
pub struct LogicalLine {
    /// The line of the file on which it starts, counted from 1.
    pub number: usize,
    /// The text as it is in the file, with its line ending.
    pub written: String,
    /// The text without its line continuations and its line ending, and with a space for each
    /// comment.
    pub without_comments: String,
    /// The same as `without_comments`, but also with a space for each string or character literal.
    pub code: String,
}

impl LogicalLine {
    fn from_tokens(source: &str, tokens: &[Token], number: usize) -> Self {
        let mut written = String::new();
        let mut bare = String::new();
        let mut code = String::new();
        for token in tokens {
            let text = &source[token.span.clone()];
            written += text;
            match token.kind {
                TokenKind::Code => {
                    let joined = without_continuations(text);
                    bare += &joined;
                    code += &joined;
                }
                TokenKind::Literal => {
                    bare += &without_continuations(text);
                    code.push(' ');
                }
                TokenKind::RawLiteral => {
                    bare += text;
                    code.push(' ');
                }
                TokenKind::Comment => {
                    bare.push(' ');
                    code.push(' ');
                }
                TokenKind::Continuation | TokenKind::LineEnd => {}
            }
        }
        Self {
            number,
            written,
            without_comments: bare,
            code,
        }
    }
}

pub fn logical_lines(source: &str) -> Vec<LogicalLine> {
    let mut lines: Vec<LogicalLine> = Vec::new();
    let mut number = 1;
    for tokens in tokenise(source).split_inclusive(|token| token.kind == TokenKind::LineEnd) {
        let line = LogicalLine::from_tokens(source, tokens, number);
        number += line.written.matches('\n').count();
        lines.push(line);
    }
    lines
}

/// A preprocessor line. In `#include <a.h>`, the name is `include` and the operand is `<a.h>`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Directive<'a> {
    pub name: &'a str,
    pub operand: &'a str,
}

/// Returns `None` if the line does not start with `#`, or with its other spelling `%:`.
pub fn parse_directive(line: &str) -> Option<Directive<'_>> {
    let line = line.trim_matches(is_blank);
    let after_hash = line.strip_prefix('#').or(line.strip_prefix("%:"))?;
    let (name, operand) = split_first_word(after_hash.trim_start());
    Some(Directive {
        name,
        operand: operand.trim(),
    })
}
