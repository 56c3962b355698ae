//! Holds a program's output in little memory, to be read any number of times.
//!
//! While the output equals the answer, only its length is kept, so the usual
//! right output is compared as it arrives and never stored.

use std::io::{self, BufRead, BufReader, Read, Seek, Write};
use std::path::Path;

use tempfile::SpooledTempFile;

use crate::error::Result;
use crate::files::{Data, ReadMode};
use crate::problem::{Case, open_case_file};
use crate::settings::Settings;

const LARGEST_IN_MEMORY: usize = 256 << 10;

pub struct Output {
    /// Where the answer is, and how it is read.
    origin: Option<(Data, ReadMode)>,
    /// The unread answer, for as long as the output follows it.
    answer: Option<Box<dyn BufRead>>,
    shared: u64,
    rest: SpooledTempFile,
    pub size: u64,
}

impl Output {
    pub fn new(case: &Case, settings: &Settings, spool: &Path) -> Result<Self> {
        let answer = case.open_answer(settings)?.map(|answer| answer.reader);
        let rest = tempfile::spooled_tempfile_in(LARGEST_IN_MEMORY, spool);
        let origin = case
            .answer
            .clone()
            .map(|answer| (answer, settings.reading().of_answers()));
        Ok(Self {
            origin,
            answer,
            shared: 0,
            rest,
            size: 0,
        })
    }

    pub fn equals_answer(&mut self) -> io::Result<bool> {
        self.answer
            .as_mut()
            .map_or(Ok(false), |answer| Ok(answer.fill_buf()?.is_empty()))
    }

    pub fn read(&mut self) -> Result<Box<dyn BufRead + '_>> {
        self.rest.rewind()?;
        let rest = BufReader::with_capacity(self.size.clamp(1, 64 << 10) as usize, &mut self.rest);
        Ok(match &self.origin {
            Some((answer, reading)) => Box::new(
                open_case_file(answer, *reading)?
                    .reader
                    .take(self.shared)
                    .chain(rest),
            ),
            None => Box::new(rest),
        })
    }

    pub fn read_all(&mut self) -> Result<Vec<u8>> {
        let mut bytes: Vec<u8> = Vec::with_capacity(self.size as usize);
        self.read()?.read_to_end(&mut bytes)?;
        Ok(bytes)
    }
}

impl Write for Output {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        let mut written = 0;
        if let Some(answer) = &mut self.answer {
            let expected = answer.fill_buf()?;
            let length = expected.len().min(bytes.len());
            if length > 0 && expected[..length] == bytes[..length] {
                answer.consume(length);
                self.shared += length as u64;
                written = length;
            }
        }
        if written == 0 && !bytes.is_empty() {
            self.answer = None;
            written = self.rest.write(bytes)?;
        }
        self.size += written as u64;
        Ok(written)
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}
