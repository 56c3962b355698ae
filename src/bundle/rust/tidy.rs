//! Lays library code out again without its comments.

use std::ops::Range;

use super::tokens::{Kind, Lexed};
use crate::bundle::parts::Layout;

const MINIFIED_LINE: usize = 1000;

/// Keeps the line breaks and indents, or if minified only the spaces that the grammar needs.
pub fn tidy(source: &Lexed, tokens: Range<usize>, layout: Layout) -> String {
    let (mut text, minify) = (String::new(), layout == Layout::Minified);
    let (mut previous_end, mut line_start) = (0, 0);
    for at in tokens {
        let token = &source.tokens[at];
        let gap = &source.text[previous_end..token.range.start];
        previous_end = token.range.end;
        match gap.rsplit_once('\n') {
            _ if text.is_empty() || gap.is_empty() => {}
            _ if minify && text.len() - line_start > MINIFIED_LINE => {
                text.push('\n');
                line_start = text.len();
            }
            _ if minify => text.extend(would_fuse(source, at).then_some(' ')),
            Some((_, indent)) => {
                let blanks = indent
                    .chars()
                    .take_while(|blank| matches!(blank, ' ' | '\t'));
                let width: usize = blanks.map(|blank| if blank == '\t' { 4 } else { 1 }).sum();
                text.push('\n');
                text += &"\t".repeat(width.div_ceil(4));
            }
            None => text.push(' '),
        }
        text += source.word(at);
    }
    text + "\n"
}

/// Whether a token might read as something else if it touched the one before.
fn would_fuse(source: &Lexed, at: usize) -> bool {
    let (left, right) = (source.word(at - 1), source.word(at));
    match (source.tokens[at - 1].kind, source.tokens[at].kind) {
        (Kind::Open(_) | Kind::Close, _) | (_, Kind::Open(_) | Kind::Close) => false,
        (Kind::Punct, Kind::Punct) => ![left, right].iter().any(|word| matches!(*word, "," | ";")),
        (Kind::Punct, _) => matches!(left, "#" | "."),
        (_, Kind::Punct) => matches!(right, "#" | "'" | "."),
        _ => true,
    }
}
