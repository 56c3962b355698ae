//! The pipe to the stdin of one side of a dialogue (a solution or an interactor).
//!
//! Sending never blocks. Bytes that do not fit into the pipe wait here, and are called the
//! *backlog*.

use std::collections::VecDeque;
use std::io::{self, PipeReader, PipeWriter, Write};

use rustix::event::{PollFd, PollFlags};

pub struct InputPipe {
    /// The judge's copy of the program's end. It shows how much is unread, and keeps the pipe from
    /// breaking when the program ends.
    pub(super) reader: PipeReader,
    /// The judge's end, until it is closed.
    writer: Option<PipeWriter>,
    backlog: VecDeque<u8>,
    /// How many bytes have gone into the pipe in all.
    bytes_written: u64,
}

impl InputPipe {
    pub fn open() -> io::Result<Self> {
        let (reader, writer) = io::pipe()?;
        // This makes the judge's end non-blocking.
        rustix::io::ioctl_fionbio(&writer, true)?;
        Ok(Self {
            reader,
            writer: Some(writer),
            backlog: VecDeque::new(),
            bytes_written: 0,
        })
    }

    pub fn is_open(&self) -> bool {
        self.writer.is_some()
    }

    /// Returns how many bytes have found no room in the pipe yet.
    pub fn backlog(&self) -> usize {
        self.backlog.len()
    }

    /// Returns how many bytes the program has read in all.
    pub fn bytes_read(&self) -> u64 {
        let bytes_in_pipe = rustix::io::ioctl_fionread(&self.reader).unwrap_or(0);
        self.bytes_written.saturating_sub(bytes_in_pipe)
    }

    /// Whether the program has read everything that was sent to it.
    pub fn is_all_read(&self) -> bool {
        self.backlog.is_empty() && self.bytes_read() == self.bytes_written
    }

    /// Returns what to poll for room in the pipe, if any bytes are waiting for room.
    pub(super) fn descriptor_if_backlogged(&self) -> Option<PollFd<'_>> {
        if self.backlog.is_empty() {
            return None;
        }
        let writer = self.writer.as_ref()?;
        Some(PollFd::new(writer, PollFlags::OUT))
    }

    /// Writes as much as fits without blocking, and keeps the rest for the next call.
    pub fn send(&mut self, bytes: &[u8]) -> io::Result<()> {
        self.backlog.extend(bytes);
        if let Some(writer) = &mut self.writer
            && !self.backlog.is_empty()
        {
            let (oldest_bytes, _) = self.backlog.as_slices();
            match writer.write(oldest_bytes) {
                Ok(written) => {
                    self.backlog.drain(..written);
                    self.bytes_written += written as u64;
                }
                Err(error) if error.kind() == io::ErrorKind::WouldBlock => {}
                Err(error) => return Err(error),
            }
        }
        Ok(())
    }

    pub fn drop_backlog(&mut self) {
        self.backlog.clear();
    }

    /// Closes the pipe, so that the program will see the end of its input. While there is a backlog
    /// this does nothing, and has to be called again later.
    pub fn close_when_delivered(&mut self) {
        if self.backlog.is_empty() {
            self.writer = None;
        }
    }
}
