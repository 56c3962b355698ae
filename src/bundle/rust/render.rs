//! Writes out the reachable Rust modules by editing their text: `mod a;` becomes `mod a { … }`,
//! what cannot be reached is removed, and imports are made to lead to the inlined crates.
//!
//! *Library code* is all that is outside the solution's own file. A module is *present* if it is in
//! the bundle at all, and *live* if its items are too. A *span* is a range of bytes.

use std::ops::Range;

use super::added_imports::{added_imports, lifted_macros, shadows_its_crate};
use super::cfg;
use super::paths::Import;
use super::reach::Reachable;
use super::rewrite::token_edits;
use super::tree::{
    ExternCrate, ImportId, Module, ModuleId, ModuleTree, SOLUTION_CRATE, SOLUTION_ROOT,
};
use crate::bundle::edit::{Edit, leading_line_break_length};

pub struct Renderer<'a> {
    pub tree: &'a ModuleTree<'a>,
    pub reachable: &'a Reachable,
}

pub struct RenderedSolution {
    /// The solution's own file, without its `mod a;` items.
    pub own_code: String,
    /// Each of those items that is needed, as `mod a { … }`. They go after the solution.
    pub moved_modules: Vec<String>,
}

impl Renderer<'_> {
    pub fn render_solution(&self) -> RenderedSolution {
        let root = &self.tree.modules[SOLUTION_ROOT];
        let mut edits = self.module_edits(SOLUTION_ROOT);
        let mut moved_modules: Vec<String> = Vec::new();
        for &child_id in &root.contents.children {
            let child = &self.tree.modules[child_id];
            if !child.has_own_file {
                continue;
            }
            if self.is_present(child_id) {
                moved_modules.push(root.source.edited(child.declaration.clone(), &edits));
            }
            edits.push(Edit::remove(with_line_break(root, &child.declaration)));
        }
        RenderedSolution {
            own_code: self.edited_body(SOLUTION_ROOT, &edits),
            moved_modules,
        }
    }

    /// Returns what goes between a module's braces.
    pub fn render_body(&self, id: ModuleId) -> String {
        self.edited_body(id, &self.module_edits(id))
    }

    fn edited_body(&self, id: ModuleId, edits: &[Edit]) -> String {
        let module = &self.tree.modules[id];
        module.source.edited(module.body.clone(), edits)
            + &added_imports(self.tree, self.reachable, id)
    }

    fn is_present(&self, id: ModuleId) -> bool {
        self.reachable.present_modules.contains(&id)
    }

    /// Lists all the edits to a module's text. Of two edits to one span only the first is made, so
    /// the removals come first.
    fn module_edits(&self, id: ModuleId) -> Vec<Edit> {
        let module = &self.tree.modules[id];
        let mut edits: Vec<Edit> = Vec::new();
        edits.extend(self.unneeded_items(id).into_iter().map(Edit::remove));
        edits.extend(self.import_edits(id));
        for &child in &module.contents.children {
            if self.is_present(child) {
                self.inline_child(module, child, &mut edits);
            }
        }
        let extern_crates = module.contents.extern_crates.iter();
        edits.extend(extern_crates.filter_map(|import| self.extern_crate_edit(id, import)));
        // Library modules move to after the solution's code, where their `#[macro_use]` no longer
        // serves it. So their macros are exported instead.
        for definition in lifted_macros(self.tree, self.reachable) {
            if definition.module == id && !definition.is_exported {
                // The tokens are `macro_rules`, `!` and the name.
                let keyword = definition.name_token - 2;
                let exported = "#[macro_export]\nmacro_rules";
                edits.push(module.source.replace(keyword..keyword + 1, exported));
            }
        }
        edits.extend(token_edits(self.tree, id));
        edits
    }

    /// Lists the spans of the tests, items and child modules that the bundle does without.
    fn unneeded_items(&self, id: ModuleId) -> Vec<Range<usize>> {
        let module = &self.tree.modules[id];
        let mut spans: Vec<Range<usize>> = Vec::new();
        if module.is_library {
            spans.extend_from_slice(&module.contents.excluded);
        }
        if !self.reachable.live_modules.contains(&id) {
            spans.extend_from_slice(&module.contents.items);
        }
        for &child in &module.contents.children {
            if !self.is_present(child) {
                spans.push(self.tree.modules[child].declaration.clone());
            }
        }
        spans
    }

    fn inline_child(&self, parent: &Module, child_id: ModuleId, edits: &mut Vec<Edit>) {
        let child = &self.tree.modules[child_id];
        let body = self.render_body(child_id);
        if child.has_own_file {
            let semicolon = child.declaration.end - 1..child.declaration.end;
            edits.push(Edit::replace(semicolon, format!(" {{\n{body}\n}}")));
            if let Some(span) = path_attribute_span(parent, child) {
                edits.push(Edit::remove(span));
            }
        } else {
            let with_braces = child.body.start - 1..child.body.end + 1;
            edits.push(Edit::replace(with_braces, format!("{{{body}}}")));
        }
    }

    /// Removes the imports that are not needed, and corrects the paths of the others.
    fn import_edits(&self, module: ModuleId) -> Vec<Edit> {
        let mut kept: Vec<&Import> = Vec::new();
        let mut dropped: Vec<&Import> = Vec::new();
        for (id, import) in self.tree.imports_of(module) {
            if self.keeps_import(id) {
                kept.push(import);
            } else {
                dropped.push(import);
            }
        }
        let mut edits: Vec<Edit> = Vec::new();
        for span in dropped.iter().flat_map(|import| &import.enclosing_spans) {
            let holds_kept_import = kept
                .iter()
                .any(|import| import.enclosing_spans.contains(span));
            if !holds_kept_import {
                edits.push(Edit::remove(span.clone()));
            }
        }
        edits.extend(
            kept.iter()
                .filter_map(|import| self.import_path_edit(module, import)),
        );
        edits
    }

    fn keeps_import(&self, id: ImportId) -> bool {
        let import = self.tree.import(id);
        // An import inside a function or a macro stays or goes with that item.
        let items = &self.tree.modules[id.module].contents.items;
        let is_inside_item = match import.enclosing_spans.first() {
            Some(outermost) => items.iter().any(|item| item.contains(&outermost.start)),
            None => true,
        };
        is_inside_item
            || (self.reachable.imports.contains(&id)
                && !self.only_names_inlined_crate(id.module, import))
    }

    /// Recognises `use lib;`, which one of the module's added imports replaces.
    fn only_names_inlined_crate(&self, module: ModuleId, import: &Import) -> bool {
        let [name] = &import.path[..] else {
            return false;
        };
        let dependency = self.tree.crate_of(module).extern_prelude.get(name);
        import.is_named(name) && matches!(dependency, Some(ExternCrate::Inlined(_)))
    }

    /// Makes an import's path start with `crate::`, if it would not be found in the bundle
    /// otherwise.
    fn import_path_edit(&self, id: ModuleId, import: &Import) -> Option<Edit> {
        let module = &self.tree.modules[id];
        let own_crate = self.tree.crate_of(id);
        let at = import.first_token;
        // `token_edits` sees to `::lib` and `$crate`.
        if matches!(module.source.word_before(at), "::" | "$") {
            return None;
        }
        let first_word = module.source.word(at);
        let names_own_macro = module.crate_id != SOLUTION_CRATE
            && matches!(&import.path[..], [name] if own_crate.exports_macro(name));
        let is_relative_to_root = import
            .path
            .first()
            .is_some_and(|first| own_crate.is_relative_to_root(first));
        // `use fen::fen;` takes the name of its crate, so that crate is named in full. An exported
        // macro and, in edition 2015, any import are found from the crate's root, which is now a
        // module.
        let replacement = match own_crate.extern_prelude.get(first_word) {
            Some(ExternCrate::Inlined(other)) if shadows_its_crate(import) => {
                format!("crate::{}", self.tree.crates[*other].name)
            }
            _ if names_own_macro || is_relative_to_root => {
                format!("crate::{}::{first_word}", own_crate.name)
            }
            _ => return None,
        };
        Some(module.source.replace(at..at + 1, replacement))
    }

    /// Turns an `extern crate` of an inlined crate into a `use`.
    fn extern_crate_edit(&self, id: ModuleId, import: &Import) -> Option<Edit> {
        let prelude = &self.tree.crate_of(id).extern_prelude;
        let crate_name = &import.path[0];
        let local_name = import.name.as_ref()?;
        let visibility = if import.is_public {
            "pub"
        } else {
            "pub(crate)"
        };
        let replacement = match prelude.get(crate_name).or(prelude.get(local_name)) {
            // This is `extern crate self`, which still holds for the solution.
            Some(ExternCrate::Inlined(SOLUTION_CRATE)) => return None,
            Some(ExternCrate::Inlined(other)) => {
                let other = &self.tree.crates[*other];
                let is_in_scope_already = id == SOLUTION_ROOT && *local_name == other.name;
                if self.is_present(other.root) && !is_in_scope_already {
                    format!("{visibility} use crate::{} as {local_name};", other.name)
                } else {
                    String::new()
                }
            }
            // The crate is not inlined, so the solution's own `extern crate` stays.
            _ if self.tree.modules[id].crate_id == SOLUTION_CRATE => return None,
            // The item is written anew, since its `#[macro_use]` is only allowed at a crate's root.
            _ => format!("{visibility} extern crate {crate_name} as {local_name};"),
        };
        let whole_item = import.enclosing_spans[0].clone();
        Some(Edit::replace(whole_item, replacement))
    }
}

/// Extends a span over its line break, if it has its line to itself.
fn with_line_break(module: &Module, span: &Range<usize>) -> Range<usize> {
    let before = &module.source.text[..span.start];
    let after = &module.source.text[span.end..module.body.end];
    if before.is_empty() || before.ends_with('\n') {
        span.start..span.end + leading_line_break_length(after)
    } else {
        span.clone()
    }
}

/// Finds a module's `#[path = "…"]`. This matters only in the solution's own file, since library
/// code loses the attribute along with its other needless ones.
fn path_attribute_span(parent: &Module, child: &Module) -> Option<Range<usize>> {
    let source = &parent.source;
    let first_token = source.first_token_from(child.declaration.start);
    let attributes = cfg::active_attributes(source, first_token, &[]);
    let inside_brackets = attributes.into_iter().find(|attribute| {
        source.word(attribute.start) == "path" && source.word_before(attribute.start) == "["
    })?;
    // This takes in the `#[` and the `]`.
    Some(source.span(inside_brackets.start - 2..inside_brackets.end + 1))
}
