//! Colours, and the forms of figures and messages.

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

pub fn paint(style: Style, text: impl Display) -> String {
    format!("{style}{text}{style:#}")
}

pub fn of_verdict(verdict: Verdict) -> Style {
    match verdict {
        Verdict::Accepted => GOOD,
        Verdict::NoAnswer | Verdict::JudgeError => CAUTION,
        _ => BAD,
    }
    .bold()
}

pub fn milliseconds(time: Duration) -> String {
    format!("{:.0} ms", (time.as_secs_f64() * 1000.0).ceil())
}

pub fn mebibytes(kib: u64) -> String {
    format!("{:.1} MiB", kib as f64 / 1024.0)
}

pub fn error(message: &Message) -> String {
    labelled(BAD, "error", message)
}

pub fn note(message: &Message) -> String {
    labelled(CAUTION, "note", message)
}

pub fn warning(message: &Message) -> String {
    labelled(CAUTION, "warning", message)
}

fn labelled(style: Style, label: &str, Message { text, help }: &Message) -> String {
    let indented = |text: &str| escape_lines(text).replace('\n', "\n  ");
    let help = help
        .as_ref()
        .map(|help| format!("  {} {}\n", paint(ADVICE, "help:"), indented(help)));
    let label = paint(style.bold(), format_args!("{label}:"));
    format!("{label} {}\n{}", indented(text), help.unwrap_or_default())
}
