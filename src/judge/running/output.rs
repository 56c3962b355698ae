//! Holds a program's output in little memory, so that it can be read any number of times.
//!
//! As long as the output equals the case's answer, only its length is kept. A right output is
//! therefore compared as it arrives, and is never stored. From the first difference on, the output
//! is stored. Reading it back gives the start of the answer file, and then the stored part.

use std::io::{self, BufRead, BufReader, Read, Seek, Write};
use std::path::Path;

use tempfile::SpooledTempFile;

use crate::error::Result;
use crate::files::{Data, ReadMode};
use crate::problem::{Case, open_case_file};
use crate::settings::Settings;

/// Beyond this size, the stored part moves from memory to a temporary file.
const MAX_BYTES_IN_MEMORY: usize = 256 << 10;
const MAX_READ_BUFFER_BYTES: u64 = 64 << 10;

pub struct CapturedOutput {
    /// The case's answer, if it has one.
    answer: Option<Data>,
    /// How to read the answer again, so that its line ends come out as they did the first time.
    answer_read_mode: ReadMode,
    /// The part of the answer that the output has not reached. This becomes `None` once they
    /// differ.
    unread_answer: Option<Box<dyn BufRead>>,
    /// How many bytes at the start of the output equal the answer, and so are not stored.
    matching_bytes: u64,
    /// The output after those bytes.
    stored: SpooledTempFile,
    /// The size of the whole output, in bytes.
    pub size: u64,
}

impl CapturedOutput {
    /// Starts an empty output. If it grows long, it is stored in `spool_dir`.
    pub fn new(case: &Case, settings: &Settings, spool_dir: &Path) -> Result<Self> {
        Ok(Self {
            answer: case.answer.clone(),
            answer_read_mode: settings.read_mode().for_comparing(),
            unread_answer: case.open_answer(settings)?.map(|answer| answer.reader),
            matching_bytes: 0,
            stored: tempfile::spooled_tempfile_in(MAX_BYTES_IN_MEMORY, spool_dir),
            size: 0,
        })
    }

    /// Whether the output is the answer, byte for byte.
    pub fn equals_answer(&mut self) -> io::Result<bool> {
        match &mut self.unread_answer {
            Some(unread) => Ok(unread.fill_buf()?.is_empty()),
            None => Ok(false),
        }
    }

    /// Gives a reader of the whole output, from its start.
    pub fn read(&mut self) -> Result<Box<dyn BufRead + '_>> {
        self.stored.rewind()?;
        let buffer_bytes = self.size.clamp(1, MAX_READ_BUFFER_BYTES) as usize;
        let stored = BufReader::with_capacity(buffer_bytes, &mut self.stored);
        let Some(answer) = &self.answer else {
            return Ok(Box::new(stored));
        };
        let answer = open_case_file(answer, self.answer_read_mode)?.reader;
        Ok(Box::new(answer.take(self.matching_bytes).chain(stored)))
    }

    pub fn read_all(&mut self) -> Result<Vec<u8>> {
        let mut bytes: Vec<u8> = Vec::with_capacity(self.size as usize);
        self.read()?.read_to_end(&mut bytes)?;
        Ok(bytes)
    }

    /// Compares `bytes` with the buffered part of the unread answer, as far as both go. If they
    /// agree, this consumes that much of the answer and returns the length. Otherwise it returns 0.
    fn match_with_answer(&mut self, bytes: &[u8]) -> io::Result<usize> {
        let Some(unread) = &mut self.unread_answer else {
            return Ok(0);
        };
        let expected = unread.fill_buf()?;
        let length = expected.len().min(bytes.len());
        if expected[..length] != bytes[..length] {
            return Ok(0);
        }
        unread.consume(length);
        self.matching_bytes += length as u64;
        Ok(length)
    }
}

impl Write for CapturedOutput {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        let mut written = self.match_with_answer(bytes)?;
        // The output differs from the answer or goes past its end, so the rest is stored.
        if written == 0 && !bytes.is_empty() {
            self.unread_answer = None;
            written = self.stored.write(bytes)?;
        }
        self.size += written as u64;
        Ok(written)
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}
