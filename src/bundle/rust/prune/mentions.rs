//! The names that the code which is kept so far uses.

use std::collections::{HashMap, HashSet};
use std::ops::Range;

use super::index::{Index, is_capitalised, is_standard_crate};
use super::outline::{ItemId, Kind};
use crate::bundle::rust::cfg;
use crate::bundle::rust::tokens::Lexed;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Weight {
    /// rustc saw this code as live. If it calls an item of the name dead, another one is meant.
    Weak,
    /// It has to compile, whatever rustc said.
    Strong,
}

/// What a name may stand for.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Sense {
    /// An item of any module.
    Anywhere,
    /// What this module defines or imports.
    In(Option<ItemId>),
    /// What this module imports, since it is used there or below.
    Below(Option<ItemId>),
    /// It is in a macro, so it means whatever it does where that is called.
    InAMacro,
    /// A method, or another item of a type or a trait.
    Member,
    /// An `impl` has it, so its trait must.
    Implemented,
    Module,
    Macro,
}

#[derive(Default)]
pub struct Mentions<'a>(HashMap<(Sense, &'a str), Weight>);

impl<'a> Mentions<'a> {
    pub fn of(&self, name: &'a str, senses: &[Sense]) -> Option<Weight> {
        senses
            .iter()
            .filter_map(|&sense| self.0.get(&(sense, name)).copied())
            .max()
    }

    pub fn note(&mut self, sense: Sense, name: &'a str, weight: Weight) {
        let known = self.0.entry((sense, name)).or_insert(weight);
        *known = weight.max(*known);
    }

    /// Notes the tokens of an item, or without one those of the solution's own code.
    pub fn add(
        &mut self,
        index: &Index<'a>,
        id: Option<ItemId>,
        tokens: Range<usize>,
        weight: Weight,
    ) {
        let (outline, source) = (index.outline, index.outline.source);
        let item = id.map(|id| &outline.items[id]);
        let is_made = id.is_some_and(|id| outline.parent_kind(id) == Some(Kind::Macro));
        let own_name = item
            .filter(|it| it.kind != Kind::Call && !is_made)
            .and_then(|it| it.name);
        let is_in_a_macro = item.is_some_and(|it| it.is_in_a_macro || it.kind == Kind::Macro);
        // A macro may be handed a method's name.
        let is_lone = |at: usize| !matches!(source.word(at + 1), "." | "(" | "[" | "::");
        let (mut import_end, mut condition_end, mut arguments_end, mut skipped_end) = (0, 0, 0, 0);
        for at in tokens.filter(|&at| Some(at) != own_name) {
            condition_end = condition_end.max(conditional(source, at).map_or(0, |it| it.end));
            if source.word(at) == "cfg" && source.word_before(at) == "[" {
                skipped_end = source.after(at + 1);
            }
            if at < skipped_end {
                continue;
            }
            if source.word(at) == "use" {
                import_end = source
                    .level(at..source.tokens.len())
                    .find(|&it| matches!(source.word(it), ";" | "}" | ")"))
                    .unwrap_or(at);
            }
            let weight = if at < import_end.max(condition_end) {
                Weight::Strong
            } else {
                weight
            };
            let Some(name) = source.ident(at) else {
                // A format string takes in what it names.
                for name in source
                    .word(at)
                    .split('{')
                    .skip(1)
                    .filter(|_| at < arguments_end)
                {
                    let words = name
                        .split('}')
                        .take(1)
                        .flat_map(|it| it.split([':', '$', '.', '<', '>', '^']));
                    words.for_each(|word| self.note_path(index, id, (word, None), weight));
                }
                continue;
            };
            let before = source.word_before(at);
            if before == "." && source.word(at.wrapping_sub(2)) != "." {
                if matches!(source.word(at + 1), "(" | "::" | "$") {
                    self.note(Sense::Member, name, weight);
                }
                continue;
            }
            let senses = [
                (
                    Sense::Member,
                    before == "::" || at < arguments_end && is_lone(at),
                ),
                (
                    Sense::Implemented,
                    matches!(before, "fn" | "const")
                        || item.is_some_and(|it| it.kind == Kind::Call),
                ),
                (
                    Sense::Module,
                    (source.word(at + 1) == "::" || at < import_end)
                        && !is_standard_crate(source.word(source.path_start(at))),
                ),
                (Sense::Macro, source.is_macro_call(at) || at < import_end),
                (Sense::InAMacro, is_in_a_macro),
            ];
            senses
                .into_iter()
                .filter(|it| it.1)
                .for_each(|(sense, _)| self.note(sense, name, weight));
            if before != "::" || !is_standard_crate(source.word(source.path_start(at))) {
                let holder = (before == "::").then(|| source.word(at.wrapping_sub(2)));
                self.note_path(index, id, (name, holder), weight);
            }
            if source.is_macro_call(at) {
                arguments_end = arguments_end.max(source.after(at + 2));
            }
        }
    }

    /// Notes a name, given the one before it in its path.
    pub fn note_path(
        &mut self,
        index: &Index<'a>,
        id: Option<ItemId>,
        (name, holder): (&'a str, Option<&str>),
        weight: Weight,
    ) {
        let outline = index.outline;
        let item = id.map(|id| &outline.items[id]);
        let module = item.and_then(|item| item.module);
        let mut modules: Vec<Option<ItemId>> = match holder {
            Some(holder) => index
                .named(holder, &[Kind::Module])
                .into_iter()
                .map(Some)
                .collect(),
            None if item.is_some_and(|it| !it.is_in_a_macro && it.kind != Kind::Macro) => {
                vec![module]
            }
            None => Vec::new(),
        };
        // Other names are often shared by a module, a function and a macro.
        modules.retain(|&module| is_capitalised(name) && index.has(module, name));
        if modules.is_empty() {
            self.note(Sense::Anywhere, name, weight);
        }
        modules
            .into_iter()
            .for_each(|module| self.note(Sense::In(module), name, weight));
        if holder.is_none_or(|holder| !is_capitalised(holder)) {
            outline
                .lineage(module)
                .for_each(|above| self.note(Sense::Below(Some(above)), name, weight));
        }
    }
}

/// The code that a `cfg` at this token governs, if only the judge's compiler can decide it.
pub fn conditional(source: &Lexed, at: usize) -> Option<Range<usize>> {
    let (open, end) = source
        .attribute(at)
        .filter(|(open, _)| source.word(open + 1) == "cfg")?;
    cfg::truth(source, open + 3..end - 2, &[])
        .is_none()
        .then_some(())?;
    let is_last = |at: &usize| {
        matches!(source.word(*at), ";" | "}" | ")" | "]")
            || source.word(*at) == "{" && source.word(source.after(*at)) != "else"
    };
    let last = source.level(end..source.tokens.len()).find(is_last)?;
    Some(at..source.after(last))
}

/// The modules that have such code, and every word of it.
pub fn all_conditional<'a>(index: &Index<'a>) -> (HashSet<Option<ItemId>>, HashSet<&'a str>) {
    let (outline, source) = (index.outline, index.outline.source);
    let all: Vec<Range<usize>> = (0..source.tokens.len())
        .filter_map(|at| conditional(source, at))
        .collect();
    let modules = outline
        .items
        .iter()
        .zip(0..)
        .filter(|(item, _)| item.kind == Kind::Module);
    let holders = all.iter().map(|code| {
        modules
            .clone()
            .filter(|it| it.0.tokens.contains(&code.start))
            .map(|it| it.1)
            .last()
    });
    (
        holders.collect(),
        all.iter()
            .cloned()
            .flatten()
            .filter_map(|at| source.ident(at))
            .collect(),
    )
}
