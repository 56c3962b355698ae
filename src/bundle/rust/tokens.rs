//! Rust source as a flat list of tokens that know their place. Comments, doc comments too, lie between them.

use std::ops::Range;
use std::str::FromStr;

use proc_macro2::{Spacing, TokenStream, TokenTree};

use crate::error::Result;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Kind {
    Ident,
    Literal,
    /// `::` is one token.
    Punct,
    /// With the index of the token that closes it.
    Open(usize),
    Close,
}

pub struct Token {
    pub kind: Kind,
    pub range: Range<usize>,
}

pub struct Lexed {
    pub text: String,
    pub tokens: Vec<Token>,
}

/// A span of the text, and what takes its place.
pub type Edit = (Range<usize>, String);

impl Lexed {
    pub fn new(text: String) -> Result<Self, proc_macro2::LexError> {
        let stream = TokenStream::from_str(&text)?;
        let mut lexed = Self {
            text,
            tokens: Vec::new(),
        };
        lexed.flatten(stream);
        Ok(lexed)
    }

    fn flatten(&mut self, stream: TokenStream) {
        let mut trees = stream.into_iter().peekable();
        while let Some(tree) = trees.next() {
            let mut range = tree.span().byte_range();
            let kind = match &tree {
                TokenTree::Group(group) => {
                    let open = self.tokens.len();
                    self.tokens.push(Token {
                        kind: Kind::Close,
                        range: range.start..range.start + 1,
                    });
                    self.flatten(group.stream());
                    self.tokens[open].kind = Kind::Open(self.tokens.len());
                    range.start = range.end - 1;
                    Kind::Close
                }
                // A doc comment arrives as an attribute whose tokens all span the comment.
                TokenTree::Punct(punct)
                    if punct.as_char() == '#' && self.text[range.clone()].starts_with('/') =>
                {
                    trees.find(|tree| matches!(tree, TokenTree::Group(_)));
                    continue;
                }
                TokenTree::Punct(punct) => {
                    let is_colon = |tree: &TokenTree| matches!(tree, TokenTree::Punct(next) if next.as_char() == ':');
                    if punct.as_char() == ':'
                        && punct.spacing() == Spacing::Joint
                        && trees.next_if(is_colon).is_some()
                    {
                        range.end += 1;
                    }
                    Kind::Punct
                }
                TokenTree::Ident(_) => Kind::Ident,
                TokenTree::Literal(_) => Kind::Literal,
            };
            self.tokens.push(Token { kind, range });
        }
    }

    /// The text of a token, or nothing past either end.
    pub fn word(&self, at: usize) -> &str {
        self.tokens
            .get(at)
            .map_or("", |token| &self.text[token.range.clone()])
    }

    pub fn word_before(&self, at: usize) -> &str {
        self.word(at.wrapping_sub(1))
    }

    pub fn ident(&self, at: usize) -> Option<&str> {
        (self.tokens.get(at)?.kind == Kind::Ident).then(|| self.word(at).trim_start_matches("r#"))
    }

    pub fn string(&self, at: usize) -> Option<String> {
        syn::parse_str::<syn::LitStr>(self.word(at))
            .ok()
            .map(|literal| literal.value())
    }

    /// The index after the token, or after the whole group that it opens.
    pub fn after(&self, at: usize) -> usize {
        match self.tokens.get(at).map(|token| token.kind) {
            Some(Kind::Open(close)) => close + 1,
            _ => at + 1,
        }
    }

    /// The first of some tokens, and each later one that is not inside a group.
    pub fn level(&self, tokens: Range<usize>) -> impl Iterator<Item = usize> {
        std::iter::successors(Some(tokens.start), |&at| Some(self.after(at)))
            .take_while(move |&at| at < tokens.end)
    }

    /// The first segment of the path that this token is a segment of.
    pub fn path_start(&self, mut at: usize) -> usize {
        while self.word_before(at) == "::" && self.ident(at.wrapping_sub(2)).is_some() {
            at -= 2;
        }
        at
    }

    /// Whether the token names a macro that is being called.
    pub fn is_macro_call(&self, at: usize) -> bool {
        self.ident(at).is_some() && self.word(at + 1) == "!" && self.after(at + 2) > at + 3
    }

    /// The comma-separated parts of the group that `open` opens.
    pub fn arguments(&self, open: usize) -> Vec<Range<usize>> {
        let (mut parts, mut start, mut at, close) =
            (Vec::new(), open + 1, open + 1, self.after(open) - 1);
        while at < close {
            if self.word(at) == "," {
                parts.push(start..at);
                start = at + 1;
            }
            at = self.after(at);
        }
        parts.extend((start < close).then_some(start..close));
        parts
    }

    /// The attribute that starts at this token: its `[`, and the index after it.
    pub fn attribute(&self, at: usize) -> Option<(usize, usize)> {
        let open = at + 1 + usize::from(self.word(at + 1) == "!");
        (self.word(at) == "#" && self.word(open) == "[").then(|| (open, self.after(open)))
    }

    /// The tokens that lie in a span of the text.
    pub fn within(&self, span: &Range<usize>) -> Range<usize> {
        let first_from = |offset: usize| {
            self.tokens
                .partition_point(|token| token.range.start < offset)
        };
        first_from(span.start)..first_from(span.end)
    }

    /// The span of the text that some tokens cover.
    pub fn span(&self, tokens: Range<usize>) -> Range<usize> {
        self.tokens[tokens.start].range.start..self.tokens[tokens.end - 1].range.end
    }

    /// A span with the edits that lie in it made. An edit inside another is void.
    pub fn edited(&self, span: Range<usize>, edits: &[Edit]) -> String {
        let mut edits: Vec<&Edit> = edits
            .iter()
            .filter(|(range, _)| span.start <= range.start && range.end <= span.end)
            .collect();
        edits.sort_by_key(|(range, _)| (range.start, usize::MAX - range.end));
        let (mut text, mut done) = (String::new(), span.start);
        for (range, replacement) in edits {
            if range.start >= done {
                text += &self.text[done..range.start];
                text += replacement;
                done = range.end;
            }
        }
        text + &self.text[done..span.end]
    }
}
