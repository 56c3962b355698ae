//! Shows an edit of a solution as a diff, under its place in the form that editors follow.

use anstyle::Style;

use crate::report::locator::Locator;
use crate::report::style::{BAD, GOOD, QUIET, STRONG, paint};
use crate::text::{clip, clip_start, escape};
use crate::workflow::generating::mutation::{Hunk, ShownEdit};

/// A long line is cut to this many characters on each side of the change, and within it.
const MAX_CONTEXT_WIDTH: usize = 60;
const MAX_CHANGE_WIDTH: usize = 120;

/// `remark` goes after the first place.
pub fn edit_diff(edit: &ShownEdit, remark: &str, locator: &Locator) -> String {
    let path = escape(locator.path(&edit.path));
    let mut text = String::new();
    for hunk in &edit.hunks {
        let place = paint(STRONG, format_args!("{path}:{}", hunk.line));
        if text.is_empty() && !remark.is_empty() {
            text += &format!("{place}: {}\n", paint(QUIET, remark));
        } else {
            text += &format!("{place}\n");
        }
        text += &hunk_text(hunk);
    }
    text
}

fn hunk_text(hunk: &Hunk) -> String {
    let lines = hunk.removed.iter().chain(&hunk.added);
    let indents = lines.map(|line| line.len() - line.trim_start_matches([' ', '\t']).len());
    let indent = indents.min().unwrap_or(0);
    let shown = |line: &String| escape(line[indent..].trim_end().replace('\t', "    "));
    let removed: Vec<String> = hunk.removed.iter().map(shown).collect();
    let added: Vec<String> = hunk.added.iter().map(shown).collect();
    let are_paired = removed.len() == added.len();
    let mut text = String::new();
    for (position, line) in removed.iter().enumerate() {
        let other = if are_paired { &added[position] } else { line };
        text += &line_text('-', BAD, line, other);
    }
    for (position, line) in added.iter().enumerate() {
        let other = if are_paired { &removed[position] } else { line };
        text += &line_text('+', GOOD, line, other);
    }
    text
}

/// Underlines the words and marks in which the line differs from the `other`.
fn line_text(sign: char, style: Style, line: &str, other: &str) -> String {
    let words = split_into_words(line);
    let other_words = split_into_words(other);
    let same_start = words
        .iter()
        .zip(&other_words)
        .take_while(|(left, right)| left == right)
        .count();
    let ends = words[same_start..]
        .iter()
        .rev()
        .zip(other_words[same_start..].iter().rev());
    let change_end = words.len() - ends.take_while(|(left, right)| left == right).count();

    let mut before = words[..same_start].concat();
    if line == other {
        before = clip(&before, MAX_CHANGE_WIDTH);
    } else {
        before = clip_start(&before, MAX_CONTEXT_WIDTH);
    }
    let change = clip(&words[same_start..change_end].concat(), MAX_CHANGE_WIDTH);
    let after = clip(&words[change_end..].concat(), MAX_CONTEXT_WIDTH);
    format!(
        "  {}{}{}\n",
        paint(style, format_args!("{sign} {before}")),
        paint(style.bold().underline(), change),
        paint(style, after)
    )
}

/// A run of letters and digits is one part, and so is a run of the marks of comparisons.
fn split_into_words(line: &str) -> Vec<&str> {
    let is_in_word = |mark: char| mark.is_alphanumeric() || mark == '_';
    let is_in_comparison = |mark: char| "<>=!".contains(mark);
    let mut words: Vec<&str> = Vec::new();
    let mut rest = line;
    while let Some(first) = rest.chars().next() {
        let after_word = match first {
            _ if is_in_word(first) => rest.trim_start_matches(is_in_word),
            _ if is_in_comparison(first) => rest.trim_start_matches(is_in_comparison),
            _ => &rest[first.len_utf8()..],
        };
        words.push(&rest[..rest.len() - after_word.len()]);
        rest = after_word;
    }
    words
}
