//! The items in library code, read from its tokens so that macros' bodies can be read too.

use std::ops::Range;

use crate::bundle::rust::names::{Import, read_use_tree};
use crate::bundle::rust::tokens::Lexed;

pub type ItemId = usize;

#[derive(Clone, Copy, PartialEq)]
pub enum Kind {
    Module,
    /// A struct, an enum or a union.
    Type,
    Trait,
    Alias,
    /// A function, a constant or a static.
    Value,
    Impl,
    Use,
    ExternCrate,
    Macro,
    /// Of a macro.
    Call,
    Other,
}

pub struct Item {
    pub kind: Kind,
    /// With its attributes.
    pub tokens: Range<usize>,
    /// The token after its attributes and qualifiers.
    pub keyword: usize,
    /// The token that is its name, or that of the macro which it calls. `None` for a `$name`.
    pub name: Option<usize>,
    pub parent: Option<ItemId>,
    pub children: Vec<ItemId>,
    /// The nearest module around it.
    pub module: Option<ItemId>,
    pub is_public: bool,
    pub is_in_a_macro: bool,
}

pub struct Outline<'a> {
    pub source: &'a Lexed,
    /// Each comes before its children.
    pub items: Vec<Item>,
    /// Those of each `use` outside functions and macros.
    pub imports: Vec<(ItemId, Import)>,
    /// The first token of library code.
    pub start: usize,
}

impl<'a> Outline<'a> {
    pub fn new(source: &'a Lexed, start: usize) -> Self {
        let mut outline = Self {
            source,
            items: Vec::new(),
            imports: Vec::new(),
            start,
        };
        outline.read(start..source.tokens.len(), None);
        outline
    }

