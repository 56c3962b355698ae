//! Drops the single items of Rust library code that the solution does not need. *Library code* is
//! all of a bundle that does not come from the solution's own file.
//!
//! ```text
//! fn main() { lib::Bag.size(); [1].len(); }
//! mod lib {
//!     pub struct Bag;
//!     impl Bag {
//!         pub fn size(&self) {}
//!         pub fn len(&self) { count() }
//!         pub fn clear(&self) {}
//!     }
//!     fn count() {}
//! }
//! ```
//!
//! 1. Names alone rule out most items (see `live`). Nothing says `clear`, so that goes. `len`
//!    stays, because without types the `len` in `main` might be this one. So `count` stays too.
//! 2. rustc compiles what is left, with its `unused` warnings on. That is the *lint*. It checks
//!    step 1, and reports `len` as dead.
//! 3. The search by name runs again with that knowledge, and drops `len` and `count`. rustc checks
//!    this too. If it objects, the result of step 1 is used.
//!
//! rustc's report would not do alone. Code that it calls dead may still be needed to compile, and
//! it says nothing about impls or macro calls.
//!
//! - `outline` lists the items, each of which `item_syntax` reads. `index` finds them by name.
//! - `live` is the search. `kept` holds its state, and `mentions` the names that kept code uses.
//! - `impl_headers`, `imports` and `macro_calls` decide on what no code names directly.
//! - `lint_report` reads rustc's warnings, and `conditional` finds the code that rustc may skip.

mod conditional;
mod impl_headers;
mod imports;
mod index;
mod item_syntax;
mod kept;
mod lint_report;
mod live;
mod macro_calls;
mod mentions;
mod outline;
#[cfg(test)]
mod tests;

use std::collections::HashSet;
use std::ops::Range;

pub use item_syntax::ItemKind;
pub use live::MacroCallPolicy;
pub use outline::{ItemId, Outline};

use super::tokens::Lexed;
use crate::bundle::edit::Edit;
use crate::error::Result;
use index::NameIndex;
use kept::Kept;
use lint_report::LintReport;
use live::find_needed;

/// Compiles a text. Returns the spans that rustc calls unused, or `None` if it does not compile.
pub type Lint<'a> = &'a mut dyn FnMut(&str) -> Result<Option<Vec<Range<usize>>>>;

/// Returns the text without the unused items from the byte `library_start` on, or `None` if that
/// does not compile.
pub fn prune(
    source: &Lexed,
    library_start: usize,
    policy: MacroCallPolicy,
    lint: Lint,
) -> Result<Option<String>> {
    let outline = Outline::new(source, source.first_token_from(library_start));
    let index = NameIndex::new(&outline);
    let mut report = LintReport::default();

    let mut kept = find_needed(&index, &report, policy);
    let Some(unused_spans) = lint(&text_for_lint(&outline, &kept))? else {
        return Ok(None);
    };
    report.add(&outline, &unused_spans);

    let fewer = find_needed(&index, &report, policy);
    if fewer != kept
        && let Some(unused_spans) = lint(&text_for_lint(&outline, &fewer))?
    {
        report.add(&outline, &unused_spans);
        kept = fewer;
    }

    // The code that is left compiled without using these, so they can go with no further check.
    for &import in &report.unused_imports {
        kept.imports[import] = false;
    }
    let removals: Vec<Edit> = dropped_spans(&outline, &kept)
        .into_iter()
        .map(Edit::remove)
        .collect();
    Ok(Some(source.edited(0..source.text.len(), &removals)))
}

fn dropped_spans(outline: &Outline, kept: &Kept) -> Vec<Range<usize>> {
    let mut spans: Vec<Range<usize>> = (0..outline.items.len())
        .filter(|&id| !kept.has_item(id))
        .map(|id| outline.span(id))
        .collect();

    // In `use a::{b, c};`, the whole item goes only if both `b` and `c` do.
    let mut around_kept_imports: HashSet<&Range<usize>> = HashSet::new();
    let mut around_dropped_imports: Vec<&Range<usize>> = Vec::new();
    for (leaf, &is_kept) in outline.imports.iter().zip(&kept.imports) {
        if is_kept {
            around_kept_imports.extend(&leaf.import.enclosing_spans);
        } else {
            around_dropped_imports.extend(&leaf.import.enclosing_spans);
        }
    }
    for span in around_dropped_imports {
        if !around_kept_imports.contains(span) {
            spans.push(span.clone());
        }
    }
    spans
}

/// Writes the text as rustc has to see it in order to report on library code. What is removed
/// becomes spaces, so that the spans in the report fit the original text.
fn text_for_lint(outline: &Outline, kept: &Kept) -> String {
    let source = outline.source;
    let mut edits: Vec<Edit> = Vec::new();
    for span in dropped_spans(outline, kept) {
        edits.push(overwrite(span, ""));
    }
    for (id, item) in outline.items.iter().enumerate() {
        if item.parent.is_some() {
            continue;
        }
        // Each top-level module starts with an attribute that turns its warnings off.
        if let Some(attribute) = source.attribute(item.tokens.start) {
            let span = source.span(item.tokens.start..attribute.end);
            edits.push(overwrite(span, "#[warn(unused)]"));
        }
        // Whatever a crate exports counts as used, so the module is made private.
        if source.word_before(item.keyword) == "pub" && !is_reexported(outline, id) {
            edits.push(overwrite(source.span(item.keyword - 1..item.keyword), ""));
        }
    }
    // An `#[allow(…)]` could silence the very warnings that are wanted.
    for at in 0..source.tokens.len() {
        if let Some(attribute) = source.attribute(at)
            && source.word(attribute.open + 1) == "allow"
            && !source.has_macro_variable(attribute)
        {
            edits.push(overwrite(source.span(at..attribute.end), ""));
        }
    }
    source.edited(0..source.text.len(), &edits)
}

/// Replaces a span by a text that is padded with spaces to the same length.
fn overwrite(span: Range<usize>, text: &str) -> Edit {
    let padding = " ".repeat(span.len().saturating_sub(text.len()));
    Edit::replace(span, format!("{text}{padding}"))
}

/// Tells whether there is a `pub use crate::module;`, for which the module has to stay public.
fn is_reexported(outline: &Outline, module: ItemId) -> bool {
    outline
        .imports
        .iter()
        .any(|leaf| match &leaf.import.path[..] {
            [_, name] => leaf.import.is_public && outline.name(module) == Some(name),
            _ => false,
        })
}
