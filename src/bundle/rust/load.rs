//! Reads a Rust solution, its modules and all the crates that it depends on into a [`ModuleTree`].
//!
//! Each crate is later *inlined* as a module of the bundle, unless the online judge *provides* it.
//! Items that no submitted build has, such as tests, are recorded as *excluded*.

use std::collections::{BTreeMap, HashMap};
use std::ops::Range;
use std::path::Path;
use std::rc::Rc;

use syn::spanned::Spanned;
use syn::{Item, ItemExternCrate, ItemMacro, ItemMod};

use super::cfg;
use super::definitions::record_definitions;
use super::module_files::{ChildFolders, ModuleCode, module_name, read_child, read_file};
use super::paths::{Import, read_use_tree};
use super::tokens::Lexed;
use super::tree::{
    BundledCrate, CrateId, ExternCrate, MacroDefinition, Module, ModuleContents, ModuleId,
    ModuleTree, SOLUTION_ROOT, Visibility,
};
use crate::bundle::parts::BundleParts;
use crate::error::{Result, bail, error};
use crate::lang::rust::{Crate, Dependency};

/// This stops a module whose `#[path]` leads back to itself.
const MAX_MODULE_DEPTH: usize = 64;

/// `entry` is the solution's own file.
pub fn load_tree<'a>(parts: &BundleParts<'a>, entry: &Path) -> Result<ModuleTree<'a>> {
    let mut loader = Loader {
        parts,
        tree: ModuleTree::default(),
        loaded_crates: HashMap::new(),
    };
    loader.load_crate(None, entry, &parts.crates.dependencies)?;
    let mut tree = loader.tree;
    give_crates_free_names(&mut tree);
    Ok(tree)
}

/// Each crate becomes a module at the top of the bundle, so it needs a name that is free there.
fn give_crates_free_names(tree: &mut ModuleTree) {
    let top = &tree.modules[SOLUTION_ROOT].contents;
    let mut taken: Vec<String> = top.defined_names.keys().cloned().collect();
    for &child in &top.children {
        taken.push(tree.modules[child].name.clone());
    }
    for import in &top.imports {
        // `use lib;` names the crate itself, and so is no clash.
        if import.path.len() > 1
            && let Some(name) = &import.name
        {
            taken.push(name.clone());
        }
    }
    for library in &mut tree.crates[1..] {
        while taken.contains(&library.name) {
            library.name.push('_');
        }
        taken.push(library.name.clone());
    }
}

/// What is known of any item before its kind is looked at.
struct ItemHeader<'a> {
    source: &'a Rc<Lexed>,
    /// The span of the whole item.
    span: Range<usize>,
    /// The tokens between the brackets of each attribute that applies.
    attributes: Vec<Range<usize>>,
    visibility: Visibility,
}

impl<'a> ItemHeader<'a> {
    fn new(item: &Item, source: &'a Rc<Lexed>, features: &[String]) -> Self {
        let span = item.span().byte_range();
        let first_token = source.first_token_from(span.start);
        let visibility = match source.word(source.skip_attributes(first_token)) {
            "pub" => Visibility::Public,
            _ => Visibility::Private,
        };
        Self {
            source,
            span,
            attributes: cfg::active_attributes(source, first_token, features),
            visibility,
        }
    }

    fn attribute(&self, name: &str) -> Option<&Range<usize>> {
        self.attributes
            .iter()
            .find(|attribute| self.source.word(attribute.start) == name)
    }

    /// Returns the value of a `#[path = "…"]`.
    fn path_attribute(&self) -> Option<String> {
        self.source.string_value(self.attribute("path")?.start + 2)
    }

    /// Returns an import with this item's visibility and span. The caller fills in the path.
    fn empty_import(&self) -> Import {
        Import {
            is_public: self.visibility == Visibility::Public,
            enclosing_spans: vec![self.span.clone()],
            ..Import::default()
        }
    }
}

struct Loader<'a, 'b> {
    parts: &'b BundleParts<'a>,
    tree: ModuleTree<'a>,
    /// Several crates may depend on one, which is loaded once. The key is an index into cargo's
    /// graph.
    loaded_crates: HashMap<usize, CrateId>,
}

