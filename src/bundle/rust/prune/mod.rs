//! Drops the items of library code that the solution does not need.
//!
//! Names alone rule out most. rustc then says which of the rest are dead, and checks the result.

mod index;
mod live;
mod mentions;
mod outline;
#[cfg(test)]
mod tests;

use std::ops::Range;

pub use live::Calls;
pub use outline::{Kind, Outline};

use super::tokens::{Edit, Lexed};
use crate::error::Result;
use index::Index;
use live::{Live, Reported, live};

/// Says what is unused in a text, or `None` if it does not compile.
pub type Lint<'a> = &'a mut dyn FnMut(&str) -> Result<Option<Vec<Range<usize>>>>;

/// The text without what is unused from the byte `start` on. `None` if that does not compile.
pub fn pruned(source: &Lexed, start: usize, calls: Calls, lint: Lint) -> Result<Option<String>> {
    let outline = Outline::new(source, source.within(&(start..start)).start);
    let (index, mut reported) = (Index::new(&outline), Reported::default());
    let mut kept = live(&index, &reported, calls);
    let Some(spans) = lint(&for_lint(&outline, &kept))? else {
        return Ok(None);
    };
    reported.add(&index, &spans);
    let fewer = live(&index, &reported, calls);
    if fewer != kept
        && let Some(spans) = lint(&for_lint(&outline, &fewer))?
    {
        reported.add(&index, &spans);
        kept = fewer;
    }
    // The code that is left compiled without these.
    reported
        .imports
        .iter()
        .for_each(|&number| kept.imports[number] = false);
    let removals: Vec<Edit> = unneeded(&outline, &kept)
        .into_iter()
        .map(|span| (span, String::new()))
        .collect();
    Ok(Some(source.edited(0..source.text.len(), &removals)))
}

fn unneeded(outline: &Outline, live: &Live) -> Vec<Range<usize>> {
    let items = (0..outline.items.len()).filter(|&id| live.items[id].is_none());
    let mut spans: Vec<Range<usize>> = items.map(|id| outline.span(id)).collect();
    let holders = |wanted: bool| {
        let imports = outline
            .imports
            .iter()
            .zip(&live.imports)
            .filter(move |it| *it.1 == wanted);
        imports.flat_map(|((_, import), _)| &import.holders)
    };
    let needed: std::collections::HashSet<&Range<usize>> = holders(true).collect();
    spans.extend(
        holders(false)
            .filter(|holder| !needed.contains(holder))
            .cloned(),
    );
    spans
}

/// The text as rustc has to see it to report on library code. Every token keeps its place.
fn for_lint(outline: &Outline, live: &Live) -> String {
    let source = outline.source;
    let padded = |span: Range<usize>, text: &str| (span.clone(), format!("{text:0$}", span.len()));
    let blank = |span: Range<usize>| (span.clone(), " ".repeat(span.len()));
    let mut edits: Vec<Edit> = unneeded(outline, live).into_iter().map(blank).collect();
    for (id, item) in outline
        .items
        .iter()
        .enumerate()
        .filter(|it| it.1.parent.is_none())
    {
        let attribute = source.attribute(item.tokens.start);
        edits.extend(
            attribute
                .map(|(_, end)| padded(source.span(item.tokens.start..end), "#[warn(unused)]")),
        );
        // Whatever a crate exports counts as used.
        let is_passed_on = outline.imports.iter().any(|(_, import)| {
            import.is_public
                && import.path.len() == 2
                && import.path.last().map(String::as_str) == outline.name(id)
        });
        let is_exported = source.word_before(item.keyword) == "pub" && !is_passed_on;
        edits.extend(is_exported.then(|| blank(source.span(item.keyword - 1..item.keyword))));
    }
    for (open, end) in (0..source.tokens.len()).filter_map(|at| source.attribute(at)) {
        let is_pattern = (open..end).any(|at| source.word(at) == "$");
        let start = open - 1 - usize::from(source.word_before(open) == "!");
        edits.extend(
            (source.word(open + 1) == "allow" && !is_pattern)
                .then(|| blank(source.span(start..end))),
        );
    }
    source.edited(0..source.text.len(), &edits)
}
