//! Holds an answer or an output, so that runs of its lines can be cut out.
//!
//! Blank lines are not counted or indexed, since a solution is often free to leave them out. A
//! *token* is a run of characters between white space.

use std::ops::Range;

pub struct Lines {
    bytes: Vec<u8>,
    /// The offset of each line that is not blank, and then the length of the text.
    starts: Vec<usize>,
    /// How many tokens come before each of those offsets.
    tokens_before: Vec<usize>,
}

pub fn tokens_of(line: &[u8]) -> impl Iterator<Item = &[u8]> {
    line.split(u8::is_ascii_whitespace)
        .filter(|token| !token.is_empty())
}

fn is_line_break(byte: &u8) -> bool {
    matches!(byte, b'\n' | b'\r')
}

/// Leaves out the empty lines at both ends of a text, and its last line break.
pub fn without_outer_breaks(text: &[u8]) -> &[u8] {
    let leading = text.iter().take_while(|byte| is_line_break(byte)).count();
    let rest = &text[leading..];
    &rest[..rest.len() - trailing_breaks(rest).len()]
}

fn trailing_breaks(text: &[u8]) -> &[u8] {
    let length = text.iter().rev().take_while(|byte| is_line_break(byte));
    &text[text.len() - length.count()..]
}

impl Lines {
    pub fn new(bytes: Vec<u8>) -> Self {
        let mut starts: Vec<usize> = Vec::new();
        let mut tokens_before: Vec<usize> = Vec::new();
        let mut offset = 0;
        let mut tokens = 0;
        for line in bytes.split_inclusive(|&byte| byte == b'\n') {
            let tokens_in_line = tokens_of(line).count();
            if tokens_in_line > 0 {
                starts.push(offset);
                tokens_before.push(tokens);
            }
            offset += line.len();
            tokens += tokens_in_line;
        }
        starts.push(offset);
        tokens_before.push(tokens);
        Self {
            bytes,
            starts,
            tokens_before,
        }
    }

    pub fn bytes(&self) -> &[u8] {
        &self.bytes
    }

    pub fn count(&self) -> usize {
        self.starts.len() - 1
    }

    pub fn token_count(&self) -> usize {
        self.tokens_before[self.count()]
    }

    /// Gives a line, with its line break and any blank lines that follow it.
    pub fn line(&self, index: usize) -> &[u8] {
        &self.bytes[self.starts[index]..self.starts[index + 1]]
    }

    /// Cuts out these lines. They end as the whole text does, since an empty line that only sets
    /// two tests apart would not follow the last one.
    pub fn text_of(&self, lines: Range<usize>) -> Vec<u8> {
        let text = &self.bytes[self.starts[lines.start]..self.starts[lines.end]];
        [without_outer_breaks(text), trailing_breaks(&self.bytes)].concat()
    }

    /// Counts the empty lines that come straight before a line.
    pub fn empty_lines_before(&self, index: usize) -> usize {
        let before = &self.bytes[..self.starts[index]];
        let breaks = trailing_breaks(before).iter();
        let count = breaks.filter(|&&byte| byte == b'\n').count();
        // One of the breaks only ends the line before.
        if index == 0 {
            count
        } else {
            count.saturating_sub(1)
        }
    }

    /// Gives the index of the line that has this `number` in an editor, which counts blank lines.
    pub fn index_of_numbered(&self, number: usize) -> usize {
        let all_lines = self.bytes.split_inclusive(|&byte| byte == b'\n');
        let offset: usize = all_lines
            .take(number.saturating_sub(1))
            .map(<[u8]>::len)
            .sum();
        self.starts.partition_point(|&start| start < offset)
    }

    /// Gives the lines from `start` on that hold this many tokens, if whole lines do.
    pub fn lines_from(&self, start: usize, tokens: usize) -> Option<Range<usize>> {
        let tokens_at_end = self.tokens_before[start] + tokens;
        let end = self.tokens_before.binary_search(&tokens_at_end).ok()?;
        Some(start..end)
    }

    /// Gives the first of the last lines that hold this many tokens, if whole lines do.
    pub fn start_of_last(&self, tokens: usize) -> Option<usize> {
        let tokens_at_start = self.token_count().checked_sub(tokens)?;
        self.tokens_before.binary_search(&tokens_at_start).ok()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn blank_lines_are_kept_only_inside_a_cut() {
        let lines = Lines::new(b"a\n\nb c\n\nd\n".to_vec());
        assert_eq!(lines.count(), 3);
        assert_eq!(lines.text_of(0..2), b"a\n\nb c\n");
        assert_eq!(lines.empty_lines_before(1), 1);
        assert_eq!(lines.index_of_numbered(5), 2);
    }

    #[test]
    fn tokens_have_to_end_with_a_line() {
        let lines = Lines::new(b"a\nb c\nd\n".to_vec());
        assert_eq!(lines.lines_from(1, 2), Some(1..2));
        assert_eq!(lines.lines_from(1, 1), None);
        assert_eq!(lines.start_of_last(3), Some(1));
        assert_eq!(lines.start_of_last(2), None);
        assert_eq!(lines.start_of_last(5), None);
    }
}
