//! Puts a mismatch into words, with a small diff around it.

use std::io::{self, BufRead};
use std::ops::Range;
use std::time::{Duration, Instant};

use similar::{Algorithm, DiffTag, capture_diff_slices_deadline};

use super::row::{DiffRow, DiffSide};
use super::rules::{CompareRules, Strictness, is_blank, is_space};
use super::scan::Mismatch;
use super::spot::Spot;
use crate::text::{clip, clip_start, escape, invisible_name};

const ROW_WIDTH: usize = 60;
const TOKEN_WIDTH: usize = 22;
const ROWS_ABOVE: usize = 2;
const ROWS_FROM_MISMATCH: usize = 6;
/// More lines are diffed than shown, so that the window's edge does not look like a change.
const DIFFED_LINES: usize = 24;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum OutputShape {
    Empty,
    /// Right as far as it goes.
    CutShort,
    /// The whole answer, and then more.
    Extra,
    Wrong,
}

pub struct Difference {
    pub message: String,
    pub shape: OutputShape,
    pub rows: Vec<DiffRow>,
    pub invisible: Option<String>,
}

pub fn describe(
    answer: &mut dyn BufRead,
    output: &mut dyn BufRead,
    mismatch: Mismatch,
    rules: CompareRules,
) -> io::Result<Difference> {
    let (answer, output) = (
        Spot::read(answer, mismatch.answer)?,
        Spot::read(output, mismatch.output)?,
    );
    let inside_token = answer.is_at_token() || output.is_at_token();
    let behind = if inside_token {
        answer.token_behind().min(output.token_behind())
    } else {
        0
    };
    let (expected, got) = (Focus::at(&answer, behind), Focus::at(&output, behind));

    let shape = if got.is_past_end()
        && output.before.iter().all(|&byte| is_space(byte))
        && !expected.is_past_end()
    {
        OutputShape::Empty
    } else if output.ends_after(0)
        && !answer.ends_after(if behind > 0 { expected.ahead() } else { 0 })
        && (behind == 0 || output.after.is_empty())
    {
        OutputShape::CutShort
    } else if expected.is_past_end() && !got.is_past_end() {
        OutputShape::Extra
    } else {
        OutputShape::Wrong
    };
    let named = |(whose, focus): (&str, &Focus)| {
        let ((character, name), line) = (focus.invisible()?, focus.spot.line);
        Some(format!(
            "{whose} has {name} (U+{:04X}) on line {line}",
            character as u32
        ))
    };
    let invisible = named(("the answer file", &expected)).or(named(("the output", &got)));
    let (message, rows) = (
        message(&expected, &got, behind),
        rows(&expected, &got, rules),
    );
    Ok(Difference {
        message,
        shape,
        rows,
        invisible,
    })
}

/// One side's line, and the token in it that the mismatch is about.
struct Focus<'a> {
    spot: &'a Spot,
    line: Vec<u8>,
    offset: usize,
    token: Range<usize>,
}

impl<'a> Focus<'a> {
    fn at(spot: &'a Spot, behind: usize) -> Self {
        let (line, offset) = spot.this_line();
        let start = offset - behind
            + line[offset - behind..]
                .iter()
                .take_while(|&&byte| is_blank(byte))
                .count();
        let end = start
            + line[start..]
                .iter()
                .take_while(|&&byte| !is_space(byte))
                .count();
        Self {
            spot,
            line,
            offset,
            token: start..end,
        }
    }

    fn token(&self) -> &[u8] {
        &self.line[self.token.clone()]
    }

    fn ahead(&self) -> usize {
        self.token.end - self.offset
    }

    fn is_past_end(&self) -> bool {
        self.token.is_empty() && self.spot.ends_after(0)
    }

    /// The token, less its start when that would push the difference out of view.
    fn visible_token(&self) -> Range<usize> {
        let mut start = self.token.start;
        if self.token.len() > TOKEN_WIDTH && self.offset > start + TOKEN_WIDTH / 2 {
            start = self.start_of_character(self.offset - TOKEN_WIDTH / 2);
        }
        start..self.token.end
    }

    /// Steps back over UTF-8's continuation bytes.
    fn start_of_character(&self, at: usize) -> usize {
        let backwards = self.line[..(at + 1).min(self.line.len())]
            .iter()
            .rev()
            .take(3);
        at.saturating_sub(backwards.take_while(|&&byte| byte & 0xc0 == 0x80).count())
    }

    fn words(&self) -> String {
        let visible = self.visible_token();
        let gap = if visible.start > self.token.start {
            "…"
        } else {
            ""
        };
        match self.token() {
            [] if self.is_past_end() => "end of output".to_owned(),
            [] => "end of line".to_owned(),
            _ => format!("{gap}{}", clip(&escape(&self.line[visible]), TOKEN_WIDTH)),
        }
    }

    fn spacing(&self) -> String {
        let is_run = |byte: &&u8| is_space(**byte);
        let behind = self.spot.before.iter().rev().take_while(is_run).count();
        let ahead = self.spot.after.iter().take_while(is_run).count();
        let run = [
            &self.spot.before[self.spot.before.len() - behind..],
            &self.spot.after[..ahead],
        ]
        .concat();
        format!("\"{}\"", clip(&escape(run), TOKEN_WIDTH))
    }

