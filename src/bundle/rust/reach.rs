//! Finds the modules and imports that a solution can reach.
//!
//! Names are followed as rustc would, but without types or namespaces, so
//! in doubt a module is kept.

use std::collections::{HashMap, HashSet};

use super::tree::{External, ModuleId, Tree};

/// A module, and a place in its imports.
pub type ImportId = (ModuleId, usize);

#[derive(Default)]
pub struct Reach {
    /// Modules that have to exist, if only to lead to others.
    pub present: HashSet<ModuleId>,
    /// Modules whose items are needed.
    pub live: HashSet<ModuleId>,
    pub imports: HashSet<ImportId>,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Extent {
    Reached,
    /// All of every crate that is used at all.
    Whole,
}

pub fn reach(tree: &Tree, extent: Extent) -> Reach {
    let mut marker = Marker {
        tree,
        reach: Reach::default(),
        pending: Vec::new(),
    };
    let modules = 0..tree.modules.len();
    let own = modules
        .clone()
        .filter(|&module| !tree.modules[module].is_library);
    marker.pending.extend(own.map(Need::Items));
    while !marker.pending.is_empty() {
        while let Some(need) = marker.pending.pop() {
            marker.meet(need);
        }
        for module in modules.clone() {
            if marker.reach.present.contains(&tree.unit_of(module).root)
                && !marker.reach.live.contains(&module)
                && (extent == Extent::Whole || supplies_impls(tree, &marker.reach, module))
            {
                marker.pending.push(Need::Items(module));
            }
        }
    }
    marker.reach
}

/// Whether the module has an `impl` that concerns only traits and types that are in.
fn supplies_impls(tree: &Tree, reach: &Reach, module: ModuleId) -> bool {
    let is_in = |path: &Vec<String>| {
        let found = Query::new(tree).resolve(module, path);
        !found
            .iter()
            .any(|it| matches!(it, Target::Item(owner) if !reach.live.contains(owner)))
    };
    let contents = &tree.modules[module].contents;
    // A macro call's words say little, so it counts only where it can have no other purpose.
    contents.impls.iter().any(|paths| paths.iter().all(is_in))
        || contents.defined.is_empty()
            && contents
                .macro_calls
                .iter()
                .any(|paths| paths.iter().all(is_in))
}

#[derive(Clone, Copy)]
enum Need {
    Module(ModuleId),
    Items(ModuleId),
    Import(ImportId),
}

struct Marker<'a> {
    tree: &'a Tree<'a>,
    reach: Reach,
    pending: Vec<Need>,
}

impl Marker<'_> {
    fn meet(&mut self, need: Need) {
        match need {
            Need::Module(module) => self.reach.present.extend(self.tree.lineage(module)),
            Need::Items(module) if self.reach.live.insert(module) => self.follow_items(module),
            Need::Import(import) if self.reach.imports.insert(import) => self.follow_import(import),
            _ => {}
        }
    }

    fn follow(&mut self, from: ModuleId, path: &[String]) -> Vec<Target> {
        let mut query = Query::new(self.tree);
        let targets = query.resolve(from, path);
        self.pending.append(&mut query.needs);
        self.pending
            .extend(targets.iter().filter_map(|target| match *target {
                Target::Module(module) => Some(Need::Module(module)),
                Target::Item(owner) | Target::Macro(owner) => Some(Need::Items(owner)),
                Target::Foreign => None,
            }));
        targets
    }

    fn follow_items(&mut self, id: ModuleId) {
        let tree = self.tree;
        let module = &tree.modules[id];
        self.pending.push(Need::Module(id));
        // An import may be of a trait, which code uses without naming it.
        let imports = module.contents.imports.iter().zip(0..);
        let needed = imports.filter(|(import, _)| {
            !module.is_library || !import.is_public || import.name.as_deref() == Some("_")
        });
        self.pending
            .extend(needed.map(|(_, index)| Need::Import((id, index))));
        for path in &module.contents.mentions.paths {
            self.follow(id, path);
        }
        let words = &module.contents.mentions.words;
        let traits = tree.modules.iter().flat_map(|other| &other.contents.traits);
        for (name, _) in
            traits.filter(|(_, members)| members.iter().any(|member| words.contains(member)))
        {
            self.follow(id, std::slice::from_ref(name));
        }
    }

    fn follow_import(&mut self, (id, index): ImportId) {
        let import = &self.tree.modules[id].contents.imports[index];
        self.pending.push(Need::Module(id));
        for target in self.follow(id, &self.tree.import_path(id, index)) {
            // What a glob passes on from std, or namelessly, cannot be looked up by name.
            if let (Target::Module(source), None) = (target, &import.name) {
                let passed_on = self.tree.modules[source].contents.imports.iter().zip(0..);
                let nameless = passed_on.filter(|(inner, index)| {
                    matches!(inner.name.as_deref(), None | Some("_"))
                        && !self.tree.is_blocked_import(source, *index)
                        && (inner.is_public || self.tree.lineage(id).any(|above| above == source))
                });
                self.pending
                    .extend(nameless.map(|(_, index)| Need::Import((source, index))));
            }
        }
    }
}

