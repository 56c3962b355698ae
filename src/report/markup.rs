//! What JUnit and HTML have in common.

use crate::text::escape_lines;

/// Both kinds of report carry this, so that a later run knows that it may replace them.
pub const SIGNATURE: &str = "<!-- A report written by judge. -->";

/// Safe in an element or in a quoted attribute, whatever `raw` holds.
pub fn text(raw: &str) -> String {
    let trailing = &raw[raw.trim_end_matches(' ').len()..];
    let mut safe = String::with_capacity(raw.len());
    for character in escape_lines(raw).chars().chain(trailing.chars()) {
        match character {
            '&' => safe += "&amp;",
            '<' => safe += "&lt;",
            '>' => safe += "&gt;",
            '"' => safe += "&quot;",
            other => safe.push(other),
        }
    }
    safe
}
