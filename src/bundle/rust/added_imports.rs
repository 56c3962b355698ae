//! Writes the imports that a Rust module needs in a bundle, but did not need in its own crate.
//!
//! rustc lets every module name the crate's dependencies, and the macros that `#[macro_use]` brings
//! in. In a bundle those crates are mere modules, so a module that says `lib::gcd()` gets
//! `use crate::lib;` at its end.
//!
//! *Library code* is all that is outside the solution's own file. A module is *present* if it is in
//! the bundle at all, and *live* if its items are too.

use std::collections::BTreeSet;

use super::paths::Import;
use super::reach::Reachable;
use super::rewrite::exported_macro_name;
use super::tree::{
    BundledCrate, CrateId, ExternCrate, MacroDefinition, Module, ModuleId, ModuleTree,
    SOLUTION_CRATE, SOLUTION_ROOT,
};

/// Returns the lines that go at the end of a module.
pub fn added_imports(tree: &ModuleTree, reachable: &Reachable, id: ModuleId) -> String {
    let mut kept_imports: Vec<&Import> = Vec::new();
    for (import_id, import) in tree.imports_of(id) {
        if reachable.imports.contains(&import_id) {
            kept_imports.push(import);
        }
    }
    let module = &tree.modules[id];
    let mut writer = ImportWriter {
        tree,
        reachable,
        id,
        module,
        own_crate: tree.crate_of(id),
        kept_imports,
        lines: BTreeSet::new(),
    };
    writer.import_dependencies();
    if writer.is_live() {
        writer.import_macros_of_dependencies();
    }
    if id != SOLUTION_ROOT && !module.is_library {
        writer.import_lifted_macros();
    }
    if id != SOLUTION_ROOT && writer.own_crate.root == id {
        writer.reexport_own_macros();
    }

    // Library code has all its warnings turned off already.
    let attribute = if module.is_library {
        ""
    } else {
        "#[allow(unused_imports)] "
    };
    let lines = writer.lines.iter();
    lines.map(|line| format!("\n{attribute}{line}\n")).collect()
}

/// Lists the macros that a `#[macro_use] mod library;` gives to the solution's code after it.
/// In the bundle that code comes before the module, so these macros are *lifted* to the root by
/// `#[macro_export]`.
pub fn lifted_macros<'a>(
    tree: &'a ModuleTree,
    reachable: &'a Reachable,
) -> impl Iterator<Item = &'a MacroDefinition> {
    let macros = &tree.crates[SOLUTION_CRATE].macros;
    macros.iter().filter(move |definition| {
        // A macro is not lifted if its name would clash at the root, or with a macro in the
        // solution's own file.
        let is_shadowed = macros.iter().any(|other| {
            other.name == definition.name
                && other.module != definition.module
                && (other.is_exported || !tree.modules[other.module].is_library)
        });
        let has_macro_use_up_to_root = tree
            .ancestors(definition.module)
            .all(|module| module == SOLUTION_ROOT || tree.modules[module].has_macro_use);
        reachable.live_modules.contains(&definition.module)
            && tree.modules[definition.module].is_library
            && !is_shadowed
            && has_macro_use_up_to_root
    })
}

/// Tells whether an import takes the name of the crate that it is from, as `use fen::fen;` does.
pub fn shadows_its_crate(import: &Import) -> bool {
    import.path.len() > 1 && import.is_named(&import.path[0])
}

struct ImportWriter<'a> {
    tree: &'a ModuleTree<'a>,
    reachable: &'a Reachable,
    id: ModuleId,
    module: &'a Module,
    /// The crate that the module is in.
    own_crate: &'a BundledCrate<'a>,
    /// The module's own imports that stay in the bundle.
    kept_imports: Vec<&'a Import>,
    lines: BTreeSet<String>,
}

