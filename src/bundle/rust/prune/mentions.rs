//! Collects the names that the Rust code which is kept so far uses.
//!
//! A *mention* is one use of a name. Types are not known, but the tokens around a name narrow down
//! what it can mean, and that is its *scope*. `tree.sum()` mentions `sum` as a member, so it keeps
//! every method called `sum`, but no free function or macro of that name.
//!
//! A mention's *owner* is the library item whose code has it. The solution's own code has no owner.
//! `at` is an index into the tokens.

use std::collections::HashMap;
use std::ops::Range;

use super::conditional::conditional_code_at;
use super::index::{NameIndex, is_capitalised, is_standard_crate};
use super::item_syntax::ItemKind;
use super::outline::{Item, ItemId};
use crate::bundle::rust::tokens::Lexed;

/// Whether a mention keeps an item that rustc calls dead.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum MentionStrength {
    /// The mention is in code that rustc saw as live. If rustc still calls an item of that name
    /// dead, then another item is meant, and the dead one can go.
    Weak,
    /// The mention is in code that rustc may have skipped or taken for dead. That code has to
    /// compile all the same, so the item stays whatever rustc said.
    Strong,
}

/// Where a mentioned name is looked up. As a module, `None` stands for the bundle's root.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum NameScope {
    /// The name may mean an item of any module.
    AnyModule,
    /// The name means what this module defines or imports.
    InModule(Option<ItemId>),
    /// The name is used in this module or below it, so it may need one of this module's imports.
    UsedWithin(Option<ItemId>),
    /// The name is in a macro, so it means whatever it does where that macro is called.
    InMacro,
    /// The name is of a method, or of another member of a type or a trait.
    Member,
    /// The name is declared, as in `fn name`. If that is in an `impl`, its trait must have it too.
    DeclaredMember,
    /// The name may be that of a module.
    ModuleName,
    /// The name may be that of a macro.
    MacroName,
}

#[derive(PartialEq, Eq, Hash)]
struct Mention<'a> {
    name: &'a str,
    scope: NameScope,
}

pub struct Mentions<'a> {
    index: &'a NameIndex<'a>,
    strongest: HashMap<Mention<'a>, MentionStrength>,
}

impl<'a> Mentions<'a> {
    pub fn new(index: &'a NameIndex<'a>) -> Self {
        Self {
            index,
            strongest: HashMap::new(),
        }
    }

    /// Returns the strongest mention of the name in any of these scopes.
    pub fn strength(&self, name: &'a str, scopes: &[NameScope]) -> Option<MentionStrength> {
        scopes
            .iter()
            .filter_map(|&scope| self.strongest.get(&Mention { name, scope }).copied())
            .max()
    }

    pub fn contains(&self, name: &'a str, scopes: &[NameScope]) -> bool {
        self.strength(name, scopes).is_some()
    }

    /// Records a mention. Of several with one name and scope, only the strongest is remembered.
    pub fn add(&mut self, name: &'a str, scope: NameScope, strength: MentionStrength) {
        let mention = Mention { name, scope };
        let known = self.strongest.entry(mention).or_insert(strength);
        *known = strength.max(*known);
    }

    /// Adds the mentions in some tokens of the item `owner`.
    pub fn add_tokens(
        &mut self,
        owner: Option<ItemId>,
        tokens: Range<usize>,
        strength: MentionStrength,
    ) {
        let outline = self.index.outline;
        let source = outline.source;
        let item = owner.map(|id| &outline.items[id]);
        let own_name = owner.and_then(|id| self.defining_token(id));
        let mut context = TokenContext::default();
        for at in tokens {
            if Some(at) == own_name {
                continue;
            }
            context.advance_to(source, at);
            if context.is_in_cfg_condition(at) {
                continue;
            }
            // An import has to resolve even if it is unused, and rustc may skip conditional code.
            let strength = if context.is_in_use(at) || context.is_conditional(at) {
                MentionStrength::Strong
            } else {
                strength
            };
            if let Some(name) = source.ident(at) {
                self.add_identifier(item, at, name, &context, strength);
            } else if context.is_in_macro_arguments(at) {
                for name in names_in_format_string(source.word(at)) {
                    self.add_path_segment(item, None, name, strength);
                }
            }
            if source.is_macro_call(at) && !source.follows_dot(at) {
                context.enter_macro_arguments(source, at);
            }
        }
    }

    /// Returns the token at which an item's name is defined, and so not mentioned. An item that a
    /// macro makes does mention its name, since it may land in an `impl` of a trait.
    fn defining_token(&self, id: ItemId) -> Option<usize> {
        let outline = self.index.outline;
        let item = &outline.items[id];
        let is_made_by_macro = outline.parent_kind(id) == Some(ItemKind::MacroDefinition);
        if item.kind == ItemKind::MacroCall || is_made_by_macro {
            return None;
        }
        item.name_token
    }

