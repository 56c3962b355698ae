//! Rust source as a flat list of tokens, each of which knows its place in the text.
//!
//! Throughout the Rust bundler, `at` is an index into that list, `tokens` is a range of such
//! indexes, and a *span* is a range of bytes. A *group* is a pair of brackets with all between
//! them. A *word* is the text of any token, even punctuation. Comments, doc comments too, are not
//! tokens.

use std::ops::Range;
use std::str::FromStr;

use proc_macro2::{Group, Spacing, TokenStream, TokenTree};

use crate::bundle::edit::{Edit, apply_edits};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum TokenKind {
    /// An identifier or a keyword.
    Ident,
    Literal,
    /// A single character of punctuation, or `::`.
    Punct,
    /// An opening bracket, and the index of the token that closes it.
    Open {
        close: usize,
    },
    Close,
}

pub struct Token {
    pub kind: TokenKind,
    pub span: Range<usize>,
}

/// A text together with its tokens.
#[derive(Default)]
pub struct Lexed {
    pub text: String,
    pub tokens: Vec<Token>,
}

/// The place of a `#[…]` or a `#![…]` among the tokens.
#[derive(Clone, Copy)]
pub struct Attribute {
    /// The index of its `[`.
    pub open: usize,
    /// The index after its `]`.
    pub end: usize,
}

impl Lexed {
    pub fn new(text: String) -> Result<Self, proc_macro2::LexError> {
        let stream = TokenStream::from_str(&text)?;
        let mut lexed = Self {
            text,
            tokens: Vec::new(),
        };
        lexed.push_stream(stream);
        Ok(lexed)
    }

    fn push_stream(&mut self, stream: TokenStream) {
        let mut trees = stream.into_iter().peekable();
        while let Some(tree) = trees.next() {
            let mut span = tree.span().byte_range();
            let kind = match &tree {
                TokenTree::Group(group) => {
                    self.push_group(group);
                    continue;
                }
                // A doc comment arrives as an attribute whose tokens all span the comment. It is
                // skipped up to the end of that attribute's brackets.
                TokenTree::Punct(punct)
                    if punct.as_char() == '#' && self.text[span.clone()].starts_with('/') =>
                {
                    trees.find(|tree| matches!(tree, TokenTree::Group(_)));
                    continue;
                }
                TokenTree::Punct(punct) => {
                    let is_joint_colon =
                        punct.as_char() == ':' && punct.spacing() == Spacing::Joint;
                    if is_joint_colon && trees.next_if(is_colon).is_some() {
                        span.end += 1;
                    }
                    TokenKind::Punct
                }
                TokenTree::Ident(_) => TokenKind::Ident,
                TokenTree::Literal(_) => TokenKind::Literal,
            };
            self.tokens.push(Token { kind, span });
        }
    }

    fn push_group(&mut self, group: &Group) {
        let span = group.span().byte_range();
        let open = self.tokens.len();
        self.tokens.push(Token {
            // The real `close` is filled in below, once it is known.
            kind: TokenKind::Open { close: open },
            span: span.start..span.start + 1,
        });
        self.push_stream(group.stream());
        let close = self.tokens.len();
        self.tokens[open].kind = TokenKind::Open { close };
        self.tokens.push(Token {
            kind: TokenKind::Close,
            span: span.end - 1..span.end,
        });
    }

    /// Returns the text of a token, or `""` past either end.
    pub fn word(&self, at: usize) -> &str {
        match self.tokens.get(at) {
            Some(token) => &self.text[token.span.clone()],
            None => "",
        }
    }

    pub fn word_before(&self, at: usize) -> &str {
        self.word_back(at, 1)
    }

    /// Returns the text of the token that is `steps` before this one.
    pub fn word_back(&self, at: usize, steps: usize) -> &str {
        self.word(at.wrapping_sub(steps))
    }

    /// Returns the token without its `r#`, if it is an identifier or a keyword.
    pub fn ident(&self, at: usize) -> Option<&str> {
        if self.tokens.get(at)?.kind != TokenKind::Ident {
            return None;
        }
        Some(self.word(at).trim_start_matches("r#"))
    }

    /// Returns the token's value, if it is a string literal.
    pub fn string_value(&self, at: usize) -> Option<String> {
        let literal: syn::LitStr = syn::parse_str(self.word(at)).ok()?;
        Some(literal.value())
    }

