//! Matches the spans of rustc's `unused` warnings to the items and imports of library code.
//!
//! Library code is all of a bundle that does not come from the solution's own file.

use std::collections::HashSet;
use std::ops::Range;

use super::conditional::ConditionalCode;
use super::outline::{ItemId, LeafId, Outline};

/// What rustc has called dead or unused so far.
#[derive(Default)]
pub struct LintReport {
    pub dead_items: HashSet<ItemId>,
    pub unused_imports: HashSet<LeafId>,
}

impl LintReport {
    /// Takes in the warnings of one compilation, each as the range of bytes that it points at.
    pub fn add(&mut self, outline: &Outline, unused_spans: &[Range<usize>]) {
        let reported_tokens: HashSet<usize> = unused_spans
            .iter()
            .flat_map(|span| outline.source.tokens_within(span))
            .collect();

        for (id, item) in outline.items.iter().enumerate() {
            let is_reported = item
                .name_token
                .is_some_and(|name| reported_tokens.contains(&name));
            // An item in a macro may be dead in one expansion and used in another.
            if is_reported && !item.is_in_macro {
                self.dead_items.insert(id);
                self.dead_items.extend(&item.children);
            }
        }

        // Code that the local rustc skipped, as under `#[cfg(windows)]`, may need an import.
        let conditional = ConditionalCode::find(outline);
        for (id, leaf) in outline.imports.iter().enumerate() {
            let module = outline.items[leaf.use_item].module;
            let name = leaf.import.name.as_deref();
            let may_be_needed = conditional.modules.contains(&module)
                || name.is_some_and(|name| conditional.words.contains(name));
            if reported_tokens.contains(&leaf.import.last_token) && !may_be_needed {
                self.unused_imports.insert(id);
            }
        }
    }
}
