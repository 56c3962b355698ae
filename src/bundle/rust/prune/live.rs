//! Finds the library items that a solution needs: by name, and less those that rustc calls dead.
//!
//! Whatever shares a name with something that is used stays, so no call can come to mean another item.

use std::collections::HashSet;
use std::ops::Range;

use super::index::{Implemented, Index, is_built_in, is_capitalised, is_standard_crate};
use super::mentions::{Mentions, Sense, Weight, all_conditional};
use super::outline::{ItemId, Kind};

/// The linker uses items with these attributes.
const LINKED: [&str; 5] = [
    "no_mangle",
    "export_name",
    "link_section",
    "used",
    "global_allocator",
];

/// Whether to guess what a macro call that stands as an item makes.
#[derive(Clone, Copy, PartialEq)]
pub enum Calls {
    Pruned,
    Kept,
}

/// What rustc has called dead or unused.
#[derive(Default)]
pub struct Reported {
    items: HashSet<ItemId>,
    pub imports: HashSet<usize>,
}

impl Reported {
    pub fn add(&mut self, index: &Index, spans: &[Range<usize>]) {
        let (outline, source) = (index.outline, index.outline.source);
        let tokens: HashSet<usize> = spans.iter().flat_map(|span| source.within(span)).collect();
        for (id, item) in outline.items.iter().enumerate() {
            if item.name.is_some_and(|name| tokens.contains(&name)) && !item.is_in_a_macro {
                self.items.insert(id);
                self.items.extend(&item.children);
            }
        }
        // Code that rustc skipped may need an import.
        let (modules, words) = all_conditional(index);
        for (number, (id, import)) in outline.imports.iter().enumerate() {
            let is_doubtful = modules.contains(&outline.items[*id].module)
                || import
                    .name
                    .as_deref()
                    .is_some_and(|name| words.contains(name));
            self.imports
                .extend((tokens.contains(&import.last) && !is_doubtful).then_some(number));
        }
    }
}

#[derive(PartialEq)]
pub struct Live {
    /// For each item that stays, the weight of what it mentions.
    pub items: Vec<Option<Weight>>,
    pub imports: Vec<bool>,
}

pub fn live(index: &Index, reported: &Reported, calls: Calls) -> Live {
    let outline = index.outline;
    let live = Live {
        items: vec![None; outline.items.len()],
        imports: vec![false; outline.imports.len()],
    };
    let mut search = Search {
        index,
        reported,
        calls,
        live,
        mentions: Mentions::default(),
        filled: HashSet::new(),
    };
    search
        .mentions
        .add(index, None, 0..outline.start, Weight::Weak);
    loop {
        let mut has_grown = false;
        for id in 0..outline.items.len() {
            if let Some(weight) = search
                .weight(id)
                .filter(|&it| Some(it) > search.live.items[id])
            {
                search.keep(id, weight);
                has_grown = true;
            }
        }
        for number in 0..outline.imports.len() {
            if !search.live.imports[number] && search.needs_import(number) {
                search.keep_import(number);
                has_grown = true;
            }
        }
        if !has_grown {
            return search.live;
        }
    }
}

struct Search<'a> {
    index: &'a Index<'a>,
    reported: &'a Reported,
    calls: Calls,
    live: Live,
    mentions: Mentions<'a>,
    /// The modules that hold more than imports and empty modules.
    filled: HashSet<Option<ItemId>>,
}

impl<'a> Search<'a> {
    fn keep(&mut self, id: ItemId, weight: Weight) {
        let outline = self.index.outline;
        self.live.items[id] = Some(weight);
        if outline.items[id].kind != Kind::Module {
            self.filled
                .extend(outline.lineage(outline.items[id].module).map(Some));
            for tokens in outline.own_tokens(id) {
                self.mentions.add(self.index, Some(id), tokens, weight);
            }
        }
    }

