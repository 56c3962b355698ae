//! Looks up the items of Rust library code by name. That is all the code in a bundle that does not
//! come from the solution's own file.
//!
//! A module is given by the id of its `mod` item, and `None` stands for the bundle's root.

use std::collections::{HashMap, HashSet};

use super::item_syntax::ItemKind;
use super::outline::{ItemId, Outline};

const PRELUDE: &str = "AsMut AsRef Box Clone Copy Default DoubleEndedIterator Drop Eq ExactSizeIterator \
    Extend Fn FnMut FnOnce From FromIterator Into IntoIterator Iterator Option Ord PartialEq PartialOrd \
    Result Send Sized String Sync ToOwned ToString TryFrom TryInto Vec";
const PRIMITIVES: &str =
    "bool char str f32 f64 i8 i16 i32 i64 i128 isize u8 u16 u32 u64 u128 usize";

pub fn is_standard_crate(name: &str) -> bool {
    matches!(name, "std" | "core" | "alloc")
}

/// By convention such a name is a type, a trait, a variant or a constant.
pub fn is_capitalised(name: &str) -> bool {
    name.starts_with(char::is_uppercase)
}

/// Tells whether the name is of a type or a trait that needs no import.
pub fn is_built_in(name: &str) -> bool {
    PRELUDE
        .split_whitespace()
        .chain(PRIMITIVES.split(' '))
        .any(|known| known == name)
}

/// Where a name comes from that a module defines or imports.
#[derive(Clone, Copy, PartialEq)]
pub enum NameOrigin {
    StandardLibrary,
    Elsewhere,
}

#[derive(PartialEq, Eq, Hash)]
struct NameInModule<'a> {
    module: Option<ItemId>,
    name: &'a str,
}

pub struct NameIndex<'a> {
    pub outline: &'a Outline<'a>,
    /// This has all items but macro calls and the members of impls and traits.
    items_by_name: HashMap<&'a str, Vec<ItemId>>,
    /// This has what each module defines or imports by name.
    origins: HashMap<NameInModule<'a>, NameOrigin>,
    /// A macro call may define any of its words.
    words_in_macro_calls: HashSet<&'a str>,
}

impl<'a> NameIndex<'a> {
    pub fn new(outline: &'a Outline<'a>) -> Self {
        let mut index = Self {
            outline,
            items_by_name: HashMap::new(),
            origins: HashMap::new(),
            words_in_macro_calls: HashSet::new(),
        };
        for id in 0..outline.items.len() {
            index.add_item(id);
        }
        for leaf in &outline.imports {
            let Some(name) = &leaf.import.name else {
                continue;
            };
            let origin = match leaf.import.path.first() {
                Some(first) if is_standard_crate(first) => NameOrigin::StandardLibrary,
                _ => NameOrigin::Elsewhere,
            };
            let module = outline.items[leaf.use_item].module;
            index.origins.insert(NameInModule { module, name }, origin);
        }
        index
    }

    fn add_item(&mut self, id: ItemId) {
        let outline = self.outline;
        let item = &outline.items[id];
        let is_member = matches!(
            outline.parent_kind(id),
            Some(ItemKind::Impl | ItemKind::Trait)
        );
        if item.kind == ItemKind::MacroCall {
            let tokens = item.tokens.clone();
            let words = tokens.filter_map(|at| outline.source.ident(at));
            self.words_in_macro_calls.extend(words);
        } else if !is_member && let Some(name) = outline.name(id) {
            self.items_by_name.entry(name).or_default().push(id);
            if !item.is_in_macro {
                let module = item.module;
                self.origins
                    .insert(NameInModule { module, name }, NameOrigin::Elsewhere);
            }
        }
    }

    /// Finds the items, in any module, that have this name and one of these kinds.
    pub fn items_named(&self, name: &str, kinds: &[ItemKind]) -> Vec<ItemId> {
        let named = self.items_by_name.get(name).into_iter().flatten().copied();
        named
            .filter(|&id| kinds.contains(&self.outline.items[id].kind))
            .collect()
    }

    /// Tells whether library code defines the name, or has a macro call that might.
    pub fn may_define(&self, name: &str) -> bool {
        self.items_by_name.contains_key(name) || self.words_in_macro_calls.contains(name)
    }

    /// Says where a name in a module comes from. Returns `None` if the module neither defines it
    /// nor imports it by name.
    pub fn origin_in(&self, module: Option<ItemId>, name: &'a str) -> Option<NameOrigin> {
        self.origins.get(&NameInModule { module, name }).copied()
    }

    /// Finds the macros that a name may call. An exported macro is defined under another name, and
    /// reached through an import such as `use crate::__lib_add as add;`.
    pub fn macros_named(&self, name: &str) -> Vec<ItemId> {
        let mut macros: Vec<ItemId> = Vec::new();
        for leaf in &self.outline.imports {
            if leaf.import.is_named(name)
                && let Some(original_name) = leaf.import.path.last()
            {
                macros.extend(self.items_named(original_name, &[ItemKind::MacroDefinition]));
            }
        }
        macros.extend(self.items_named(name, &[ItemKind::MacroDefinition]));
        macros
    }
}
