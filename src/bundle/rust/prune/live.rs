//! Finds the items of Rust library code that a solution needs. *Library code* is all of a bundle
//! that does not come from the solution's own file.
//!
//! The search starts with the names that the solution mentions. Each item with such a name is kept,
//! the names in its code are added, and so on until nothing changes. Whatever shares a name with
//! something that is used stays, so no call can come to mean another item.
//!
//! Once rustc has reported on the code, the items that it calls dead can go too, but not always:
//!
//! ```text
//! fn main() { [1].len(); let _: Option<Bag> = None; }
//! impl Stack { fn len(&self) {} }  // This is dead, and goes: `main` must mean another `len`.
//! struct Bag([u8; SIZE]);          // This is dead, as it is never made, but `main` needs it.
//! const SIZE: usize = 4;           // This is dead too, but `Bag` would not compile without it.
//! ```
//!
//! So each kept item has a [`MentionStrength`], which all the mentions in its code take on. Those
//! of live code such as `main` are weak: they do not keep an item that rustc calls dead. Those of
//! `Bag` are strong, and do. The `need_of_…` functions below return that strength, or `None` if the
//! item is not needed so far.
//!
//! The *subjects* of an `impl` are the library's types and traits that its header names.

use super::impl_headers::ImplementedTrait;
use super::imports::needs_import;
use super::index::NameIndex;
use super::item_syntax::ItemKind;
use super::kept::{Kept, KeptSoFar};
use super::lint_report::LintReport;
use super::macro_calls::needs_macro_call;
use super::mentions::MentionStrength::{self, Strong, Weak};
use super::mentions::NameScope;
use super::outline::{ItemId, Outline};

/// The linker uses items with these attributes, even if no code names them.
const LINKER_ATTRIBUTES: [&str; 5] = [
    "no_mangle",
    "export_name",
    "link_section",
    "used",
    "global_allocator",
];

/// What becomes of the macro calls that stand as items, such as `modulus!(Mod7);`.
#[derive(Clone, Copy, PartialEq)]
pub enum MacroCallPolicy {
    /// A call goes if it seems to make nothing that is needed, which is a guess.
    DropUnused,
    KeepAll,
}

pub fn find_needed(index: &NameIndex, report: &LintReport, policy: MacroCallPolicy) -> Kept {
    let mut analysis = LivenessAnalysis {
        outline: index.outline,
        report,
        policy,
        so_far: KeptSoFar::new(index),
    };
    loop {
        let has_more_items = analysis.keep_needed_items();
        let has_more_imports = analysis.keep_needed_imports();
        if !has_more_items && !has_more_imports {
            return analysis.so_far.kept;
        }
    }
}

struct LivenessAnalysis<'a> {
    outline: &'a Outline<'a>,
    report: &'a LintReport,
    policy: MacroCallPolicy,
    so_far: KeptSoFar<'a>,
}

impl<'a> LivenessAnalysis<'a> {
    /// Returns whether any item was newly kept, or went from weak to strong.
    fn keep_needed_items(&mut self) -> bool {
        let mut has_changed = false;
        for id in 0..self.outline.items.len() {
            if let Some(strength) = self.need_of_item(id)
                && self.so_far.kept.items[id].is_none_or(|known| known < strength)
            {
                self.so_far.keep_item(id, strength);
                has_changed = true;
            }
        }
        has_changed
    }

    /// Returns whether any import was newly kept.
    fn keep_needed_imports(&mut self) -> bool {
        let mut has_changed = false;
        for (id, leaf) in self.outline.imports.iter().enumerate() {
            if !self.so_far.kept.imports[id]
                && !self.report.unused_imports.contains(&id)
                && needs_import(&self.so_far, leaf)
            {
                self.so_far.keep_import(id);
                has_changed = true;
            }
        }
        has_changed
    }

