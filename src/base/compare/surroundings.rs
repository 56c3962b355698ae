//! Reads what is around one offset in a text of any length, in bounded memory.
//!
//! The offset is where a program's output first differs from the expected answer, and the text is
//! either of the two. A *token* is a run of bytes with no whitespace.

use std::io::{self, BufRead, Read};

use super::rules::is_whitespace;
use super::stream::Stream;

/// This many bytes are kept on each side of the offset.
const WINDOW_BYTES: usize = 4 << 10;

/// The position of an offset, and a window of the text on each side of it.
pub struct Surroundings {
    /// The number of the line that the offset is in, from 1.
    pub line_number: u64,
    /// How many bytes of that line come before the offset.
    pub column: u64,
    /// How many tokens of that line begin before the offset.
    pub tokens_begun: u64,
    /// The last bytes before the offset.
    pub before: Vec<u8>,
    /// The first bytes from the offset on.
    pub after: Vec<u8>,
    /// Whether anything but whitespace follows `after`.
    has_text_beyond_window: bool,
}

impl Surroundings {
    /// Reads the surroundings of `offset`, from a reader that is at the start of the text.
    pub fn read(reader: &mut dyn BufRead, offset: u64) -> io::Result<Self> {
        let mut surroundings = Self {
            line_number: 1,
            column: 0,
            tokens_begun: 0,
            before: Vec::new(),
            after: Vec::new(),
            has_text_beyond_window: false,
        };
        let mut up_to_offset = reader.take(offset);
        loop {
            let chunk = up_to_offset.fill_buf()?;
            if chunk.is_empty() {
                break;
            }
            surroundings.advance_over(chunk);
            let length = chunk.len();
            up_to_offset.consume(length);
        }
        reader
            .take(WINDOW_BYTES as u64)
            .read_to_end(&mut surroundings.after)?;
        let mut rest = Stream::new(reader);
        rest.skip_while(is_whitespace)?;
        surroundings.has_text_beyond_window = rest.peek()?.is_some();
        Ok(surroundings)
    }

    /// Updates the position and `before` with the next chunk of the text that leads up to the
    /// offset.
    fn advance_over(&mut self, chunk: &[u8]) {
        let mut is_in_token = self.before.last().is_some_and(|&byte| !is_whitespace(byte));
        let mut last_line = chunk;
        if let Some(last_newline) = memchr::memrchr(b'\n', chunk) {
            self.line_number += memchr::memchr_iter(b'\n', chunk).count() as u64;
            self.column = 0;
            self.tokens_begun = 0;
            is_in_token = false;
            last_line = &chunk[last_newline + 1..];
        }
        self.column += last_line.len() as u64;
        for &byte in last_line {
            let begins_token = !is_in_token && !is_whitespace(byte);
            self.tokens_begun += u64::from(begins_token);
            is_in_token = !is_whitespace(byte);
        }

        let end_of_chunk = &chunk[chunk.len().saturating_sub(WINDOW_BYTES)..];
        self.before.extend_from_slice(end_of_chunk);
        let excess = self.before.len().saturating_sub(WINDOW_BYTES);
        self.before.drain(..excess);
    }

    /// Counts the bytes between the last whitespace and the offset.
    pub fn token_bytes_before(&self) -> usize {
        self.before
            .iter()
            .rev()
            .take_while(|&&byte| !is_whitespace(byte))
            .count()
    }

    /// Whether the byte at the offset belongs to a token.
    pub fn is_at_token(&self) -> bool {
        self.after.first().is_some_and(|&byte| !is_whitespace(byte))
    }

    /// Whether the text has only whitespace before the offset, as far back as is kept.
    pub fn is_at_start(&self) -> bool {
        self.before.iter().all(|&byte| is_whitespace(byte))
    }

    /// Whether the text has only whitespace from the offset on.
    pub fn is_at_end(&self) -> bool {
        self.ends_within(0)
    }

    /// Whether the text has only whitespace from `length` bytes past the offset.
    pub fn ends_within(&self, length: usize) -> bool {
        !self.has_text_beyond_window && self.after[length..].iter().all(|&byte| is_whitespace(byte))
    }

    /// Returns the run of whitespace that the offset is in, or is next to.
    pub fn whitespace_around(&self) -> Vec<u8> {
        let is_in_run = |byte: &&u8| is_whitespace(**byte);
        let length_before = self.before.iter().rev().take_while(is_in_run).count();
        let length_after = self.after.iter().take_while(is_in_run).count();
        let run_start = self.before.len() - length_before;
        [&self.before[run_start..], &self.after[..length_after]].concat()
    }

    /// Returns the part of the offset's line that is before the offset, as far as it is kept.
    pub fn line_before_offset(&self) -> &[u8] {
        match memchr::memrchr(b'\n', &self.before) {
            Some(newline) => &self.before[newline + 1..],
            None => &self.before,
        }
    }

    /// Returns the rest of the offset's line, as far as it is kept, without its newline.
    pub fn line_from_offset(&self) -> &[u8] {
        match memchr::memchr(b'\n', &self.after) {
            Some(newline) => &self.after[..newline],
            None => &self.after,
        }
    }

    /// Lists the whole lines above the offset's line, nearest first.
    pub fn lines_above(&self) -> impl Iterator<Item = &[u8]> {
        let mut whole_lines = memchr::memchr_iter(b'\n', &self.before).count();
        // A full window may have lost the start of its first line.
        if self.before.len() == WINDOW_BYTES {
            whole_lines = whole_lines.saturating_sub(1);
        }
        self.before
            .rsplit(|&byte| byte == b'\n')
            .skip(1)
            .take(whole_lines)
    }

    /// Lists the lines below the offset's line, without the whitespace at the end of the last.
    pub fn lines_below(&self) -> impl Iterator<Item = &[u8]> {
        let end = self
            .after
            .iter()
            .rposition(|&byte| !is_whitespace(byte))
            .map_or(0, |last| last + 1);
        self.after[..end].split(|&byte| byte == b'\n').skip(1)
    }
}
