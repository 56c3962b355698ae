//! Reads an answer and an output side by side, up to their first difference.

use std::io::{self, BufRead};

use super::float::Slack;
use super::rules::{CompareRules, Strictness, is_blank, is_space};
use super::stream::Stream;

/// Longer tokens are compared as text even under a tolerance, to bound memory.
pub(super) const LONGEST_NUMBER: usize = 64 << 10;

/// The offsets of the first bytes that differ.
#[derive(Clone, Copy, Debug)]
pub struct Mismatch {
    pub(super) answer: u64,
    pub(super) output: u64,
}

pub enum Comparison {
    Same(Slack),
    Differs(Mismatch),
}

pub fn compare(
    answer: &mut dyn BufRead,
    output: &mut dyn BufRead,
    rules: CompareRules,
) -> io::Result<Comparison> {
    let mut pair = Pair {
        answer: Stream::new(answer),
        output: Stream::new(output),
        rules,
        slack: Slack::default(),
    };
    let mismatch = match rules.strictness {
        Strictness::Exact => pair.exact()?,
        Strictness::Lines => pair.lines()?,
        Strictness::Tokens => pair.tokens()?,
    };
    Ok(mismatch.map_or(Comparison::Same(pair.slack), Comparison::Differs))
}

struct Pair<'a> {
    answer: Stream<'a>,
    output: Stream<'a>,
    rules: CompareRules,
    slack: Slack,
}

impl Pair<'_> {
    fn here(&self) -> Mismatch {
        Mismatch {
            answer: self.answer.offset,
            output: self.output.offset,
        }
    }

    fn advance(&mut self, length: usize) {
        self.answer.advance(length);
        self.output.advance(length);
    }

    fn next_bytes(&mut self) -> io::Result<[Option<u8>; 2]> {
        Ok([self.answer.peek()?, self.output.peek()?])
    }

    fn skip(&mut self, wanted: fn(u8) -> bool) -> io::Result<()> {
        self.answer.skip(wanted)?;
        self.output.skip(wanted)
    }

    fn skip_equal_bytes(&mut self) -> io::Result<()> {
        loop {
            match common_prefix(
                self.answer.buffer()?,
                self.output.buffer()?,
                self.rules.ignore_case,
            ) {
                0 => return Ok(()),
                length => self.advance(length),
            }
        }
    }

    fn exact(&mut self) -> io::Result<Option<Mismatch>> {
        self.skip_equal_bytes()?;
        Ok((self.next_bytes()? != [None, None]).then(|| self.here()))
    }

    /// Two lines match if only blanks are left of both where they first differ.
    fn lines(&mut self) -> io::Result<Option<Mismatch>> {
        loop {
            self.skip_equal_bytes()?;
            let mismatch = self.here();
            self.skip(is_blank)?;
            match self.next_bytes()? {
                [Some(b'\n'), Some(b'\n')] => self.advance(1),
                [None, _] | [_, None] => {
                    self.skip(is_space)?;
                    return Ok((self.next_bytes()? != [None, None]).then_some(mismatch));
                }
                _ => return Ok(Some(mismatch)),
            }
        }
    }

    fn tokens(&mut self) -> io::Result<Option<Mismatch>> {
        let (mut expected, mut got) = (Vec::new(), Vec::new());
        loop {
            // Whole tokens that are the same on both sides need no closer look.
            let answer = self.answer.buffer()?;
            let equal = common_prefix(answer, self.output.buffer()?, self.rules.ignore_case);
            let whole = answer[..equal]
                .iter()
                .rposition(|&byte| is_space(byte))
                .unwrap_or(0);
            self.advance(whole);

            self.skip(is_space)?;
            if self.next_bytes()? == [None, None] {
                return Ok(None);
            }
            if let Some(mismatch) = self.token(&mut expected, &mut got)? {
                return Ok(Some(mismatch));
            }
        }
    }

    /// Compares one token from each side, a bounded piece at a time.
    fn token(&mut self, expected: &mut Vec<u8>, got: &mut Vec<u8>) -> io::Result<Option<Mismatch>> {
        let mut is_first_piece = true;
        loop {
            let start = self.here();
            self.answer.take_token(expected, LONGEST_NUMBER)?;
            self.output.take_token(got, LONGEST_NUMBER)?;
            let is_last_piece = expected.len().max(got.len()) < LONGEST_NUMBER;
            let equal = common_prefix(expected, got, self.rules.ignore_case);
            let matches = equal == expected.len().max(got.len())
                || is_first_piece && is_last_piece && self.slack.allows(expected, got, self.rules);
            if !matches {
                let equal = equal as u64;
                return Ok(Some(Mismatch {
                    answer: start.answer + equal,
                    output: start.output + equal,
                }));
            }
            if is_last_piece {
                return Ok(None);
            }
            is_first_piece = false;
        }
    }
}

fn common_prefix(left: &[u8], right: &[u8], ignore_case: bool) -> usize {
    const BLOCK: usize = 32;
    let (left_blocks, right_blocks) = (left.as_chunks::<BLOCK>().0, right.as_chunks::<BLOCK>().0);
    let start = BLOCK
        * left_blocks
            .iter()
            .zip(right_blocks)
            .take_while(|(a, b)| a == b)
            .count();
    let same = |(a, b): &(&u8, &u8)| a == b || ignore_case && a.eq_ignore_ascii_case(b);
    start
        + left[start..]
            .iter()
            .zip(&right[start..])
            .take_while(same)
            .count()
}
