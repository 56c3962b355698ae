//! The items in Rust library code, as a tree: modules, traits, impls and macros have children.
//!
//! The children of a macro are the items that its rules make. For example,
//! `macro_rules! make { ($name:ident) => { struct $name; } }` has one child, a type with no name.
//!
//! *Library code* is all of a bundle that does not come from the solution's own file. A token is
//! given by its index, and a *group* is a pair of brackets with all between them.

use std::ops::Range;

use super::item_syntax::{ItemKind, read_item};
use crate::bundle::rust::paths::{Import, read_use_tree};
use crate::bundle::rust::tokens::Lexed;

/// An index into [`Outline::items`].
pub type ItemId = usize;
/// An index into [`Outline::imports`].
pub type LeafId = usize;

pub struct Item {
    pub kind: ItemKind,
    /// All its tokens, including its attributes.
    pub tokens: Range<usize>,
    /// The token after its attributes, its visibility and qualifiers such as `unsafe`.
    pub keyword: usize,
    /// The token that is its name, or that of the macro which it calls. This is `None` for an item
    /// with no name, and for one that a macro's `$name` names.
    pub name_token: Option<usize>,
    pub parent: Option<ItemId>,
    pub children: Vec<ItemId>,
    /// The nearest module around it. `None` stands for the bundle's root.
    pub module: Option<ItemId>,
    pub is_public: bool,
    /// Whether it is in the rules of a `macro_rules!`.
    pub is_in_macro: bool,
}

impl Item {
    /// Tells whether it is a `macro_rules!`, or a part of one.
    pub fn is_macro_code(&self) -> bool {
        self.is_in_macro || self.kind == ItemKind::MacroDefinition
    }
}

/// One of the imports that a `use` item makes.
pub struct UseLeaf {
    pub use_item: ItemId,
    pub import: Import,
}

pub struct Outline<'a> {
    pub source: &'a Lexed,
    /// Each item comes before its children.
    pub items: Vec<Item>,
    /// The imports that are outside functions and macros.
    pub imports: Vec<UseLeaf>,
    /// The first token of library code. The solution's own code is before it, and has no items
    /// here.
    pub library_start: usize,
}

impl<'a> Outline<'a> {
    pub fn new(source: &'a Lexed, library_start: usize) -> Self {
        let mut outline = Self {
            source,
            items: Vec::new(),
            imports: Vec::new(),
            library_start,
        };
        outline.read_items(library_start..source.tokens.len(), None);
        outline
    }

    pub fn name(&self, id: ItemId) -> Option<&'a str> {
        self.source.ident(self.items[id].name_token?)
    }

    pub fn span(&self, id: ItemId) -> Range<usize> {
        self.source.span(self.items[id].tokens.clone())
    }

    pub fn parent_kind(&self, id: ItemId) -> Option<ItemKind> {
        Some(self.items[self.items[id].parent?].kind)
    }

    /// Gives the item, its parent, and so on.
    pub fn ancestors(&self, id: Option<ItemId>) -> impl Iterator<Item = ItemId> {
        std::iter::successors(id, |&id| self.items[id].parent)
    }

    /// Lists the runs of an item's tokens that are in none of its children.
    pub fn tokens_outside_children(&self, id: ItemId) -> Vec<Range<usize>> {
        let item = &self.items[id];
        let mut runs: Vec<Range<usize>> = Vec::new();
        let mut start = item.tokens.start;
        for &child in &item.children {
            let child_tokens = &self.items[child].tokens;
            runs.push(start..child_tokens.start);
            start = child_tokens.end;
        }
        runs.push(start..item.tokens.end);
        runs
    }

    fn read_items(&mut self, tokens: Range<usize>, parent: Option<ItemId>) {
        let source = self.source;
        let parent_is_macro =
            parent.is_some_and(|parent| self.items[parent].kind == ItemKind::MacroDefinition);
        let mut at = tokens.start;
        while at < tokens.end {
            // A `#![…]` belongs to the parent.
            if source.word(at + 1) == "!"
                && let Some(attribute) = source.attribute(at)
            {
                at = attribute.end;
                continue;
            }
            let item = self.first_item(at..tokens.end, parent);
            at = item.tokens.end;
            if item.kind == ItemKind::Other && parent_is_macro {
                self.read_part_of_macro(&item);
            } else {
                self.add_item(item);
            }
        }
    }

    fn first_item(&self, tokens: Range<usize>, parent: Option<ItemId>) -> Item {
        let syntax = read_item(self.source, tokens.clone());
        Item {
            kind: syntax.kind,
            tokens: tokens.start..syntax.end,
            keyword: syntax.keyword,
            name_token: syntax.name_token,
            parent,
            children: Vec::new(),
            module: self
                .ancestors(parent)
                .find(|&id| self.items[id].kind == ItemKind::Module),
            is_public: syntax.is_public,
            is_in_macro: parent.is_some_and(|parent| self.items[parent].is_macro_code()),
        }
    }

    /// A macro's items lie inside the groups of its rules and repetitions, as in
    /// `(…) => { $( … )* }`. So a group that is no item is searched, unless it is the pattern
    /// before a `=>`.
    fn read_part_of_macro(&mut self, part: &Item) {
        let end = part.tokens.end;
        let is_pattern = self.source.word(end) == "=" && self.source.word(end + 1) == ">";
        if !is_pattern && self.source.opens_group(part.keyword) {
            self.read_items(part.keyword + 1..end - 1, part.parent);
        }
    }

    /// Adds an item, and then its imports or children.
    fn add_item(&mut self, item: Item) {
        let id = self.items.len();
        if item.kind == ItemKind::Use && !item.is_in_macro {
            self.add_imports(id, &item);
        }
        if let Some(parent) = item.parent {
            self.items[parent].children.push(id);
        }
        let body = self.tokens_of_children(&item);
        self.items.push(item);
        if let Some(body) = body {
            self.read_items(body, Some(id));
        }
    }

    fn add_imports(&mut self, use_item: ItemId, item: &Item) {
        let prefix = Import {
            is_public: item.is_public,
            enclosing_spans: vec![self.source.span(item.tokens.clone())],
            ..Import::default()
        };
        let mut imports: Vec<Import> = Vec::new();
        read_use_tree(self.source, item.keyword + 1, prefix, &mut imports);
        for import in imports {
            self.imports.push(UseLeaf { use_item, import });
        }
    }

    /// Returns the inside of an item's last group, if that holds items which are pruned one by one.
    fn tokens_of_children(&self, item: &Item) -> Option<Range<usize>> {
        let has_children = match item.kind {
            ItemKind::Impl => true,
            ItemKind::Module | ItemKind::Trait | ItemKind::MacroDefinition => !item.is_in_macro,
            _ => false,
        };
        if !has_children {
            return None;
        }
        let source = self.source;
        let mut body_end = item.tokens.end;
        if source.word_before(body_end) == ";" {
            body_end -= 1;
        }
        let open = source
            .outer_tokens(item.keyword..item.tokens.end)
            .find(|&at| source.opens_group(at) && source.after(at) == body_end)?;
        Some(open + 1..body_end - 1)
    }
}
