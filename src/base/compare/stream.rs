//! A reader that knows its offset.

use std::io::{self, BufRead};

use super::rules::is_space;

pub struct Stream<'a> {
    reader: &'a mut dyn BufRead,
    pub offset: u64,
}

impl<'a> Stream<'a> {
    pub fn new(reader: &'a mut dyn BufRead) -> Self {
        Self { reader, offset: 0 }
    }

    /// Empty only at the end.
    pub fn buffer(&mut self) -> io::Result<&[u8]> {
        self.reader.fill_buf()
    }

    pub fn advance(&mut self, length: usize) {
        self.reader.consume(length);
        self.offset += length as u64;
    }

    pub fn peek(&mut self) -> io::Result<Option<u8>> {
        Ok(self.buffer()?.first().copied())
    }

    pub fn skip(&mut self, wanted: fn(u8) -> bool) -> io::Result<()> {
        loop {
            match self
                .buffer()?
                .iter()
                .take_while(|&&byte| wanted(byte))
                .count()
            {
                0 => return Ok(()),
                length => self.advance(length),
            }
        }
    }

    /// Replaces `token` with the bytes up to the next space, or with the first `most` of them.
    pub fn take_token(&mut self, token: &mut Vec<u8>, most: usize) -> io::Result<()> {
        token.clear();
        loop {
            let buffer = self.buffer()?;
            let length = buffer
                .iter()
                .take(most - token.len())
                .take_while(|&&byte| !is_space(byte))
                .count();
            token.extend_from_slice(&buffer[..length]);
            let may_continue = length > 0 && length == buffer.len();
            self.advance(length);
            if !may_continue {
                return Ok(());
            }
        }
    }
}
