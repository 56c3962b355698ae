//! Reads the expected answer and a program's output side by side, up to their first difference.
//!
//! This runs over every byte that a solution prints. So it skips equal stretches in bulk, looks at
//! lines and tokens only where the bytes differ, and uses bounded memory.

use std::io::{self, BufRead};

use super::float::ToleranceUsed;
use super::rules::{CompareRules, Strictness, is_blank, is_whitespace};
use super::stream::Stream;

/// A token is read in pieces of this size, to bound memory. One that does not fit in a single piece
/// is compared as text, even under a tolerance.
pub(super) const TOKEN_PIECE_BYTES: usize = 64 << 10;

/// Where the first difference is. The two offsets differ if whitespace before it did.
#[derive(Clone, Copy, Debug)]
pub struct Mismatch {
    pub(super) answer_offset: u64,
    pub(super) output_offset: u64,
}

pub enum Comparison {
    /// The output passes, having needed this much of the tolerance.
    Same(ToleranceUsed),
    Differs(Mismatch),
}

/// Finds out whether `output` counts as the same as `answer` under the rules.
pub fn compare(
    answer: &mut dyn BufRead,
    output: &mut dyn BufRead,
    rules: CompareRules,
) -> io::Result<Comparison> {
    let mut scanner = Scanner {
        answer: Stream::new(answer),
        output: Stream::new(output),
        rules,
        tolerance_used: ToleranceUsed::default(),
    };
    let mismatch = match rules.strictness {
        Strictness::Exact => scanner.find_byte_mismatch()?,
        Strictness::Lines => scanner.find_line_mismatch()?,
        Strictness::Tokens => scanner.find_token_mismatch()?,
    };
    Ok(match mismatch {
        Some(mismatch) => Comparison::Differs(mismatch),
        None => Comparison::Same(scanner.tolerance_used),
    })
}

/// Moves through both streams together.
struct Scanner<'a> {
    answer: Stream<'a>,
    output: Stream<'a>,
    rules: CompareRules,
    tolerance_used: ToleranceUsed,
}

impl Scanner<'_> {
    fn find_byte_mismatch(&mut self) -> io::Result<Option<Mismatch>> {
        self.skip_equal_bytes()?;
        if self.have_both_ended()? {
            return Ok(None);
        }
        Ok(Some(self.mismatch_here()))
    }

    /// Two lines match if, from where they first differ, both have only whitespace up to their
    /// ends.
    fn find_line_mismatch(&mut self) -> io::Result<Option<Mismatch>> {
        loop {
            self.skip_equal_bytes()?;
            let mismatch = self.mismatch_here();
            self.skip_in_both(is_blank)?;
            match (self.answer.peek()?, self.output.peek()?) {
                (Some(b'\n'), Some(b'\n')) => self.advance_both(1),
                // When one side has ended, the other may still have empty lines.
                (None, _) | (_, None) => {
                    self.skip_in_both(is_whitespace)?;
                    if self.have_both_ended()? {
                        return Ok(None);
                    }
                    return Ok(Some(mismatch));
                }
                _ => return Ok(Some(mismatch)),
            }
        }
    }

    fn find_token_mismatch(&mut self) -> io::Result<Option<Mismatch>> {
        // Every token is read into these two buffers, so that none needs an allocation.
        let mut expected: Vec<u8> = Vec::new();
        let mut got: Vec<u8> = Vec::new();
        loop {
            self.skip_equal_tokens()?;
            self.skip_in_both(is_whitespace)?;
            if self.have_both_ended()? {
                return Ok(None);
            }
            if let Some(mismatch) = self.compare_next_token(&mut expected, &mut got)? {
                return Ok(Some(mismatch));
            }
        }
    }

    /// Compares one token from each side, a piece at a time. `expected` and `got` are scratch
    /// space.
    fn compare_next_token(
        &mut self,
        expected: &mut Vec<u8>,
        got: &mut Vec<u8>,
    ) -> io::Result<Option<Mismatch>> {
        let mut is_first_piece = true;
        loop {
            let piece_start = self.mismatch_here();
            self.answer.take_token(expected, TOKEN_PIECE_BYTES)?;
            self.output.take_token(got, TOKEN_PIECE_BYTES)?;
            let longer_length = expected.len().max(got.len());
            let is_last_piece = longer_length < TOKEN_PIECE_BYTES;
            let equal_length = common_prefix_length(expected, got, self.rules.ignore_case);
            if equal_length < longer_length {
                let is_whole_token = is_first_piece && is_last_piece;
                let is_tolerated = is_whole_token
                    && self
                        .tolerance_used
                        .accept_if_close(expected, got, self.rules);
                if !is_tolerated {
                    return Ok(Some(Mismatch {
                        answer_offset: piece_start.answer_offset + equal_length as u64,
                        output_offset: piece_start.output_offset + equal_length as u64,
                    }));
                }
            }
            if is_last_piece {
                return Ok(None);
            }
            is_first_piece = false;
        }
    }

    fn skip_equal_bytes(&mut self) -> io::Result<()> {
        loop {
            let length = common_prefix_length(
                self.answer.buffer()?,
                self.output.buffer()?,
                self.rules.ignore_case,
            );
            if length == 0 {
                return Ok(());
            }
            self.advance_both(length);
        }
    }

    /// Skips the whole tokens at the start of the buffers that are the same on both sides. It stops
    /// before a token that is only partly the same, since that has to be read whole, as a number.
    fn skip_equal_tokens(&mut self) -> io::Result<()> {
        let answer = self.answer.buffer()?;
        let equal_length =
            common_prefix_length(answer, self.output.buffer()?, self.rules.ignore_case);
        let end_of_last_token = answer[..equal_length]
            .iter()
            .rposition(|&byte| is_whitespace(byte))
            .unwrap_or(0);
        self.advance_both(end_of_last_token);
        Ok(())
    }

    fn skip_in_both(&mut self, is_skipped: fn(u8) -> bool) -> io::Result<()> {
        self.answer.skip_while(is_skipped)?;
        self.output.skip_while(is_skipped)
    }

    fn advance_both(&mut self, length: usize) {
        self.answer.advance(length);
        self.output.advance(length);
    }

    fn have_both_ended(&mut self) -> io::Result<bool> {
        let next_in_answer = self.answer.peek()?;
        let next_in_output = self.output.peek()?;
        Ok(next_in_answer.is_none() && next_in_output.is_none())
    }

    fn mismatch_here(&self) -> Mismatch {
        Mismatch {
            answer_offset: self.answer.offset,
            output_offset: self.output.offset,
        }
    }
}

/// Counts the bytes at the start of both slices that are equal.
fn common_prefix_length(left: &[u8], right: &[u8], ignore_case: bool) -> usize {
    // Comparing blocks of a fixed size compiles to vector instructions.
    const BLOCK_BYTES: usize = 32;
    let (left_blocks, _) = left.as_chunks::<BLOCK_BYTES>();
    let (right_blocks, _) = right.as_chunks::<BLOCK_BYTES>();
    let equal_blocks = left_blocks
        .iter()
        .zip(right_blocks)
        .take_while(|(left, right)| left == right)
        .count();

    let start = equal_blocks * BLOCK_BYTES;
    let equal_bytes = left[start..]
        .iter()
        .zip(&right[start..])
        .take_while(|(left, right)| {
            left == right || (ignore_case && left.eq_ignore_ascii_case(right))
        })
        .count();
    start + equal_bytes
}
