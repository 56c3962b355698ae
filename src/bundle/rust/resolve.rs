//! Resolves a Rust path to the modules that define it, and records what it passes on the way.
//!
//! ```text
//! mod prelude { pub use crate::graphs::*; }
//! mod graphs { pub fn bfs() {} }
//! ```
//!
//! Here `prelude::bfs` resolves to an item of `graphs`. It also needs the module `prelude` and the
//! import in it, so a bundle has to keep those too.
//!
//! Names are followed as rustc would, but without types or namespaces. A path may therefore have
//! several meanings, and all of them are returned.

use std::collections::{HashMap, HashSet};

use super::tree::{ExternCrate, ImportId, ModuleId, ModuleTree, Visibility};

#[derive(Clone, Copy, PartialEq)]
pub enum ResolvedName {
    Module(ModuleId),
    /// An item that this module defines, or a part of one, such as a method.
    ItemOf(ModuleId),
    /// A macro that this module defines.
    MacroOf(ModuleId),
    /// Something that is not bundled, such as an item of `std`.
    Foreign,
}

/// Something that a bundle has to keep.
#[derive(Clone, Copy)]
pub enum Need {
    /// The module has to exist, even if it is empty.
    Module(ModuleId),
    /// All the items of the module are needed.
    ItemsOf(ModuleId),
    Import(ImportId),
}

pub struct Resolution {
    /// A path that leads nowhere, such as the name of a local variable, has no meanings.
    pub meanings: Vec<ResolvedName>,
    /// The modules and imports that the path passes through.
    pub needs: Vec<Need>,
}

/// Resolves a path that is written in the module `from`.
pub fn resolve_path(tree: &ModuleTree, from: ModuleId, path: &[String]) -> Resolution {
    let mut resolver = Resolver {
        tree,
        known_members: HashMap::new(),
        modules_following_globs: HashSet::new(),
        needs: Vec::new(),
    };
    let meanings = resolver.resolve(from, path);
    Resolution {
        meanings,
        needs: resolver.needs,
    }
}

/// Which names of a module a lookup can see.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Access {
    All,
    PublicOnly,
}

#[derive(Clone, PartialEq, Eq, Hash)]
struct MemberLookup {
    module: ModuleId,
    name: String,
    access: Access,
}

struct Resolver<'a> {
    tree: &'a ModuleTree<'a>,
    /// The results so far. A lookup is entered before its imports are followed, so that two modules
    /// which import `*` from each other do not make it loop.
    known_members: HashMap<MemberLookup, Vec<ResolvedName>>,
    /// The modules for which `need_all_globs` is running. This stops a loop where a glob's own path
    /// leads back through its module.
    modules_following_globs: HashSet<ModuleId>,
    needs: Vec<Need>,
}

