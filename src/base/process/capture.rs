//! Keeps the start and the end of a stream of any length, such as a program's stderr, in bounded
//! memory.

use std::collections::VecDeque;
use std::io;

/// How much is kept of a run's stderr and of the transcript of a *dialogue*, which is a solution's
/// exchange with an interactor.
#[derive(Clone, Copy, Default, PartialEq)]
pub enum CaptureLimit {
    /// Keeps enough for a report: both ends of stderr, and the last turns of a dialogue.
    #[default]
    Ends,
    /// Keeps as much as anyone could read. There is still a bound, of many megabytes.
    Everything,
}

/// A buffer that keeps the first and the last bytes written to it, and counts those in between.
pub struct HeadAndTail {
    max_bytes_per_end: usize,
    head: Vec<u8>,
    tail: VecDeque<u8>,
    total_bytes: u64,
}

impl HeadAndTail {
    pub fn new(capture: CaptureLimit) -> Self {
        let max_bytes_per_end = match capture {
            CaptureLimit::Ends => 8 << 10,
            CaptureLimit::Everything => 16 << 20,
        };
        Self {
            max_bytes_per_end,
            head: Vec::new(),
            tail: VecDeque::new(),
            total_bytes: 0,
        }
    }

    pub fn push(&mut self, bytes: &[u8]) {
        self.total_bytes += bytes.len() as u64;

        let room_in_head = self.max_bytes_per_end - self.head.len();
        let (for_head, for_tail) = bytes.split_at(bytes.len().min(room_in_head));
        self.head.extend_from_slice(for_head);

        self.tail
            .extend(last_bytes(for_tail, self.max_bytes_per_end));
        let excess = self.tail.len().saturating_sub(self.max_bytes_per_end);
        self.tail.drain(..excess);
    }

    /// Joins the head and the tail. If bytes were dropped between them, a line there says how many.
    pub fn joined(&self) -> Vec<u8> {
        let dropped = self.total_bytes - (self.head.len() + self.tail.len()) as u64;
        let gap_notice = if dropped == 0 {
            String::new()
        } else {
            format!("\n[{dropped} bytes left out]\n")
        };
        let (tail_start, tail_end) = self.tail.as_slices();
        [&self.head, gap_notice.as_bytes(), tail_start, tail_end].concat()
    }
}

impl io::Write for HeadAndTail {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.push(bytes);
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

/// Returns the last `count` bytes, or all of them if there are fewer.
pub(super) fn last_bytes(bytes: &[u8], count: usize) -> &[u8] {
    &bytes[bytes.len().saturating_sub(count)..]
}
