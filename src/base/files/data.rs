//! Opens test cases and other files for reading. Most are read as if they had been saved as plain
//! UTF-8 with Unix line ends, whatever editor or system they come from.

use std::fs::File;
use std::io::{self, BufRead, BufReader, Cursor, Read};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use encoding_rs_io::DecodeReaderBytesBuilder;

use super::unix_lines::{FinalNewline, UnixLines};
use crate::process::PLATFORM;
use crate::text;

/// A reader's buffer is as large as its file, within these limits, since most cases are tiny.
const MIN_BUFFER_BYTES: u64 = 64;
const MAX_BUFFER_BYTES: u64 = 64 << 10;

/// Where a test case's input or expected answer is. Only generated ones are held in memory.
#[derive(Clone, Debug)]
pub enum Data {
    File(PathBuf),
    Memory(Arc<[u8]>),
}

/// What is mended in a text while it is read.
#[derive(Clone, Copy, PartialEq)]
pub enum ReadMode {
    /// UTF-16 becomes UTF-8, a byte-order mark is dropped, CRLF becomes LF, and a missing final
    /// newline is added.
    Cleaned,
    /// CRLF becomes LF, and nothing else changes.
    Lines,
    /// The bytes are read as they are.
    Raw,
}

impl ReadMode {
    /// Returns the mode for a text that is compared with a program's output. On a system where
    /// programs print CRLF, the output has had that turned into LF, so even a raw answer must too.
    pub fn for_comparing(self) -> Self {
        if self == ReadMode::Raw && PLATFORM.prints_crlf {
            ReadMode::Lines
        } else {
            self
        }
    }
}

/// A text that is open for reading.
pub struct Opened {
    pub reader: Box<dyn BufRead>,
    /// The size in bytes as it is stored, before anything is mended.
    pub size: u64,
}

impl Opened {
    fn new(source: Box<dyn Read>, size: u64, mode: ReadMode) -> Self {
        let capacity = size.clamp(MIN_BUFFER_BYTES, MAX_BUFFER_BYTES) as usize;
        let reader: Box<dyn BufRead> = match mode {
            ReadMode::Cleaned => {
                // Bytes that are not valid UTF-8 pass through unchanged.
                let decoded = DecodeReaderBytesBuilder::new()
                    .utf8_passthru(true)
                    .strip_bom(true)
                    .build(source);
                Box::new(UnixLines::new(decoded, capacity, FinalNewline::Ensured))
            }
            ReadMode::Lines => Box::new(UnixLines::new(source, capacity, FinalNewline::Unchanged)),
            ReadMode::Raw => Box::new(BufReader::with_capacity(capacity, source)),
        };
        Self { reader, size }
    }
}

impl Data {
    pub fn open(&self, mode: ReadMode) -> io::Result<Opened> {
        match self {
            Data::Memory(bytes) => {
                let source = Cursor::new(Arc::clone(bytes));
                Ok(Opened::new(Box::new(source), bytes.len() as u64, mode))
            }
            Data::File(path) => open_file(path, mode),
        }
    }
}

fn open_file(path: &Path, mode: ReadMode) -> io::Result<Opened> {
    let file = open_regular_file(path)?;
    let size = file.metadata()?.len();
    Ok(Opened::new(Box::new(file), size, mode))
}

/// Opens a regular file. It refuses anything else, such as a named pipe, which would wait for a
/// writer, or a device, which may never end.
pub fn open_regular_file(path: &Path) -> io::Result<File> {
    if !path.metadata()?.is_file() {
        return Err(io::Error::other("it is not an ordinary file"));
    }
    File::open(path)
}

/// Reads all the bytes of a regular file. It refuses anything else, such as a pipe or a device.
pub fn read_regular_file(path: &Path) -> io::Result<Vec<u8>> {
    let mut bytes: Vec<u8> = Vec::new();
    open_regular_file(path)?.read_to_end(&mut bytes)?;
    Ok(bytes)
}

/// Opens a file that a program wrote, to be read as its stdout would be. CRLF becomes LF on a
/// system where programs print CRLF, and otherwise nothing changes.
pub fn open_printed(path: &Path) -> io::Result<Box<dyn BufRead>> {
    let opened = open_file(path, ReadMode::Raw.for_comparing())?;
    Ok(opened.reader)
}

/// Reads a file that a person wrote, however it was saved. Fails if it is larger than `max_bytes`.
pub fn read_text(path: &Path, max_bytes: u64) -> io::Result<String> {
    let mut opened = open_file(path, ReadMode::Cleaned)?;
    if opened.size > max_bytes {
        let limit = text::size(max_bytes);
        return Err(io::Error::other(format!("it is over {limit}")));
    }
    let mut bytes: Vec<u8> = Vec::new();
    opened.reader.read_to_end(&mut bytes)?;
    Ok(String::from_utf8_lossy(&bytes).into_owned())
}
