//! The surroundings of one offset in a stream, in bounded memory.

use std::io::{self, BufRead, Read};

use super::rules::is_space;
use super::stream::Stream;

const WINDOW: usize = 4 << 10;

pub struct Spot {
    /// Counted from 1.
    pub line: u64,
    /// How many bytes of the line come before the offset.
    pub column: u64,
    /// How many tokens of the line begin before the offset.
    pub tokens_begun: u64,
    pub before: Vec<u8>,
    pub after: Vec<u8>,
    /// Whether anything but whitespace follows `after`.
    pub has_more: bool,
}

impl Spot {
    pub fn read(reader: &mut dyn BufRead, offset: u64) -> io::Result<Self> {
        let mut spot = Self {
            line: 1,
            column: 0,
            tokens_begun: 0,
            before: Vec::new(),
            after: Vec::new(),
            has_more: false,
        };
        let mut start = reader.take(offset);
        while let chunk @ [_, ..] = start.fill_buf()? {
            spot.pass(chunk);
            let length = chunk.len();
            start.consume(length);
        }
        reader.take(WINDOW as u64).read_to_end(&mut spot.after)?;
        let mut rest = Stream::new(reader);
        rest.skip(is_space)?;
        spot.has_more = rest.peek()?.is_some();
        Ok(spot)
    }

    fn pass(&mut self, chunk: &[u8]) {
        let mut in_token = self.before.last().is_some_and(|&byte| !is_space(byte));
        let mut last_line = chunk;
        if let Some(end) = memchr::memrchr(b'\n', chunk) {
            self.line += memchr::memchr_iter(b'\n', chunk).count() as u64;
            (self.column, self.tokens_begun, in_token, last_line) =
                (0, 0, false, &chunk[end + 1..]);
        }
        self.column += last_line.len() as u64;
        for &byte in last_line {
            self.tokens_begun += u64::from(!in_token && !is_space(byte));
            in_token = !is_space(byte);
        }
        self.before
            .extend_from_slice(&chunk[chunk.len().saturating_sub(WINDOW)..]);
        self.before
            .drain(..self.before.len().saturating_sub(WINDOW));
    }

    /// How many bytes of a token end at the offset.
    pub fn token_behind(&self) -> usize {
        self.before
            .iter()
            .rev()
            .take_while(|&&byte| !is_space(byte))
            .count()
    }

    pub fn is_at_token(&self) -> bool {
        self.after.first().is_some_and(|&byte| !is_space(byte))
    }

    /// Whether only whitespace is left from `skipped` bytes past the offset.
    pub fn ends_after(&self, skipped: usize) -> bool {
        !self.has_more && self.after[skipped..].iter().all(|&byte| is_space(byte))
    }

    /// The whole lines before this one, nearest first.
    pub fn lines_above(&self) -> impl Iterator<Item = &[u8]> {
        let whole = memchr::memchr_iter(b'\n', &self.before).count();
        let first_is_cut = self.before.len() == WINDOW;
        self.before
            .rsplit(|&byte| byte == b'\n')
            .skip(1)
            .take(whole.saturating_sub(first_is_cut.into()))
    }

    pub fn lines_below(&self) -> impl Iterator<Item = &[u8]> {
        let end = self
            .after
            .iter()
            .rposition(|&byte| !is_space(byte))
            .map_or(0, |last| last + 1);
        self.after[..end].split(|&byte| byte == b'\n').skip(1)
    }

    /// This line, and where the offset falls in it.
    pub fn this_line(&self) -> (Vec<u8>, usize) {
        let start = memchr::memrchr(b'\n', &self.before).map_or(0, |end| end + 1);
        let end = memchr::memchr(b'\n', &self.after).unwrap_or(self.after.len());
        (
            [&self.before[start..], &self.after[..end]].concat(),
            self.before.len() - start,
        )
    }
}
