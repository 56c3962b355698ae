//! Turns the line ends of Windows (CR LF) into LF, in a stream that arrives a chunk at a time.

use std::ops::Range;

/// Converts the chunks of one stream in place.
///
/// A chunk may end between a CR and its LF, so a CR at the end of a chunk is held back. If no LF
/// follows, the CR has to go in front of the next chunk. The caller leaves room for it by reading
/// each chunk into its buffer from index 1.
#[derive(Default)]
pub struct CrlfConverter {
    /// Whether the last chunk ended in a CR, which is being held back.
    pub has_pending_cr: bool,
}

impl CrlfConverter {
    /// Converts the chunk in `buffer[1..=length]`, and returns where in `buffer` the result is.
    pub fn convert(&mut self, buffer: &mut [u8], length: usize) -> Range<usize> {
        // This is the CR that was held back. It is part of the result only if one is pending.
        buffer[0] = b'\r';
        let start = if self.has_pending_cr { 0 } else { 1 };
        let end = length + 1;
        let Some(offset_of_first_cr) = memchr::memchr(b'\r', &buffer[start..end]) else {
            return start..end;
        };
        self.has_pending_cr = buffer[end - 1] == b'\r';

        let first_cr = start + offset_of_first_cr;
        let mut write_at = first_cr;
        for read_at in first_cr..end {
            let is_last = read_at + 1 == end;
            let is_left_out = buffer[read_at] == b'\r' && (is_last || buffer[read_at + 1] == b'\n');
            if !is_left_out {
                buffer[write_at] = buffer[read_at];
                write_at += 1;
            }
        }
        start..write_at
    }
}