impl Tree<'_> {
    fn import_path(&self, module: ModuleId, index: usize) -> Vec<String> {
        let mut path = self.modules[module].contents.imports[index].path.clone();
        if self.starts_at_root(module, &path) {
            path.insert(0, "crate".to_owned());
        }
        path
    }

    /// Whether an import means `crate::` without saying so.
    pub fn starts_at_root(&self, module: ModuleId, path: &[String]) -> bool {
        let unit = self.unit_of(module);
        let is_special = |first: &String| {
            ["crate", "self", "super", "std", "core"].contains(&first.as_str())
                || unit.prelude.contains_key(first)
        };
        unit.is_2015() && path.first().is_some_and(|first| !is_special(first))
    }

    /// Whether it imports from a crate that cannot be inlined.
    fn is_blocked_import(&self, module: ModuleId, index: usize) -> bool {
        let first = self.modules[module].contents.imports[index].path.first();
        let external = first.and_then(|first| self.unit_of(module).prelude.get(first));
        matches!(external, Some(External::Inlined(unit)) if self.units[*unit].obstacle.is_some())
    }
}

#[derive(Clone, Copy, PartialEq)]
enum Target {
    Module(ModuleId),
    /// Something that this module defines.
    Item(ModuleId),
    Macro(ModuleId),
    Foreign,
}

/// The resolution of one path, and what it passed through.
struct Query<'a> {
    tree: &'a Tree<'a>,
    /// Also ends the cycles that globs make.
    answers: HashMap<(ModuleId, String, bool), Vec<Target>>,
    /// The modules whose globs are being followed. A glob's own path may lead back through its module.
    opened: HashSet<ModuleId>,
    needs: Vec<Need>,
}

impl<'a> Query<'a> {
    fn new(tree: &'a Tree<'a>) -> Self {
        Self {
            tree,
            answers: HashMap::new(),
            opened: HashSet::new(),
            needs: Vec::new(),
        }
    }

    fn resolve(&mut self, from: ModuleId, path: &[String]) -> Vec<Target> {
        let tree = self.tree;
        let mut targets = vec![Target::Module(from)];
        for (position, name) in path.iter().enumerate() {
            let mut next: Vec<Target> = Vec::new();
            for target in targets {
                let Target::Module(module) = target else {
                    next.push(target);
                    continue;
                };
                match name.as_str() {
                    "crate" => next.push(Target::Module(tree.unit_of(module).root)),
                    "self" => next.push(target),
                    "super" => next.extend(tree.modules[module].parent.map(Target::Module)),
                    _ if position == 0 => next.extend(
                        [self.in_scope(module, name), self.member(module, name, true)].concat(),
                    ),
                    _ => next.extend(self.required_member(module, name)),
                }
            }
            next.dedup();
            targets = next;
        }
        targets
    }

