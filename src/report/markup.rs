//! What the reports that go to files have in common. They are written in HTML or in XML.

use crate::results::Run;
use crate::text::escape_lines;

/// Every report has this near its start. A later run thereby knows that the file is an old report,
/// which it may overwrite.
pub const SIGNATURE: &str = "A report written by judge.";

/// A kind of report that can be written to a file.
pub struct FileFormat {
    /// The name of the command-line flag that asks for the report, without its dashes.
    pub flag: &'static str,
    /// The flag's line in `--help`.
    pub help: &'static str,
    pub render: fn(&Run) -> String,
}

/// Makes any text safe to put inside an element or a double-quoted attribute.
pub fn escape_markup(raw: &str) -> String {
    // `escape_lines` deals with control characters, which XML forbids. It also drops the spaces at
    // the end, and they are put back because a diff is escaped in pieces.
    let trailing_spaces = &raw[raw.trim_end_matches(' ').len()..];
    let mut safe = String::with_capacity(raw.len());
    for character in escape_lines(raw).chars() {
        match character {
            '&' => safe += "&amp;",
            '<' => safe += "&lt;",
            '>' => safe += "&gt;",
            '"' => safe += "&quot;",
            other => safe.push(other),
        }
    }
    safe + trailing_spaces
}
