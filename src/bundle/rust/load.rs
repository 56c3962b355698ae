//! Reads the module tree of a solution and of the crates below it.

use std::collections::{BTreeMap, HashMap};
use std::ops::Range;
use std::path::{Path, PathBuf};
use std::rc::Rc;

use syn::spanned::Spanned;
use syn::{Item, ItemMod};

use super::names::{Import, Mentions, read_use_tree};
use super::tokens::Lexed;
use super::tree::{Contents, External, Macro, Module, ModuleId, Tree, Unit, UnitId};
use super::{cfg, includes};
use crate::bundle::parts::BundleParts;
use crate::error::{Result, bail, error};
use crate::files::Shown;
use crate::lang::rust::{Crate, Dependency};

const DEEPEST_NESTING: usize = 64;

pub fn load<'a>(parts: &BundleParts<'a>, entry: &Path) -> Result<Tree<'a>> {
    let mut loader = Loader {
        parts,
        tree: Tree::default(),
        units: HashMap::new(),
    };
    loader.unit(None, entry, &parts.crates.dependencies)?;
    let mut tree = loader.tree;

    // Each crate becomes a module at the top, under a name that is free there.
    let top = &tree.modules[0].contents;
    let children = top
        .children
        .iter()
        .map(|&child| tree.modules[child].name.clone());
    let nested = top.imports.iter().filter(|import| import.path.len() > 1);
    let imported = nested.filter_map(|import| import.name.clone());
    let mut taken: Vec<String> = children
        .chain(imported)
        .chain(top.defined.keys().cloned())
        .collect();
    for unit in &mut tree.units[1..] {
        while taken.contains(&unit.name) {
            unit.name.push('_');
        }
        taken.push(unit.name.clone());
    }
    Ok(tree)
}

/// Where the files of a module's children are.
#[derive(Clone)]
struct Folders {
    plain: PathBuf,
    /// For those with a `#[path]`.
    pathed: PathBuf,
}

impl Folders {
    fn both(folder: PathBuf) -> Self {
        Self {
            plain: folder.clone(),
            pathed: folder,
        }
    }
}

fn parse(path: &Path) -> Result<(Rc<Lexed>, syn::File)> {
    let source = includes::read_expanded(path, 0)?;
    let file = syn::parse_file(&source.text).map_err(|error| {
        let place = format!("{}:{}", path.shown(), error.span().start().line);
        let help = "write it in the syntax of Rust 2021, or do without it";
        error!("cannot bundle {place}: {error}", help = "{help}")
    })?;
    Ok((Rc::new(source), file))
}

struct Loader<'a, 'b> {
    parts: &'b BundleParts<'a>,
    tree: Tree<'a>,
    /// By place in the crate graph.
    units: HashMap<usize, UnitId>,
}