impl<'a> Loader<'a, '_> {
    /// Loads a crate, or the solution if there is no `metadata`. A crate that cannot be inlined is
    /// loaded as an empty one, since it may turn out to be unused.
    fn load_crate(
        &mut self,
        metadata: Option<&'a Crate>,
        root_file: &Path,
        dependencies: &[Dependency],
    ) -> Result<CrateId> {
        let (code, obstacle) = match metadata.map(read_crate_root) {
            None => (read_file(root_file)?, None),
            Some(Ok(code)) => (code, None),
            Some(Err(error)) => (ModuleCode::default(), Some(error.message().to_string())),
        };
        let can_be_inlined = obstacle.is_none();
        let name = metadata.map_or(String::new(), |metadata| metadata.lib_name.clone());
        let crate_id = self.tree.crates.len();
        let root = self.tree.modules.len();
        self.tree.modules.push(Module {
            crate_id,
            parent: None,
            name: name.clone(),
            source: code.source.clone(),
            body: code.body.clone(),
            declaration: 0..0,
            has_own_file: true,
            is_library: metadata.is_some(),
            has_macro_use: false,
            contents: ModuleContents::default(),
        });
        self.tree.crates.push(BundledCrate {
            metadata,
            root,
            name,
            extern_prelude: BTreeMap::new(),
            macro_use_crates: Vec::new(),
            macros: Vec::new(),
            obstacle,
        });
        if can_be_inlined {
            for dependency in dependencies {
                let loaded = self.load_dependency(dependency)?;
                let prelude = &mut self.tree.crates[crate_id].extern_prelude;
                prelude.insert(dependency.name.clone(), loaded);
            }
            self.load_contents(root, code)?;
        }
        Ok(crate_id)
    }

    fn load_dependency(&mut self, dependency: &Dependency) -> Result<ExternCrate> {
        let metadata = &self.parts.crates.crates[dependency.index];
        if metadata.is_provided_by(&self.parts.stage.online) {
            return Ok(ExternCrate::Provided(metadata.lib_name.clone()));
        }
        if let Some(&id) = self.loaded_crates.get(&dependency.index) {
            return Ok(ExternCrate::Inlined(id));
        }
        let id = self.load_crate(Some(metadata), &metadata.root_file, &metadata.dependencies)?;
        self.loaded_crates.insert(dependency.index, id);
        Ok(ExternCrate::Inlined(id))
    }

    fn load_contents(&mut self, module: ModuleId, code: ModuleCode) -> Result<()> {
        let source = &code.source;
        let features = self.tree.crates[self.tree.modules[module].crate_id].features();
        let mut contents = ModuleContents::default();
        for item in code.items {
            let header = ItemHeader::new(&item, source, features);
            if cfg::excludes(source, &header.attributes, features) {
                contents.excluded.push(header.span);
                continue;
            }
            match item {
                Item::Use(item) => {
                    let start = source.first_token_from(item.use_token.span.byte_range().end);
                    read_use_tree(source, start, header.empty_import(), &mut contents.imports);
                }
                Item::ExternCrate(item) => {
                    let import = self.load_extern_crate(module, &item, &header);
                    contents.extern_crates.push(import);
                }
                Item::Mod(item) => {
                    match self.load_child(module, item, &header, &code.child_folders)? {
                        Some(child) => contents.children.push(child),
                        None => contents.excluded.push(header.span),
                    }
                }
                item => {
                    if let Item::Macro(item) = &item {
                        self.record_macro_definition(module, item, &header);
                    }
                    record_definitions(&item, header.visibility, source, features, &mut contents);
                    let tokens = source.tokens_within(&header.span);
                    contents.references.add(source, tokens);
                    contents.items.push(header.span);
                }
            }
        }
        // The imports inside functions and macros count as the module's too.
        contents.imports.append(&mut contents.references.imports);
        self.tree.modules[module].contents = contents;
        Ok(())
    }

    fn record_macro_definition(&mut self, module: ModuleId, item: &ItemMacro, header: &ItemHeader) {
        // An item with no name of its own is a call of a macro.
        let Some(name) = &item.ident else {
            return;
        };
        let export = header.attribute("macro_export");
        let name_start = name.span().byte_range().start;
        let crate_id = self.tree.modules[module].crate_id;
        self.tree.crates[crate_id].macros.push(MacroDefinition {
            name: name.to_string(),
            module,
            name_token: header.source.first_token_from(name_start),
            is_exported: export.is_some(),
            // `local_inner_macros` is the only argument that `macro_export` takes.
            has_local_inner_macros: export.is_some_and(|tokens| tokens.len() > 1),
        });
    }

    /// Records what an `extern crate` does for its whole crate, and returns it as an import.
    fn load_extern_crate(
        &mut self,
        module: ModuleId,
        item: &ItemExternCrate,
        header: &ItemHeader,
    ) -> Import {
        let crate_name = item.ident.to_string();
        let local_name = match &item.rename {
            Some((_, new_name)) => new_name.to_string(),
            None => crate_name.clone(),
        };
        let own_id = self.tree.modules[module].crate_id;
        let own_crate = &mut self.tree.crates[own_id];
        // A crate that is no dependency, such as `alloc`, comes with the compiler.
        let named_crate = if crate_name == "self" {
            ExternCrate::Inlined(own_id)
        } else if let Some(dependency) = own_crate.extern_prelude.get(&crate_name) {
            dependency.clone()
        } else {
            ExternCrate::Provided(crate_name.clone())
        };
        if header.attribute("macro_use").is_some()
            && let ExternCrate::Inlined(other) = named_crate
        {
            own_crate.macro_use_crates.push(other);
        }
        // At a crate's root, `extern crate` names the crate for all modules.
        if own_crate.root == module {
            own_crate
                .extern_prelude
                .insert(local_name.clone(), named_crate);
        }
        Import {
            path: vec![crate_name],
            name: Some(local_name),
            ..header.empty_import()
        }
    }

    /// Loads the module that a `mod` item declares. Returns `None` if no submitted build has it.
    fn load_child(
        &mut self,
        parent: ModuleId,
        item: ItemMod,
        header: &ItemHeader,
        folders: &ChildFolders,
    ) -> Result<Option<ModuleId>> {
        let name = module_name(&item);
        if self.tree.ancestors(parent).count() > MAX_MODULE_DEPTH {
            bail!(
                "cannot bundle the module `{name}`: it contains itself",
                help = "check its #[path]"
            );
        }
        let has_own_file = item.content.is_none();
        let Some(code) = read_child(item, header.path_attribute(), header.source, folders)? else {
            return Ok(None);
        };
        let crate_id = self.tree.modules[parent].crate_id;
        let features = self.tree.crates[crate_id].features();
        let inner_attributes = inner_attributes(&code, features);
        if cfg::excludes(&code.source, &inner_attributes, features) {
            return Ok(None);
        }
        let has_inner_macro_use = inner_attributes
            .iter()
            .any(|attribute| code.source.word(attribute.start) == "macro_use");

        let child = self.tree.modules.len();
        self.tree.modules.push(Module {
            crate_id,
            parent: Some(parent),
            name,
            source: code.source.clone(),
            body: code.body.clone(),
            declaration: header.span.clone(),
            has_own_file,
            is_library: has_own_file || self.tree.modules[parent].is_library,
            has_macro_use: has_inner_macro_use || header.attribute("macro_use").is_some(),
            contents: ModuleContents::default(),
        });
        self.load_contents(child, code)?;
        Ok(Some(child))
    }
}

/// Reads a crate's root file. An error says why the crate cannot be inlined.
fn read_crate_root(metadata: &Crate) -> Result<ModuleCode> {
    if metadata.is_proc_macro {
        Err(error!("it is a proc macro"))
    } else if metadata.has_build_script {
        Err(error!("it has a build script"))
    } else {
        read_file(&metadata.root_file)
    }
}

/// Lists the `#![…]` attributes at the start of a module, each as the tokens between its brackets.
fn inner_attributes(code: &ModuleCode, features: &[String]) -> Vec<Range<usize>> {
    let first_token = code.source.first_token_from(code.body.start);
    let mut attributes = cfg::active_attributes(&code.source, first_token, features);
    // The outer attributes of the module's first item follow directly, and have no `!`.
    attributes.retain(|attribute| code.source.word_back(attribute.start, 2) == "!");
    attributes
}