    fn keep_import(&mut self, number: usize) {
        let (id, import) = &self.index.outline.imports[number];
        (self.live.imports[number], self.live.items[*id]) = (true, Some(Weight::Weak));
        let mut holder = None;
        for segment in import
            .path
            .iter()
            .take_while(|_| !is_standard_crate(&import.path[0]))
        {
            self.mentions.note(Sense::Module, segment, Weight::Strong);
            if Some(segment) == import.path.last() || is_capitalised(segment) || holder.is_none() {
                self.mentions.note(Sense::Macro, segment, Weight::Strong);
                // A module has the name that it imports, which must not hide where that is from.
                let from = if holder.is_some() || import.path.len() > 1 {
                    holder
                } else {
                    Some("")
                };
                self.mentions
                    .note_path(self.index, Some(*id), (segment, from), Weight::Strong);
            }
            holder = Some(segment.as_str());
        }
    }

    fn is_live(&self, id: &ItemId) -> bool {
        self.live.items[*id].is_some()
    }

    fn has_live_subjects(&self, id: ItemId) -> bool {
        self.index.headings[&id]
            .subjects
            .iter()
            .all(|meanings| meanings.iter().any(|it| self.is_live(it)))
    }

    /// rustc says nothing of the methods for a dead type, but does report what they alone use.
    fn weight_of_impl(&self, id: ItemId) -> Weight {
        let mut subjects = self.index.headings[&id].subjects.iter().flatten();
        let is_doubtful = subjects.any(|it| self.is_live(it) && self.reported.items.contains(it));
        if is_doubtful || self.index.outline.items[id].is_in_a_macro {
            Weight::Strong
        } else {
            Weight::Weak
        }
    }

    /// `None` if nothing needs the item so far.
    fn weight(&self, id: ItemId) -> Option<Weight> {
        let outline = self.index.outline;
        let (item, name) = (&outline.items[id], outline.name(id));
        let has_live_child = || item.children.iter().any(|child| self.is_live(child));
        let attributes = (item.tokens.start..item.keyword).map(|at| outline.source.word(at));
        match (outline.parent_kind(id), item.kind, name) {
            (Some(Kind::Macro), ..) => self.live.items[item.parent?],
            (Some(Kind::Impl), ..) => self.weight_in_impl(id, item.parent?),
            (Some(Kind::Trait), Kind::Value, Some(name)) => {
                self.live.items[item.parent?]?;
                let implemented = self
                    .mentions
                    .of(name, &[Sense::Implemented])
                    .map(|_| Weight::Strong);
                let used = self.heeding_rustc(id, self.mentions.of(name, &[Sense::Member]));
                used.or(self.heeding_rustc(id, implemented))
            }
            (Some(Kind::Trait), ..) => self.live.items[item.parent?],
            (_, Kind::Use, _) => None,
            (_, Kind::ExternCrate, _) => {
                let mut siblings = outline.items[item.parent?].children.iter();
                siblings.any(|it| self.is_live(it)).then_some(Weight::Weak)
            }
            (_, Kind::Module, Some(name)) => has_live_child()
                .then_some(Weight::Weak)
                .or(self.mentions.of(name, &[Sense::Module])),
            (_, Kind::Impl, _) => {
                let is_inherent =
                    matches!(self.index.headings[&id].implemented, Implemented::Nothing);
                let is_needed = if is_inherent {
                    has_live_child()
                } else {
                    self.has_live_subjects(id)
                };
                is_needed.then(|| self.weight_of_impl(id))
            }
            (_, Kind::Call, _) => {
                (self.calls == Calls::Kept || self.makes_something(id)).then_some(Weight::Strong)
            }
            (_, Kind::Macro, Some(name)) => self.mentions.of(name, &[Sense::Macro]),
            (_, Kind::Other, _) | (_, _, None | Some("_")) => Some(Weight::Strong),
            _ if attributes.into_iter().any(|word| LINKED.contains(&word)) => Some(Weight::Strong),
            (_, kind, Some(name)) => {
                let named = self
                    .mentions
                    .of(name, &[Sense::Anywhere, Sense::In(item.module)]);
                // Code calls a trait's methods without naming it.
                let is_called = |&member: &ItemId| {
                    let mention = outline
                        .name(member)
                        .and_then(|it| self.mentions.of(it, &[Sense::Member]));
                    outline.items[member].kind == Kind::Value
                        && self.heeding_rustc(member, mention).is_some()
                };
                let mention = named.or(item.children.iter().any(is_called).then_some(Weight::Weak));
                // A type may be named and yet never be made.
                self.heeding_rustc(
                    id,
                    mention.map(|it| {
                        if kind == Kind::Value {
                            it
                        } else {
                            Weight::Strong
                        }
                    }),
                )
            }
        }
    }

