//! Splits C or C++ into tokens, in order to tell code from comments and literals.
//!
//! A *continuation* is a backslash at the end of a line. The compiler removes the backslash and the
//! line break before it does anything else, so one may stand anywhere, even in the middle of a word.

use std::borrow::Cow;
use std::ops::Range;

use crate::lang::scan::text::BYTE_ORDER_MARK;

/// The directives that are followed by the name of a file.
pub const HEADER_DIRECTIVES: [&str; 4] = ["include", "include_next", "import", "embed"];
/// The operators that test in an `#if` whether a file exists.
pub const HEADER_TESTS: [&str; 3] = ["__has_include", "__has_include_next", "__has_embed"];
const RAW_STRING_PREFIXES: [&str; 5] = ["R", "LR", "uR", "UR", "u8R"];
/// The C++ standard sets this limit on the `x` of `R"x(...)x"`.
const MAX_RAW_DELIMITER_BYTES: usize = 16;

#[derive(Clone, Copy, PartialEq)]
pub enum TokenKind {
    /// A word, a number, punctuation, white space, or the `<vector>` of an `#include`.
    Code,
    Comment,
    /// A string or a character, with its quotes.
    Literal,
    /// A raw string, without its prefix. A backslash in it continues no line.
    RawLiteral,
    /// One or more continuations between two tokens.
    Continuation,
    LineEnd,
}

pub struct Token {
    pub kind: TokenKind,
    /// The token's bytes in the source.
    pub span: Range<usize>,
}

/// Splits a source so that every byte is in exactly one token.
pub fn tokenise(source: &str) -> Vec<Token> {
    let mut tokens: Vec<Token> = Vec::new();
    // The line's tokens so far, but for blanks and comments, tell whether a header's name is next.
    let mut line_so_far: Vec<Cow<str>> = Vec::new();
    let mut follows_raw_prefix = false;
    let mut start = 0;
    while start < source.len() {
        let mut cursor = Cursor::new(source, start);
        let kind = if cursor.skip_continuations() {
            TokenKind::Continuation
        } else if follows_raw_prefix && let Some(length) = raw_string_length(&source[start..]) {
            cursor.position += length;
            TokenKind::RawLiteral
        } else if source[start..].starts_with(BYTE_ORDER_MARK) {
            cursor.position += BYTE_ORDER_MARK.len_utf8();
            TokenKind::Code
        } else if expects_header_name(&line_so_far)
            && let Some(kind) = cursor.read_header_name()
        {
            kind
        } else {
            cursor.read_token()
        };
        let span = start..cursor.position;
        if kind != TokenKind::Continuation {
            let text = without_continuations(&source[span.clone()]);
            follows_raw_prefix =
                kind == TokenKind::Code && RAW_STRING_PREFIXES.contains(&text.as_ref());
            if kind == TokenKind::LineEnd {
                line_so_far.clear();
            } else if kind != TokenKind::Comment && !text.chars().all(is_blank) {
                line_so_far.push(text);
            }
        }
        start = span.end;
        tokens.push(Token { kind, span });
    }
    tokens
}

/// Tells whether a line so far is `#include` or ends in `__has_include(`, or the like.
fn expects_header_name(line_so_far: &[Cow<str>]) -> bool {
    match line_so_far {
        [hash, word] if hash == "#" || hash == "%:" => HEADER_DIRECTIVES.contains(&word.as_ref()),
        [.., operator, bracket] => bracket == "(" && HEADER_TESTS.contains(&operator.as_ref()),
        _ => false,
    }
}

/// Returns the length of the `"x(...)x"` that `text` starts with, if it does. A raw string that is
/// not closed ends with the text.
fn raw_string_length(text: &str) -> Option<usize> {
    let inner = text.strip_prefix('"')?;
    let ends_delimiter =
        |character: char| !character.is_ascii_graphic() || "()\\".contains(character);
    let (delimiter, rest) = inner.split_at(inner.find(ends_delimiter)?);
    if delimiter.len() > MAX_RAW_DELIMITER_BYTES || !rest.starts_with('(') {
        return None;
    }
    let closing = format!("){delimiter}\"");
    let rest_start = text.len() - rest.len();
    match rest.find(&closing) {
        Some(offset) => Some(rest_start + offset + closing.len()),
        None => Some(text.len()),
    }
}

pub fn without_continuations(text: &str) -> Cow<'_, str> {
    if !text.contains('\\') {
        return text.into();
    }
    let mut cursor = Cursor::new(text, 0);
    let mut bytes: Vec<u8> = Vec::new();
    while let Some(byte) = cursor.take_any() {
        bytes.push(byte);
    }
    String::from_utf8_lossy(&bytes).into_owned().into()
}