    /// The crates and macros that a name can mean with no import.
    fn in_scope(&self, module: ModuleId, name: &str) -> Vec<Target> {
        let unit = self.tree.unit_of(module);
        let external = unit.prelude.get(name).map(|external| match external {
            External::Inlined(other) => Target::Module(self.tree.units[*other].root),
            External::Installed(_) => Target::Foreign,
        });
        let others = unit
            .macro_sources
            .iter()
            .flat_map(|&other| &self.tree.units[other].macros);
        let brought_in = others.filter(|found| found.is_exported);
        let macros = unit
            .macros
            .iter()
            .chain(brought_in)
            .filter(|found| found.name == name);
        macros
            .map(|found| Target::Macro(found.module))
            .chain(external)
            .collect()
    }

    /// The code compiled, so a member that is not found comes from a macro or a glob.
    fn required_member(&mut self, module: ModuleId, name: &str) -> Vec<Target> {
        self.needs.push(Need::Module(module));
        let found = self.member(module, name, true);
        if !found.is_empty() {
            return found;
        } else if !self.opened.insert(module) {
            return vec![Target::Item(module)];
        }
        let imports = self.tree.modules[module].contents.imports.iter().zip(0..);
        for (_, index) in imports.filter(|(import, _)| import.name.is_none()) {
            self.needs.push(Need::Import((module, index)));
            let sources = self.resolve(module, &self.tree.import_path(module, index));
            self.needs.extend(sources.into_iter().filter_map(|source| {
                if let Target::Module(source) = source {
                    Some(Need::Items(source))
                } else {
                    None
                }
            }));
        }
        self.opened.remove(&module);
        vec![Target::Item(module)]
    }

    fn member(&mut self, id: ModuleId, name: &str, sees_private: bool) -> Vec<Target> {
        let key = (id, name.to_owned(), sees_private);
        if let Some(known) = self.answers.get(&key) {
            return known.clone();
        }
        let tree = self.tree;
        let (unit, contents) = (tree.unit_of(id), &tree.modules[id].contents);
        let is_defined = contents
            .defined
            .get(name)
            .is_some_and(|&is_public| is_public || sees_private);
        let children = contents
            .children
            .iter()
            .filter(|&&child| tree.modules[child].name == name);
        let mut found: Vec<Target> = children.map(|&child| Target::Module(child)).collect();
        found.extend(is_defined.then_some(Target::Item(id)));
        let exported = unit
            .macros
            .iter()
            .filter(|it| unit.root == id && it.is_exported && it.name == name);
        found.extend(exported.map(|found| Target::Macro(found.module)));
        for import in contents
            .extern_crates
            .iter()
            .filter(|import| import.name.as_deref() == Some(name))
        {
            found.extend(self.in_scope(id, &import.path[0]));
        }
        self.answers.insert(key.clone(), found.clone());

        for (import, index) in contents
            .imports
            .iter()
            .zip(0..)
            .filter(|(import, _)| import.is_public || sees_private)
        {
            let targets = match &import.name {
                Some(own) if own == name => {
                    let targets = self.resolve(id, &tree.import_path(id, index));
                    if targets.is_empty() {
                        vec![Target::Foreign]
                    } else {
                        targets
                    }
                }
                None if !is_defined => self.through_glob(id, index, name),
                _ => continue,
            };
            self.needs
                .extend((!targets.is_empty()).then_some(Need::Import((id, index))));
            found.extend(targets);
        }
        if found.is_empty() && contents.generated.contains(name) {
            found.push(Target::Item(id));
        }
        self.answers.insert(key, found.clone());
        found
    }

    fn through_glob(&mut self, id: ModuleId, index: usize, name: &str) -> Vec<Target> {
        if self.tree.is_blocked_import(id, index) {
            return Vec::new();
        }
        // Marking the import follows its path again, so a miss here needs nothing.
        let known_needs = self.needs.len();
        let sources = self.resolve(id, &self.tree.import_path(id, index));
        self.needs.truncate(known_needs);
        let mut found: Vec<Target> = Vec::new();
        for source in sources {
            if let Target::Module(source) = source {
                let sees_private = self.tree.lineage(id).any(|above| above == source);
                found.extend(self.member(source, name, sees_private));
            }
        }
        found
    }
}
