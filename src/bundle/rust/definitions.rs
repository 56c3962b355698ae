//! Records what a Rust item defines and implements, so that a path can later be traced to the
//! module that defines it. A *span* is a range of bytes in the source.

use std::ops::Range;

use syn::spanned::Spanned;
use syn::{Item, ItemImpl, ItemMacro, ItemTrait};

use super::cfg;
use super::paths::References;
use super::tokens::Lexed;
use super::tree::{ModuleContents, TraitDefinition, Visibility};

/// Adds what `item` defines to the `contents` of its module. The item is no module and no import.
/// `features` are those that are turned on in its crate.
pub fn record_definitions(
    item: &Item,
    visibility: Visibility,
    source: &Lexed,
    features: &[String],
    contents: &mut ModuleContents,
) {
    let name = match item {
        Item::Const(item) => &item.ident,
        Item::Enum(item) => &item.ident,
        Item::Fn(item) => &item.sig.ident,
        Item::Static(item) => &item.ident,
        Item::Struct(item) => &item.ident,
        Item::Type(item) => &item.ident,
        Item::Union(item) => &item.ident,
        Item::Trait(item) => {
            contents.traits.push(trait_definition(item, source));
            &item.ident
        }
        Item::Impl(item) => return record_impl(item, source, features, contents),
        // A `macro_rules!` is recorded with its crate instead.
        Item::Macro(ItemMacro { ident: Some(_), .. }) => return,
        // Any other item, such as an `extern` block, is treated like a macro call.
        _ => return record_macro_call(&item.span().byte_range(), source, contents),
    };
    let name = name.to_string().trim_start_matches("r#").to_owned();
    contents.defined_names.insert(name, visibility);
}

fn trait_definition(item: &ItemTrait, source: &Lexed) -> TraitDefinition {
    let span = item.span().byte_range();
    let members = names_after_keywords(source, &span, &["fn", "const", "type"]);
    TraitDefinition {
        name: item.ident.to_string(),
        member_names: members.into_iter().map(str::to_owned).collect(),
    }
}

/// Records the paths in the `Trait for Type` of an `impl`, and those of its members that no
/// submitted build has, such as the ones under `#[cfg(test)]`.
fn record_impl(
    item: &ItemImpl,
    source: &Lexed,
    features: &[String],
    contents: &mut ModuleContents,
) {
    let type_span = item.self_ty.span().byte_range();
    let start = match &item.trait_ {
        Some((trait_path, ..)) => trait_path.span().byte_range().start,
        None => type_span.start,
    };
    let paths = References::in_span(source, &(start..type_span.end)).paths;
    contents.impls.push(paths.into_iter().collect());

    for member in &item.items {
        let span = member.span().byte_range();
        let first_token = source.first_token_from(span.start);
        let attributes = cfg::active_attributes(source, first_token, features);
        if cfg::excludes(source, &attributes, features) {
            contents.excluded.push(span);
        }
    }
}

/// What a macro call expands to is unknown. It may implement traits, and it may define any of its
/// capitalised words, or any word that follows `fn` or `mod`.
fn record_macro_call(span: &Range<usize>, source: &Lexed, contents: &mut ModuleContents) {
    let References { paths, words, .. } = References::in_span(source, span);
    contents.macro_calls.push(paths.into_iter().collect());
    let declared = names_after_keywords(source, span, &["fn", "mod"]);
    for word in words {
        if word.starts_with(char::is_uppercase) || declared.contains(&word.as_str()) {
            contents.generated_names.insert(word);
        }
    }
}

fn names_after_keywords<'a>(
    source: &'a Lexed,
    span: &Range<usize>,
    keywords: &[&str],
) -> Vec<&'a str> {
    source
        .tokens_within(span)
        .filter(|&at| keywords.contains(&source.word_before(at)))
        .filter_map(|at| source.ident(at))
        .collect()
}
