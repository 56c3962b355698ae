//! Changes the tokens of a crate so that its code works as a module of the bundle.
//!
//! In a crate called `lib`, for example:
//!
//! | Before | After |
//! |---|---|
//! | `crate::a` | `crate::lib::a` |
//! | `pub(crate)` | `pub(in crate::lib)` |
//! | `::other::a` | `crate::other::a` |
//! | `#[macro_export] macro_rules! add` | `#[macro_export] macro_rules! __lib_add` |
//! | `add!(…)` | `crate::lib::add!(…)` |
//! | `feature = "on"` | `all()` |
//! | `env!("CARGO_PKG_NAME")` | `"lib"` |
//!
//! `at` is an index into the source's tokens, and a *word* is the text of any token. `own_crate` is
//! the crate that the code being changed is in.

use std::ops::Range;
use std::rc::Rc;

use super::cfg;
use super::paths::starts_global_path;
use super::tokens::Lexed;
use super::tree::{
    BundledCrate, ExternCrate, MacroDefinition, ModuleId, ModuleTree, SOLUTION_CRATE,
};
use crate::bundle::edit::Edit;

/// Library code loses these attributes. They are only valid at a crate's root, or matter only to
/// its authors.
const DROPPED_ATTRIBUTES: &str = "doc path deny forbid warn expect must_use rustfmt no_std \
                                  crate_name crate_type recursion_limit feature type_length_limit";

/// Exported macros all land at the bundle's root, so each gets a name that is unique there.
pub fn exported_macro_name(owner: &BundledCrate, definition: &MacroDefinition) -> String {
    let name = definition.name.trim_start_matches("r#");
    format!("__{}_{name}", owner.name)
}

/// Lists the edits for all the tokens of a module, including those of its inline children.
pub fn token_edits(tree: &ModuleTree, id: ModuleId) -> Vec<Edit> {
    let module = &tree.modules[id];
    let source: &Lexed = &module.source;
    let is_inlined_crate = module.crate_id != SOLUTION_CRATE;
    let mut rewriter = Rewriter {
        tree,
        source,
        own_crate: tree.crate_of(id),
        local_inner_macro_bodies: Vec::new(),
        outward_macro_bodies: Vec::new(),
        edits: Vec::new(),
    };
    if is_inlined_crate {
        rewriter.rename_exported_macros(id);
    }
    for at in source.tokens_within(&module.body) {
        if starts_global_path(source, at) {
            rewriter.rewrite_global_path(at);
        } else if source.word(at) == "#" && module.is_library {
            rewriter.rewrite_attribute(at);
        } else if is_inlined_crate {
            rewriter.rewrite_word(at);
        }
    }
    rewriter.edits
}

struct Rewriter<'a> {
    tree: &'a ModuleTree<'a>,
    source: &'a Lexed,
    own_crate: &'a BundledCrate<'a>,
    /// The tokens of each macro with `local_inner_macros`. Every macro that it calls is one of its
    /// own crate's.
    local_inner_macro_bodies: Vec<Range<usize>>,
    /// The tokens of each macro that only other crates call. There, a plain `crate` and any
    /// features are the caller's, and so stay as they are.
    outward_macro_bodies: Vec<Range<usize>>,
    edits: Vec<Edit>,
}