    fn need_of_item(&self, id: ItemId) -> Option<MentionStrength> {
        let Some(parent) = self.outline.items[id].parent else {
            return self.need_of_module_member(id);
        };
        match self.outline.items[parent].kind {
            // The items in a macro's rules stay or go with the macro.
            ItemKind::MacroDefinition => self.so_far.kept.items[parent],
            ItemKind::Impl => self.need_of_impl_member(id, parent),
            ItemKind::Trait => self.need_of_trait_member(id, parent),
            _ => self.need_of_module_member(id),
        }
    }

    fn need_of_module_member(&self, id: ItemId) -> Option<MentionStrength> {
        let so_far = &self.so_far;
        let item = &self.outline.items[id];
        match (item.kind, self.outline.name(id)) {
            // A `use` is kept along with its imports.
            (ItemKind::Use, _) => None,
            // An `extern crate` stays if anything else in its module does.
            (ItemKind::ExternCrate, _) => so_far.has_kept_child(item.parent?).then_some(Weak),
            (ItemKind::Module, Some(_)) if so_far.has_kept_child(id) => Some(Weak),
            (ItemKind::Module, Some(name)) => self.mention_of(name, NameScope::ModuleName),
            (ItemKind::Impl, _) => self.need_of_impl(id),
            (ItemKind::MacroCall, _) => self.keeps_macro_call(id).then_some(Strong),
            (ItemKind::MacroDefinition, Some(name)) => self.mention_of(name, NameScope::MacroName),
            // What has no name cannot be shown to be unused.
            (ItemKind::Other, _) | (_, None | Some("_")) => Some(Strong),
            _ if self.is_for_linker(id) => Some(Strong),
            (_, Some(name)) => self.need_of_named_item(id, name),
        }
    }

    /// Decides on a function, a constant, a static, a type, a trait or an alias.
    fn need_of_named_item(&self, id: ItemId, name: &'a str) -> Option<MentionStrength> {
        let item = &self.outline.items[id];
        let scopes = [NameScope::AnyModule, NameScope::InModule(item.module)];
        let mut mention = self.so_far.mentions.strength(name, &scopes);
        // Code calls a trait's methods without naming the trait.
        if mention.is_none() && item.children.iter().any(|&child| self.is_called(child)) {
            mention = Some(Weak);
        }
        let mention = mention?;
        if item.kind == ItemKind::Value {
            self.unless_dead(id, mention)
        } else {
            // rustc calls a type dead if it is never made, even where it is named.
            self.unless_dead(id, Strong)
        }
    }

    fn is_called(&self, member: ItemId) -> bool {
        self.outline.items[member].kind == ItemKind::Value && self.need_of_method(member).is_some()
    }

    /// Decides on a method or an associated constant by whether code uses its name.
    fn need_of_method(&self, id: ItemId) -> Option<MentionStrength> {
        let mention = self.mention_of(self.outline.name(id)?, NameScope::Member)?;
        self.unless_dead(id, mention)
    }

    /// Decides on an item whose strongest mention is `mention`. It stays unless rustc calls it dead
    /// and that mention is weak.
    fn unless_dead(&self, id: ItemId, mention: MentionStrength) -> Option<MentionStrength> {
        if self.report.dead_items.contains(&id) {
            // If dead code stays, all that it names has to stay too.
            return match mention {
                Strong => Some(Strong),
                Weak => None,
            };
        }
        // rustc never reports a name that starts with `_`, so such an item may well be dead code.
        match self.outline.name(id) {
            Some(name) if name.starts_with('_') => Some(Strong),
            _ => Some(Weak),
        }
    }

    fn need_of_trait_member(&self, id: ItemId, trait_id: ItemId) -> Option<MentionStrength> {
        let trait_strength = self.so_far.kept.items[trait_id]?;
        let Some(name) = self.method_name(id) else {
            return Some(trait_strength);
        };
        if let Some(strength) = self.need_of_method(id) {
            return Some(strength);
        }
        // A kept `impl` that has the method would not compile if its trait lost it.
        let mentions = &self.so_far.mentions;
        if mentions.contains(name, &[NameScope::DeclaredMember]) {
            return self.unless_dead(id, Strong);
        }
        None
    }

