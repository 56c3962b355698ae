//! The pipe from a program's stdout or stderr, which the judge reads without blocking.

use std::io::{self, PipeReader, PipeWriter, Read};
use std::os::fd::{AsFd, BorrowedFd};

/// The size of the buffer to read into. It holds all that a pipe of the default size can.
pub const READ_BUFFER_BYTES: usize = 64 << 10;

pub struct OutputPipe {
    pub reader: PipeReader,
    /// The judge's copy of the program's end. While this is open, the pipe can serve one run after
    /// another, and never counts as closed.
    pub writer: Option<PipeWriter>,
    /// Whether no writer is left, and everything has been read.
    pub is_closed: bool,
}

impl OutputPipe {
    pub fn open() -> io::Result<Self> {
        let (reader, writer) = io::pipe()?;
        // This makes the judge's end non-blocking.
        rustix::io::ioctl_fionbio(&reader, true)?;
        Ok(Self {
            reader,
            writer: Some(writer),
            is_closed: false,
        })
    }

    /// Returns the end to give to the next program. Any flags that the last program set on it are
    /// cleared first: Node.js, for one, sets `O_NONBLOCK`.
    pub fn writer_for_next_run(&self) -> io::Result<BorrowedFd<'_>> {
        let writer = self.writer.as_ref().ok_or(io::ErrorKind::BrokenPipe)?;
        rustix::fs::fcntl_setfl(writer, rustix::fs::OFlags::empty())?;
        Ok(writer.as_fd())
    }

    /// Reads what is in the pipe now, which may be nothing, and returns that part of `buffer`.
    pub fn read<'a>(&mut self, buffer: &'a mut [u8]) -> &'a [u8] {
        // Reading a pipe that is empty but still open gives an error, and a closed one gives 0.
        let length: Option<usize> = self.reader.read(buffer).ok();
        self.is_closed = length == Some(0);
        &buffer[..length.unwrap_or(0)]
    }
}