    /// The weight of an item, given that of its mentions.
    fn heeding_rustc(&self, id: ItemId, mention: Option<Weight>) -> Option<Weight> {
        let is_never_reported = self
            .index
            .outline
            .name(id)
            .is_some_and(|name| name.starts_with('_'));
        match mention? {
            weight if self.reported.items.contains(&id) => {
                Some(weight).filter(|it| *it == Weight::Strong)
            }
            _ if is_never_reported => Some(Weight::Strong),
            _ => Some(Weight::Weak),
        }
    }

    fn weight_in_impl(&self, id: ItemId, parent: ItemId) -> Option<Weight> {
        let outline = self.index.outline;
        let (item, siblings) = (&outline.items[id], &outline.items[parent].children);
        let is_needed = if item.is_in_a_macro {
            self.is_live(&parent)
        } else {
            self.has_live_subjects(parent)
        };
        let least = is_needed.then(|| self.weight_of_impl(parent))?;
        // In a macro, what comes before it may be its attributes or its visibility.
        let is_tied = item.is_in_a_macro
            && siblings.contains(&(id - 1))
            && outline.items[id - 1].kind == Kind::Other;
        let implemented = &self.index.headings[&parent].implemented;
        let is_guessed = self.calls == Calls::Pruned
            && !item.is_in_a_macro
            && matches!(implemented, Implemented::Nothing);
        if item.kind == Kind::Call && is_guessed && !self.makes_something(id) {
            return None;
        }
        let Some(name) = outline.name(id).filter(|_| item.kind == Kind::Value) else {
            return Some(if item.kind == Kind::Alias {
                least
            } else {
                Weight::Strong
            });
        };
        let weight = match implemented {
            Implemented::Standard => least,
            Implemented::Unknown => Weight::Strong,
            _ if is_tied => Weight::Strong,
            Implemented::Nothing => {
                self.heeding_rustc(id, self.mentions.of(name, &[Sense::Member]))?
            }
            Implemented::Local(traits) => {
                let members = traits.iter().flat_map(|&it| &outline.items[it].children);
                let declared = members.filter(|&&member| outline.name(member) == Some(name));
                declared
                    .map(|&member| self.live.items[member])
                    .max()
                    .unwrap_or(Some(Weight::Strong))?
            }
        };
        Some(weight.max(least))
    }

