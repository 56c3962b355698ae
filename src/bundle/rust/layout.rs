//! Writes Rust library code out again without its comments, either readably or minified.
//!
//! A *gap* is the white space and comments between two tokens.

use std::ops::Range;

use super::tokens::{Lexed, TokenKind};
use crate::bundle::parts::Layout;

/// Minified code breaks its line at the first gap after this many bytes.
const MINIFIED_LINE_BYTES: usize = 1000;
const TAB_WIDTH: usize = 4;

/// Writes out a range of tokens. The readable layout keeps line breaks and indents. The minified
/// one keeps only the spaces that the grammar needs.
pub fn lay_out(source: &Lexed, tokens: Range<usize>, layout: Layout) -> String {
    let mut text = String::new();
    let mut previous_end = 0;
    let mut line_start = 0;
    for at in tokens {
        let token = &source.tokens[at];
        let gap = &source.text[previous_end..token.span.start];
        previous_end = token.span.end;
        if !text.is_empty() && !gap.is_empty() {
            if layout == Layout::Readable {
                push_readable_gap(&mut text, gap);
            } else if text.len() - line_start > MINIFIED_LINE_BYTES {
                text.push('\n');
                line_start = text.len();
            } else if needs_space_before(source, at) {
                text.push(' ');
            }
        }
        text += source.word(at);
    }
    text + "\n"
}

/// A gap between tokens becomes one space, or one line break and an indent of tabs.
fn push_readable_gap(text: &mut String, gap: &str) {
    let Some((_, last_line)) = gap.rsplit_once('\n') else {
        text.push(' ');
        return;
    };
    let mut indent_width = 0;
    for character in last_line.chars() {
        match character {
            ' ' => indent_width += 1,
            '\t' => indent_width += TAB_WIDTH,
            _ => break,
        }
    }
    text.push('\n');
    text.push_str(&"\t".repeat(indent_width.div_ceil(TAB_WIDTH)));
}

/// Tells whether a token might read as something else if it touched the one before, as in `a & &b`.
fn needs_space_before(source: &Lexed, at: usize) -> bool {
    use TokenKind::{Close, Open, Punct};
    let left = source.word(at - 1);
    let right = source.word(at);
    match (source.tokens[at - 1].kind, source.tokens[at].kind) {
        (Open { .. } | Close, _) | (_, Open { .. } | Close) => false,
        (Punct, Punct) => !matches!(left, "," | ";") && !matches!(right, "," | ";"),
        // Next to a name or a literal, these could become part of it, as in `r#a`, `b'a'` or `1.0`.
        (Punct, _) => matches!(left, "#" | "."),
        (_, Punct) => matches!(right, "#" | "'" | "."),
        _ => true,
    }
}
