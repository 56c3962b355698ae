//! A pipe to a program, with what is on its way there.

use std::collections::VecDeque;
use std::fs::File;
use std::io;
use std::os::windows::io::BorrowedHandle;

use super::pipe::Pipe;

/// What a pipe holds on Linux. Unread bytes up to this many are no backlog.
const ROOM: usize = 64 << 10;

pub struct InputPipe {
    /// Our copy of the program's end, which rules out a broken pipe.
    pub(super) reader: File,
    writer: Option<Pipe>,
    unread: VecDeque<u8>,
    bytes_read: u64,
    is_open: bool,
}

impl InputPipe {
    pub fn open() -> io::Result<Self> {
        let (writer, reader) = Pipe::to_program()?;
        let (writer, unread) = (Some(writer), VecDeque::new());
        Ok(Self {
            reader,
            writer,
            unread,
            bytes_read: 0,
            is_open: true,
        })
    }

    pub fn is_open(&self) -> bool {
        self.is_open
    }

    pub fn backlog(&self) -> usize {
        self.unread.len().saturating_sub(ROOM)
    }

    pub fn bytes_read(&self) -> u64 {
        self.bytes_read
    }

    pub fn is_all_read(&self) -> bool {
        self.unread.is_empty()
    }

    pub(super) fn event(&self) -> Option<BorrowedHandle<'_>> {
        self.writer.as_ref()?.event()
    }

    /// Delivers what it can without blocking, and keeps the rest for the next call.
    pub fn send(&mut self, bytes: &[u8]) -> io::Result<()> {
        let Some(writer) = &mut self.writer else {
            return Ok(());
        };
        self.unread.extend(bytes);
        if let Some(length) = writer.moved()? {
            self.unread.drain(..length);
            self.bytes_read += length as u64;
        }
        if writer.event().is_none() && !self.unread.is_empty() {
            writer.start_writing(self.unread.as_slices().0)?;
        }
        self.writer
            .take_if(|_| !self.is_open && self.unread.is_empty());
        Ok(())
    }

    pub fn drop_backlog(&mut self) {
        self.writer = None;
        self.unread.truncate(ROOM);
    }

    pub fn close_when_delivered(&mut self) {
        self.is_open &= self.backlog() > 0;
        // Closing our end would take back what is still unread.
        self.writer.take_if(|_| self.unread.is_empty());
    }
}