    pub fn name(&self, id: ItemId) -> Option<&'a str> {
        self.source.ident(self.items[id].name?)
    }

    pub fn span(&self, id: ItemId) -> Range<usize> {
        self.source.span(self.items[id].tokens.clone())
    }

    pub fn parent_kind(&self, id: ItemId) -> Option<Kind> {
        Some(self.items[self.items[id].parent?].kind)
    }

    /// The item, its parent, and so on.
    pub fn lineage(&self, id: Option<ItemId>) -> impl Iterator<Item = ItemId> {
        std::iter::successors(id, |&id| self.items[id].parent)
    }

    /// The runs of an item's tokens that are in none of its children.
    pub fn own_tokens(&self, id: ItemId) -> Vec<Range<usize>> {
        let (item, mut runs) = (&self.items[id], Vec::new());
        let mut start = item.tokens.start;
        for child in item.children.iter().map(|&child| &self.items[child].tokens) {
            runs.push(start..child.start);
            start = child.end;
        }
        runs.push(start..item.tokens.end);
        runs
    }

    fn read(&mut self, tokens: Range<usize>, parent: Option<ItemId>) {
        let (source, mut at) = (self.source, tokens.start);
        while at < tokens.end {
            if let Some((_, end)) = source.attribute(at).filter(|_| source.word(at + 1) == "!") {
                at = end;
                continue;
            }
            let item = self.item_at(at..tokens.end, parent);
            at = item.tokens.end;
            let last = item.tokens.end - 1;
            // Around a macro's items there are its rules and repetitions.
            if item.kind == Kind::Other
                && parent.is_some_and(|it| self.items[it].kind == Kind::Macro)
            {
                let is_pattern = source.word(at) == "=" && source.word(at + 1) == ">";
                if !is_pattern && last > item.keyword {
                    self.read(item.keyword + 1..last, parent);
                }
                continue;
            }
            let (id, kind, keyword) = (self.items.len(), item.kind, item.keyword);
            if kind == Kind::Use && !item.is_in_a_macro {
                let (is_public, holders) = (item.is_public, vec![source.span(item.tokens.clone())]);
                let mut leaves: Vec<Import> = Vec::new();
                read_use_tree(
                    source,
                    keyword + 1,
                    Import {
                        is_public,
                        holders,
                        ..Import::default()
                    },
                    &mut leaves,
                );
                self.imports
                    .extend(leaves.into_iter().map(|leaf| (id, leaf)));
            }
            let is_opaque = item.is_in_a_macro && kind != Kind::Impl;
            self.items.push(item);
            parent
                .into_iter()
                .for_each(|parent| self.items[parent].children.push(id));
            if matches!(kind, Kind::Module | Kind::Trait | Kind::Impl | Kind::Macro) && !is_opaque {
                let mut level = source.level(keyword..at);
                if let Some(open) = level.find(|&it| {
                    source.after(it) > it + 1
                        && source.after(it) + usize::from(source.word(last) == ";") == at
                }) {
                    self.read(open + 1..source.after(open) - 1, Some(id));
                }
            }
        }
    }

    /// The first item in some tokens. What is none counts as one, a token or a group at a time.
    fn item_at(&self, tokens: Range<usize>, parent: Option<ItemId>) -> Item {
        let source = self.source;
        let ends = std::iter::successors(Some(tokens.start), |&at| Some(source.attribute(at)?.1));
        let mut keyword = ends.last().unwrap_or(tokens.start);
        let is_public = source.word(keyword) == "pub";
        if is_public {
            keyword = if source.word(keyword + 1) == "(" {
                source.after(keyword + 1)
            } else {
                keyword + 1
            };
        }
        while matches!(source.word(keyword), "unsafe" | "async" | "extern")
            || source.word(keyword).starts_with('"') && source.word_before(keyword) == "extern"
            || source.word(keyword) == "const"
                && matches!(
                    source.word(keyword + 1),
                    "fn" | "unsafe" | "async" | "extern"
                )
        {
            keyword += 1;
        }
        keyword = keyword.min(tokens.end - 1);
        let through = |is_last: &dyn Fn(usize) -> bool| {
            source
                .level(keyword..tokens.end)
                .find(|&at| is_last(at))
                .map(|at| source.after(at))
        };
        let statement = || through(&|at| source.word(at) == ";");
        // A block may be an argument, as in `Array<{ N + 1 }>`.
        let block = || {
            through(&|at| {
                source.word(at) == ";"
                    || source.word(at) == "{" && !matches!(source.word(source.after(at)), ">" | ",")
            })
        };
        let with_semicolon =
            |end: usize| Some(end + usize::from(end < tokens.end && source.word(end) == ";"));
        let path = (keyword..tokens.end).take_while(|&at| {
            let is_segment =
                source.ident(at).is_some() && (at == keyword || source.ident(at - 1).is_none());
            is_segment || matches!(source.word(at), "::" | "$")
        });
        let called = path.last().filter(|&at| source.is_macro_call(at));
        let (kind, name, end) = match (source.word(keyword), called) {
            ("mod", _) => (Kind::Module, keyword + 1, block()),
            ("struct" | "enum" | "union", None) => (Kind::Type, keyword + 1, block()),
            ("trait", _) => (Kind::Trait, keyword + 1, block()),
            ("type", _) => (Kind::Alias, keyword + 1, statement()),
            ("fn", _) => (Kind::Value, keyword + 1, block()),
            ("const" | "static", _) => (
                Kind::Value,
                keyword + 1 + usize::from(source.word(keyword + 1) == "mut"),
                statement(),
            ),
            ("impl", _) => (Kind::Impl, usize::MAX, block()),
            ("use", _) => (Kind::Use, usize::MAX, statement()),
            ("crate", None) if source.word_before(keyword) == "extern" => {
                (Kind::ExternCrate, usize::MAX, statement())
            }
            ("macro_rules", _) if source.ident(keyword + 2).is_some() => (
                Kind::Macro,
                keyword + 2,
                with_semicolon(source.after(keyword + 3)),
            ),
            (_, Some(name)) => (Kind::Call, name, with_semicolon(source.after(name + 2))),
            _ => (Kind::Other, usize::MAX, None),
        };
        let around = parent.map(|parent| &self.items[parent]);
        Item {
            kind: if end.is_some() { kind } else { Kind::Other },
            tokens: tokens.start..end.unwrap_or(source.after(keyword)),
            keyword,
            name: Some(name).filter(|&at| {
                end.is_some() && source.ident(at).is_some() && source.word_before(at) != "$"
            }),
            parent,
            children: Vec::new(),
            module: self
                .lineage(parent)
                .find(|&id| self.items[id].kind == Kind::Module),
            is_public,
            is_in_a_macro: around.is_some_and(|it| it.is_in_a_macro || it.kind == Kind::Macro),
        }
    }
}