/// A byte order mark counts as blank, since an editor may have put one before the first `#include`.
pub fn is_blank(character: char) -> bool {
    character.is_whitespace() || character == BYTE_ORDER_MARK
}

pub fn is_word_byte(byte: u8) -> bool {
    byte.is_ascii_alphanumeric() || byte == b'_' || byte == b'$' || !byte.is_ascii()
}

/// Splits a text after the word that it starts with. The word is empty if there is none.
pub fn split_first_word(text: &str) -> (&str, &str) {
    let length = text.bytes().take_while(|&byte| is_word_byte(byte)).count();
    text.split_at(length)
}

/// Reads a source byte by byte, as if its continuations were not there.
#[derive(Clone, Copy)]
struct Cursor<'a> {
    bytes: &'a [u8],
    position: usize,
}

impl<'a> Cursor<'a> {
    fn new(source: &'a str, position: usize) -> Self {
        Self {
            bytes: source.as_bytes(),
            position,
        }
    }

    /// Moves past the continuations that come next, and returns whether there was one. Compilers
    /// allow spaces between the backslash and the line break.
    fn skip_continuations(&mut self) -> bool {
        let start = self.position;
        while let [b'\\', rest @ ..] = &self.bytes[self.position..] {
            let spaces = rest
                .iter()
                .take_while(|byte| b" \t\r".contains(byte))
                .count();
            if rest.get(spaces) != Some(&b'\n') {
                break;
            }
            self.position += spaces + "\\\n".len();
        }
        self.position > start
    }

    /// Consumes and returns the next byte if it is wanted. Otherwise the cursor does not move.
    fn take_if(&mut self, is_wanted: impl Fn(u8) -> bool) -> Option<u8> {
        let mut ahead = *self;
        ahead.skip_continuations();
        let byte = *self.bytes.get(ahead.position)?;
        if !is_wanted(byte) {
            return None;
        }
        self.position = ahead.position + 1;
        Some(byte)
    }

    /// Consumes the next byte if it is `wanted`, and returns whether it was.
    fn take(&mut self, wanted: u8) -> bool {
        self.take_if(|byte| byte == wanted).is_some()
    }

    fn take_any(&mut self) -> Option<u8> {
        self.take_if(|_byte| true)
    }

    fn take_within_line(&mut self) -> Option<u8> {
        self.take_if(|byte| byte != b'\n')
    }

    fn skip_while(&mut self, is_wanted: impl Fn(u8) -> bool) {
        while self.take_if(&is_wanted).is_some() {}
    }

    /// Consumes `"name"` or `<name>`, if that comes next. Such a name has no escapes or comments.
    fn read_header_name(&mut self) -> Option<TokenKind> {
        let (closing, kind) = if self.take(b'"') {
            (b'"', TokenKind::Literal)
        } else if self.take(b'<') {
            (b'>', TokenKind::Code)
        } else {
            return None;
        };
        self.skip_while(|byte| byte != closing && byte != b'\n');
        self.take(closing);
        Some(kind)
    }

    fn read_token(&mut self) -> TokenKind {
        let Some(first) = self.take_within_line() else {
            self.take(b'\n');
            return TokenKind::LineEnd;
        };
        match first {
            b'/' if self.take(b'/') => {
                self.skip_while(|byte| byte != b'\n');
                return TokenKind::Comment;
            }
            b'/' if self.take(b'*') => {
                self.finish_block_comment();
                return TokenKind::Comment;
            }
            b'"' | b'\'' => {
                self.finish_literal(first);
                return TokenKind::Literal;
            }
            b'%' => {
                // `%:` is another spelling of `#`.
                self.take(b':');
            }
            b' ' => self.skip_while(|byte| byte == b' '),
            b'0'..=b'9' => self.finish_number(),
            _ if is_word_byte(first) => self.skip_while(is_word_byte),
            _ => {}
        }
        TokenKind::Code
    }

    fn finish_block_comment(&mut self) {
        while let Some(byte) = self.take_any() {
            if byte == b'*' && self.take(b'/') {
                return;
            }
        }
    }

    /// Consumes the rest of a string or character. A literal that is not closed ends with its line.
    fn finish_literal(&mut self, quote: u8) {
        while let Some(byte) = self.take_within_line()
            && byte != quote
        {
            if byte == b'\\' {
                self.take_within_line();
            }
        }
    }

    /// Consumes the rest of a number. An apostrophe in it, as in `1'000`, starts no literal.
    fn finish_number(&mut self) {
        loop {
            // An apostrophe belongs to the number only if a digit or a letter comes after it.
            let mut ahead = *self;
            ahead.take(b'\'');
            if ahead.take_if(is_word_byte).is_some() {
                *self = ahead;
            } else if !self.take(b'.') {
                return;
            }
        }
    }
}
