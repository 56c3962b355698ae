//! Reads the YAML files of packages. Their authors are loose about types, so `2` and `"2"` are read
//! alike, and so are `[a, b]` and `a b`.
//!
//! Indexing a [`Yaml`] never fails: a missing key gives `Yaml::BadValue`, which [`is_set`] detects.

use std::path::Path;

use yaml_rust2::parser::{Event, Parser};
use yaml_rust2::{Yaml, YamlLoader};

use super::contents::Package;
use crate::error::{Result, bail, error};

/// Loads a file, with placeholders such as `{{max_n}}` filled in. A missing or empty file has no
/// keys.
pub fn load(package: &Package, path: &Path) -> Result<Yaml> {
    if !path.is_file() {
        return Ok(Yaml::Null);
    }
    let text = package.substitute_constants(package.read_text(path)?);
    let label = package.label(path);
    if has_alias_inside_anchor(&text) {
        bail!(
            "{label} has an alias inside an anchor, which can expand without bound",
            help = "write the value out"
        );
    }
    let documents = YamlLoader::load_from_str(&text).map_err(|cause| {
        let line = cause.marker().line();
        error!(
            "{label}:{line}: {}",
            cause.info(),
            help = "correct the YAML"
        )
    })?;
    Ok(documents.into_iter().next().unwrap_or(Yaml::Null))
}

/// Whether the text has something like `b: &b [*a, *a]`. Each such line can double the size of the
/// loaded value.
fn has_alias_inside_anchor(text: &str) -> bool {
    const NO_ANCHOR: usize = 0;
    let mut parser = Parser::new_from_str(text);
    // This has the anchor of each list and map that the parser is inside.
    let mut open_anchors: Vec<usize> = Vec::new();
    while let Ok((event, _position)) = parser.next_token() {
        match event {
            Event::SequenceStart(anchor, ..) | Event::MappingStart(anchor, ..) => {
                open_anchors.push(anchor);
            }
            Event::SequenceEnd | Event::MappingEnd => {
                open_anchors.pop();
            }
            Event::Alias(_) if open_anchors.iter().any(|&anchor| anchor != NO_ANCHOR) => {
                return true;
            }
            Event::StreamEnd => break,
            _ => {}
        }
    }
    false
}

/// Lists the keys and values of a map. Any other value has none.
pub fn entries(map: &Yaml) -> impl Iterator<Item = (String, &Yaml)> {
    map.as_hash()
        .into_iter()
        .flatten()
        .filter_map(|(key, value)| Some((text(key)?, value)))
}

/// Returns the items of a list. Any other value has none.
pub fn items(list: &Yaml) -> &[Yaml] {
    match list {
        Yaml::Array(items) => items,
        _ => &[],
    }
}

/// Adds a note if `map` has keys that are not among the space-separated `known_keys`. `place` says
/// where the map is.
pub fn note_unknown_keys(map: &Yaml, known_keys: &str, place: &str, notes: &mut Vec<String>) {
    let unknown: Vec<String> = entries(map)
        .filter(|(key, _)| !is_listed(key, known_keys))
        .map(|(key, _)| format!("`{key}`"))
        .collect();
    if !unknown.is_empty() {
        let keys = unknown.join(", ");
        notes.push(format!(
            "ignored {keys} in {place}: the format has no such key"
        ));
    }
}

/// Whether `word` is one of the space-separated words of `list`.
pub fn is_listed(word: &str, list: &str) -> bool {
    list.split_whitespace().any(|listed| listed == word)
}

/// Whether the key that gave `value` is there, and is not null.
pub fn is_set(value: &Yaml) -> bool {
    !value.is_badvalue() && !value.is_null()
}

/// Returns a string or a number as text.
pub fn text(value: &Yaml) -> Option<String> {
    match value {
        Yaml::String(text) | Yaml::Real(text) => Some(text.clone()),
        Yaml::Integer(number) => Some(number.to_string()),
        _ => None,
    }
}

/// Returns a number, quoted or not, if it is finite and above zero.
pub fn positive_number(value: &Yaml) -> Option<f64> {
    let number: f64 = text(value)?.trim().parse().ok()?;
    (number.is_finite() && number > 0.0).then_some(number)
}

/// Returns the items of a list, or the words of a string.
pub fn words(value: &Yaml) -> Vec<String> {
    match value {
        Yaml::Array(items) => items.iter().filter_map(text).collect(),
        _ => text(value)
            .unwrap_or_default()
            .split_whitespace()
            .map(str::to_owned)
            .collect(),
    }
}

/// Whether `word` is one of the [`words`] of `value`.
pub fn has_word(value: &Yaml, word: &str) -> bool {
    words(value).iter().any(|listed| listed == word)
}
