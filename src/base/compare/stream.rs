//! A buffered reader that counts the bytes that it has consumed, so that a comparison of two texts
//! can say where they differ.

use std::io::{self, BufRead};

use super::rules::is_whitespace;

pub struct Stream<'a> {
    reader: &'a mut dyn BufRead,
    /// How many bytes have been consumed.
    pub offset: u64,
}

impl<'a> Stream<'a> {
    pub fn new(reader: &'a mut dyn BufRead) -> Self {
        Self { reader, offset: 0 }
    }

    /// Returns the next bytes without consuming them. The result is empty only at the end.
    pub fn buffer(&mut self) -> io::Result<&[u8]> {
        self.reader.fill_buf()
    }

    /// Consumes the first `length` bytes of the buffer.
    pub fn advance(&mut self, length: usize) {
        self.reader.consume(length);
        self.offset += length as u64;
    }

    /// Returns the next byte without consuming it, or `None` at the end.
    pub fn peek(&mut self) -> io::Result<Option<u8>> {
        Ok(self.buffer()?.first().copied())
    }

    pub fn skip_while(&mut self, is_skipped: fn(u8) -> bool) -> io::Result<()> {
        loop {
            let buffer = self.buffer()?;
            let length = buffer.iter().take_while(|&&byte| is_skipped(byte)).count();
            if length == 0 {
                return Ok(());
            }
            self.advance(length);
        }
    }

    /// Replaces `token` with the bytes up to the next whitespace, or with the first `max_bytes` of
    /// them.
    pub fn take_token(&mut self, token: &mut Vec<u8>, max_bytes: usize) -> io::Result<()> {
        token.clear();
        loop {
            let buffer = self.buffer()?;
            let length = buffer
                .iter()
                .take(max_bytes - token.len())
                .take_while(|&&byte| !is_whitespace(byte))
                .count();
            token.extend_from_slice(&buffer[..length]);
            let may_continue_in_next_buffer = length > 0 && length == buffer.len();
            self.advance(length);
            if !may_continue_in_next_buffer {
                return Ok(());
            }
        }
    }
}
