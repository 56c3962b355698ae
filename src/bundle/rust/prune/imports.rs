//! Decides whether to keep an import in the library code of a Rust bundle, given the code that is
//! kept so far. Library code is all that does not come from the solution's own file.
//!
//! An import is needed if its name is used. It may also be needed with no use of its name: a glob
//! has none, and `use std::io::Write;` serves every call of `write_all`.

use super::index::{is_capitalised, is_standard_crate};
use super::item_syntax::ItemKind;
use super::kept::KeptSoFar;
use super::mentions::NameScope;
use super::outline::{ItemId, UseLeaf};
use crate::bundle::rust::paths::Import;

pub fn needs_import(so_far: &KeptSoFar, leaf: &UseLeaf) -> bool {
    let import = &leaf.import;
    let Some(last_segment) = import.path.last() else {
        return false;
    };
    let check = ImportCheck {
        so_far,
        import,
        module: so_far.outline.items[leaf.use_item].module,
        target: last_segment,
        is_standard: is_standard_crate(&import.path[0]),
    };
    match &import.name {
        // An import with no name is a glob.
        None => check.is_visible_to_kept_code() && check.glob_may_import_something(),
        Some(name) => {
            check.is_name_used(name)
                || (check.is_visible_to_kept_code() && check.may_be_used_trait())
        }
    }
}

struct ImportCheck<'a> {
    so_far: &'a KeptSoFar<'a>,
    import: &'a Import,
    /// The module that has the import. `None` stands for the bundle's root.
    module: Option<ItemId>,
    /// The last segment of its path, which is `b` for both `use a::b as c;` and `use a::b::*;`.
    target: &'a str,
    /// Whether it is from the standard library.
    is_standard: bool,
}

impl<'a> ImportCheck<'a> {
    /// Finds the library's items of these kinds that the target may be.
    fn targets_among(&self, kinds: &[ItemKind]) -> Vec<ItemId> {
        if self.is_standard {
            return Vec::new();
        }
        self.so_far.index.items_named(self.target, kinds)
    }

    /// A private import can only serve code that is in its module or below it.
    fn is_visible_to_kept_code(&self) -> bool {
        let has_code = |module: ItemId| self.so_far.modules_with_code.contains(&module);
        self.import.is_public || self.module.is_some_and(has_code)
    }

    /// A glob is useless only if it is from a module or an enum of the library that is dropped.
    fn glob_may_import_something(&self) -> bool {
        let exporters = self.targets_among(&[ItemKind::Module, ItemKind::Type]);
        exporters.is_empty() || self.so_far.kept.has_any(&exporters)
    }

    /// Tells whether kept code uses `name` in a place where it may mean this import.
    fn is_name_used(&self, name: &'a str) -> bool {
        let mentions = &self.so_far.mentions;
        let own_scopes = [
            NameScope::UsedWithin(self.module),
            NameScope::InModule(self.module),
            NameScope::InMacro,
        ];
        let is_mentioned = mentions.contains(name, &own_scopes)
            || (self.import.is_public && mentions.contains(name, &[NameScope::AnyModule]));
        // A variable called `input` is no reason to import the macro `input!`.
        let other_kinds = [ItemKind::Value, ItemKind::Module, ItemKind::Type];
        let is_only_macro = !self.targets_among(&[ItemKind::MacroDefinition]).is_empty()
            && self.targets_among(&other_kinds).is_empty();
        is_mentioned && (!is_only_macro || mentions.contains(name, &[NameScope::MacroName]))
    }

    /// Tells whether the target may be a trait whose methods are called.
    fn may_be_used_trait(&self) -> bool {
        let library_traits = self.targets_among(&[ItemKind::Trait]);
        if library_traits
            .iter()
            .any(|&id| self.so_far.has_kept_child(id))
        {
            return true;
        }
        // Nothing is known of a name from outside the library, so any capitalised one may be a
        // trait, unless it is a variant such as `Ordering::Less`.
        let is_variant = matches!(&self.import.path[..], [.., owner, _] if is_capitalised(owner));
        let is_from_outside = self.is_standard || !self.so_far.index.may_define(self.target);
        is_from_outside && is_capitalised(self.target) && !is_variant
    }
}
