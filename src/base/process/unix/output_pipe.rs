//! A pipe from a program.

use std::io::{self, PipeReader, PipeWriter, Read};
use std::os::fd::{AsFd, BorrowedFd};

pub struct OutputPipe {
    pub reader: PipeReader,
    /// While we keep this end open too, the pipe can serve one run after another.
    pub writer: Option<PipeWriter>,
    /// No writer is left, and everything has been read.
    pub is_closed: bool,
}

impl OutputPipe {
    pub fn open() -> io::Result<Self> {
        let (reader, writer) = io::pipe()?;
        rustix::io::ioctl_fionbio(&reader, true)?;
        Ok(Self {
            reader,
            writer: Some(writer),
            is_closed: false,
        })
    }

    /// The end for the next program, without the last one's flags, such as node's O_NONBLOCK.
    pub fn fresh_writer(&self) -> io::Result<BorrowedFd<'_>> {
        let writer = self.writer.as_ref().ok_or(io::ErrorKind::BrokenPipe)?;
        rustix::fs::fcntl_setfl(writer, rustix::fs::OFlags::empty())?;
        Ok(writer.as_fd())
    }

    /// What is there now, which may be nothing.
    pub fn read<'a>(&mut self, buffer: &'a mut [u8]) -> &'a [u8] {
        let length = self.reader.read(buffer).ok();
        self.is_closed = length == Some(0);
        &buffer[..length.unwrap_or(0)]
    }
}
