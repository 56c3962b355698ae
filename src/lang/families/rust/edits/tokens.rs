//! Splits Rust into tokens, with the help of `proc_macro2`.

use proc_macro2::{TokenStream, TokenTree, token_stream};

use crate::lang::edits::{Code, Token, TokenKind, join_operators};
use crate::lang::scan::text::{BYTE_ORDER_MARK, shebang_line};

const OPERATORS: [&str; 6] = ["..=", "..", "::", "=>", "&&", "||"];
const KEYWORDS: &[&str] = &[
    "as", "break", "const", "continue", "else", "enum", "fn", "for", "if", "impl", "in", "let",
    "loop", "match", "mod", "move", "mut", "pub", "ref", "return", "static", "struct", "trait",
    "type", "use", "where", "while",
];

/// A bracket whose tokens are being listed.
struct OpenGroup {
    rest: token_stream::IntoIter,
    closing: Option<Token>,
}

/// A source that cannot be split has no tokens.
pub fn split(source: &str) -> Code<'_> {
    let mut start = source.len() - source.trim_start_matches(BYTE_ORDER_MARK).len();
    if let Some(shebang) = shebang_line(&source[start..])
        && !shebang.starts_with("#![")
    {
        start += shebang.len();
    }
    let padded = " ".repeat(start) + &source[start..];
    let stream: TokenStream = padded.parse().unwrap_or_default();
    let tokens = join_operators(source, flatten(source, stream), &OPERATORS);
    let mut code = Code::new(source, tokens, KEYWORDS);
    pair_generic_brackets(&mut code);
    code
}

fn flatten(source: &str, stream: TokenStream) -> Vec<Token> {
    let mut tokens: Vec<Token> = Vec::new();
    let mut groups = vec![OpenGroup {
        rest: stream.into_iter(),
        closing: None,
    }];
    while let Some(group) = groups.last_mut() {
        let Some(tree) = group.rest.next() else {
            tokens.extend(group.closing.take());
            groups.pop();
            continue;
        };
        let mut span = tree.span().byte_range();
        let text = source.get(span.clone()).unwrap_or_default();
        // A doc comment becomes an attribute, all of whose tokens are at the comment's place.
        if text.starts_with("//") || text.starts_with("/*") || text.is_empty() {
            continue;
        }
        let kind = match &tree {
            TokenTree::Group(group) => {
                let closing = Token {
                    kind: TokenKind::Punctuation,
                    span: span.end - 1..span.end,
                };
                groups.push(OpenGroup {
                    rest: group.stream().into_iter(),
                    closing: Some(closing),
                });
                span.end = span.start + 1;
                TokenKind::Punctuation
            }
            TokenTree::Ident(_) => TokenKind::Word,
            TokenTree::Punct(_) => TokenKind::Punctuation,
            TokenTree::Literal(_) if text.starts_with(char::is_numeric) => TokenKind::Number,
            TokenTree::Literal(_) if text.ends_with('\'') => TokenKind::Character,
            TokenTree::Literal(_) => TokenKind::Text,
        };
        tokens.push(Token { kind, span });
    }
    tokens
}

/// Pairs the `<` and the `>` in `Vec<i64>` and in `::<i64>`, so that they are skipped as other
/// brackets are. A type's name has a capital and a small letter, and a constant's has none.
fn pair_generic_brackets(code: &mut Code) {
    let mut index = 0;
    while index < code.all().end {
        let before = code.before(index);
        let is_type = before.starts_with(char::is_uppercase) && before.contains(char::is_lowercase);
        let is_generic_function = code.before(index.wrapping_sub(1)) == "fn";
        if code.text(index) == "<"
            && (is_type || is_generic_function || matches!(before, "::" | "impl"))
            && let Some(closing) = code.closing_angle_bracket(index, may_be_in_generics)
        {
            code.pair(index, closing);
            index = closing;
        }
        index += 1;
    }
}

fn may_be_in_generics(code: &Code, index: usize) -> bool {
    !matches!(code.text(index), ";" | "{" | ")" | "&&" | "||")
}
