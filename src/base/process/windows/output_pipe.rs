//! The pipe from a program's stdout or stderr, which the judge reads without blocking. CR LF comes
//! out of it as LF, so that the rest of the judge meets only one kind of line end.

use std::io;
use std::os::windows::io::BorrowedHandle;

use super::pipe::{OverlappedPipe, PipeEnds};
use crate::process::crlf::CrlfConverter;

/// Until the pipe is closed, a read is always in progress on it.
pub struct OutputPipe {
    pipe: OverlappedPipe,
    crlf_converter: CrlfConverter,
    /// Whether no writer is left, and everything has been read.
    pub is_closed: bool,
}

impl OutputPipe {
    pub fn open() -> io::Result<PipeEnds<Self>> {
        let ends = OverlappedPipe::from_program()?;
        let mut pipe = ends.judge_end;
        pipe.start_reading()?;
        let judge_end = Self {
            pipe,
            crlf_converter: CrlfConverter::default(),
            is_closed: false,
        };
        Ok(PipeEnds {
            judge_end,
            program_end: ends.program_end,
        })
    }

    /// Returns the event that is signalled when there is something to read, unless the pipe is
    /// closed.
    pub fn transfer_event(&self) -> Option<BorrowedHandle<'_>> {
        self.pipe.transfer_event()
    }

    /// Appends what has arrived, which may be nothing, to `output`. Returns whether there may be
    /// more.
    pub fn read(&mut self, output: &mut Vec<u8>) -> bool {
        match self.pipe.take_finished_transfer() {
            Ok(None) => return false,
            Ok(Some(length)) => {
                let buffer = self.pipe.buffer();
                let converted = self.crlf_converter.convert(buffer, length);
                output.extend_from_slice(&buffer[converted]);
                self.is_closed = self.pipe.start_reading().is_err();
            }
            Err(_) => self.is_closed = true,
        }
        if self.is_closed && self.crlf_converter.has_pending_cr {
            // No LF can follow this CR any more.
            output.push(b'\r');
        }
        !self.is_closed
    }

    /// Appends all that is left to `output`, once the program has ended.
    pub fn read_rest(&mut self, output: &mut Vec<u8>) {
        // A read is over at once if there are bytes for it, so cancelling loses nothing. It only
        // cuts short the last read, which would wait for more.
        self.pipe.cancel_transfer();
        while self.read(output) {
            self.pipe.cancel_transfer();
        }
    }
}