impl Resolver<'_> {
    fn resolve(&mut self, from: ModuleId, path: &[String]) -> Vec<ResolvedName> {
        let tree = self.tree;
        let mut meanings = vec![ResolvedName::Module(from)];
        for (position, segment) in path.iter().enumerate() {
            let mut next: Vec<ResolvedName> = Vec::new();
            for meaning in meanings {
                // The rest of a path, such as the `new` of `Graph::new`, stays within its item.
                let ResolvedName::Module(module) = meaning else {
                    next.push(meaning);
                    continue;
                };
                match segment.as_str() {
                    "crate" => next.push(ResolvedName::Module(tree.crate_of(module).root)),
                    "self" => next.push(meaning),
                    "super" => {
                        if let Some(parent) = tree.modules[module].parent {
                            next.push(ResolvedName::Module(parent));
                        }
                    }
                    _ if position == 0 => {
                        next.extend(self.crate_wide_name(module, segment));
                        next.extend(self.member(module, segment, Access::All));
                    }
                    _ => next.extend(self.required_member(module, segment)),
                }
            }
            next.dedup();
            meanings = next;
        }
        meanings
    }

    fn resolve_import(&mut self, import: ImportId) -> Vec<ResolvedName> {
        self.resolve(import.module, &self.tree.import_path(import))
    }

    /// Finds the macros and crates that a name can mean without any import.
    fn crate_wide_name(&self, module: ModuleId, name: &str) -> Vec<ResolvedName> {
        let crates = &self.tree.crates;
        let own_crate = self.tree.crate_of(module);
        let imported_macros = own_crate
            .macro_use_crates
            .iter()
            .flat_map(|&other| &crates[other].macros)
            .filter(|definition| definition.is_exported);
        let mut meanings: Vec<ResolvedName> = Vec::new();
        for definition in own_crate.macros.iter().chain(imported_macros) {
            if definition.name == name {
                meanings.push(ResolvedName::MacroOf(definition.module));
            }
        }
        match own_crate.extern_prelude.get(name) {
            Some(ExternCrate::Inlined(other)) => {
                meanings.push(ResolvedName::Module(crates[*other].root));
            }
            Some(ExternCrate::Provided(_)) => meanings.push(ResolvedName::Foreign),
            None => {}
        }
        meanings
    }

    /// Looks up the `name` of `module::name`. The code compiled, so the name exists. If it is not
    /// found, a macro makes it, in the module itself or behind one of its globs.
    fn required_member(&mut self, module: ModuleId, name: &str) -> Vec<ResolvedName> {
        self.needs.push(Need::Module(module));
        let meanings = self.member(module, name, Access::All);
        if !meanings.is_empty() {
            return meanings;
        }
        self.need_all_globs(module);
        vec![ResolvedName::ItemOf(module)]
    }

    /// Keeps every glob import of a module, and the items of the modules that they import from.
    fn need_all_globs(&mut self, module: ModuleId) {
        if !self.modules_following_globs.insert(module) {
            return;
        }
        for (id, import) in self.tree.imports_of(module) {
            if !import.is_glob() {
                continue;
            }
            self.needs.push(Need::Import(id));
            for meaning in self.resolve_import(id) {
                if let ResolvedName::Module(exporter) = meaning {
                    self.needs.push(Need::ItemsOf(exporter));
                }
            }
        }
        self.modules_following_globs.remove(&module);
    }

    /// Looks up a name among what a module declares and imports.
    fn member(&mut self, module: ModuleId, name: &str, access: Access) -> Vec<ResolvedName> {
        let lookup = MemberLookup {
            module,
            name: name.to_owned(),
            access,
        };
        if let Some(known) = self.known_members.get(&lookup) {
            return known.clone();
        }
        let mut meanings = self.declared_member(&lookup);
        self.known_members.insert(lookup.clone(), meanings.clone());

        meanings.extend(self.imported_member(&lookup));
        let generated_names = &self.tree.modules[module].contents.generated_names;
        if meanings.is_empty() && generated_names.contains(name) {
            meanings.push(ResolvedName::ItemOf(module));
        }
        self.known_members.insert(lookup, meanings.clone());
        meanings
    }

    /// Tells whether the module itself defines an item of that name which the lookup may see.
    fn finds_item(&self, lookup: &MemberLookup) -> bool {
        let contents = &self.tree.modules[lookup.module].contents;
        match contents.defined_names.get(&lookup.name) {
            Some(Visibility::Public) => true,
            Some(Visibility::Private) => lookup.access == Access::All,
            None => false,
        }
    }

    /// Finds the child modules, items, exported macros and `extern crate`s that have the name.
    fn declared_member(&self, lookup: &MemberLookup) -> Vec<ResolvedName> {
        let contents = &self.tree.modules[lookup.module].contents;
        let mut meanings: Vec<ResolvedName> = Vec::new();
        for &child in &contents.children {
            if self.tree.modules[child].name == lookup.name {
                meanings.push(ResolvedName::Module(child));
            }
        }
        if self.finds_item(lookup) {
            meanings.push(ResolvedName::ItemOf(lookup.module));
        }
        // An exported macro is a member of its crate's root, wherever it is defined.
        let own_crate = self.tree.crate_of(lookup.module);
        if own_crate.root == lookup.module {
            for definition in &own_crate.macros {
                if definition.is_exported && definition.name == lookup.name {
                    meanings.push(ResolvedName::MacroOf(definition.module));
                }
            }
        }
        for import in &contents.extern_crates {
            if import.is_named(&lookup.name) {
                meanings.extend(self.crate_wide_name(lookup.module, &import.path[0]));
            }
        }
        meanings
    }

    /// Follows the imports that bring in the name, and records them as needed.
    fn imported_member(&mut self, lookup: &MemberLookup) -> Vec<ResolvedName> {
        let item_shadows_globs = self.finds_item(lookup);
        let mut meanings: Vec<ResolvedName> = Vec::new();
        for (id, import) in self.tree.imports_of(lookup.module) {
            if !import.is_public && lookup.access == Access::PublicOnly {
                continue;
            }
            let mut imported: Vec<ResolvedName> = Vec::new();
            if import.is_named(&lookup.name) {
                imported = self.resolve_import(id);
                if imported.is_empty() {
                    imported.push(ResolvedName::Foreign);
                }
            } else if import.is_glob() && !item_shadows_globs {
                imported = self.member_through_glob(id, &lookup.name);
            }
            if !imported.is_empty() {
                self.needs.push(Need::Import(id));
                meanings.extend(imported);
            }
        }
        meanings
    }

    fn member_through_glob(&mut self, glob: ImportId, name: &str) -> Vec<ResolvedName> {
        // Nothing is known of a crate that cannot be inlined, such as a proc macro.
        if self.tree.is_from_uninlinable_crate(glob) {
            return Vec::new();
        }
        // The glob's own path is needed only if the name is found. The glob is then recorded as
        // needed, and whoever keeps it follows that path again.
        let need_count = self.needs.len();
        let exporters = self.resolve_import(glob);
        self.needs.truncate(need_count);

        let mut meanings: Vec<ResolvedName> = Vec::new();
        for exporter in exporters {
            if let ResolvedName::Module(exporter) = exporter {
                let access = if self.tree.is_within(glob.module, exporter) {
                    Access::All
                } else {
                    Access::PublicOnly
                };
                meanings.extend(self.member(exporter, name, access));
            }
        }
        meanings
    }
}