impl ImportWriter<'_> {
    /// Imports each crate that the module names. A crate that the online judge provides is not
    /// inlined, and needs a line only if it is renamed or is `alloc`.
    fn import_dependencies(&mut self) {
        for (name, dependency) in &self.own_crate.extern_prelude {
            if !self.uses_name(name) || self.declares_name(name) {
                continue;
            }
            match dependency {
                ExternCrate::Inlined(other) => self.import_inlined_crate(*other, name),
                ExternCrate::Provided(real_name) => {
                    // `extern crate alloc` serves all modules only from the root of a real crate.
                    let lacks_alloc =
                        real_name == "alloc" && self.module.crate_id != SOLUTION_CRATE;
                    if real_name != name || lacks_alloc {
                        self.lines
                            .insert(format!("extern crate {real_name} as {name};"));
                    }
                }
            }
        }
    }

    /// Imports the module that another crate has become. `name` is what this module calls the
    /// crate.
    fn import_inlined_crate(&mut self, other_id: CrateId, name: &str) {
        let other = &self.tree.crates[other_id];
        let is_in_bundle = self.reachable.present_modules.contains(&other.root);
        let is_in_scope_already = self.id == SOLUTION_ROOT && other.name == name;
        if other_id == SOLUTION_CRATE || !is_in_bundle || is_in_scope_already {
            return;
        }
        let is_reexported = self
            .kept_imports
            .iter()
            .any(|import| import.is_public && import.path == [name]);
        let visibility = if is_reexported { "pub " } else { "" };
        let line = if other.name == name {
            format!("{visibility}use crate::{name};")
        } else {
            format!("{visibility}use crate::{} as {name};", other.name)
        };
        self.lines.insert(line);
    }

    /// Stands in for `#[macro_use] extern crate`.
    fn import_macros_of_dependencies(&mut self) {
        for &other_id in &self.own_crate.macro_use_crates {
            let other = &self.tree.crates[other_id];
            for definition in &other.macros {
                let name = &definition.name;
                let is_shadowed = self.imports_name(name)
                    || self.own_crate.macros.iter().any(|own| own.name == *name);
                if self.is_kept_and_exported(definition) && !is_shadowed {
                    let exported = exported_macro_name(other, definition);
                    self.lines
                        .insert(format!("use crate::{exported} as {name};"));
                }
            }
        }
    }

    fn import_lifted_macros(&mut self) {
        for definition in lifted_macros(self.tree, self.reachable) {
            let name = &definition.name;
            if !self.imports_name(name) {
                self.lines.insert(format!("use crate::{name};"));
            }
        }
    }

    /// Makes `lib::add!` lead to the macro that has been renamed to `__lib_add`.
    fn reexport_own_macros(&mut self) {
        for definition in &self.own_crate.macros {
            if self.is_kept_and_exported(definition) {
                let exported = exported_macro_name(self.own_crate, definition);
                self.lines
                    .insert(format!("pub use crate::{exported} as {};", definition.name));
            }
        }
    }

    /// Tells whether this module's items are in the bundle.
    fn is_live(&self) -> bool {
        self.reachable.live_modules.contains(&self.id)
    }

    fn is_kept_and_exported(&self, definition: &MacroDefinition) -> bool {
        definition.is_exported && self.reachable.live_modules.contains(&definition.module)
    }

    fn uses_name(&self, name: &String) -> bool {
        let is_in_items = self.is_live() && self.module.contents.references.words.contains(name);
        let mut imports = self.kept_imports.iter();
        is_in_items || imports.any(|import| import.path.first() == Some(name))
    }

    /// Tells whether the module imports the name from elsewhere, which a plain `use name;` does
    /// not.
    fn imports_name(&self, name: &str) -> bool {
        let imports = self.kept_imports.iter().copied();
        imports
            .chain(&self.module.contents.extern_crates)
            .any(|import| import.is_named(name) && import.path[0] != name)
    }

    /// Tells whether the module has a crate's name already, so that an import of it would clash.
    fn declares_name(&self, name: &str) -> bool {
        let mut imports = self.kept_imports.iter();
        let mut children = self.module.contents.children.iter();
        let mut extern_crates = self.module.contents.extern_crates.iter();
        imports.any(|import| shadows_its_crate(import) && import.is_named(name))
            || children.any(|&child| self.tree.modules[child].name == name)
            || extern_crates.any(|import| import.is_named(name))
    }
}
