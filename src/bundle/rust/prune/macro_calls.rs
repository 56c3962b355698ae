//! Guesses whether a macro call that stands as an item of Rust library code makes anything needed.
//!
//! ```text
//! macro_rules! modulus { ($name:ident) => { pub struct $name; } }
//! modulus!(Mod7);     // This is needed if some code says `Mod7`.
//! macro_rules! zero { ($type:ty) => { impl Zero for $type {} } }
//! zero!(Fraction);    // This is needed if both `Zero` and `Fraction` are kept.
//! ```
//!
//! The macro is not expanded. The guess goes by the kinds of item in its rules, and by the words
//! among the call's arguments. rustc checks it, and after a wrong guess all calls are kept.

use std::collections::HashSet;

use super::index::{is_built_in, is_capitalised};
use super::item_syntax::ItemKind;
use super::kept::KeptSoFar;
use super::mentions::NameScope;
use super::outline::ItemId;

/// Tells whether the code that is kept so far needs this call. In doubt, the answer is yes.
pub fn needs_macro_call(so_far: &KeptSoFar, call: ItemId) -> bool {
    let source = so_far.outline.source;
    let item = &so_far.outline.items[call];
    let Some(macro_name) = item.name_token else {
        return true;
    };
    let argument_tokens = macro_name + 1..item.tokens.end;
    let guess = CallGuess {
        so_far,
        call,
        arguments: argument_tokens
            .clone()
            .filter_map(|at| source.ident(at))
            .collect(),
    };
    // This standard macro has no rules in the library, but is known to define its `static`s.
    if source.word(macro_name) == "thread_local" {
        return argument_tokens
            .filter(|&at| source.word_before(at) == "static")
            .filter_map(|at| source.ident(at))
            .any(|name| guess.is_used(name));
    }
    guess.makes_something_needed()
}

struct CallGuess<'a> {
    so_far: &'a KeptSoFar<'a>,
    call: ItemId,
    /// Every identifier among the call's arguments.
    arguments: Vec<&'a str>,
}

impl<'a> CallGuess<'a> {
    fn makes_something_needed(&self) -> bool {
        let outline = self.so_far.outline;
        let Some(made_items) = self.items_made() else {
            return true;
        };
        let has_items_as_arguments = self
            .arguments
            .iter()
            .any(|word| matches!(*word, "impl" | "fn" | "mod" | "use"));
        if made_items.is_empty() || has_items_as_arguments {
            return true;
        }
        // If the macro makes a type, its impls are taken to be for that type, and go with it.
        let makes_type = made_items
            .iter()
            .any(|&id| outline.items[id].kind == ItemKind::Type);
        made_items
            .iter()
            .any(|&id| match (outline.items[id].kind, outline.name(id)) {
                (ItemKind::Impl, _) => {
                    !makes_type && self.so_far.has_all_subjects(id) && self.may_be_for_kept_type()
                }
                (
                    // These may be used in ways that a search for their names would miss.
                    ItemKind::Use | ItemKind::Module | ItemKind::MacroDefinition | ItemKind::Trait,
                    _,
                ) => true,
                (_, Some("_")) => true,
                (_, Some(name)) => self.is_used(name),
                // The item's name is a `$name`, so it comes from the call's arguments.
                (kind, None) => self.gives_used_name(kind),
            })
    }

    /// Lists the items in the rules of the called macro, and of the macros that it calls in turn.
    /// Returns `None` if any of those macros is not in the library.
    fn items_made(&self) -> Option<Vec<ItemId>> {
        let outline = self.so_far.outline;
        let mut made_items: Vec<ItemId> = Vec::new();
        let mut pending_calls: Vec<ItemId> = vec![self.call];
        let mut seen_macros: HashSet<ItemId> = HashSet::new();
        while let Some(call) = pending_calls.pop() {
            let definitions = self.so_far.index.macros_named(outline.name(call)?);
            if definitions.is_empty() {
                return None;
            }
            for definition in definitions {
                if !seen_macros.insert(definition) {
                    continue;
                }
                for &child in &outline.items[definition].children {
                    if outline.items[child].kind == ItemKind::MacroCall {
                        pending_calls.push(child);
                    } else {
                        made_items.push(child);
                    }
                }
            }
        }
        Some(made_items)
    }

    /// Tells whether kept code would use an item of this name, if it stood in the call's place.
    fn is_used(&self, name: &'a str) -> bool {
        let outline = self.so_far.outline;
        let mentions = &self.so_far.mentions;
        if outline.parent_kind(self.call) == Some(ItemKind::Impl) {
            return mentions.contains(name, &[NameScope::Member]);
        }
        let module = outline.items[self.call].module;
        mentions.contains(name, &[NameScope::AnyModule, NameScope::InModule(module)])
    }

    /// Tells whether an argument that could be the `$name` of an item of this kind is a used name.
    fn gives_used_name(&self, kind: ItemKind) -> bool {
        let index = self.so_far.index;
        self.arguments.iter().any(|&name| {
            let existing = index.items_named(name, &[ItemKind::Type, ItemKind::Trait]);
            let is_new = existing.is_empty() && !is_built_in(name);
            let suits_kind = kind == ItemKind::Value || is_capitalised(name);
            is_new && suits_kind && self.is_used(name)
        })
    }

    /// Tells whether an `impl` that the call makes may be for a type that stays. The answer is no
    /// only if the arguments name types, and all of those are types of the library that are
    /// dropped.
    fn may_be_for_kept_type(&self) -> bool {
        let mut names_a_type = false;
        for &name in &self.arguments {
            if is_capitalised(name) || is_built_in(name) {
                names_a_type = true;
                let library_types = self.so_far.index.items_named(name, &[ItemKind::Type]);
                if library_types.is_empty() || self.so_far.kept.has_any(&library_types) {
                    return true;
                }
            }
        }
        !names_a_type
    }
}
