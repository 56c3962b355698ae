//! Changes a text by replacing spans of it, which leaves the rest as its author wrote it.

use std::cmp::Reverse;
use std::ops::Range;

pub struct Edit {
    /// The bytes of the original text that are replaced.
    pub span: Range<usize>,
    pub replacement: String,
}

impl Edit {
    pub fn replace(span: Range<usize>, replacement: impl Into<String>) -> Self {
        Self {
            span,
            replacement: replacement.into(),
        }
    }

    pub fn remove(span: Range<usize>) -> Self {
        Self::replace(span, "")
    }
}

/// Returns a span of the text, with the edits made that lie within it. An edit inside another one
/// has no effect, and of two edits to the same span only the first is made.
pub fn apply_edits(text: &str, span: Range<usize>, edits: &[Edit]) -> String {
    let mut edits: Vec<&Edit> = edits
        .iter()
        .filter(|edit| span.start <= edit.span.start && edit.span.end <= span.end)
        .collect();
    edits.sort_by_key(|edit| (edit.span.start, Reverse(edit.span.end)));

    let mut edited = String::new();
    let mut copied_until = span.start;
    for edit in edits {
        if edit.span.start >= copied_until {
            edited += &text[copied_until..edit.span.start];
            edited += &edit.replacement;
            copied_until = edit.span.end;
        }
    }
    edited + &text[copied_until..span.end]
}

/// Returns the length of the line break with which the text starts, or 0 if there is none.
pub fn leading_line_break_length(text: &str) -> usize {
    for line_break in ["\n", "\r\n"] {
        if text.starts_with(line_break) {
            return line_break.len();
        }
    }
    0
}
