//! Bundles Rust: the solution as it was written, then its modules, then its crates.

mod cfg;
mod includes;
mod load;
mod names;
mod prune;
mod reach;
mod render;
mod rewrite;
#[cfg(test)]
mod tests;
mod tidy;
mod tokens;
mod tree;

use std::path::Path;

use super::parts::{Bundle, BundleParts, Layout, read_source};
use crate::compile::Build;
use crate::error::{Result, bail, error};
use crate::lang::rust::unused_spans;
use crate::text::{clip, escape};
use prune::{Calls, Kind, Outline};
use reach::{Extent, Reach};
use render::Renderer;
use tidy::tidy;
use tokens::Lexed;
use tree::Tree;

/// All the modules that may be needed, in one text.
struct Draft {
    source: Lexed,
    /// That of the solution's own code, which comes first.
    own_length: usize,
    reach: Reach,
}

/// Pruning cannot see all that macros do, so it holds back a little more until rustc is content.
pub fn bundle(build: &mut Build, parts: &BundleParts, entry: &Path) -> Result<Bundle> {
    if parts.others(entry).is_empty() && parts.crates.crates.is_empty() {
        return Bundle::unchanged(entry);
    }
    let tree = load::load(parts, entry)?;
    let reached = Draft::new(parts, &tree, Extent::Reached)?;
    if reached.own_length == reached.source.text.len() {
        let bundle = reached.finish(parts, &tree, &reached.source.text)?;
        // With provided crates alone, there is nothing to add.
        return if reached.source.text == read_source(entry)? {
            Bundle::unchanged(entry)
        } else {
            Ok(bundle)
        };
    }
    let mut lint = |text: &str| {
        parts
            .stage
            .put(text.as_bytes())
            .and_then(|()| unused_spans(build))
    };
    if let Some(text) = prune::pruned(
        &reached.source,
        reached.own_length,
        Calls::Pruned,
        &mut lint,
    )? {
        return reached.finish(parts, &tree, &text);
    }
    let whole = Draft::new(parts, &tree, Extent::Whole).ok();
    let drafts = || {
        [&reached].into_iter().chain(
            whole
                .iter()
                .filter(|it| it.source.text != reached.source.text),
        )
    };
    for draft in drafts() {
        if let Some(text) = prune::pruned(&draft.source, draft.own_length, Calls::Kept, &mut lint)?
        {
            return draft.finish(parts, &tree, &text);
        }
    }
    for draft in drafts() {
        if lint(&draft.source.text)?.is_some() {
            return draft.finish(parts, &tree, &draft.source.text);
        }
    }
    let mut used = tree
        .units
        .iter()
        .filter(|unit| reached.reach.present.contains(&unit.root));
    if let Some((origin, obstacle)) = used.find_map(|unit| unit.origin.zip(unit.obstacle.as_ref()))
    {
        bail!(
            "cannot bundle the crate `{}`: {obstacle}",
            origin.package,
            help = "do without it, or use --for with a judge that provides it"
        );
    }
    // Verifying it shows the compiler's message.
    reached.finish(parts, &tree, &reached.source.text)
}

fn lex(parts: &BundleParts, text: String) -> Result<Lexed> {
    Lexed::new(text).map_err(|error| error!("cannot bundle {}: {error}", parts.source.label))
}

impl Draft {
    /// A crate that cannot be inlined is an empty module, which does if nothing of it is used.
    fn new(parts: &BundleParts, tree: &Tree, extent: Extent) -> Result<Self> {
        let reach = reach::reach(tree, extent);
        let renderer = Renderer {
            tree,
            reach: &reach,
        };
        let (own, moved) = renderer.solution();
        let mut library: String = moved
            .iter()
            .map(|module| format!("#[allow(unused)]\n{module}\n"))
            .collect();
        for unit in tree
            .units
            .iter()
            .skip(1)
            .filter(|unit| reach.present.contains(&unit.root))
        {
            library += &format!(
                "#[allow(warnings)]\npub mod {} {{\n{}\n}}\n",
                unit.name,
                renderer.body(unit.root)
            );
        }
        let (own_length, library) = (own.len(), lex(parts, library)?);
        let source = match library.tokens.len() {
            0 => lex(parts, own)?,
            length => lex(
                parts,
                own + "\n" + &tidy(&library, 0..length, Layout::Readable),
            )?,
        };
        Ok(Self {
            source,
            own_length,
            reach,
        })
    }

    /// Lays out what is left of this draft, and credits each crate.
    fn finish(&self, parts: &BundleParts, tree: &Tree, text: &str) -> Result<Bundle> {
        if let Some(leftover) = reference_to_a_file(&lex(parts, text.to_owned())?, tree) {
            bail!(
                "cannot bundle `{leftover}`: its file cannot be worked out",
                help = "give it a plain path, outside any macro or function"
            );
        }
        let (own, library) = text.split_at(self.own_length);
        let library = lex(parts, library.to_owned())?;
        let outline = Outline::new(&library, 0);
        Ok(parts.fitted(|layout| {
            let (mut text, mut pieces) = (own.to_owned(), Vec::new());
            for (item, id) in outline
                .items
                .iter()
                .zip(0..)
                .filter(|it| it.0.kind == Kind::Module)
            {
                let laid_out = |id: usize| tidy(&library, outline.items[id].tokens.clone(), layout);
                let inner = item
                    .children
                    .iter()
                    .filter(|&&child| outline.items[child].kind != Kind::Module);
                let mut path: Vec<&str> = outline
                    .lineage(Some(id))
                    .filter_map(|it| outline.name(it))
                    .collect();
                path.reverse();
                pieces.push((
                    path.join("::"),
                    inner.map(|&child| laid_out(child).len()).sum(),
                ));
                if item.parent.is_none() {
                    text += &format!(
                        "\n{}{}",
                        credit(tree, path[0]).unwrap_or_default(),
                        laid_out(id)
                    );
                }
            }
            Bundle {
                text: text.into_bytes(),
                pieces,
                ..Bundle::default()
            }
        }))
    }
}

fn credit(tree: &Tree, module: &str) -> Option<String> {
    let origin = tree.units.iter().find(|unit| unit.name == module)?.origin?;
    let licence = origin
        .licence
        .as_ref()
        .map(|licence| format!("licence: {}", escape(licence)));
    let licence = licence.unwrap_or("no licence stated".to_owned());
    Some(format!(
        "// {} {}, {licence}\n",
        origin.package, origin.version
    ))
}

/// An `include!` or a `mod x;` that is still there, other than in the solution's own excluded code.
fn reference_to_a_file(bundle: &Lexed, tree: &Tree) -> Option<String> {
    let own = tree.modules.iter().filter(|module| !module.is_library);
    let spans = own.flat_map(|it| {
        it.contents
            .excluded
            .iter()
            .map(move |span| (it, span.clone()))
    });
    let excluded: Vec<&str> = spans
        .map(|(module, span)| &module.source.text[span])
        .collect();
    let references = (0..bundle.tokens.len()).filter_map(|at| {
        let last = at + 2 + usize::from(bundle.word(at + 1) == "$");
        let is_module = bundle.word(at) == "mod" && bundle.word(last) == ";";
        (is_module || includes::is_include(bundle, at))
            .then(|| &bundle.text[bundle.span(at..bundle.after(last))])
    });
    let mut needed = references.filter(|code| !excluded.iter().any(|item| item.contains(code)));
    needed.next().map(|code| clip(code, 80))
}
