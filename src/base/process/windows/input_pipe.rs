//! The pipe to the stdin of one side of a dialogue (a solution or an interactor).
//!
//! Sending never blocks. The pipe has no buffer of its own, so every byte waits here until the
//! program has read it. The first 64 KiB of those stand for the buffer that a pipe has on Linux,
//! and only the rest are called the *backlog*, so that a dialogue goes the same way on both
//! systems.

use std::collections::VecDeque;
use std::fs::File;
use std::io;
use std::os::windows::io::BorrowedHandle;

use super::pipe::OverlappedPipe;

const LINUX_PIPE_BYTES: usize = 64 << 10;

pub struct InputPipe {
    /// The judge's copy of the program's end. It keeps the pipe from breaking when the program
    /// ends.
    pub(super) reader: File,
    /// The judge's end. Closing it would take back what is still unread, so it can outlast
    /// `is_open`.
    writer: Option<OverlappedPipe>,
    unread: VecDeque<u8>,
    bytes_read: u64,
    /// This turns false at the moment at which a pipe on Linux would be closed.
    is_open: bool,
}

impl InputPipe {
    pub fn open() -> io::Result<Self> {
        let ends = OverlappedPipe::to_program()?;
        Ok(Self {
            reader: ends.program_end,
            writer: Some(ends.judge_end),
            unread: VecDeque::new(),
            bytes_read: 0,
            is_open: true,
        })
    }

    pub fn is_open(&self) -> bool {
        self.is_open
    }

    /// Returns how many bytes would have found no room in a pipe on Linux.
    pub fn backlog(&self) -> usize {
        self.unread.len().saturating_sub(LINUX_PIPE_BYTES)
    }

    /// Returns how many bytes the program has read in all.
    pub fn bytes_read(&self) -> u64 {
        self.bytes_read
    }

    /// Whether the program has read everything that was sent to it.
    pub fn is_all_read(&self) -> bool {
        self.unread.is_empty()
    }

    /// Returns the event that is signalled when the write in progress is over, if there is one.
    pub(super) fn transfer_event(&self) -> Option<BorrowedHandle<'_>> {
        self.writer.as_ref()?.transfer_event()
    }

    /// Delivers what it can without blocking, and keeps the rest for the next call.
    pub fn send(&mut self, bytes: &[u8]) -> io::Result<()> {
        let Some(writer) = &mut self.writer else {
            return Ok(());
        };
        self.unread.extend(bytes);
        if let Some(length) = writer.take_finished_transfer()? {
            self.unread.drain(..length);
            self.bytes_read += length as u64;
        }
        if !writer.is_busy() && !self.unread.is_empty() {
            let (oldest_bytes, _) = self.unread.as_slices();
            writer.start_writing(oldest_bytes)?;
        }
        if !self.is_open && self.unread.is_empty() {
            self.writer = None;
        }
        Ok(())
    }

    /// Gives up on delivering anything more, because the program has ended.
    pub fn drop_backlog(&mut self) {
        self.writer = None;
        // What a pipe on Linux would hold stays unread, so `is_all_read` gives the same on both.
        self.unread.truncate(LINUX_PIPE_BYTES);
    }

    /// Lets the program see the end of its input once it has read everything. While there is a
    /// backlog this does nothing, and has to be called again later.
    pub fn close_when_delivered(&mut self) {
        if self.backlog() == 0 {
            self.is_open = false;
        }
        if self.unread.is_empty() {
            self.writer = None;
        }
    }
}
