//! Reads the header of each `impl` in Rust library code, to find what the `impl` is about.
//!
//! No code names an `impl`, so it is kept for its *subjects*: the library's types and traits that
//! its header names. `impl<T> Monoid for Vec<Max<T>>` has the subjects `Monoid` and `Max`, and is
//! of no use unless both are kept.

use std::collections::HashMap;

use super::index::{NameIndex, NameOrigin, is_built_in, is_standard_crate};
use super::item_syntax::ItemKind;
use super::outline::{Item, ItemId};
use crate::bundle::rust::tokens::Lexed;

pub enum ImplementedTrait {
    /// The `impl` is an inherent one, such as `impl Graph`.
    Inherent,
    /// The trait is one of these items of the library, which all have its name.
    Library(Vec<ItemId>),
    /// The trait is from the standard library.
    Standard,
    /// The trait goes by another name, or comes from a macro or from a crate that is not bundled.
    Unknown,
}

pub struct ImplHeader {
    pub implemented: ImplementedTrait,
    /// Each subject is a list of the items that its name may mean.
    pub subjects: Vec<Vec<ItemId>>,
}

impl ImplHeader {
    pub fn is_inherent(&self) -> bool {
        matches!(self.implemented, ImplementedTrait::Inherent)
    }
}

pub fn read_impl_headers(index: &NameIndex) -> HashMap<ItemId, ImplHeader> {
    let mut headers: HashMap<ItemId, ImplHeader> = HashMap::new();
    for (id, item) in index.outline.items.iter().enumerate() {
        if item.kind == ItemKind::Impl {
            headers.insert(id, read_header(index, item));
        }
    }
    headers
}

fn read_header(index: &NameIndex, item: &Item) -> ImplHeader {
    let source = index.outline.source;
    let tokens = header_tokens(source, item);
    let (generics, trait_and_type) = tokens.split_at(generics_length(source, &tokens));
    let reader = HeaderReader {
        index,
        source,
        module: item.module,
        generic_parameters: generic_parameters(source, generics),
    };
    let subjects = trait_and_type
        .iter()
        .flat_map(|token| token.at..source.after(token.at))
        .map(|at| reader.library_items_meant(at))
        .filter(|meanings| !meanings.is_empty());
    ImplHeader {
        implemented: reader.implemented_trait(trait_and_type),
        subjects: subjects.collect(),
    }
}

struct HeaderToken {
    at: usize,
    /// The number of angle brackets that are open before it.
    depth: i32,
}

/// Lists the tokens from after `impl` up to its `where` or its body. A `(…)`, `[…]` or `{…}` counts
/// as one token.
fn header_tokens(source: &Lexed, item: &Item) -> Vec<HeaderToken> {
    let mut tokens: Vec<HeaderToken> = Vec::new();
    let mut depth = 0;
    for at in source.outer_tokens(item.keyword + 1..item.tokens.end) {
        if depth <= 0 && matches!(source.word(at), "where" | "{") {
            break;
        }
        tokens.push(HeaderToken { at, depth });
        match source.word(at) {
            "<" => depth += 1,
            // The `>` of `->` closes nothing.
            ">" if source.word_before(at) != "-" => depth -= 1,
            _ => {}
        }
    }
    tokens
}

/// Counts the tokens of the `<…>` that comes straight after `impl`.
fn generics_length(source: &Lexed, tokens: &[HeaderToken]) -> usize {
    match tokens {
        [first, rest @ ..] if source.word(first.at) == "<" => {
            let first_outside = rest.iter().position(|token| token.depth == 0);
            first_outside.map_or(0, |position| position + 1)
        }
        _ => 0,
    }
}

/// Finds `T` and `N` in `<T: Into<U>, const N: usize>`.
fn generic_parameters<'a>(source: &'a Lexed, generics: &[HeaderToken]) -> Vec<&'a str> {
    generics
        .iter()
        .filter(|token| token.depth == 1)
        .filter(|token| matches!(source.word_before(token.at), "<" | "," | "const"))
        .map(|token| source.word(token.at))
        .collect()
}

/// Says what the names in one header mean.
struct HeaderReader<'a> {
    index: &'a NameIndex<'a>,
    source: &'a Lexed,
    /// The module that has the `impl`.
    module: Option<ItemId>,
    generic_parameters: Vec<&'a str>,
}

impl<'a> HeaderReader<'a> {
    fn implemented_trait(&self, trait_and_type: &[HeaderToken]) -> ImplementedTrait {
        let outermost: Vec<usize> = trait_and_type
            .iter()
            .filter(|token| token.depth == 0)
            .map(|token| token.at)
            .collect();
        let is_for = |&at: &usize| self.source.word(at) == "for";
        let Some(for_position) = outermost.iter().position(is_for) else {
            return ImplementedTrait::Inherent;
        };
        // The trait's name is the last identifier before `for`, as in `ops::Add<u8> for`.
        for &at in outermost[..for_position].iter().rev() {
            let Some(name) = self.source.ident(at) else {
                continue;
            };
            let library_traits = self.library_items_meant(at);
            return if !library_traits.is_empty() {
                ImplementedTrait::Library(library_traits)
            } else if self.is_from_standard_library(at, name) {
                ImplementedTrait::Standard
            } else {
                ImplementedTrait::Unknown
            };
        }
        ImplementedTrait::Unknown
    }

    /// `name` is the identifier at token `at`.
    fn is_from_standard_library(&self, at: usize, name: &'a str) -> bool {
        if self.source.word_before(at) == "::" {
            let first_segment = self.source.first_segment(at);
            let origin = self.index.origin_in(self.module, first_segment);
            return is_standard_crate(first_segment) || origin == Some(NameOrigin::StandardLibrary);
        }
        match self.index.origin_in(self.module, name) {
            Some(origin) => origin == NameOrigin::StandardLibrary,
            None => is_built_in(name),
        }
    }

    /// Finds the library's types and traits that a token may name. A token with none is no subject.
    fn library_items_meant(&self, at: usize) -> Vec<ItemId> {
        let Some(name) = self.source.ident(at) else {
            return Vec::new();
        };
        let before = self.source.word_before(at);
        // A macro's variable, a generic parameter and a standard name are no items of the library.
        if before == "$"
            || self.generic_parameters.contains(&name)
            || self.is_from_standard_library(at, name)
        {
            return Vec::new();
        }
        let items = &self.index.outline.items;
        let kinds = [ItemKind::Type, ItemKind::Trait, ItemKind::Alias];
        let mut meanings = self.index.items_named(name, &kinds);
        let is_in_same_module = |&id: &ItemId| items[id].module == self.module;
        // A bare name means the item in the same module, if there is one.
        if before != "::" && meanings.iter().any(is_in_same_module) {
            meanings.retain(is_in_same_module);
        }
        // An alias is no subject. It may be unused while the type behind it is used and needs the
        // `impl`.
        if meanings.iter().any(|&id| items[id].kind == ItemKind::Alias) {
            return Vec::new();
        }
        meanings
    }
}
