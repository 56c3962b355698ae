//! The modules of a solution and of its crates.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::Range;
use std::rc::Rc;

use super::names::{Import, Mentions, SimplePath};
use super::tokens::Lexed;
use crate::lang::rust::Crate;

pub type ModuleId = usize;
pub type UnitId = usize;

/// The solution's own unit, and its root module.
pub const SOLUTION: usize = 0;

#[derive(Default)]
pub struct Tree<'a> {
    pub units: Vec<Unit<'a>>,
    pub modules: Vec<Module>,
}

/// One crate's share of the bundle.
pub struct Unit<'a> {
    /// `None` for the solution.
    pub origin: Option<&'a Crate>,
    pub root: ModuleId,
    /// The module that holds it in the bundle.
    pub name: String,
    /// The crates that every module of it can name.
    pub prelude: BTreeMap<String, External>,
    /// Those whose macros `#[macro_use] extern crate` brings in.
    pub macro_sources: Vec<UnitId>,
    pub macros: Vec<Macro>,
    /// Why it cannot be inlined, which matters only if it is used.
    pub obstacle: Option<String>,
}

impl<'a> Unit<'a> {
    pub fn features(&self) -> &'a [String] {
        self.origin.map_or(&[], |origin| &origin.features)
    }

    /// In that edition, imports start from the crate's root.
    pub fn is_2015(&self) -> bool {
        self.origin.is_some_and(|origin| origin.edition == "2015")
    }

    pub fn exports(&self, name: &str) -> bool {
        let mut named = self
            .macros
            .iter()
            .filter(|found| found.name == name)
            .peekable();
        named.peek().is_some() && named.all(|found| found.is_exported)
    }
}

#[derive(Clone)]
pub enum External {
    Inlined(UnitId),
    /// The online judge has it, under this name.
    Installed(String),
}

pub struct Macro {
    pub name: String,
    pub module: ModuleId,
    /// The token that is its name.
    pub name_token: usize,
    pub is_exported: bool,
    pub has_local_inner_macros: bool,
}

/// Spans are in the module's own `source`, but for `declaration`.
pub struct Module {
    pub unit: UnitId,
    pub parent: Option<ModuleId>,
    pub name: String,
    pub source: Rc<Lexed>,
    pub body: Range<usize>,
    /// The `mod` item, in the parent's source.
    pub declaration: Range<usize>,
    pub is_own_file: bool,
    /// The solution's own file is kept as it was written.
    pub is_library: bool,
    pub has_macro_use: bool,
    pub contents: Contents,
}

#[derive(Default)]
pub struct Contents {
    pub children: Vec<ModuleId>,
    pub imports: Vec<Import>,
    /// Every item that is no module and no import. They stay or go together.
    pub items: Vec<Range<usize>>,
    pub mentions: Mentions,
    /// The names of those items, and whether each is public.
    pub defined: BTreeMap<String, bool>,
    /// Names that its macro calls may define.
    pub generated: BTreeSet<String>,
    /// Each trait's name, and those of its members.
    pub traits: Vec<(String, Vec<String>)>,
    /// For each `impl`, the paths in its trait and its type.
    pub impls: Vec<Vec<SimplePath>>,
    /// Likewise, the paths in each macro call that stands as an item.
    pub macro_calls: Vec<Vec<SimplePath>>,
    /// Tests, and whatever else no submitted build has.
    pub excluded: Vec<Range<usize>>,
    /// `extern crate` items, and the import that each amounts to.
    pub extern_crates: Vec<Import>,
}

impl Tree<'_> {
    pub fn unit_of(&self, module: ModuleId) -> &Unit<'_> {
        &self.units[self.modules[module].unit]
    }

    /// The module, its parent, and so on.
    pub fn lineage(&self, module: ModuleId) -> impl Iterator<Item = ModuleId> {
        std::iter::successors(Some(module), |&module| self.modules[module].parent)
    }
}
