//! How things look in a terminal: colours, times, memory sizes, and errors with their help.
//!
//! Text always gets its colour codes here. If they are unwanted, they are stripped on printing.

use std::fmt::Display;
use std::time::Duration;

use anstyle::{AnsiColor, Style};

use crate::error::Message;
use crate::text::escape_lines;
use crate::verdict::Verdict;

pub const GOOD: Style = AnsiColor::Green.on_default();
pub const BAD: Style = AnsiColor::Red.on_default();
pub const CAUTION: Style = AnsiColor::Yellow.on_default();
pub const ADVICE: Style = AnsiColor::Cyan.on_default();
pub const QUIET: Style = Style::new().dimmed();
pub const STRONG: Style = Style::new().bold();
pub const PLAIN: Style = Style::new();

/// Wraps `text` in the escape codes that turn `style` on and off.
pub fn paint(style: Style, text: impl Display) -> String {
    format!("{style}{text}{style:#}")
}

pub(super) fn without_colours(text: &str) -> String {
    anstream::adapter::strip_str(text).to_string()
}

pub fn of_verdict(verdict: Verdict) -> Style {
    let colour = match verdict {
        Verdict::Accepted => GOOD,
        // For these the problem is at fault, and not the solution.
        Verdict::NoAnswer | Verdict::JudgeError => CAUTION,
        _ => BAD,
    };
    colour.bold()
}

/// Paints a verdict, and pads it to the width of the longest, such as `TLE`.
pub(super) fn padded_verdict(verdict: Verdict) -> String {
    paint(of_verdict(verdict), format_args!("{verdict:3}"))
}

/// Returns the number of characters in the longest of these unpainted texts.
pub(super) fn max_width(texts: impl IntoIterator<Item = impl AsRef<str>>) -> usize {
    texts
        .into_iter()
        .map(|text| text.as_ref().chars().count())
        .max()
        .unwrap_or(0)
}

/// Writes a time as in "12 ms". It rounds up, so that a time over a limit never looks equal to it.
pub fn milliseconds(time: Duration) -> String {
    format!("{:.0} ms", (time.as_secs_f64() * 1000.0).ceil())
}

/// Writes a size as in "1.9 MiB".
pub fn mebibytes(kib: u64) -> String {
    format!("{:.1} MiB", kib as f64 / 1024.0)
}

pub fn error(message: &Message) -> String {
    labelled_message(BAD, "error", message)
}

pub fn note(message: &Message) -> String {
    labelled_message(CAUTION, "note", message)
}

pub fn warning(message: &Message) -> String {
    labelled_message(CAUTION, "warning", message)
}

/// Writes `label: text`, and under it a `help:` line if the message has help.
fn labelled_message(style: Style, label: &str, message: &Message) -> String {
    let label = paint(style.bold(), format_args!("{label}:"));
    let mut text = format!("{label} {}\n", escape_and_indent(&message.text));
    if let Some(help) = &message.help {
        text += &format!("  {} {}\n", paint(ADVICE, "help:"), escape_and_indent(help));
    }
    text
}

/// Escapes control characters, and indents every line but the first.
fn escape_and_indent(text: &str) -> String {
    escape_lines(text).replace('\n', "\n  ")
}
