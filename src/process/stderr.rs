//! Keeps the two ends of a stream of any length.

const KEPT_AT_EACH_END: usize = 8 << 10;

#[derive(Default)]
pub struct HeadAndTail {
    head: Vec<u8>,
    tail: Vec<u8>,
    total: u64,
}

impl HeadAndTail {
    pub fn push(&mut self, bytes: &[u8]) {
        self.total += bytes.len() as u64;
        let (for_head, rest) = bytes.split_at(bytes.len().min(KEPT_AT_EACH_END - self.head.len()));
        self.head.extend_from_slice(for_head);
        self.tail.extend_from_slice(&rest[rest.len().saturating_sub(KEPT_AT_EACH_END)..]);
        self.tail.drain(..self.tail.len().saturating_sub(KEPT_AT_EACH_END));
    }

    pub fn joined(&self) -> Vec<u8> {
        let gap = match self.total - (self.head.len() + self.tail.len()) as u64 {
            0 => String::new(),
            dropped => format!("\n[{dropped} bytes left out]\n"),
        };
        [&self.head, gap.as_bytes(), &self.tail].concat()
    }
}
