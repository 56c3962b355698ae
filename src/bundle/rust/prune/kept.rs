//! Records which items and imports of Rust library code stay, and which names they use.
//!
//! Library code is all of a bundle that does not come from the solution's own file. A *mention* is
//! one use of a name. A *strong* mention keeps an item even if rustc calls it dead, and a *weak*
//! one does not.

use std::collections::{HashMap, HashSet};

use super::impl_headers::{ImplHeader, read_impl_headers};
use super::index::{NameIndex, is_capitalised, is_standard_crate};
use super::item_syntax::ItemKind;
use super::mentions::{MentionStrength, Mentions, NameScope};
use super::outline::{ItemId, LeafId, Outline};

/// What stays. Its lists run parallel to those of the [`Outline`].
#[derive(PartialEq)]
pub struct Kept {
    /// An item that goes has `None`. One that stays has the strength of the mentions in its code.
    pub items: Vec<Option<MentionStrength>>,
    /// Whether each import stays. `use a::{b, c};` counts as two.
    pub imports: Vec<bool>,
}

impl Kept {
    pub fn has_item(&self, id: ItemId) -> bool {
        self.items[id].is_some()
    }

    pub fn has_any(&self, ids: &[ItemId]) -> bool {
        ids.iter().any(|&id| self.has_item(id))
    }
}

/// The state of a search for what is needed. It only ever grows.
pub struct KeptSoFar<'a> {
    pub outline: &'a Outline<'a>,
    pub index: &'a NameIndex<'a>,
    pub impl_headers: HashMap<ItemId, ImplHeader>,
    pub kept: Kept,
    /// The names that the solution and the kept library code use.
    pub mentions: Mentions<'a>,
    /// The modules that hold, at any depth, something kept besides imports and modules.
    pub modules_with_code: HashSet<ItemId>,
}

impl<'a> KeptSoFar<'a> {
    /// Starts with only the solution's own code.
    pub fn new(index: &'a NameIndex<'a>) -> Self {
        let outline = index.outline;
        let mut mentions = Mentions::new(index);
        mentions.add_tokens(None, 0..outline.library_start, MentionStrength::Weak);
        Self {
            outline,
            index,
            impl_headers: read_impl_headers(index),
            kept: Kept {
                items: vec![None; outline.items.len()],
                imports: vec![false; outline.imports.len()],
            },
            mentions,
            modules_with_code: HashSet::new(),
        }
    }

    /// Keeps an item, whose code then mentions names with this strength. Its children, such as the
    /// methods of an `impl`, are not kept by this.
    pub fn keep_item(&mut self, id: ItemId, strength: MentionStrength) {
        let outline = self.outline;
        let item = &outline.items[id];
        self.kept.items[id] = Some(strength);
        if item.kind == ItemKind::Module {
            return;
        }
        self.modules_with_code
            .extend(outline.ancestors(item.module));
        for tokens in outline.tokens_outside_children(id) {
            self.mentions.add_tokens(Some(id), tokens, strength);
        }
    }

    /// Keeps an import. Its path has to resolve even if nothing uses it, so its mentions are
    /// strong.
    pub fn keep_import(&mut self, id: LeafId) {
        let leaf = &self.outline.imports[id];
        self.kept.imports[id] = true;
        self.kept.items[leaf.use_item] = Some(MentionStrength::Weak);
        let path = &leaf.import.path;
        if path.first().is_some_and(|first| is_standard_crate(first)) {
            return;
        }

        let owner = Some(&self.outline.items[leaf.use_item]);
        let strong = MentionStrength::Strong;
        // The qualifier is the segment before the current one. With none, `Name` is looked up in
        // the import's own module, where `use Name;` would find only itself. So that path gets the
        // qualifier "", which names no module, and makes `Name` mean an item of any module.
        let mut qualifier: Option<&str> = if path.len() == 1 { Some("") } else { None };
        for (position, segment) in path.iter().enumerate() {
            self.mentions.add(segment, NameScope::ModuleName, strong);
            // A lower-case segment in the middle of a path can only be a module.
            if position == 0 || Some(segment) == path.last() || is_capitalised(segment) {
                self.mentions.add(segment, NameScope::MacroName, strong);
                self.mentions
                    .add_path_segment(owner, qualifier, segment, strong);
            }
            qualifier = Some(segment);
        }
    }

    pub fn has_kept_child(&self, id: ItemId) -> bool {
        self.kept.has_any(&self.outline.items[id].children)
    }

    /// Tells whether all the library's types and traits that an `impl`'s header names are kept.
    pub fn has_all_subjects(&self, impl_id: ItemId) -> bool {
        let subjects = &self.impl_headers[&impl_id].subjects;
        subjects.iter().all(|meanings| self.kept.has_any(meanings))
    }
}