    /// Adds `name`, the identifier at token `at`, to every scope that its neighbours allow.
    fn add_identifier(
        &mut self,
        owner: Option<&Item>,
        at: usize,
        name: &'a str,
        context: &TokenContext,
        strength: MentionStrength,
    ) {
        let source = self.index.outline.source;
        let before = source.word_before(at);
        let after = source.word(at + 1);
        if source.follows_dot(at) {
            // A method is followed by its arguments, by `::<T>` or, in a macro, by a `$` that may
            // stand for either. With anything else after it, the name is that of a field.
            if matches!(after, "(" | "::" | "$") {
                self.add(name, NameScope::Member, strength);
            }
            return;
        }

        // A macro may be handed the bare name of a method, as in `forward!(len)`.
        let is_bare_argument =
            context.is_in_macro_arguments(at) && !matches!(after, "." | "(" | "[" | "::");
        if before == "::" || is_bare_argument {
            self.add(name, NameScope::Member, strength);
        }
        // A macro call may declare any of its words as a method.
        let owner_is_macro_call = owner.is_some_and(|item| item.kind == ItemKind::MacroCall);
        if matches!(before, "fn" | "const") || owner_is_macro_call {
            self.add(name, NameScope::DeclaredMember, strength);
        }
        let is_standard = is_standard_crate(source.first_segment(at));
        if (after == "::" || context.is_in_use(at)) && !is_standard {
            self.add(name, NameScope::ModuleName, strength);
        }
        if source.is_macro_call(at) || context.is_in_use(at) {
            self.add(name, NameScope::MacroName, strength);
        }
        if owner.is_some_and(Item::is_macro_code) {
            self.add(name, NameScope::InMacro, strength);
        }
        if before != "::" {
            self.add_path_segment(owner, None, name, strength);
        } else if !is_standard {
            self.add_path_segment(owner, Some(source.word_back(at, 2)), name, strength);
        }
    }

    /// Adds a mention of an item, written as `qualifier::name` or as a bare `name` in `owner`.
    ///
    /// Libraries often have several types of one name, such as `Edge`. So the mention is tied to a
    /// module where that is safe: to `flow` for `flow::Edge`, or to the owner's module for `Edge`.
    pub fn add_path_segment(
        &mut self,
        owner: Option<&Item>,
        qualifier: Option<&str>,
        name: &'a str,
        strength: MentionStrength,
    ) {
        let index = self.index;
        let mut modules: Vec<Option<ItemId>> = Vec::new();
        if let Some(qualifier) = qualifier {
            let named = index.items_named(qualifier, &[ItemKind::Module]);
            modules.extend(named.into_iter().map(Some));
        } else if let Some(item) = owner
            && !item.is_macro_code()
        {
            modules.push(item.module);
        }
        // A module counts only if it defines or imports the name. A lower-case name is never tied
        // to one, since a module, a function and a macro often share it.
        modules.retain(|&module| is_capitalised(name) && index.origin_in(module, name).is_some());
        if modules.is_empty() {
            self.add(name, NameScope::AnyModule, strength);
        }
        for module in modules {
            self.add(name, NameScope::InModule(module), strength);
        }

        // The `new` of `Graph::new` needs no import.
        if !qualifier.is_some_and(is_capitalised) {
            let own_module = owner.and_then(|item| item.module);
            for module in index.outline.ancestors(own_module) {
                self.add(name, NameScope::UsedWithin(Some(module)), strength);
            }
        }
    }
}

/// Tracks whether a token is inside a `use`, conditional code, a `cfg(…)` or a macro's arguments,
/// as tokens are visited in order. Each field is the index at which the latest of its kind ends.
#[derive(Default)]
struct TokenContext {
    use_end: usize,
    conditional_code_end: usize,
    cfg_condition_end: usize,
    macro_arguments_end: usize,
}

impl TokenContext {
    fn advance_to(&mut self, source: &Lexed, at: usize) {
        if let Some(code) = conditional_code_at(source, at) {
            self.conditional_code_end = self.conditional_code_end.max(code.end);
        }
        match source.word(at) {
            "cfg" if source.word_before(at) == "[" => self.cfg_condition_end = source.after(at + 1),
            "use" if !self.is_in_cfg_condition(at) => {
                self.use_end = source
                    .outer_tokens(at..source.tokens.len())
                    .find(|&later| matches!(source.word(later), ";" | "}" | ")"))
                    .unwrap_or(at);
            }
            _ => {}
        }
    }

    fn enter_macro_arguments(&mut self, source: &Lexed, macro_name: usize) {
        self.macro_arguments_end = self.macro_arguments_end.max(source.after(macro_name + 2));
    }

    fn is_in_use(&self, at: usize) -> bool {
        at < self.use_end
    }

    /// Tells whether the token is under a `cfg` that only the online judge's compiler can decide.
    fn is_conditional(&self, at: usize) -> bool {
        at < self.conditional_code_end
    }

    /// The words of a `cfg(…)` itself name no items.
    fn is_in_cfg_condition(&self, at: usize) -> bool {
        at < self.cfg_condition_end
    }

    fn is_in_macro_arguments(&self, at: usize) -> bool {
        at < self.macro_arguments_end
    }
}

/// Finds `MOD` and `WIDTH` in `"{MOD:>WIDTH$}"`, along with some harmless scraps.
fn names_in_format_string(literal: &str) -> impl Iterator<Item = &str> {
    literal.split('{').skip(1).flat_map(|after_brace| {
        let placeholder = after_brace.split('}').next().unwrap_or_default();
        placeholder.split([':', '$', '.', '<', '>', '^'])
    })
}
