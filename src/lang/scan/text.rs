//! Small operations on text that the code for several languages needs.

use std::path::Path;

use crate::files::read_regular_file;

/// Some editors on Windows put this invisible character at the start of a file.
pub const BYTE_ORDER_MARK: char = '\u{feff}';

/// Reads a source file, replacing invalid UTF-8. Returns `None` if the file cannot be read.
pub fn read_text(file: &Path) -> Option<String> {
    let bytes = read_regular_file(file).ok()?;
    Some(String::from_utf8_lossy(&bytes).into_owned())
}

/// Returns the last part of a path that is written with either kind of slash.
pub fn file_name(path: &str) -> &str {
    path.rsplit(['/', '\\']).next().unwrap_or(path)
}

pub fn contains_any(text: &str, parts: &[&str]) -> bool {
    parts.iter().any(|part| text.contains(part))
}

pub fn starts_with_any(text: &str, prefixes: &[&str]) -> bool {
    prefixes.iter().any(|prefix| text.starts_with(prefix))
}

/// Returns what stands before the first `separator`, or the whole text if there is none.
pub fn text_before<'a>(text: &'a str, separator: &str) -> &'a str {
    match text.split_once(separator) {
        Some((before, _)) => before,
        None => text,
    }
}

/// Splits a text at each character that cannot be in an identifier. Some parts may be empty.
pub fn split_identifiers(text: &str) -> impl Iterator<Item = &str> {
    text.split(|character: char| !character.is_alphanumeric() && character != '_')
}

/// Returns the parts of a line that stand between `quotes`. Escapes are not understood.
pub fn quoted_parts<'a>(line: &'a str, quotes: &'a [char]) -> impl Iterator<Item = &'a str> {
    line.split(quotes).skip(1).step_by(2)
}

/// Returns the text's first line if it starts with `#!`.
pub fn shebang_line(text: &str) -> Option<&str> {
    text.lines().next().filter(|line| line.starts_with("#!"))
}
