//! Joins the reachable Rust modules into a *draft*, which is a bundle before pruning, and turns
//! what pruning leaves of it into the finished bundle.
//!
//! *Pruning* drops single unused items. It never touches the solution's own file, only the *library
//! code*, which is all the rest.

use super::includes::is_include;
use super::layout::lay_out;
use super::prune::{ItemId, ItemKind, Outline};
use super::reach::{Extent, Reachable, find_reachable};
use super::render::Renderer;
use super::tokens::Lexed;
use super::tree::ModuleTree;
use crate::bundle::parts::{Bundle, BundleParts, Layout, MAX_QUOTED_LENGTH};
use crate::error::{Result, bail, error};
use crate::text::{clip, escape};

pub struct Draft<'a> {
    parts: &'a BundleParts<'a>,
    tree: &'a ModuleTree<'a>,
    /// The solution's own code, and then the library code.
    pub source: Lexed,
    /// The byte at which the library code starts.
    pub library_start: usize,
    pub reachable: Reachable,
}

impl<'a> Draft<'a> {
    /// Writes the draft. A crate that cannot be inlined becomes an empty module, which is enough if
    /// nothing of it is used.
    pub fn new(parts: &'a BundleParts, tree: &'a ModuleTree, extent: Extent) -> Result<Self> {
        let reachable = find_reachable(tree, extent);
        let renderer = Renderer {
            tree,
            reachable: &reachable,
        };
        let solution = renderer.render_solution();
        let mut library = String::new();
        for module in &solution.moved_modules {
            library += &format!("#[allow(unused)]\n{module}\n");
        }
        // The first crate is the solution.
        for dependency in &tree.crates[1..] {
            if reachable.present_modules.contains(&dependency.root) {
                let name = &dependency.name;
                let body = renderer.render_body(dependency.root);
                library += &format!("#[allow(warnings)]\npub mod {name} {{\n{body}\n}}\n");
            }
        }

        let library = lex(parts, library)?;
        let mut text = solution.own_code;
        let library_start = text.len();
        if !library.tokens.is_empty() {
            text.push('\n');
            text += &lay_out(&library, 0..library.tokens.len(), Layout::Readable);
        }
        Ok(Self {
            parts,
            tree,
            source: lex(parts, text)?,
            library_start,
            reachable,
        })
    }

    pub fn has_library_code(&self) -> bool {
        self.library_start < self.source.text.len()
    }

    pub fn finish_unpruned(&self) -> Result<Bundle> {
        self.finish(&self.source.text)
    }

    /// Makes the bundle from `text`, which is what pruning has left of this draft.
    pub fn finish(&self, text: &str) -> Result<Bundle> {
        if let Some(leftover) = self.find_file_reference(&lex(self.parts, text.to_owned())?) {
            bail!(
                "cannot bundle `{leftover}`: its file cannot be worked out",
                help = "give it a plain path, outside any macro or function"
            );
        }
        let (own_code, library) = text.split_at(self.library_start);
        let library = lex(self.parts, library.to_owned())?;
        let outline = Outline::new(&library, 0);
        Ok(self
            .parts
            .readable_or_minified(|layout| self.assemble(own_code, &outline, layout)))
    }

    /// Appends the top-level modules of the library code to the solution's code, and records the
    /// size of every module.
    fn assemble(&self, own_code: &str, library: &Outline, layout: Layout) -> Bundle {
        let text_of =
            |id: ItemId| lay_out(library.source, library.items[id].tokens.clone(), layout);
        let mut bundle = Bundle::default();
        let mut text = own_code.to_owned();
        for (id, item) in library.items.iter().enumerate() {
            if item.kind != ItemKind::Module {
                continue;
            }
            let mut path: Vec<&str> = library
                .ancestors(Some(id))
                .filter_map(|ancestor| library.name(ancestor))
                .collect();
            path.reverse();
            // Inner modules do not count here, since each has its size recorded separately.
            let size: usize = item
                .children
                .iter()
                .filter(|&&child| library.items[child].kind != ItemKind::Module)
                .map(|&child| text_of(child).len())
                .sum();
            bundle.add_piece(path.join("::"), size);

            if item.parent.is_none() {
                text.push('\n');
                text += &self.credit_line(path[0]).unwrap_or_default();
                text += &text_of(id);
            }
        }
        bundle.text = text.into_bytes();
        bundle
    }

    /// Writes the comment that gives a crate's name, version and licence. Returns `None` if the
    /// top-level module of this name is no crate.
    fn credit_line(&self, module_name: &str) -> Option<String> {
        let mut crates = self.tree.crates.iter();
        let metadata = crates
            .find(|bundled| bundled.name == module_name)?
            .metadata?;
        let licence = match &metadata.licence {
            Some(licence) => format!("licence: {}", escape(licence)),
            None => "no licence stated".to_owned(),
        };
        Some(format!(
            "// {} {}, {licence}\n",
            metadata.package, metadata.version
        ))
    }

    /// Returns the text of an `include!` or a `mod x;` that is still in the bundle.
    fn find_file_reference(&self, bundle: &Lexed) -> Option<String> {
        // The solution's own file keeps items such as `#[cfg(test)] mod tests;`. No submitted build
        // has those, so the files that they name do not matter.
        let mut excluded_items: Vec<&str> = Vec::new();
        for module in self.tree.modules.iter().filter(|module| !module.is_library) {
            for span in &module.contents.excluded {
                excluded_items.push(&module.source.text[span.clone()]);
            }
        }
        for at in 0..bundle.tokens.len() {
            // This is the `;` of `mod x;` or `mod $x;`, or the `(` of `include!(`.
            let last = bundle.skip_word(at + 1, "$") + 1;
            let is_module_file = bundle.word(at) == "mod" && bundle.word(last) == ";";
            if is_module_file || is_include(bundle, at) {
                let code = &bundle.text[bundle.span(at..bundle.after(last))];
                if !excluded_items.iter().any(|item| item.contains(code)) {
                    return Some(clip(code, MAX_QUOTED_LENGTH));
                }
            }
        }
        None
    }
}

fn lex(parts: &BundleParts, text: String) -> Result<Lexed> {
    Lexed::new(text).map_err(|error| error!("cannot bundle {}: {error}", parts.source.label))
}