    fn need_of_impl(&self, id: ItemId) -> Option<MentionStrength> {
        let is_needed = if self.so_far.impl_headers[&id].is_inherent() {
            self.so_far.has_kept_child(id)
        } else {
            self.so_far.has_all_subjects(id)
        };
        is_needed.then(|| self.strength_of_impl(id))
    }

    /// rustc says nothing about the methods of a dead type, but does report what only they use. So
    /// the mentions in such an `impl` have to be strong. An `impl` in a macro may be for any type.
    fn strength_of_impl(&self, id: ItemId) -> MentionStrength {
        let mut subjects = self.so_far.impl_headers[&id].subjects.iter().flatten();
        let has_dead_subject = subjects.any(|&subject| {
            self.so_far.kept.has_item(subject) && self.report.dead_items.contains(&subject)
        });
        if has_dead_subject || self.outline.items[id].is_in_macro {
            Strong
        } else {
            Weak
        }
    }

    fn need_of_impl_member(&self, id: ItemId, impl_id: ItemId) -> Option<MentionStrength> {
        let item = &self.outline.items[id];
        let impl_can_be_used = if item.is_in_macro {
            self.so_far.kept.has_item(impl_id)
        } else {
            self.so_far.has_all_subjects(impl_id)
        };
        if !impl_can_be_used {
            return None;
        }
        let header = &self.so_far.impl_headers[&impl_id];
        let impl_strength = self.strength_of_impl(impl_id);

        // What is no method or constant cannot be judged by the calls of its name.
        let Some(name) = self.method_name(id) else {
            return match item.kind {
                ItemKind::Alias => Some(impl_strength),
                ItemKind::MacroCall if header.is_inherent() && !item.is_in_macro => {
                    self.keeps_macro_call(id).then_some(Strong)
                }
                _ => Some(Strong),
            };
        };
        let strength = match &header.implemented {
            // A trait from outside the library keeps all its methods, so its impls must too.
            ImplementedTrait::Standard => impl_strength,
            ImplementedTrait::Unknown => Strong,
            _ if self.may_have_prefix_from_macro(id, impl_id) => Strong,
            ImplementedTrait::Inherent => self.need_of_method(id)?,
            ImplementedTrait::Library(traits) => self.need_of_declaration(traits, name)?,
        };
        Some(strength.max(impl_strength))
    }

    /// A method in an `impl` of a library trait stays exactly if the trait's declaration of it
    /// does.
    fn need_of_declaration(&self, traits: &[ItemId], name: &str) -> Option<MentionStrength> {
        let strongest = traits
            .iter()
            .flat_map(|&trait_id| &self.outline.items[trait_id].children)
            .filter(|&&member| self.outline.name(member) == Some(name))
            .map(|&declaration| self.so_far.kept.items[declaration])
            .max();
        // If there is no declaration to be seen, a macro may make it.
        strongest.unwrap_or(Some(Strong))
    }

    /// In a macro, what comes before a method may be its attributes or its visibility, as in
    /// `$vis fn get()`. Those would be left dangling if the method went.
    fn may_have_prefix_from_macro(&self, id: ItemId, impl_id: ItemId) -> bool {
        let items = &self.outline.items;
        let previous = id - 1;
        items[id].is_in_macro
            && items[impl_id].children.contains(&previous)
            && items[previous].kind == ItemKind::Other
    }

    /// Returns the name of a member that is a method or an associated constant.
    fn method_name(&self, id: ItemId) -> Option<&'a str> {
        match self.outline.items[id].kind {
            ItemKind::Value => self.outline.name(id),
            _ => None,
        }
    }

    fn mention_of(&self, name: &'a str, scope: NameScope) -> Option<MentionStrength> {
        self.so_far.mentions.strength(name, &[scope])
    }

    fn keeps_macro_call(&self, id: ItemId) -> bool {
        self.policy == MacroCallPolicy::KeepAll || needs_macro_call(&self.so_far, id)
    }

    fn is_for_linker(&self, id: ItemId) -> bool {
        let item = &self.outline.items[id];
        let mut before_keyword = item.tokens.start..item.keyword;
        before_keyword.any(|at| LINKER_ATTRIBUTES.contains(&self.outline.source.word(at)))
    }
}
