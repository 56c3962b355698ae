//! Keeps the two ends of a stream of any length.

use std::collections::VecDeque;

/// How much of stderr and of a dialogue is kept from a run.
#[derive(Clone, Copy, Default, PartialEq)]
pub enum CaptureLimit {
    #[default]
    Ends,
    /// As much as anyone could read.
    Everything,
}

pub struct HeadAndTail {
    kept_at_each_end: usize,
    head: Vec<u8>,
    tail: VecDeque<u8>,
    total: u64,
}

impl std::io::Write for HeadAndTail {
    fn write(&mut self, bytes: &[u8]) -> std::io::Result<usize> {
        self.push(bytes);
        Ok(bytes.len())
    }

    fn flush(&mut self) -> std::io::Result<()> {
        Ok(())
    }
}

impl HeadAndTail {
    pub fn new(capture: CaptureLimit) -> Self {
        let kept_at_each_end = if capture == CaptureLimit::Ends {
            8 << 10
        } else {
            16 << 20
        };
        Self {
            kept_at_each_end,
            head: Vec::new(),
            tail: VecDeque::new(),
            total: 0,
        }
    }

    pub fn push(&mut self, bytes: &[u8]) {
        let kept = self.kept_at_each_end;
        self.total += bytes.len() as u64;
        let (for_head, rest) = bytes.split_at(bytes.len().min(kept - self.head.len()));
        self.head.extend_from_slice(for_head);
        self.tail.extend(&rest[rest.len().saturating_sub(kept)..]);
        self.tail.drain(..self.tail.len().saturating_sub(kept));
    }

    pub fn joined(&self) -> Vec<u8> {
        let gap = match self.total - (self.head.len() + self.tail.len()) as u64 {
            0 => String::new(),
            dropped => format!("\n[{dropped} bytes left out]\n"),
        };
        let (older, newer) = self.tail.as_slices();
        [&self.head, gap.as_bytes(), older, newer].concat()
    }
}