    fn invisible(&self) -> Option<(char, &'static str)> {
        // The mismatch can fall inside a character whose first bytes both sides share.
        let rest = &self.line[self.start_of_character(self.offset)..];
        let character = rest.utf8_chunks().next()?.valid().chars().next()?;
        Some((character, invisible_name(character)?))
    }

    fn parts(&self) -> [String; 3] {
        let visible = self.visible_token();
        let (before, after) = (
            escape(&self.line[..visible.start]),
            escape(&self.line[visible.end..]),
        );
        let token = escape(&self.line[visible]);
        let lead = if before.chars().count() + TOKEN_WIDTH > ROW_WIDTH {
            TOKEN_WIDTH
        } else {
            ROW_WIDTH
        };
        let before = clip_start(&before, lead);
        let room = ROW_WIDTH - before.chars().count();
        let token = clip(&token, room);
        let after = match room - token.chars().count() {
            0 => String::new(),
            room => clip(&after, room),
        };
        [before, token, after]
    }
}

fn message(expected: &Focus, got: &Focus, behind: usize) -> String {
    let counted = if got.is_past_end() {
        expected.spot
    } else {
        got.spot
    };
    let line = counted.line;
    if expected.token() == got.token()
        && (!got.token.is_empty() || expected.is_past_end() == got.is_past_end())
    {
        let (expected, got) = (expected.spacing(), got.spacing());
        return format!("line {line}: the spacing differs: expected {expected}, got {got}");
    }
    // An output that stops at a line's end is missing the answer's next line, not an empty token.
    let goes_on = |focus: &Focus| focus.token.is_empty() && !focus.is_past_end();
    if goes_on(expected) && got.is_past_end() {
        return format!(
            "line {}: expected more lines, got end of output",
            expected.spot.line + 1
        );
    } else if goes_on(got) && expected.is_past_end() {
        return format!(
            "line {}: expected end of output, got more lines",
            got.spot.line + 1
        );
    }
    let token = counted.tokens_begun + u64::from(behind == 0);
    let column = if behind > TOKEN_WIDTH {
        format!(", byte {}", counted.column + 1)
    } else {
        String::new()
    };
    let (expected, got) = (expected.words(), got.words());
    format!("line {line}, token {token}{column}: expected {expected}, got {got}")
}

fn rows(expected: &Focus, got: &Focus, rules: CompareRules) -> Vec<DiffRow> {
    let plain = |side: DiffSide, line: u64, text: &[u8]| DiffRow {
        side,
        line,
        parts: [clip(&escape(text), ROW_WIDTH), String::new(), String::new()],
    };
    let above = got.spot.lines_above().take(ROWS_ABOVE).zip(1..);
    let mut rows: Vec<DiffRow> = above
        .map(|(text, up)| plain(DiffSide::Both, got.spot.line - up, text))
        .collect();
    rows.reverse();

    // Below the mismatch, lines with different text may well be right under looser rules.
    let depth = if rules.strictness == Strictness::Tokens || rules.ignore_case {
        1
    } else {
        DIFFED_LINES
    };
    let is_exact = rules.strictness == Strictness::Exact;
    let [old, new] = [expected, got].map(|focus| {
        let this = (!focus.line.is_empty() || !focus.is_past_end()).then_some(&focus.line[..]);
        let lines = this.into_iter().chain(focus.spot.lines_below()).take(depth);
        lines
            .map(|line| {
                if is_exact {
                    line
                } else {
                    line.trim_ascii_end()
                }
            })
            .collect::<Vec<_>>()
    });
    let row = |side: DiffSide, index: usize| {
        let (focus, lines) = if side == DiffSide::Expected {
            (expected, &old)
        } else {
            (got, &new)
        };
        match index {
            0 => DiffRow {
                side,
                line: focus.spot.line,
                parts: focus.parts(),
            },
            _ => plain(side, focus.spot.line + index as u64, lines[index]),
        }
    };
    let deadline = Some(Instant::now() + Duration::from_millis(100));
    let changes = capture_diff_slices_deadline(Algorithm::Myers, &old, &new, deadline);
    let below = changes.iter().flat_map(|change| {
        let (tag, removed, added) = change.as_tag_tuple();
        if tag == DiffTag::Equal {
            return added
                .take(ROWS_ABOVE)
                .map(|index| row(DiffSide::Both, index))
                .collect::<Vec<_>>();
        }
        // Changed lines alternate, so that each stands beside its counterpart.
        let pairs = (0..removed.len().max(added.len())).map(|step| {
            [
                (DiffSide::Expected, removed.clone().nth(step)),
                (DiffSide::Got, added.clone().nth(step)),
            ]
        });
        pairs
            .flatten()
            .filter_map(|(side, index)| Some(row(side, index?)))
            .collect()
    });
    // The window ends at the first long stretch of equal lines.
    let mut equal_run = 0;
    rows.extend(below.take(ROWS_FROM_MISMATCH).take_while(|row| {
        let is_within = equal_run < ROWS_ABOVE;
        equal_run = if row.side == DiffSide::Both {
            equal_run + 1
        } else {
            0
        };
        is_within
    }));
    rows
}
