//! A pipe to a program, with what is on its way there.

use std::collections::VecDeque;
use std::io::{self, PipeReader, PipeWriter, Write};

use rustix::event::{PollFd, PollFlags};

pub struct InputPipe {
    /// Our copy of the program's end, which shows what is unread and rules out a broken pipe.
    pub(super) reader: PipeReader,
    writer: Option<PipeWriter>,
    backlog: VecDeque<u8>,
    delivered: u64,
}

impl InputPipe {
    pub fn open() -> io::Result<Self> {
        let (reader, writer) = io::pipe()?;
        rustix::io::ioctl_fionbio(&writer, true)?;
        Ok(Self {
            reader,
            writer: Some(writer),
            backlog: VecDeque::new(),
            delivered: 0,
        })
    }

    pub fn is_open(&self) -> bool {
        self.writer.is_some()
    }

    /// How many bytes have found no room in the pipe yet.
    pub fn backlog(&self) -> usize {
        self.backlog.len()
    }

    pub fn bytes_read(&self) -> u64 {
        self.delivered
            .saturating_sub(rustix::io::ioctl_fionread(&self.reader).unwrap_or(0))
    }

    pub fn is_all_read(&self) -> bool {
        self.backlog.is_empty() && self.bytes_read() == self.delivered
    }

    pub(super) fn room_wait(&self) -> Option<PollFd<'_>> {
        let writer = self.writer.as_ref().filter(|_| !self.backlog.is_empty())?;
        Some(PollFd::new(writer, PollFlags::OUT))
    }

    /// Delivers as much as fits without blocking, and keeps the rest for the next call.
    pub fn send(&mut self, bytes: &[u8]) -> io::Result<()> {
        self.backlog.extend(bytes);
        if let Some(writer) = &mut self.writer
            && !self.backlog.is_empty()
        {
            match writer.write(self.backlog.as_slices().0) {
                Ok(written) => {
                    self.backlog.drain(..written);
                    self.delivered += written as u64;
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

    pub fn close_when_delivered(&mut self) {
        if self.backlog.is_empty() {
            self.writer = None;
        }
    }
}
