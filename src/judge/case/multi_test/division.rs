//! Divides an answer among the tests of its input, by its looks alone.
//!
//! A *pattern* is a usual way for a test's answer to be laid out. It fits an answer if it cuts all
//! of it into as many parts as there are tests. That may be chance, so only numbered headings are
//! taken on trust. Tests and lines are indexed from 0, and blank lines do not count.

use std::ops::Range;

use super::lines::{Lines, tokens_of};

const YES_OR_NO: [&str; 4] = ["yes", "no", "possible", "impossible"];
/// Text with one of these before a number is a heading, as in `Case #1: 42`.
const HEADING_SIGNS: [&str; 5] = ["#", "case", "test", "scenario", "set"];
/// `Player 1` and then `Player 2` may well be two answers, so other texts need this many tests.
const MIN_TESTS_FOR_ANY_HEADING: usize = 5;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Pattern {
    /// Each part starts with the same text and the number of its test.
    Headings,
    /// Each part has this many lines.
    Even(usize),
    /// Each part starts with a word such as `YES` or `NO`.
    YesOrNo,
    /// Each part is a number and then that many lines, or a refusal such as `-1`.
    CountThenLines,
    /// Each part is a number and then a line of that many tokens, or a refusal such as `-1`.
    CountThenTokens,
}

impl Pattern {
    /// Whether the pattern seldom fits an answer by chance.
    pub fn is_plain(self) -> bool {
        matches!(
            self,
            Pattern::Headings | Pattern::Even(1) | Pattern::YesOrNo
        )
    }
}

pub struct Division {
    pub pattern: Pattern,
    /// The line on which each test's part starts, and then the number of lines.
    starts: Vec<usize>,
}

impl Division {
    /// Divides an answer by the first pattern that fits it.
    pub fn of(answer: &Lines, test_count: usize) -> Option<Self> {
        let lines_per_test = answer.count().checked_div(test_count)?;
        if lines_per_test == 0 {
            return None;
        }
        let patterns = [
            Pattern::Headings,
            Pattern::Even(1),
            Pattern::YesOrNo,
            Pattern::CountThenTokens,
            Pattern::CountThenLines,
            Pattern::Even(lines_per_test),
        ];
        patterns
            .into_iter()
            .find_map(|pattern| Self::by(pattern, answer, test_count))
    }

    /// Returns `None` if the pattern does not fit.
    pub fn by(pattern: Pattern, text: &Lines, test_count: usize) -> Option<Self> {
        if text.count() == 0 {
            return None;
        }
        let all_lines = 0..text.count();
        let mut starts: Vec<usize> = match pattern {
            Pattern::Headings => heading_lines(text, test_count)?,
            Pattern::Even(lines) if text.count() == lines * test_count => {
                all_lines.step_by(lines).collect()
            }
            Pattern::Even(_) => return None,
            Pattern::YesOrNo => all_lines
                .filter(|&index| starts_with_yes_or_no(text.line(index)))
                .collect(),
            Pattern::CountThenLines | Pattern::CountThenTokens => count_lines(text, pattern)?,
        };
        if starts.len() != test_count || starts.first() != Some(&0) {
            return None;
        }
        starts.push(text.count());
        Some(Self { pattern, starts })
    }

    pub fn lines_of(&self, tests: Range<usize>) -> Range<usize> {
        self.starts[tests.start]..self.starts[tests.end]
    }

    /// Gives the test that a line answers. A line beyond the end counts as the last test's.
    pub fn test_at(&self, line: usize) -> usize {
        let starts = &self.starts[..self.starts.len() - 1];
        starts.partition_point(|&start| start <= line) - 1
    }

    /// Gives the answer to an input that holds only these tests, whose headings count from 1.
    pub fn answer_to(&self, answer: &Lines, tests: Range<usize>) -> Vec<u8> {
        let text = answer.text_of(self.lines_of(tests.clone()));
        if self.pattern != Pattern::Headings {
            return text;
        }
        let part = Lines::new(text);
        let first_line = self.starts[tests.start];
        let mut renumbered: Vec<u8> = Vec::new();
        for (index, test) in tests.enumerate() {
            let lines = self.lines_of(test..test + 1);
            let heading = part.line(lines.start - first_line);
            renumbered.extend(with_heading_number(heading, index + 1));
            for line in lines.skip(1) {
                renumbered.extend(part.line(line - first_line));
            }
        }
        renumbered
    }
}

/// Replaces the first number in a text.
pub fn with_heading_number(text: &[u8], number: usize) -> Vec<u8> {
    let Some(digits) = first_digits(text) else {
        return text.to_vec();
    };
    let number = number.to_string();
    [
        &text[..digits.start],
        number.as_bytes(),
        &text[digits.end..],
    ]
    .concat()
}