impl Rewriter<'_> {
    fn replace(&mut self, tokens: Range<usize>, replacement: impl Into<String>) {
        self.edits.push(self.source.replace(tokens, replacement));
    }

    /// Renames the module's exported macros, and fills in the two lists of macro bodies.
    fn rename_exported_macros(&mut self, module: ModuleId) {
        for definition in &self.own_crate.macros {
            if definition.module != module || !definition.is_exported {
                continue;
            }
            let name = definition.name_token;
            let new_name = exported_macro_name(self.own_crate, definition);
            self.replace(name..name + 1, new_name);
            let body = macro_body(self.tree, definition);
            if definition.has_local_inner_macros {
                self.local_inner_macro_bodies.push(body.clone());
            }
            if !is_called_by_own_crate(self.tree, definition) {
                self.outward_macro_bodies.push(body);
            }
        }
    }

    /// Rewrites `::other` and, in edition 2015, `::own_item`. `at` is the `::`.
    fn rewrite_global_path(&mut self, at: usize) {
        let own_crate = self.own_crate;
        match own_crate.extern_prelude.get(self.source.word(at + 1)) {
            Some(ExternCrate::Inlined(other)) => {
                let other = &self.tree.crates[*other];
                self.replace(at..at + 2, format!("crate::{}", other.name));
            }
            Some(ExternCrate::Provided(_)) => {}
            None => {
                if let Some(first_segment) = self.source.ident(at + 1)
                    && own_crate.is_relative_to_root(first_segment)
                {
                    self.replace(at..at + 1, format!("crate::{}::", own_crate.name));
                }
            }
        }
    }

    fn rewrite_word(&mut self, at: usize) {
        let source = self.source;
        let crate_name = &self.own_crate.name;
        let word = source.word(at);
        let before = source.word_before(at);
        let is_parenthesised = before == "(" && source.word(at + 1) == ")";
        match word {
            // In a macro for other crates these are about the caller, but `$crate` is not.
            "cfg" | "cfg_attr" | "crate"
                if before != "$" && is_in_any(&self.outward_macro_bodies, at) => {}
            "crate" if is_parenthesised && source.word_back(at, 2) == "pub" => {
                self.replace(at..at + 1, format!("in crate::{crate_name}"));
            }
            "crate" if before != "extern" && !is_parenthesised => {
                self.replace(at..at + 1, format!("crate::{crate_name}"));
            }
            "env" if source.is_macro_call(at) && before != "::" => self.rewrite_env_call(at),
            "cfg" | "cfg_attr" => {
                let open = source.skip_word(at + 1, "!");
                let features = self.own_crate.features();
                self.edits
                    .extend(cfg::replace_feature_tests(source, open, features));
            }
            // `gen` is a keyword from edition 2024 on.
            "gen" if !matches!(before, "$" | "'") => self.replace(at..at + 1, "r#gen"),
            // `$name:ident !(…)` is a pattern, and no call of a macro named `ident`.
            "ident" if before == ":" && source.word_back(at, 3) == "$" => {}
            _ if self.calls_own_macro(at) => {
                self.replace(at..at + 1, format!("crate::{crate_name}::{word}"));
            }
            _ => {}
        }
    }

    /// Fills in a variable that cargo sets, since the bundle is built without cargo.
    fn rewrite_env_call(&mut self, at: usize) {
        let arguments_open = at + 2;
        if let Some(name) = self.source.string_value(arguments_open + 1)
            && let Some(metadata) = self.own_crate.metadata
            && let Some(value) = metadata.variable(&name)
        {
            self.replace(at..self.source.after(arguments_open), format!("{value:?}"));
        }
    }

    /// Tells whether the token calls an exported macro of this crate by its bare name.
    fn calls_own_macro(&self, at: usize) -> bool {
        if !self.source.is_macro_call(at) || matches!(self.source.word_before(at), "::" | "$") {
            return false;
        }
        let name = self.source.word(at);
        // `if !(…)` looks like a macro call.
        self.own_crate.exports_macro(name)
            || (is_in_any(&self.local_inner_macro_bodies, at) && !is_keyword(name))
    }

    /// Drops or simplifies the attribute whose `#` is at this token.
    fn rewrite_attribute(&mut self, at: usize) {
        let source = self.source;
        let Some(attribute) = source.attribute(at) else {
            return;
        };
        if source.has_macro_variable(attribute) {
            return;
        }
        let name = attribute.open + 1;
        let features = self.own_crate.features();
        let holds = |condition: &Range<usize>| cfg::evaluate(source, condition.start, features);
        let is_needless = match (source.word(name), &source.arguments(name + 1)[..]) {
            // `local_inner_macros` goes, since the calls in the macro are given their paths.
            ("macro_export", [_])
                if self.own_crate.metadata.is_some() && source.word(name + 1) == "(" =>
            {
                self.replace(at..attribute.end, "#[macro_export]");
                return;
            }
            ("cfg_attr", [condition, conditional @ ..]) => {
                holds(condition) == Some(false)
                    || conditional
                        .iter()
                        .all(|inner| is_dropped_attribute(source, inner.start))
            }
            ("cfg", [condition]) => holds(condition) == Some(true),
            _ => false,
        };
        if is_needless || is_dropped_attribute(source, name) {
            self.replace(at..attribute.end, "");
        }
    }
}

/// Recognises one of the [`DROPPED_ATTRIBUTES`], or one such as `allow(clippy::x)`. `name` is the
/// first token between the attribute's brackets.
fn is_dropped_attribute(source: &Lexed, name: usize) -> bool {
    let is_only_for_clippy =
        source.word(name + 2) == "clippy" && source.arguments(name + 1).len() == 1;
    is_only_for_clippy
        || DROPPED_ATTRIBUTES
            .split(' ')
            .any(|dropped| dropped == source.word(name))
}

fn is_in_any(ranges: &[Range<usize>], at: usize) -> bool {
    ranges.iter().any(|tokens| tokens.contains(&at))
}

fn is_keyword(word: &str) -> bool {
    syn::parse_str::<syn::Ident>(word).is_err()
}

/// Returns the tokens of the group that holds a macro's rules.
fn macro_body(tree: &ModuleTree, definition: &MacroDefinition) -> Range<usize> {
    let open = definition.name_token + 1;
    open..tree.modules[definition.module].source.after(open)
}

/// Tells whether the crate that defines a macro also calls it. Its calls of itself do not count.
fn is_called_by_own_crate(tree: &ModuleTree, definition: &MacroDefinition) -> bool {
    let owner = &tree.modules[definition.module];
    let own_body = macro_body(tree, definition);
    for module in &tree.modules {
        if module.crate_id != owner.crate_id {
            continue;
        }
        let source = &module.source;
        let is_same_file = Rc::ptr_eq(source, &owner.source);
        let items = module.contents.items.iter();
        for at in items.flat_map(|item| source.tokens_within(item)) {
            let is_call = source.word(at) == definition.name && source.is_macro_call(at);
            let is_recursion = is_same_file && own_body.contains(&at);
            if is_call && !is_recursion {
                return true;
            }
        }
    }
    false
}