    /// Whether a macro call defines a name that is used, or an `impl` for what is.
    fn makes_something(&self, call: ItemId) -> bool {
        let (index, outline) = (self.index, self.index.outline);
        let (item, source) = (&outline.items[call], outline.source);
        let Some(called) = item.name else { return true };
        let arguments =
            || (called + 1..item.tokens.end).filter_map(|at| Some((at, source.ident(at)?)));
        let is_used = |name: &'a str| {
            let is_member = outline.parent_kind(call) == Some(Kind::Impl);
            let senses = if is_member {
                [Sense::Member; 2]
            } else {
                [Sense::Anywhere, Sense::In(item.module)]
            };
            self.mentions.of(name, &senses).is_some()
        };
        if source.word(called) == "thread_local" {
            return arguments()
                .any(|(at, name)| source.word_before(at) == "static" && is_used(name));
        }
        let (mut made, mut pending, mut seen) = (Vec::new(), vec![call], HashSet::new());
        while let Some(next) = pending.pop() {
            let macros = outline
                .name(next)
                .map(|name| index.macros(name))
                .unwrap_or_default();
            if macros.is_empty() {
                return true;
            }
            for &child in macros
                .iter()
                .filter(|&&it| seen.insert(it))
                .flat_map(|&it| &outline.items[it].children)
            {
                if outline.items[child].kind == Kind::Call {
                    &mut pending
                } else {
                    &mut made
                }
                .push(child);
            }
        }
        let new_names = || {
            arguments().map(|it| it.1).filter(|name| {
                index.named(name, &[Kind::Type, Kind::Trait]).is_empty() && !is_built_in(name)
            })
        };
        let types = || {
            arguments()
                .map(|it| it.1)
                .filter(|name| is_capitalised(name) || is_built_in(name))
        };
        let may_be_live = |name: &str| {
            let meanings = index.named(name, &[Kind::Type]);
            meanings.is_empty() || meanings.iter().any(|it| self.is_live(it))
        };
        let makes_a_type = made.iter().any(|&it| outline.items[it].kind == Kind::Type);
        let passes_items_on = arguments().any(|it| matches!(it.1, "impl" | "fn" | "mod" | "use"));
        let is_needed = |&id: &ItemId| match (outline.items[id].kind, outline.name(id)) {
            (Kind::Impl, _) => {
                !makes_a_type
                    && self.has_live_subjects(id)
                    && (types().any(may_be_live) || types().next().is_none())
            }
            (Kind::Use | Kind::Module | Kind::Macro | Kind::Trait, _) | (_, Some("_")) => true,
            (_, Some(name)) => is_used(name),
            (kind, None) => new_names()
                .any(|name| is_used(name) && (kind == Kind::Value || is_capitalised(name))),
        };
        made.is_empty() || passes_items_on || made.iter().any(is_needed)
    }

    fn needs_import(&self, number: usize) -> bool {
        let (index, (id, import)) = (self.index, &self.index.outline.imports[number]);
        let module = index.outline.items[*id].module;
        let Some(target) = import
            .path
            .last()
            .filter(|_| !self.reported.imports.contains(&number))
        else {
            return false;
        };
        let is_standard = is_standard_crate(&import.path[0]);
        let local = |kinds: &[Kind]| {
            if is_standard {
                Vec::new()
            } else {
                index.named(target, kinds)
            }
        };
        let can_be_seen = import.is_public || self.filled.contains(&module);
        let Some(name) = &import.name else {
            let sources = local(&[Kind::Module, Kind::Type]);
            return can_be_seen
                && (sources.is_empty() || sources.iter().any(|it| self.is_live(it)));
        };
        let is_macro = !local(&[Kind::Macro]).is_empty()
            && local(&[Kind::Value, Kind::Module, Kind::Type]).is_empty();
        let is_named = self
            .mentions
            .of(
                name,
                &[Sense::Below(module), Sense::In(module), Sense::InAMacro],
            )
            .is_some()
            || import.is_public && self.mentions.of(name, &[Sense::Anywhere]).is_some();
        let has_live_method = |&id: &ItemId| {
            index.outline.items[id]
                .children
                .iter()
                .any(|it| self.is_live(it))
        };
        let is_variant = import
            .path
            .iter()
            .rev()
            .nth(1)
            .is_some_and(|holder| is_capitalised(holder));
        let is_unknown = !is_variant
            && (is_standard || !index.is_defined(target) && !index.may_be_generated(target));
        let may_give_methods = is_capitalised(target) && is_unknown
            || local(&[Kind::Trait]).iter().any(has_live_method);
        is_named && (!is_macro || self.mentions.of(name, &[Sense::Macro]).is_some())
            || can_be_seen && may_give_methods
    }
}
