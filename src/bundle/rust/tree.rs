//! The modules of a Rust solution and of its crates, with what each defines and refers to.
//!
//! *Library code* is all that is outside the solution's own file. That file is kept as it was
//! written, whereas library code may be dropped.
//!
//! A *span* is a range of bytes in a source file. A crate is *inlined* by becoming a module of the
//! *bundle*, the one file that goes to the online judge.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::Range;
use std::rc::Rc;

use super::paths::{Import, References, SimplePath};
use super::tokens::Lexed;
use crate::lang::rust::Crate;

/// An index into [`ModuleTree::modules`].
pub type ModuleId = usize;
/// An index into [`ModuleTree::crates`].
pub type CrateId = usize;

pub const SOLUTION_CRATE: CrateId = 0;
pub const SOLUTION_ROOT: ModuleId = 0;

#[derive(Default)]
pub struct ModuleTree<'a> {
    pub crates: Vec<BundledCrate<'a>>,
    pub modules: Vec<Module>,
}

/// The solution, or a crate that may be inlined as a module at the top of the bundle.
pub struct BundledCrate<'a> {
    /// What cargo knows of the crate. The solution has none.
    pub metadata: Option<&'a Crate>,
    pub root: ModuleId,
    /// The name of the module that holds it in the bundle.
    pub name: String,
    /// The crates that every module of this one can name without an import.
    pub extern_prelude: BTreeMap<String, ExternCrate>,
    /// The crates whose macros `#[macro_use] extern crate` brings in.
    pub macro_use_crates: Vec<CrateId>,
    pub macros: Vec<MacroDefinition>,
    /// Why it cannot be inlined, such as "it is a proc macro". That matters only if it is used.
    pub obstacle: Option<String>,
}

impl<'a> BundledCrate<'a> {
    pub fn features(&self) -> &'a [String] {
        match self.metadata {
            Some(metadata) => &metadata.features,
            None => &[],
        }
    }

    /// Tells whether the crate has macros of this name, and exports all of them.
    pub fn exports_macro(&self, name: &str) -> bool {
        let mut definitions = self
            .macros
            .iter()
            .filter(|definition| definition.name == name)
            .peekable();
        definitions.peek().is_some() && definitions.all(|definition| definition.is_exported)
    }

    /// Tells whether an import that starts with this segment means `crate::` without saying so,
    /// as imports do in edition 2015.
    pub fn is_relative_to_root(&self, first_segment: &str) -> bool {
        let is_2015 = self
            .metadata
            .is_some_and(|metadata| metadata.edition == "2015");
        is_2015
            && !matches!(first_segment, "crate" | "self" | "super" | "std" | "core")
            && !self.extern_prelude.contains_key(first_segment)
    }
}

/// What becomes of a crate that another one depends on.
#[derive(Clone)]
pub enum ExternCrate {
    Inlined(CrateId),
    /// The online judge has it, under this name.
    Provided(String),
}

/// A `macro_rules!` item.
pub struct MacroDefinition {
    pub name: String,
    pub module: ModuleId,
    /// The index of its name among the tokens of its module's source.
    pub name_token: usize,
    /// Whether it has `#[macro_export]`.
    pub is_exported: bool,
    /// Whether it has `#[macro_export(local_inner_macros)]`, so that it calls only its crate's
    /// macros.
    pub has_local_inner_macros: bool,
}

/// A crate's root, or a `mod`. Its spans are in its own `source`, except for `declaration`.
pub struct Module {
    pub crate_id: CrateId,
    pub parent: Option<ModuleId>,
    pub name: String,
    /// The file that has its items. An inline module shares its parent's.
    pub source: Rc<Lexed>,
    /// The span between its braces, or that of its whole file.
    pub body: Range<usize>,
    /// The span of the `mod` item, in the parent's source.
    pub declaration: Range<usize>,
    pub has_own_file: bool,
    /// Whether it is outside the solution's own file.
    pub is_library: bool,
    /// Whether it has `#[macro_use]`, so that its macros stay in scope after it.
    pub has_macro_use: bool,
    pub contents: ModuleContents,
}

#[derive(Default)]
pub struct ModuleContents {
    pub children: Vec<ModuleId>,
    /// Its imports, including those inside its functions and macros.
    pub imports: Vec<Import>,
    /// The span of every item that is no module and no import. These stay or go together.
    pub items: Vec<Range<usize>>,
    /// What those items refer to.
    pub references: References,
    /// The names of those items.
    pub defined_names: BTreeMap<String, Visibility>,
    /// The names that its macro calls may define.
    pub generated_names: BTreeSet<String>,
    pub traits: Vec<TraitDefinition>,
    /// Each `impl`, as the paths in its trait and its type.
    pub impls: Vec<Vec<SimplePath>>,
    /// Each macro call that stands as an item, as the paths in it.
    pub macro_calls: Vec<Vec<SimplePath>>,
    /// The spans of tests, and of whatever else no submitted build has.
    pub excluded: Vec<Range<usize>>,
    /// Each `extern crate` item, as the import that it amounts to.
    pub extern_crates: Vec<Import>,
}

/// Any kind of `pub`, even `pub(crate)`, counts as public.
#[derive(Clone, Copy, PartialEq)]
pub enum Visibility {
    Public,
    Private,
}

pub struct TraitDefinition {
    pub name: String,
    pub member_names: Vec<String>,
}

/// Names an import by its module, and its index among that module's imports.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct ImportId {
    pub module: ModuleId,
    pub index: usize,
}

impl ModuleTree<'_> {
    pub fn crate_of(&self, module: ModuleId) -> &BundledCrate<'_> {
        &self.crates[self.modules[module].crate_id]
    }

    /// Gives the module, its parent, and so on up to its crate's root.
    pub fn ancestors(&self, module: ModuleId) -> impl Iterator<Item = ModuleId> {
        std::iter::successors(Some(module), |&module| self.modules[module].parent)
    }

    /// Tells whether `module` is `outer` or lies inside it, and so sees its private names.
    pub fn is_within(&self, module: ModuleId, outer: ModuleId) -> bool {
        self.ancestors(module).any(|ancestor| ancestor == outer)
    }

    pub fn import(&self, id: ImportId) -> &Import {
        &self.modules[id.module].contents.imports[id.index]
    }

    pub fn imports_of(&self, module: ModuleId) -> impl Iterator<Item = (ImportId, &Import)> {
        let imports = self.modules[module].contents.imports.iter().enumerate();
        imports.map(move |(index, import)| (ImportId { module, index }, import))
    }

    /// Returns an import's path, with the `crate::` that edition 2015 leaves out.
    pub fn import_path(&self, id: ImportId) -> SimplePath {
        let mut path = self.import(id).path.clone();
        if let Some(first) = path.first()
            && self.crate_of(id.module).is_relative_to_root(first)
        {
            path.insert(0, "crate".to_owned());
        }
        path
    }

    /// Tells whether an import is from a crate that cannot be inlined.
    pub fn is_from_uninlinable_crate(&self, id: ImportId) -> bool {
        let Some(first) = self.import(id).path.first() else {
            return false;
        };
        match self.crate_of(id.module).extern_prelude.get(first) {
            Some(ExternCrate::Inlined(other)) => self.crates[*other].obstacle.is_some(),
            _ => false,
        }
    }
}