impl<'a> Loader<'a, '_> {
    fn unit(
        &mut self,
        origin: Option<&'a Crate>,
        root_file: &Path,
        dependencies: &[Dependency],
    ) -> Result<UnitId> {
        let (unit, root) = (self.tree.units.len(), self.tree.modules.len());
        let parsed = match origin {
            Some(origin) if origin.is_proc_macro => Err(error!("it is a proc macro")),
            Some(origin) if origin.has_build_script => Err(error!("it has a build script")),
            Some(_) => parse(root_file),
            None => Ok(parse(root_file)?),
        };
        let name = origin.map_or(String::new(), |origin| origin.lib_name.clone());
        let obstacle = parsed
            .as_ref()
            .err()
            .map(|error| error.message().to_string());
        let (source, items) = match parsed {
            Ok((source, file)) => (source, file.items),
            Err(_) => (
                Rc::new(Lexed {
                    text: String::new(),
                    tokens: Vec::new(),
                }),
                Vec::new(),
            ),
        };
        self.tree.modules.push(Module {
            unit,
            parent: None,
            name: name.clone(),
            body: 0..source.text.len(),
            source,
            declaration: 0..0,
            is_own_file: true,
            is_library: origin.is_some(),
            has_macro_use: false,
            contents: Contents::default(),
        });
        let is_blocked = obstacle.is_some();
        self.tree.units.push(Unit {
            origin,
            root,
            name,
            prelude: BTreeMap::new(),
            macro_sources: Vec::new(),
            macros: Vec::new(),
            obstacle,
        });
        for dependency in dependencies.iter().filter(|_| !is_blocked) {
            let external = self.external(dependency.index)?;
            self.tree.units[unit]
                .prelude
                .insert(dependency.name.clone(), external);
        }
        self.fill(root, &items, &Folders::both(root_file.with_file_name("")))?;
        Ok(unit)
    }

    fn external(&mut self, index: usize) -> Result<External> {
        let origin = &self.parts.crates.crates[index];
        if origin.is_provided_by(&self.parts.stage.online) {
            return Ok(External::Installed(origin.lib_name.clone()));
        }
        if !self.units.contains_key(&index) {
            let unit = self.unit(Some(origin), &origin.root_file, &origin.dependencies)?;
            self.units.insert(index, unit);
        }
        Ok(External::Inlined(self.units[&index]))
    }

    fn fill(&mut self, module: ModuleId, items: &[Item], folders: &Folders) -> Result<()> {
        let Module {
            unit, ref source, ..
        } = self.tree.modules[module];
        let (source, features) = (source.clone(), self.tree.units[unit].features());
        let mut contents = Contents::default();
        for item in items {
            let span = item.span().byte_range();
            let tokens = source.within(&span);
            let attributes = cfg::attributes(&source, tokens.start, features);
            let attribute = |name: &str| {
                attributes
                    .iter()
                    .find(|attribute| source.word(attribute.start) == name)
                    .cloned()
            };
            let ends =
                std::iter::successors(Some(tokens.start), |&at| Some(source.attribute(at)?.1));
            let is_public = source.word(ends.last().unwrap_or(tokens.start)) == "pub";
            let import = Import {
                is_public,
                holders: vec![span.clone()],
                ..Import::default()
            };
            let has_macro_use = attribute("macro_use").is_some();
            match item {
                _ if cfg::excludes(&source, &attributes, features) => contents.excluded.push(span),
                Item::Use(item) => {
                    let start = source.within(&item.use_token.span.byte_range()).end;
                    read_use_tree(&source, start, import, &mut contents.imports)
                }
                Item::ExternCrate(item) => {
                    let name = item
                        .rename
                        .as_ref()
                        .map_or(&item.ident, |rename| &rename.1)
                        .to_string();
                    let import = Import {
                        path: vec![item.ident.to_string()],
                        name: Some(name),
                        ..import
                    };
                    self.note_extern_crate(module, &import, has_macro_use);
                    contents.extern_crates.push(import);
                }
                Item::Mod(item) => {
                    let path = attribute("path").and_then(|path| source.string(path.start + 2));
                    match self.child(module, item, path, has_macro_use, folders)? {
                        Some(child) => contents.children.push(child),
                        None => contents.excluded.push(span),
                    }
                }
                _ => {
                    if let Item::Macro(syn::ItemMacro {
                        ident: Some(name), ..
                    }) = item
                    {
                        let export = attribute("macro_export");
                        self.tree.units[unit].macros.push(Macro {
                            name: name.to_string(),
                            module,
                            name_token: source.within(&name.span().byte_range()).start,
                            has_local_inner_macros: export.as_ref().is_some_and(|it| it.len() > 1),
                            is_exported: export.is_some(),
                        });
                    }
                    describe(item, &source, features, is_public, &mut contents);
                    contents.mentions.add(&source, tokens);
                    contents.items.push(span);
                }
            }
        }
        contents.imports.append(&mut contents.mentions.imports);
        self.tree.modules[module].contents = contents;
        Ok(())
    }

    /// At a crate's root, `extern crate` names the crate for all modules.
    fn note_extern_crate(&mut self, module: ModuleId, import: &Import, has_macro_use: bool) {
        let id = self.tree.modules[module].unit;
        let unit = &mut self.tree.units[id];
        let external = match import.path[0].as_str() {
            "self" => External::Inlined(id),
            name => unit
                .prelude
                .get(name)
                .cloned()
                .unwrap_or(External::Installed(name.to_owned())),
        };
        if let (External::Inlined(source), true) = (&external, has_macro_use) {
            unit.macro_sources.push(*source);
        }
        if unit.root == module {
            unit.prelude
                .extend(import.name.clone().map(|name| (name, external)));
        }
    }

    /// `None` for a module that no submitted build has.
    fn child(
        &mut self,
        parent: ModuleId,
        item: &ItemMod,
        path: Option<String>,
        has_macro_use: bool,
        folders: &Folders,
    ) -> Result<Option<ModuleId>> {
        let name = item.ident.to_string().trim_start_matches("r#").to_owned();
        if self.tree.lineage(parent).count() > DEEPEST_NESTING {
            bail!(
                "cannot bundle the module `{name}`: it contains itself",
                help = "check its #[path]"
            );
        }
        let file: syn::File;
        let (source, body, items, folders): (Rc<Lexed>, Range<usize>, &[Item], Folders) =
            match &item.content {
                Some((brace, items)) => {
                    let braces = brace.span.join().byte_range();
                    let folder =
                        path.map_or(folders.plain.join(&name), |path| folders.pathed.join(path));
                    let source = self.tree.modules[parent].source.clone();
                    (
                        source,
                        braces.start + 1..braces.end - 1,
                        items,
                        Folders::both(folder),
                    )
                }
                None => {
                    let beside = folders.plain.join(format!("{name}.rs"));
                    let found = match path {
                        Some(path) => folders.pathed.join(path),
                        None if beside.is_file() => beside.clone(),
                        None => folders.plain.join(&name).join("mod.rs"),
                    };
                    // It compiled without this file, so some `cfg` rules the module out.
                    if !found.is_file() {
                        return Ok(None);
                    }
                    let source: Rc<Lexed>;
                    (source, file) = parse(&found)?;
                    let pathed = found.with_file_name("");
                    let has_path = item.attrs.iter().any(|it| it.path().is_ident("path"));
                    let is_plain = found == beside && !has_path;
                    let plain = if is_plain {
                        folders.plain.join(&name)
                    } else {
                        pathed.clone()
                    };
                    (
                        source.clone(),
                        0..source.text.len(),
                        &file.items,
                        Folders { plain, pathed },
                    )
                }
            };
        let Module {
            unit, is_library, ..
        } = self.tree.modules[parent];
        let features = self.tree.units[unit].features();
        let mut inner = cfg::attributes(&source, source.within(&body).start, features);
        inner.retain(|attribute| source.word(attribute.start.wrapping_sub(2)) == "!");
        if cfg::excludes(&source, &inner, features) {
            return Ok(None);
        }
        let (child, is_own_file) = (self.tree.modules.len(), item.content.is_none());
        self.tree.modules.push(Module {
            unit,
            parent: Some(parent),
            name,
            has_macro_use: has_macro_use
                || inner
                    .iter()
                    .any(|attribute| source.word(attribute.start) == "macro_use"),
            source,
            body,
            declaration: item.span().byte_range(),
            is_own_file,
            is_library: is_library || is_own_file,
            contents: Contents::default(),
        });
        self.fill(child, items, &folders)?;
        Ok(Some(child))
    }
}

