//! A pipe from a program. Its CRLF comes out as LF, so that the rest of the judge meets one kind.

use std::fs::File;
use std::io;
use std::os::windows::io::BorrowedHandle;

use super::pipe::Pipe;
use crate::process::line_ends::LineEnds;

pub struct OutputPipe {
    pipe: Pipe,
    line_ends: LineEnds,
    /// No writer is left, and everything has been read.
    pub is_closed: bool,
}

impl OutputPipe {
    /// Also returns the program's end.
    pub fn open() -> io::Result<(Self, File)> {
        let (mut pipe, theirs) = Pipe::from_program()?;
        pipe.start_reading()?;
        Ok((
            Self {
                pipe,
                line_ends: LineEnds::default(),
                is_closed: false,
            },
            theirs,
        ))
    }

    pub fn event(&self) -> Option<BorrowedHandle<'_>> {
        self.pipe.event()
    }

    /// Adds what is there now, which may be nothing. Returns whether there may be more.
    pub fn read(&mut self, bytes: &mut Vec<u8>) -> bool {
        match self.pipe.moved() {
            Ok(None) => return false,
            Ok(Some(length)) => {
                let mended = self.line_ends.mend(self.pipe.buffer(), length);
                bytes.extend_from_slice(&self.pipe.buffer()[mended]);
                self.is_closed = self.pipe.start_reading().is_err();
            }
            Err(_) => self.is_closed = true,
        }
        bytes.extend((self.is_closed && self.line_ends.holds_return).then_some(b'\r'));
        !self.is_closed
    }

    /// Adds all that is left, once the program has ended.
    pub fn read_rest(&mut self, bytes: &mut Vec<u8>) {
        // A read of bytes that are there is over at once, so only the last one is cut short.
        self.pipe.cancel();
        while self.read(bytes) {
            self.pipe.cancel();
        }
    }
}
