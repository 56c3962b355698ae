//! Reads case files as if they had been saved as plain UTF-8 with Unix line ends.

use std::fs::File;
use std::io::{self, BufRead, BufReader, Cursor, Read, Write};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use encoding_rs_io::DecodeReaderBytesBuilder;
use xxhash_rust::xxh3::Xxh3;

use crate::process::{LineEnds, PLATFORM};

const CHUNK: u64 = 64 << 10;

/// Where an input or an answer is. Only generated ones are held in memory.
#[derive(Clone, Debug)]
pub enum Data {
    File(PathBuf),
    Memory(Arc<[u8]>),
}

#[derive(Clone, Copy, PartialEq)]
pub enum ReadMode {
    /// A BOM, UTF-16, CRLF and a missing final newline are mended on the way.
    Cleaned,
    /// Only CRLF is mended.
    Lines,
    Raw,
}

impl ReadMode {
    /// For what is held against a program's output, which has lost its CRs where programs print them.
    pub fn of_answers(self) -> Self {
        if self == ReadMode::Raw && PLATFORM.prints_returns {
            ReadMode::Lines
        } else {
            self
        }
    }

    fn open(self, source: Box<dyn Read>, size: u64) -> Opened {
        let capacity = size.clamp(64, CHUNK) as usize;
        let reader: Box<dyn BufRead> = match self {
            ReadMode::Cleaned => {
                let mut decoder = DecodeReaderBytesBuilder::new();
                let decoded = decoder.utf8_passthru(true).strip_bom(true).build(source);
                Box::new(UnixLines::new(decoded, capacity, self))
            }
            ReadMode::Lines => Box::new(UnixLines::new(source, capacity, self)),
            ReadMode::Raw => Box::new(BufReader::with_capacity(capacity, source)),
        };
        Opened { reader, size }
    }
}

pub struct Opened {
    pub reader: Box<dyn BufRead>,
    /// Before any cleaning.
    pub size: u64,
}

impl Data {
    pub fn open(&self, reading: ReadMode) -> io::Result<Opened> {
        match self {
            Data::Memory(bytes) => {
                Ok(reading.open(Box::new(Cursor::new(bytes.clone())), bytes.len() as u64))
            }
            Data::File(path) => {
                let file = open_ordinary(path)?;
                let size = file.metadata()?.len();
                Ok(reading.open(Box::new(file), size))
            }
        }
    }
}

/// Opening a named pipe would wait for a writer, and a device may never end.
pub fn open_ordinary(path: &Path) -> io::Result<File> {
    if !path.metadata()?.is_file() {
        return Err(io::Error::other("it is not an ordinary file"));
    }
    File::open(path)
}

/// A file that a program wrote, with its line ends as its stdout would have them.
pub fn open_printed(path: &Path) -> io::Result<Box<dyn BufRead>> {
    Ok(Data::File(path.to_owned())
        .open(ReadMode::Raw.of_answers())?
        .reader)
}

pub fn read_ordinary(path: &Path) -> io::Result<Vec<u8>> {
    let mut bytes: Vec<u8> = Vec::new();
    open_ordinary(path)?.read_to_end(&mut bytes).map(|_| bytes)
}

/// A file that a person wrote, however it was saved.
pub fn read_text(path: &Path, most_bytes: u64) -> io::Result<String> {
    let mut opened = Data::File(path.to_owned()).open(ReadMode::Cleaned)?;
    if opened.size > most_bytes {
        return Err(io::Error::other(format!(
            "it is over {}",
            crate::text::size(most_bytes)
        )));
    }
    let mut bytes: Vec<u8> = Vec::new();
    opened
        .reader
        .read_to_end(&mut bytes)
        .map(|_| String::from_utf8_lossy(&bytes).into_owned())
}

pub fn digest(reader: &mut dyn BufRead) -> io::Result<u128> {
    let mut hasher = Xxh3::new();
    while let chunk @ [_, ..] = reader.fill_buf()? {
        hasher.update(chunk);
        let length = chunk.len();
        reader.consume(length);
    }
    Ok(hasher.digest128())
}

/// Like `io::copy`, straight from the reader's own buffer.
pub fn copy_buffered(reader: &mut dyn BufRead, writer: &mut dyn Write) -> io::Result<()> {
    while let chunk @ [_, ..] = reader.fill_buf()? {
        writer.write_all(chunk)?;
        let length = chunk.len();
        reader.consume(length);
    }
    Ok(())
}

/// Turns CRLF into LF, and if it cleans, ends the last line.
struct UnixLines<R> {
    source: R,
    reading: ReadMode,
    buffer: Vec<u8>,
    unread: std::ops::Range<usize>,
    line_ends: LineEnds,
    /// What is still to come once the source ends.
    last_byte: Option<u8>,
}

impl<R: Read> UnixLines<R> {
    fn new(source: R, capacity: usize, reading: ReadMode) -> Self {
        let (buffer, line_ends) = (vec![0; capacity + 1], LineEnds::default());
        Self {
            source,
            reading,
            buffer,
            unread: 0..0,
            line_ends,
            last_byte: None,
        }
    }

    /// Returns false at the end.
    fn refill(&mut self) -> io::Result<bool> {
        let read = self.source.read(&mut self.buffer[1..])?;
        if read == 0 {
            let Some(last) = self.last_byte.take() else {
                return Ok(false);
            };
            (self.buffer[0], self.unread) = (last, 0..1);
            return Ok(true);
        }
        self.last_byte = match (self.reading, self.buffer[read]) {
            (ReadMode::Cleaned, last) => (last != b'\n').then_some(b'\n'),
            (_, last) => (last == b'\r').then_some(last),
        };
        self.unread = self.line_ends.mend(&mut self.buffer, read);
        Ok(true)
    }
}

impl<R: Read> BufRead for UnixLines<R> {
    fn fill_buf(&mut self) -> io::Result<&[u8]> {
        while self.unread.is_empty() && self.refill()? {}
        Ok(&self.buffer[self.unread.clone()])
    }

    fn consume(&mut self, length: usize) {
        self.unread.start += length;
    }
}

impl<R: Read> Read for UnixLines<R> {
    fn read(&mut self, out: &mut [u8]) -> io::Result<usize> {
        let length = self.fill_buf()?.read(out)?;
        self.consume(length);
        Ok(length)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn line_ends_are_mended_wherever_chunks_break() {
        let mut random = fastrand::Rng::with_seed(2);
        for _ in 0..20_000 {
            let text: String = (0..random.usize(..12))
                .map(|_| ['a', '\r', '\n'][random.usize(..3)])
                .collect();
            let ended = if text.is_empty() || text.ends_with('\n') {
                text.clone()
            } else {
                format!("{text}\n")
            };
            for (reading, whole) in [(ReadMode::Cleaned, &ended), (ReadMode::Lines, &text)] {
                let lines = UnixLines::new(text.as_bytes(), random.usize(1..6), reading);
                assert_eq!(
                    io::read_to_string(lines).unwrap(),
                    whole.replace("\r\n", "\n"),
                    "{text:?}"
                );
            }
        }
    }
}
