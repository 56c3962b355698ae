//! Finds the modules and imports that a Rust solution can reach.
//!
//! This is the first, coarse step in shrinking a library: it keeps or drops the items of a module
//! all together. (`prune` then drops single items.) It starts at the solution's own file, follows
//! every path there to the module that defines it, and goes on from that module.
//!
//! ```text
//! fn main() { lib::graphs::bfs() }
//! mod lib {                                          // present: it only leads to others
//!     pub fn gcd() {}                                //   so this is dropped
//!     pub mod graphs { pub fn bfs() { super::queue::Queue; } } // live: `main` names an item
//!     pub mod queue { pub struct Queue; }            // live: `graphs` names an item
//!     mod show { impl Debug for super::queue::Queue {} } // live: no path leads to an `impl`
//!     pub mod strings { pub fn kmp() {} }            // dropped
//! }
//! ```
//!
//! Types are not known here, so in doubt a module is kept.

use std::collections::HashSet;

use super::paths::SimplePath;
use super::resolve::{Need, ResolvedName, resolve_path};
use super::tree::{ImportId, ModuleId, ModuleTree};

#[derive(Default)]
pub struct Reachable {
    /// The modules that have to exist, if only to lead to others.
    pub present_modules: HashSet<ModuleId>,
    /// The modules whose items are needed. Each of them is present too.
    pub live_modules: HashSet<ModuleId>,
    pub imports: HashSet<ImportId>,
}

/// How much of a crate to keep.
#[derive(Clone, Copy, PartialEq)]
pub enum Extent {
    ReachedModules,
    /// A crate that is used at all keeps all its modules. This is the fallback if one was missed.
    WholeCrates,
}

pub fn find_reachable(tree: &ModuleTree, extent: Extent) -> Reachable {
    let mut search = ReachSearch {
        tree,
        reachable: Reachable::default(),
        pending: Vec::new(),
    };
    for (id, module) in tree.modules.iter().enumerate() {
        if !module.is_library {
            search.pending.push(Need::ItemsOf(id));
        }
    }
    while !search.pending.is_empty() {
        while let Some(need) = search.pending.pop() {
            search.keep(need);
        }
        search.queue_modules_that_no_path_names(extent);
    }
    search.reachable
}

struct ReachSearch<'a> {
    tree: &'a ModuleTree<'a>,
    reachable: Reachable,
    /// What has been found to be needed, but has not been followed yet.
    pending: Vec<Need>,
}

impl ReachSearch<'_> {
    fn keep(&mut self, need: Need) {
        match need {
            Need::Module(module) => {
                let with_parents = self.tree.ancestors(module);
                self.reachable.present_modules.extend(with_parents);
            }
            Need::ItemsOf(module) => {
                if self.reachable.live_modules.insert(module) {
                    self.follow_items(module);
                }
            }
            Need::Import(import) => {
                if self.reachable.imports.insert(import) {
                    self.follow_import(import);
                }
            }
        }
    }

    /// Queues all that a path needs, and returns what it means.
    fn follow_path(&mut self, from: ModuleId, path: &[String]) -> Vec<ResolvedName> {
        let resolution = resolve_path(self.tree, from, path);
        self.pending.extend(resolution.needs);
        for &meaning in &resolution.meanings {
            match meaning {
                ResolvedName::Module(module) => self.pending.push(Need::Module(module)),
                ResolvedName::ItemOf(owner) | ResolvedName::MacroOf(owner) => {
                    self.pending.push(Need::ItemsOf(owner));
                }
                ResolvedName::Foreign => {}
            }
        }
        resolution.meanings
    }

    /// Queues all that the items of a live module need.
    fn follow_items(&mut self, id: ModuleId) {
        let tree = self.tree;
        let module = &tree.modules[id];
        self.pending.push(Need::Module(id));

        // An import may be of a trait, which code uses without naming it. So all are kept, except
        // for a library's re-exports, which wait until a path passes through them.
        for (import_id, import) in tree.imports_of(id) {
            let is_reexport = module.is_library && import.is_public && !import.is_named("_");
            if !is_reexport {
                self.pending.push(Need::Import(import_id));
            }
        }

        let references = &module.contents.references;
        for path in &references.paths {
            self.follow_path(id, path);
        }

        // `x.halved()` may need the trait that has `halved`, so that counts as naming the trait.
        for definition in tree.modules.iter().flat_map(|other| &other.contents.traits) {
            let mut members = definition.member_names.iter();
            if members.any(|member| references.words.contains(member)) {
                self.follow_path(id, std::slice::from_ref(&definition.name));
            }
        }
    }

    fn follow_import(&mut self, id: ImportId) {
        self.pending.push(Need::Module(id.module));
        let meanings = self.follow_path(id.module, &self.tree.import_path(id));
        if !self.tree.import(id).is_glob() {
            return;
        }
        for meaning in meanings {
            if let ResolvedName::Module(exporter) = meaning {
                self.queue_nameless_imports(exporter, id.module);
            }
        }
    }

    /// Handles a `use exporter::*` in `importer`. If `exporter` has a `use std::collections::*` or
    /// a `use Trait as _`, what it passes on cannot be looked up by name. So all such imports are
    /// kept, unless they are from a crate that cannot be inlined.
    fn queue_nameless_imports(&mut self, exporter: ModuleId, importer: ModuleId) {
        let tree = self.tree;
        for (id, import) in tree.imports_of(exporter) {
            let is_nameless = import.is_glob() || import.is_named("_");
            let is_visible = import.is_public || tree.is_within(importer, exporter);
            if is_nameless && is_visible && !tree.is_from_uninlinable_crate(id) {
                self.pending.push(Need::Import(id));
            }
        }
    }

    /// Queues those other modules of the used crates that are wanted although no path leads to
    /// them.
    fn queue_modules_that_no_path_names(&mut self, extent: Extent) {
        for module in 0..self.tree.modules.len() {
            let crate_root = self.tree.crate_of(module).root;
            let is_candidate = self.reachable.present_modules.contains(&crate_root)
                && !self.reachable.live_modules.contains(&module);
            if is_candidate && (extent == Extent::WholeCrates || self.has_needed_impl(module)) {
                self.pending.push(Need::ItemsOf(module));
            }
        }
    }

    /// Tells whether the module has an `impl` whose header names no item of a module that is not
    /// live.
    fn has_needed_impl(&self, module: ModuleId) -> bool {
        let contents = &self.tree.modules[module].contents;
        let names_only_kept_items =
            |paths: &Vec<SimplePath>| paths.iter().all(|path| self.is_available(module, path));
        if contents.impls.iter().any(names_only_kept_items) {
            return true;
        }
        // A macro call may make an `impl`. That is a weak guess, so it counts only in a module that
        // defines nothing, and so can have no other purpose.
        contents.defined_names.is_empty() && contents.macro_calls.iter().any(names_only_kept_items)
    }

    /// A path is available unless it may mean an item of a module that is not live.
    fn is_available(&self, from: ModuleId, path: &[String]) -> bool {
        let meanings = resolve_path(self.tree, from, path).meanings;
        meanings.iter().all(|meaning| match meaning {
            ResolvedName::ItemOf(owner) => self.reachable.live_modules.contains(owner),
            _ => true,
        })
    }
}
