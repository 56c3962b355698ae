//! Finds Rust code under a `cfg` that only the online judge's compiler can decide, such as
//! `#[cfg(windows)]`. The local rustc may skip such code, and so report as unused what it needs.

use std::collections::HashSet;
use std::ops::Range;

use super::item_syntax::ItemKind;
use super::outline::{ItemId, Outline};
use crate::bundle::rust::cfg;
use crate::bundle::rust::tokens::Lexed;

/// If such a `cfg` attribute starts at token `at`, returns its tokens and those that it governs.
pub fn conditional_code_at(source: &Lexed, at: usize) -> Option<Range<usize>> {
    let attribute = source.attribute(at)?;
    let name = attribute.open + 1;
    if source.word(name) != "cfg" || cfg::evaluate(source, name + 2, &[]).is_some() {
        return None;
    }
    // The code ends at a `;`, at the bracket that closes around it, or with a block that no `else`
    // follows.
    let last = source
        .outer_tokens(attribute.end..source.tokens.len())
        .find(|&at| match source.word(at) {
            ";" | "}" | ")" | "]" => true,
            "{" => source.word(source.after(at)) != "else",
            _ => false,
        })?;
    Some(at..source.after(last))
}

/// A summary of all such code in a bundle.
#[derive(Default)]
pub struct ConditionalCode<'a> {
    /// The modules that have some of it. `None` stands for the bundle's root.
    pub modules: HashSet<Option<ItemId>>,
    /// Every identifier in it.
    pub words: HashSet<&'a str>,
}

impl<'a> ConditionalCode<'a> {
    pub fn find(outline: &Outline<'a>) -> Self {
        let source = outline.source;
        let mut found = Self::default();
        for at in 0..source.tokens.len() {
            let Some(tokens) = conditional_code_at(source, at) else {
                continue;
            };
            // A module is listed before those inside it, so the last match is the innermost.
            let innermost_module = outline
                .items
                .iter()
                .rposition(|item| item.kind == ItemKind::Module && item.tokens.contains(&at));
            found.modules.insert(innermost_module);
            found.words.extend(tokens.filter_map(|at| source.ident(at)));
        }
        found
    }
}
