//! Writes out the modules that are needed, by editing their text.

use std::collections::BTreeSet;
use std::ops::Range;

use super::cfg;
use super::names::Import;
use super::reach::Reach;
use super::rewrite::{exported_name, token_edits};
use super::tokens::Edit;
use super::tree::{External, Macro, Module, ModuleId, SOLUTION, Tree};

pub struct Renderer<'a> {
    pub tree: &'a Tree<'a>,
    pub reach: &'a Reach,
}

impl Renderer<'_> {
    /// The solution's own code, and each top-level module that it keeps in another file.
    pub fn solution(&self) -> (String, Vec<String>) {
        let root = &self.tree.modules[SOLUTION];
        let mut edits = self.edits(SOLUTION);
        let mut moved: Vec<String> = Vec::new();
        let is_in_own_file = |child: &&ModuleId| self.tree.modules[**child].is_own_file;
        for child in root.contents.children.iter().filter(is_in_own_file) {
            let declaration = self.tree.modules[*child].declaration.clone();
            if self.reach.present.contains(child) {
                moved.push(root.source.edited(declaration.clone(), &edits));
            }
            edits.push((self.with_line_end(root, declaration), String::new()));
        }
        (
            root.source.edited(root.body.clone(), &edits) + &self.additions(SOLUTION),
            moved,
        )
    }

    /// What goes between a module's braces.
    pub fn body(&self, id: ModuleId) -> String {
        let module = &self.tree.modules[id];
        module.source.edited(module.body.clone(), &self.edits(id)) + &self.additions(id)
    }

    fn with_line_end(&self, module: &Module, span: Range<usize>) -> Range<usize> {
        let (before, after) = (
            &module.source.text[..span.start],
            &module.source.text[span.end..module.body.end],
        );
        let is_whole_line = before.is_empty() || before.ends_with('\n');
        let ends = ["\n", "\r\n"];
        let end = ends
            .into_iter()
            .find(|end| is_whole_line && after.starts_with(end));
        span.start..span.end + end.map_or(0, str::len)
    }

    fn edits(&self, id: ModuleId) -> Vec<Edit> {
        let module = &self.tree.modules[id];
        let contents = &module.contents;
        let mut edits: Vec<Edit> = Vec::new();
        let mut removed: Vec<Range<usize>> = Vec::new();
        removed.extend(
            contents
                .excluded
                .iter()
                .filter(|_| module.is_library)
                .cloned(),
        );
        removed.extend(
            contents
                .items
                .iter()
                .filter(|_| !self.reach.live.contains(&id))
                .cloned(),
        );
        for &child_id in &contents.children {
            let child = &self.tree.modules[child_id];
            if !self.reach.present.contains(&child_id) {
                removed.push(child.declaration.clone());
                continue;
            }
            let (body, end) = (self.body(child_id), child.declaration.end);
            if child.is_own_file {
                edits.push((end - 1..end, format!(" {{\n{body}\n}}")));
                edits.extend(path_attribute(module, child));
            } else {
                edits.push((
                    child.body.start - 1..child.body.end + 1,
                    format!("{{{body}}}"),
                ));
            }
        }
        let (kept, gone): (Vec<_>, Vec<_>) =
            contents
                .imports
                .iter()
                .zip(0..)
                .partition(|&(import, index)| {
                    let is_inner = import.holders.first().is_none_or(|outer| {
                        contents
                            .items
                            .iter()
                            .any(|item| item.contains(&outer.start))
                    });
                    is_inner
                        || self.reach.imports.contains(&(id, index))
                            && !self.names_a_crate(id, import)
                });
        let holders = gone.iter().flat_map(|(import, _)| &import.holders);
        let is_kept = |holder: &Range<usize>| kept.iter().any(|it| it.0.holders.contains(holder));
        removed.extend(holders.filter(|holder| !is_kept(holder)).cloned());
        edits.extend(
            kept.iter()
                .filter_map(|(import, _)| self.import_edit(id, import)),
        );
        edits.extend(
            contents
                .extern_crates
                .iter()
                .filter_map(|it| self.extern_crate_edit(id, it)),
        );

        let lifted = self
            .lifted_macros()
            .filter(|found| found.module == id && !found.is_exported);
        let keyword = |found: &Macro| {
            module
                .source
                .span(found.name_token - 2..found.name_token - 1)
        };
        edits.extend(lifted.map(|it| (keyword(it), "#[macro_export]\nmacro_rules".to_owned())));
        // Of two edits to one span, the first is made.
        let removals = removed.into_iter().map(|span| (span, String::new()));
        removals
            .chain(edits)
            .chain(token_edits(self.tree, id))
            .collect()
    }

    /// `use lib;`, which the module's additions stand in for.
    fn names_a_crate(&self, id: ModuleId, import: &Import) -> bool {
        let is_inlined = |name: &String| {
            matches!(
                self.tree.unit_of(id).prelude.get(name),
                Some(External::Inlined(_))
            )
        };
        matches!(&import.path[..], [name] if import.name.as_ref() == Some(name) && is_inlined(name))
    }

    fn import_edit(&self, id: ModuleId, import: &Import) -> Option<Edit> {
        let (module, unit) = (&self.tree.modules[id], self.tree.unit_of(id));
        let names_own_macro =
            module.unit != SOLUTION && matches!(&import.path[..], [name] if unit.exports(name));
        let is_prefixed = matches!(module.source.word_before(import.first), "::" | "$");
        let first = module.source.word(import.first);
        let replacement = match unit.prelude.get(first) {
            _ if is_prefixed => return None,
            Some(External::Inlined(other)) if shadows_its_crate(import) => {
                format!("crate::{}", self.tree.units[*other].name)
            }
            _ if names_own_macro || self.tree.starts_at_root(id, &import.path) => {
                format!("crate::{}::{first}", unit.name)
            }
            _ => return None,
        };
        Some((
            module.source.span(import.first..import.first + 1),
            replacement,
        ))
    }

    fn extern_crate_edit(&self, id: ModuleId, import: &Import) -> Option<Edit> {
        let (module, unit) = (&self.tree.modules[id], self.tree.unit_of(id));
        let (name, span) = (import.name.as_ref()?, import.holders[0].clone());
        let visibility = if import.is_public {
            "pub "
        } else {
            "pub(crate) "
        };
        let replacement = match unit.prelude.get(&import.path[0]).or(unit.prelude.get(name)) {
            Some(External::Inlined(SOLUTION)) => return None,
            Some(External::Inlined(other)) => {
                let other = &self.tree.units[*other];
                let is_needed = self.reach.present.contains(&other.root)
                    && (id != SOLUTION || *name != other.name);
                let line = format!("{visibility}use crate::{} as {name};", other.name);
                if is_needed { line } else { String::new() }
            }
            _ if module.unit == SOLUTION => return None,
            // Written anew, since `#[macro_use]` is only allowed at a crate's root.
            _ => format!("{visibility}extern crate {} as {name};", import.path[0]),
        };
        Some((span, replacement))
    }

    /// Macros that `#[macro_use] mod` gives to the code after it. That code now comes first, so they are exported.
    fn lifted_macros(&self) -> impl Iterator<Item = &Macro> {
        let (tree, macros) = (self.tree, &self.tree.units[SOLUTION].macros);
        macros.iter().filter(move |found| {
            let mut way_up = tree
                .lineage(found.module)
                .filter(|&module| module != SOLUTION);
            let is_shadowed = macros.iter().any(|other| {
                other.name == found.name
                    && other.module != found.module
                    && (other.is_exported || !tree.modules[other.module].is_library)
            });
            self.reach.live.contains(&found.module)
                && tree.modules[found.module].is_library
                && !is_shadowed
                && way_up.all(|module| tree.modules[module].has_macro_use)
        })
    }

    /// The imports that stand in for what rustc offers every module of a crate.
    fn additions(&self, id: ModuleId) -> String {
        let (tree, module, unit) = (self.tree, &self.tree.modules[id], self.tree.unit_of(id));
        let contents = &module.contents;
        let numbered = contents.imports.iter().zip(0..);
        let reached = numbered.filter(|it| self.reach.imports.contains(&(id, it.1)));
        let imports = || reached.clone().map(|(import, _)| import);
        let is_exported = |it: &&Macro| it.is_exported && self.reach.live.contains(&it.module);
        let is_live = self.reach.live.contains(&id);
        let is_used = |name: &String| {
            is_live && contents.mentions.words.contains(name)
                || imports().any(|import| import.path.first() == Some(name))
        };
        let is_imported = |name: &String| {
            imports()
                .chain(&contents.extern_crates)
                .any(|import| import.name.as_ref() == Some(name) && import.path[0] != *name)
        };
        let is_declared = |name: &String| {
            imports().any(|import| shadows_its_crate(import) && import.path[0] == *name)
                || contents
                    .children
                    .iter()
                    .any(|&child| tree.modules[child].name == *name)
                || contents
                    .extern_crates
                    .iter()
                    .any(|import| import.name.as_ref() == Some(name))
        };

        let mut lines: BTreeSet<String> = BTreeSet::new();
        for (name, external) in unit
            .prelude
            .iter()
            .filter(|(name, _)| is_used(name) && !is_declared(name))
        {
            let is_passed_on =
                imports().any(|import| import.is_public && import.path == [name.clone()]);
            lines.extend(match external {
                External::Inlined(other)
                    if *other != SOLUTION
                        && self.reach.present.contains(&tree.units[*other].root) =>
                {
                    let (holder, visibility) = (
                        &tree.units[*other].name,
                        if is_passed_on { "pub " } else { "" },
                    );
                    (id != SOLUTION || holder != name).then(|| {
                        format!("{visibility}use crate::{holder} as {name};")
                            .replace(&format!("::{name} as {name};"), &format!("::{name};"))
                    })
                }
                External::Installed(real)
                    if real != name || real == "alloc" && module.unit != SOLUTION =>
                {
                    Some(format!("extern crate {real} as {name};"))
                }
                _ => None,
            });
        }
        for other in unit
            .macro_sources
            .iter()
            .map(|&other| &tree.units[other])
            .filter(|_| is_live)
        {
            let free = other.macros.iter().filter(is_exported).filter(|found| {
                !is_imported(&found.name) && !unit.macros.iter().any(|own| own.name == found.name)
            });
            lines.extend(free.map(|found| {
                format!(
                    "use crate::{} as {};",
                    exported_name(other, found),
                    found.name
                )
            }));
        }
        if id != SOLUTION && !module.is_library {
            let lifted = self
                .lifted_macros()
                .filter(|found| !is_imported(&found.name));
            lines.extend(lifted.map(|found| format!("use crate::{};", found.name)));
        }
        if id != SOLUTION && unit.root == id {
            lines.extend(unit.macros.iter().filter(is_exported).map(|found| {
                format!(
                    "pub use crate::{} as {};",
                    exported_name(unit, found),
                    found.name
                )
            }));
        }
        let allowance = if module.is_library {
            ""
        } else {
            "#[allow(unused_imports)] "
        };
        lines
            .into_iter()
            .map(|line| format!("\n{allowance}{line}\n"))
            .collect()
    }
}

/// The solution's own `#[path]` attributes, which library code loses with its other needless ones.
fn path_attribute(parent: &Module, child: &Module) -> Option<Edit> {
    let source = &parent.source;
    let attributes = cfg::attributes(source, source.within(&child.declaration).start, &[]);
    let path = attributes.into_iter().find(|attribute| {
        source.word(attribute.start) == "path" && source.word_before(attribute.start) == "["
    })?;
    Some((source.span(path.start - 2..path.end + 1), String::new()))
}

/// `use fen::fen;`
fn shadows_its_crate(import: &Import) -> bool {
    import.path.len() > 1 && import.name.as_ref() == import.path.first()
}
