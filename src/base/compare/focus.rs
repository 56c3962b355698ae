//! Picks out the token that a mismatch is about, in the answer or in the output, and shortens it
//! and its line so that the difference stays in view.
//!
//! The *answer* is the expected output, and the *mismatch* is the first byte at which a program's
//! output differs from it. A *token* is a run of bytes with no whitespace.

use std::ops::Range;

use super::rules::{is_blank, is_whitespace};
use super::surroundings::Surroundings;
use crate::text::{clip, clip_start, escape};

/// A row of a diff has at most this many characters.
pub const ROW_WIDTH: usize = 60;
/// A token that is quoted in a message has at most this many characters.
pub const TOKEN_WIDTH: usize = 22;

/// The line of one text that has the mismatch, and the token in it that the mismatch is about.
pub struct Focus<'a> {
    /// The text on both sides of the mismatch.
    pub surroundings: &'a Surroundings,
    /// The line, or as much of a long one as is near the mismatch.
    pub line: Vec<u8>,
    /// Where in `line` the first byte that differs is.
    mismatch_at: usize,
    /// Where in `line` the token is. The range is empty if the line has no further token.
    token_span: Range<usize>,
}

impl<'a> Focus<'a> {
    /// `shared_bytes` is how much of the token comes before the mismatch: 2 for `1234` against
    /// `1299`.
    pub fn new(surroundings: &'a Surroundings, shared_bytes: usize) -> Self {
        let line_start = surroundings.line_before_offset();
        let line = [line_start, surroundings.line_from_offset()].concat();
        let mismatch_at = line_start.len();

        let mut token_start = mismatch_at - shared_bytes;
        while token_start < line.len() && is_blank(line[token_start]) {
            token_start += 1;
        }
        let mut token_end = token_start;
        while token_end < line.len() && !is_whitespace(line[token_end]) {
            token_end += 1;
        }
        Self {
            surroundings,
            line,
            mismatch_at,
            token_span: token_start..token_end,
        }
    }

    pub fn token(&self) -> &[u8] {
        &self.line[self.token_span.clone()]
    }

    /// Counts the bytes from the mismatch to the end of the token.
    pub fn bytes_to_token_end(&self) -> usize {
        self.token_span.end - self.mismatch_at
    }

    /// Whether the text has no token here, and none later.
    pub fn is_at_end_of_text(&self) -> bool {
        self.token_span.is_empty() && self.surroundings.is_at_end()
    }

    /// Whether this line has no token here, but a later line has one.
    pub fn is_at_end_of_inner_line(&self) -> bool {
        self.token_span.is_empty() && !self.surroundings.is_at_end()
    }

    /// Returns the token as a message shows it, or says what is there in its place.
    pub fn describe_token(&self) -> String {
        if self.is_at_end_of_text() {
            return "end of output".to_owned();
        }
        if self.token_span.is_empty() {
            return "end of line".to_owned();
        }
        let visible = self.visible_token_span();
        let is_start_hidden = visible.start > self.token_span.start;
        let text = clip(&escape(&self.line[visible]), TOKEN_WIDTH);
        if is_start_hidden {
            format!("…{text}")
        } else {
            text
        }
    }

    /// Returns the whitespace around the mismatch, escaped and in quotes.
    pub fn describe_spacing(&self) -> String {
        let spacing = escape(self.surroundings.whitespace_around());
        format!("\"{}\"", clip(&spacing, TOKEN_WIDTH))
    }

    /// Returns the character at the mismatch, if the line has a valid one there.
    pub fn character_at_mismatch(&self) -> Option<char> {
        // The mismatch can fall inside a character whose first bytes both texts share.
        let rest = &self.line[self.start_of_character(self.mismatch_at)..];
        rest.utf8_chunks().next()?.valid().chars().next()
    }

    /// Returns the line's text before, at and after the token, cut to fit one row of a diff.
    pub fn row_parts(&self) -> [String; 3] {
        let visible = self.visible_token_span();
        let before = escape(&self.line[..visible.start]);
        let after = escape(&self.line[visible.end..]);
        let token = escape(&self.line[visible]);

        let leaves_room_for_token = before.chars().count() + TOKEN_WIDTH <= ROW_WIDTH;
        let before = if leaves_room_for_token {
            before
        } else {
            clip_start(&before, TOKEN_WIDTH)
        };
        let room_for_token = ROW_WIDTH - before.chars().count();
        let token = clip(&token, room_for_token);
        let after = match room_for_token - token.chars().count() {
            0 => String::new(),
            room_after_token => clip(&after, room_after_token),
        };
        [before, token, after]
    }

    /// Returns the token's span, less its start if that would push the difference out of view.
    fn visible_token_span(&self) -> Range<usize> {
        let Range { start, end } = self.token_span;
        let context = TOKEN_WIDTH / 2;
        if end - start > TOKEN_WIDTH && self.mismatch_at > start + context {
            self.start_of_character(self.mismatch_at - context)..end
        } else {
            start..end
        }
    }

    /// Steps back from `at` over UTF-8's continuation bytes, of which a character has at most
    /// three.
    fn start_of_character(&self, at: usize) -> usize {
        let continuation_bytes = self.line[..(at + 1).min(self.line.len())]
            .iter()
            .rev()
            .take(3)
            .take_while(|&&byte| is_utf8_continuation(byte))
            .count();
        at.saturating_sub(continuation_bytes)
    }
}

fn is_utf8_continuation(byte: u8) -> bool {
    byte & 0b1100_0000 == 0b1000_0000
}