/// Notes what an item defines and implements.
fn describe(
    item: &Item,
    source: &Lexed,
    features: &[String],
    is_public: bool,
    contents: &mut Contents,
) {
    let mentioned = |span: Range<usize>| {
        let mut mentions = Mentions::default();
        mentions.add(source, source.within(&span));
        mentions
    };
    let name = match item {
        Item::Const(item) => &item.ident,
        Item::Enum(item) => &item.ident,
        Item::Fn(item) => &item.sig.ident,
        Item::Static(item) => &item.ident,
        Item::Struct(item) => &item.ident,
        Item::Type(item) => &item.ident,
        Item::Union(item) => &item.ident,
        Item::Trait(item) => {
            let tokens = source.within(&item.span().byte_range());
            let starts_member =
                |at: usize| matches!(source.word_before(at), "fn" | "const" | "type");
            let members = tokens
                .filter(|&at| starts_member(at))
                .filter_map(|at| source.ident(at));
            contents
                .traits
                .push((item.ident.to_string(), members.map(str::to_owned).collect()));
            &item.ident
        }
        Item::Impl(item) => {
            let implemented = item
                .trait_
                .as_ref()
                .map_or(item.self_ty.span(), |it| it.0.span());
            let head = implemented.byte_range().start..item.self_ty.span().byte_range().end;
            contents
                .impls
                .push(mentioned(head).paths.into_iter().collect());
            let is_excluded = |span: &Range<usize>| {
                let attributes = cfg::attributes(source, source.within(span).start, features);
                cfg::excludes(source, &attributes, features)
            };
            let members = item.items.iter().map(|member| member.span().byte_range());
            return contents.excluded.extend(members.filter(is_excluded));
        }
        Item::Macro(syn::ItemMacro { ident: Some(_), .. }) => return,
        // What a macro call expands to is unknown: it may define any of its words, or implement traits.
        _ => {
            let Mentions { paths, words, .. } = mentioned(item.span().byte_range());
            contents.macro_calls.push(paths.into_iter().collect());
            let tokens = source.within(&item.span().byte_range());
            let names = tokens.filter(|&at| matches!(source.word_before(at), "fn" | "mod"));
            let declared: Vec<&str> = names.filter_map(|at| source.ident(at)).collect();
            let likely = words.into_iter().filter(|word| {
                word.starts_with(char::is_uppercase) || declared.contains(&word.as_str())
            });
            return contents.generated.extend(likely);
        }
    };
    contents.defined.insert(
        name.to_string().trim_start_matches("r#").to_owned(),
        is_public,
    );
}