fn first_digits(text: &[u8]) -> Option<Range<usize>> {
    let start = text.iter().position(u8::is_ascii_digit)?;
    let digits = text[start..]
        .iter()
        .take_while(|byte| byte.is_ascii_digit());
    Some(start..start + digits.count())
}

/// Lists the lines that start as the first one does, and go on with 1, 2, 3 and so on.
fn heading_lines(text: &Lines, test_count: usize) -> Option<Vec<usize>> {
    let first_line = text.line(0);
    let label = &first_line[..first_digits(first_line)?.start];
    let lower_case = String::from_utf8_lossy(label).to_lowercase();
    let has_sign = HEADING_SIGNS.iter().any(|sign| lower_case.contains(sign));
    let has_word = lower_case.chars().any(char::is_alphabetic);
    let is_heading = has_sign || (has_word && test_count >= MIN_TESTS_FOR_ANY_HEADING);
    if !is_heading {
        return None;
    }
    let mut headings: Vec<usize> = Vec::new();
    for index in 0..text.count() {
        let line = text.line(index);
        if let Some(digits) = first_digits(line)
            && line[..digits.start] == *label
        {
            if line[digits] != *(headings.len() + 1).to_string().as_bytes() {
                return None;
            }
            headings.push(index);
        }
    }
    Some(headings)
}

fn starts_with_yes_or_no(line: &[u8]) -> bool {
    let first_token = tokens_of(line).next().unwrap_or_default();
    YES_OR_NO
        .iter()
        .any(|word| first_token.eq_ignore_ascii_case(word.as_bytes()))
}

/// Lists the lines that hold a count or a refusal, if what the counts announce fills the rest.
fn count_lines(text: &Lines, pattern: Pattern) -> Option<Vec<usize>> {
    let mut starts: Vec<usize> = Vec::new();
    let mut index = 0;
    while index < text.count() {
        starts.push(index);
        let line = text.line(index).trim_ascii();
        index += 1;
        if line == b"-1" || line == b"0" || starts_with_yes_or_no(line) {
            continue;
        }
        let count: usize = str::from_utf8(line).ok()?.parse().ok()?;
        if pattern == Pattern::CountThenLines {
            index = index.checked_add(count)?;
        } else if index < text.count() && tokens_of(text.line(index)).count() == count {
            index += 1;
        } else {
            return None;
        }
    }
    (index == text.count()).then_some(starts)
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Gives the parts with a `|` between them, or an empty text if no pattern fits.
    fn divided(answer: &str, test_count: usize) -> String {
        let answer = Lines::new(answer.into());
        let Some(division) = Division::of(&answer, test_count) else {
            return String::new();
        };
        let parts: Vec<Vec<u8>> = (0..test_count)
            .map(|test| division.answer_to(&answer, test..test + 1))
            .collect();
        String::from_utf8(parts.join(&b'|')).unwrap()
    }

    #[test]
    fn each_pattern_divides_its_kind_of_answer() {
        assert_eq!(divided("1\n2\n", 2), "1\n|2\n");
        assert_eq!(divided("a\nb\n\nc\nd\n", 2), "a\nb\n|c\nd\n");
        assert_eq!(divided("Yes\n1\n2\nNo\n", 2), "Yes\n1\n2\n|No\n");
        assert_eq!(divided("2\n7 8\n-1\n0\n\n", 3), "2\n7 8\n\n|-1\n\n|0\n\n");
        assert_eq!(divided("0\n2\n1 2 3\n4 5\n", 2), "0\n|2\n1 2 3\n4 5\n");
    }

    #[test]
    fn headings_count_from_1_in_every_part() {
        let answer = Lines::new(b"Case #1: 7\nCase #2:\n2 3\nCase #3: 9\n".to_vec());
        let division = Division::of(&answer, 3).unwrap();
        assert_eq!(
            division.answer_to(&answer, 1..3),
            b"Case #1:\n2 3\nCase #2: 9\n"
        );
        assert_eq!(division.test_at(2), 1);
        assert_eq!(division.test_at(9), 2);
    }

    #[test]
    fn answers_that_only_count_up_are_no_headings() {
        assert_eq!(divided("Player 1\nPlayer 2\n", 2), "Player 1\n|Player 2\n");
    }

    #[test]
    fn a_pattern_has_to_use_up_the_answer() {
        assert_eq!(divided("5\n6\n7\n", 2), "");
        assert_eq!(divided("YES\nNO\nNO\n", 2), "");
        assert_eq!(divided("5\n", 2), "");
        assert_eq!(divided("", 0), "");
    }
}
