//! Turns CRLF into LF, a chunk at a time.

use std::ops::Range;

/// The buffer's first byte is kept free, for a CR that ended the chunk before.
#[derive(Default)]
pub struct LineEnds {
    /// That CR waits to see whether LF follows.
    pub holds_return: bool,
}

impl LineEnds {
    /// Mends `buffer[1..=length]` in place, and returns where the result is.
    pub fn mend(&mut self, buffer: &mut [u8], length: usize) -> Range<usize> {
        let (start, end) = (usize::from(!self.holds_return), length + 1);
        buffer[0] = b'\r';
        let Some(first) = memchr::memchr(b'\r', &buffer[start..end]) else {
            return start..end;
        };
        self.holds_return = buffer[end - 1] == b'\r';
        let mut kept = start + first;
        for at in start + first..end {
            if buffer[at] != b'\r' || at + 1 < end && buffer[at + 1] != b'\n' {
                buffer[kept] = buffer[at];
                kept += 1;
            }
        }
        start..kept
    }
}
