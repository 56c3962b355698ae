//! Recognises one Rust item from its tokens: its kind, its name and where it ends.
//!
//! A real parser would not do, since it cannot read the items in a macro's body, such as
//! `pub struct $name;`.
//!
//! A token is given by its index, and a *group* is a pair of brackets with all between them.

use std::ops::Range;

use crate::bundle::rust::tokens::Lexed;

#[derive(Clone, Copy, PartialEq)]
pub enum ItemKind {
    Module,
    /// A struct, an enum or a union.
    Type,
    Trait,
    /// A `type A = B;`, or an associated type.
    Alias,
    /// A function, a constant or a static.
    Value,
    Impl,
    Use,
    ExternCrate,
    /// A `macro_rules!`.
    MacroDefinition,
    /// A call of a macro that stands where an item could.
    MacroCall,
    /// A token or a group that starts no known item.
    Other,
}

pub struct ItemSyntax {
    pub kind: ItemKind,
    /// The token after its attributes, its visibility and qualifiers such as `unsafe`.
    pub keyword: usize,
    /// The token that is its name, or that of the macro which it calls. This is `None` for an item
    /// with no name, and for one that a macro's `$name` names.
    pub name_token: Option<usize>,
    /// The index after its last token.
    pub end: usize,
    pub is_public: bool,
}

/// Reads the first item in some tokens. What is no item counts as one of the kind `Other`.
pub fn read_item(source: &Lexed, tokens: Range<usize>) -> ItemSyntax {
    let after_attributes = source.skip_attributes(tokens.start);
    let keyword = skip_qualifiers(source, after_attributes).min(tokens.end - 1);
    let from_keyword = keyword..tokens.end;
    let called_macro = called_macro(source, from_keyword.clone());
    let kind = kind_at(source, keyword, called_macro);

    let name_token = match kind {
        ItemKind::Module | ItemKind::Type | ItemKind::Trait | ItemKind::Alias => Some(keyword + 1),
        ItemKind::Value => Some(source.skip_word(keyword + 1, "mut")),
        ItemKind::MacroDefinition => Some(keyword + 2),
        ItemKind::MacroCall => called_macro,
        ItemKind::Impl | ItemKind::Use | ItemKind::ExternCrate | ItemKind::Other => None,
    };
    let end = match kind {
        ItemKind::Module | ItemKind::Type | ItemKind::Trait | ItemKind::Impl => {
            end_of_block(source, from_keyword)
        }
        ItemKind::Value if source.word(keyword) == "fn" => end_of_block(source, from_keyword),
        ItemKind::Value | ItemKind::Alias | ItemKind::Use | ItemKind::ExternCrate => {
            end_of_statement(source, from_keyword)
        }
        ItemKind::MacroDefinition => Some(end_of_macro(source, keyword + 3, tokens.end)),
        ItemKind::MacroCall => called_macro.map(|name| end_of_macro(source, name + 2, tokens.end)),
        ItemKind::Other => None,
    };

    let is_public = source.word(after_attributes) == "pub";
    let is_plain_name = |&at: &usize| source.ident(at).is_some() && source.word_before(at) != "$";
    match end {
        Some(end) => ItemSyntax {
            kind,
            keyword,
            name_token: name_token.filter(is_plain_name),
            end,
            is_public,
        },
        None => ItemSyntax {
            kind: ItemKind::Other,
            keyword,
            name_token: None,
            end: source.after(keyword),
            is_public,
        },
    }
}

/// Steps over words such as `pub(crate) const unsafe extern "C"`.
fn skip_qualifiers(source: &Lexed, mut at: usize) -> usize {
    if source.word(at) == "pub" {
        at += 1;
        if source.word(at) == "(" {
            at = source.after(at);
        }
    }
    loop {
        let is_qualifier = match source.word(at) {
            "unsafe" | "async" | "extern" => true,
            "const" => matches!(source.word(at + 1), "fn" | "unsafe" | "async" | "extern"),
            word => word.starts_with('"') && source.word_before(at) == "extern",
        };
        if !is_qualifier {
            return at;
        }
        at += 1;
    }
}

/// Returns the token `b` if the tokens start with a call such as `b!(…)` or `$crate::a::b!(…)`.
fn called_macro(source: &Lexed, tokens: Range<usize>) -> Option<usize> {
    let start = tokens.start;
    let path = tokens.take_while(|&at| {
        // Two identifiers in a row, as in `return a!()`, are not one path.
        let is_segment =
            source.ident(at).is_some() && (at == start || source.ident(at - 1).is_none());
        is_segment || matches!(source.word(at), "::" | "$")
    });
    path.last().filter(|&at| source.is_macro_call(at))
}

fn kind_at(source: &Lexed, keyword: usize, called_macro: Option<usize>) -> ItemKind {
    match (source.word(keyword), called_macro) {
        ("mod", _) => ItemKind::Module,
        // `union` is no reserved word, so it may be the name of a macro.
        ("struct" | "enum" | "union", None) => ItemKind::Type,
        ("trait", _) => ItemKind::Trait,
        ("type", _) => ItemKind::Alias,
        ("fn" | "const" | "static", _) => ItemKind::Value,
        ("impl", _) => ItemKind::Impl,
        ("use", _) => ItemKind::Use,
        ("crate", None) if source.word_before(keyword) == "extern" => ItemKind::ExternCrate,
        ("macro_rules", _) if source.ident(keyword + 2).is_some() => ItemKind::MacroDefinition,
        (_, Some(_)) => ItemKind::MacroCall,
        (_, None) => ItemKind::Other,
    }
}

fn end_of_statement(source: &Lexed, tokens: Range<usize>) -> Option<usize> {
    let semicolon = source
        .outer_tokens(tokens)
        .find(|&at| source.word(at) == ";")?;
    Some(semicolon + 1)
}

/// Finds the end of an item that ends with a block, or with a `;` in place of one.
fn end_of_block(source: &Lexed, tokens: Range<usize>) -> Option<usize> {
    let last = source
        .outer_tokens(tokens)
        .find(|&at| match source.word(at) {
            ";" => true,
            // A block may be a generic argument, as in `Array<{ N + 1 }>`.
            "{" => !matches!(source.word(source.after(at)), ">" | ","),
            _ => false,
        })?;
    Some(source.after(last))
}

/// Finds the end of a macro's rules or arguments, with any `;` that follows before `limit`.
fn end_of_macro(source: &Lexed, open: usize, limit: usize) -> usize {
    let end = source.after(open);
    if end < limit {
        source.skip_word(end, ";")
    } else {
        end
    }
}
