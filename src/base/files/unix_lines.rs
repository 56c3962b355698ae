//! A reader that turns CRLF into LF on the way, and can add a missing final newline.

use std::io::{self, BufRead, Read};
use std::ops::Range;

use crate::process::CrlfConverter;

/// What happens to a text whose last line has no newline.
#[derive(Clone, Copy)]
pub enum FinalNewline {
    /// A newline is added, unless the text is empty.
    Ensured,
    Unchanged,
}

pub struct UnixLines<R> {
    source: R,
    final_newline: FinalNewline,
    /// Each chunk is read in from index 1. Index 0 is kept for a CR that ended the chunk before,
    /// and was held back to see whether an LF follows it.
    buffer: Vec<u8>,
    /// The part of `buffer` that has been converted and not yet consumed.
    unread: Range<usize>,
    crlf_converter: CrlfConverter,
    /// The byte to hand over if the source ends now: the missing newline, or a CR that is held
    /// back.
    byte_owed_at_end: Option<u8>,
}

impl<R: Read> UnixLines<R> {
    /// Wraps `source`, from which it reads up to `capacity` bytes at a time.
    pub fn new(source: R, capacity: usize, final_newline: FinalNewline) -> Self {
        Self {
            source,
            final_newline,
            buffer: vec![0; capacity + 1],
            unread: 0..0,
            crlf_converter: CrlfConverter::default(),
            byte_owed_at_end: None,
        }
    }

    /// Reads and converts the next chunk. Returns false at the end of the text.
    fn refill(&mut self) -> io::Result<bool> {
        let length = self.source.read(&mut self.buffer[1..])?;
        if length == 0 {
            let Some(byte) = self.byte_owed_at_end.take() else {
                return Ok(false);
            };
            self.buffer[0] = byte;
            self.unread = 0..1;
            return Ok(true);
        }
        let last_byte = self.buffer[length];
        // Under `Ensured`, a final CR and the added newline make a CRLF, so only the LF is owed.
        self.byte_owed_at_end = match self.final_newline {
            FinalNewline::Ensured if last_byte != b'\n' => Some(b'\n'),
            FinalNewline::Unchanged if last_byte == b'\r' => Some(b'\r'),
            _ => None,
        };
        self.unread = self.crlf_converter.convert(&mut self.buffer, length);
        Ok(true)
    }
}

impl<R: Read> BufRead for UnixLines<R> {
    fn fill_buf(&mut self) -> io::Result<&[u8]> {
        // A chunk that is just one CR leaves nothing to read yet, so one refill may not be enough.
        while self.unread.is_empty() {
            if !self.refill()? {
                break;
            }
        }
        Ok(&self.buffer[self.unread.clone()])
    }

    fn consume(&mut self, length: usize) {
        self.unread.start += length;
    }
}

impl<R: Read> Read for UnixLines<R> {
    fn read(&mut self, destination: &mut [u8]) -> io::Result<usize> {
        let length = self.fill_buf()?.read(destination)?;
        self.consume(length);
        Ok(length)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn read_in_chunks(text: &str, chunk_bytes: usize, final_newline: FinalNewline) -> String {
        io::read_to_string(UnixLines::new(text.as_bytes(), chunk_bytes, final_newline)).unwrap()
    }

    #[test]
    fn line_ends_are_mended_wherever_chunks_break() {
        let mut random = fastrand::Rng::with_seed(2);
        for _ in 0..20_000 {
            let mut text = String::new();
            for _ in 0..random.usize(..12) {
                text.push(['a', '\r', '\n'][random.usize(..3)]);
            }
            let mut with_final_newline = text.clone();
            if !text.is_empty() && !text.ends_with('\n') {
                with_final_newline.push('\n');
            }

            assert_eq!(
                read_in_chunks(&text, random.usize(1..6), FinalNewline::Ensured),
                with_final_newline.replace("\r\n", "\n"),
                "{text:?}"
            );
            assert_eq!(
                read_in_chunks(&text, random.usize(1..6), FinalNewline::Unchanged),
                text.replace("\r\n", "\n"),
                "{text:?}"
            );
        }
    }
}