    /// Returns the index after the token, or after the whole group that it opens.
    pub fn after(&self, at: usize) -> usize {
        match self.tokens.get(at).map(|token| token.kind) {
            Some(TokenKind::Open { close }) => close + 1,
            _ => at + 1,
        }
    }

    /// Steps over the token if it is this word, and otherwise stays at it.
    pub fn skip_word(&self, at: usize, word: &str) -> usize {
        if self.word(at) == word { at + 1 } else { at }
    }

    /// Steps over all the attributes that start at this token.
    pub fn skip_attributes(&self, mut at: usize) -> usize {
        while let Some(attribute) = self.attribute(at) {
            at = attribute.end;
        }
        at
    }

    /// Walks over some tokens without entering groups: `f(a, b);` gives `f`, `(` and `;`.
    pub fn outer_tokens(&self, tokens: Range<usize>) -> impl Iterator<Item = usize> {
        std::iter::successors(Some(tokens.start), |&at| Some(self.after(at)))
            .take_while(move |&at| at < tokens.end)
    }

    /// Returns the first segment of the path that this token is in: `a` for the `c` of `a::b::c`.
    pub fn first_segment(&self, mut at: usize) -> &str {
        while self.word_before(at) == "::" && self.ident(at.wrapping_sub(2)).is_some() {
            at -= 2;
        }
        self.word(at)
    }

    pub fn opens_group(&self, at: usize) -> bool {
        self.after(at) > at + 1
    }

    /// Tells whether the token names a macro that is being called.
    pub fn is_macro_call(&self, at: usize) -> bool {
        self.ident(at).is_some() && self.word(at + 1) == "!" && self.opens_group(at + 2)
    }

    /// Tells whether the token names a field or a method, as in `a.b` but not in `a..b`.
    pub fn follows_dot(&self, at: usize) -> bool {
        self.word_before(at) == "." && self.word_back(at, 2) != "."
    }

    /// Splits the group that `open` opens at its commas.
    pub fn arguments(&self, open: usize) -> Vec<Range<usize>> {
        let close = self.after(open) - 1;
        let mut arguments: Vec<Range<usize>> = Vec::new();
        let mut start = open + 1;
        for at in self.outer_tokens(open + 1..close) {
            if self.word(at) == "," {
                arguments.push(start..at);
                start = at + 1;
            }
        }
        if start < close {
            arguments.push(start..close);
        }
        arguments
    }

    /// Returns the attribute whose `#` is this token.
    pub fn attribute(&self, at: usize) -> Option<Attribute> {
        let open = self.skip_word(at + 1, "!");
        if self.word(at) != "#" || self.word(open) != "[" {
            return None;
        }
        let end = self.after(open);
        Some(Attribute { open, end })
    }

    /// Tells whether an attribute has a `$`, and so is part of a macro's pattern or is made from
    /// one.
    pub fn has_macro_variable(&self, attribute: Attribute) -> bool {
        (attribute.open..attribute.end).any(|at| self.word(at) == "$")
    }

    /// Returns the tokens that start within a span of the text.
    pub fn tokens_within(&self, span: &Range<usize>) -> Range<usize> {
        self.first_token_from(span.start)..self.first_token_from(span.end)
    }

    /// Returns the first token that starts at this byte or later.
    pub fn first_token_from(&self, offset: usize) -> usize {
        self.tokens
            .partition_point(|token| token.span.start < offset)
    }

    /// Returns the span of the text that some tokens cover.
    pub fn span(&self, tokens: Range<usize>) -> Range<usize> {
        self.tokens[tokens.start].span.start..self.tokens[tokens.end - 1].span.end
    }

    /// Makes the edit that puts a text in the place of some tokens.
    pub fn replace(&self, tokens: Range<usize>, replacement: impl Into<String>) -> Edit {
        Edit::replace(self.span(tokens), replacement)
    }

    /// Returns a span of the text, with the edits made that lie within it.
    pub fn edited(&self, span: Range<usize>, edits: &[Edit]) -> String {
        apply_edits(&self.text, span, edits)
    }
}

fn is_colon(tree: &TokenTree) -> bool {
    matches!(tree, TokenTree::Punct(punct) if punct.as_char() == ':')
}
