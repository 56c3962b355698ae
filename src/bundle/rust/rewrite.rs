//! The changes to tokens that let a crate's code work as a module of another crate.

use std::ops::Range;
use std::rc::Rc;

use super::cfg;
use super::names::is_global_path;
use super::tokens::{Edit, Lexed};
use super::tree::{External, Macro, ModuleId, SOLUTION, Tree, Unit};

/// Attributes that are only valid at a crate's root, or that matter only to its authors.
const DROPPED_ATTRIBUTES: &str = "doc path deny forbid warn expect must_use rustfmt no_std \
                                  crate_name crate_type recursion_limit feature type_length_limit";

/// Exported macros all land at the bundle's root, so each gets a name that is its own there.
pub fn exported_name(unit: &Unit, found: &Macro) -> String {
    format!("__{}_{}", unit.name, found.name.trim_start_matches("r#"))
}

/// For all the tokens of a module, those of its inline children too.
pub fn token_edits(tree: &Tree, id: ModuleId) -> Vec<Edit> {
    let (module, unit) = (&tree.modules[id], tree.unit_of(id));
    let source: &Lexed = &module.source;
    let is_crate = module.unit != SOLUTION;
    let own_macros = || {
        unit.macros
            .iter()
            .filter(|found| is_crate && found.module == id && found.is_exported)
    };
    let is_local_inner = |at: usize| {
        own_macros()
            .any(|found| found.has_local_inner_macros && rules_of(tree, found).contains(&at))
    };
    // In a macro that only other crates call, `crate` and features are the caller's.
    let uncalled = own_macros().filter(|found| !is_called_by_own_crate(tree, found));
    let for_callers: Vec<Range<usize>> = uncalled.map(|found| rules_of(tree, found)).collect();
    let is_callers = |at: usize| for_callers.iter().any(|rules| rules.contains(&at));

    let name = |found: &Macro| source.span(found.name_token..found.name_token + 1);
    let mut edits: Vec<Edit> = own_macros()
        .map(|it| (name(it), exported_name(unit, it)))
        .collect();
    let starts_at_root = |first: &str| tree.starts_at_root(id, &[first.to_owned()]);
    for at in source.within(&module.body) {
        let (word, before) = (source.word(at), source.word_before(at));
        let is_parenthesised = before == "(" && source.word(at + 1) == ")";
        let mut replace =
            |length: usize, text: String| edits.push((source.span(at..at + length), text));
        match word {
            "::" if is_global_path(source, at) => match unit.prelude.get(source.word(at + 1)) {
                Some(External::Inlined(other)) => {
                    replace(2, format!("crate::{}", tree.units[*other].name))
                }
                None if source.ident(at + 1).is_some_and(starts_at_root) => {
                    replace(1, format!("crate::{}::", unit.name))
                }
                _ => {}
            },
            "#" if module.is_library => edits.extend(attribute_edit(source, at, unit)),
            _ if !is_crate => {}
            "cfg" | "cfg_attr" | "crate" if before != "$" && is_callers(at) => {}
            "crate" if is_parenthesised && source.word(at.wrapping_sub(2)) == "pub" => {
                replace(1, format!("in crate::{}", unit.name))
            }
            "env" if source.is_macro_call(at) && before != "::" => {
                let name = source.string(at + 3);
                if let Some(value) = name.and_then(|name| unit.origin?.variable(&name)) {
                    replace(source.after(at + 2) - at, format!("{value:?}"));
                }
            }
            "cfg" | "cfg_attr" => {
                let open = at + 1 + usize::from(source.word(at + 1) == "!");
                edits.extend(cfg::settle_features(source, open, unit.features()))
            }
            "crate" if before != "extern" && !is_parenthesised => {
                replace(1, format!("crate::{}", unit.name))
            }
            // A keyword from edition 2024 on.
            "gen" if !matches!(before, "$" | "'") => replace(1, "r#gen".to_owned()),
            // `$name:ident !(…)` is a pattern.
            _ if before == ":" && source.word(at.wrapping_sub(3)) == "$" && word == "ident" => {}
            _ if source.is_macro_call(at)
                && !matches!(before, "::" | "$")
                && (unit.exports(word) || is_local_inner(at) && !is_keyword(word)) =>
            {
                replace(1, format!("crate::{}::{word}", unit.name));
            }
            _ => {}
        }
    }
    edits
}

/// The tokens between a macro's braces.
fn rules_of(tree: &Tree, found: &Macro) -> Range<usize> {
    found.name_token + 1
        ..tree.modules[found.module]
            .source
            .after(found.name_token + 1)
}

fn is_called_by_own_crate(tree: &Tree, found: &Macro) -> bool {
    let home = &tree.modules[found.module];
    tree.modules
        .iter()
        .filter(|module| module.unit == home.unit)
        .any(|module| {
            let is_recursion = |at: usize| {
                Rc::ptr_eq(&module.source, &home.source) && rules_of(tree, found).contains(&at)
            };
            let mut tokens = module
                .contents
                .items
                .iter()
                .flat_map(|item| module.source.within(item));
            tokens.any(|at| {
                module.source.word(at) == found.name
                    && module.source.is_macro_call(at)
                    && !is_recursion(at)
            })
        })
}

/// `if !(…)` looks like a macro call.
fn is_keyword(word: &str) -> bool {
    syn::parse_str::<syn::Ident>(word).is_err()
}

fn attribute_edit(source: &Lexed, at: usize, unit: &Unit) -> Option<Edit> {
    let (open, end) = source.attribute(at)?;
    // With a `$` it is part of a macro's pattern, or made from one.
    if (open..end).any(|inner| source.word(inner) == "$") {
        return None;
    }
    let is_dropped = |first: usize| {
        DROPPED_ATTRIBUTES
            .split(' ')
            .any(|name| name == source.word(first))
            || source.word(first + 2) == "clippy" && source.arguments(first + 1).len() == 1
    };
    let replacement = match (source.word(open + 1), &source.arguments(open + 2)[..]) {
        ("macro_export", [_]) if unit.origin.is_some() && source.word(open + 2) == "(" => {
            "#[macro_export]"
        }
        ("cfg_attr", [condition, held @ ..])
            if cfg::truth(source, condition.clone(), unit.features()) == Some(false)
                || held.iter().all(|part| is_dropped(part.start)) =>
        {
            ""
        }
        ("cfg", [condition])
            if cfg::truth(source, condition.clone(), unit.features()) == Some(true) =>
        {
            ""
        }
        _ if is_dropped(open + 1) => "",
        _ => return None,
    };
    Some((source.span(at..end), replacement.to_owned()))
}
