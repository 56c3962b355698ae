//! Reads the YAML files of packages, which are loose about types.

use std::path::Path;

use yaml_rust2::parser::{Event, Parser};
use yaml_rust2::{Yaml, YamlLoader};

use super::plan::Package;
use crate::error::{Result, bail, error};

/// A missing or empty file has no keys.
pub fn load(package: &Package, path: &Path) -> Result<Yaml> {
    if !path.is_file() {
        return Ok(Yaml::Null);
    }
    let (text, label) = (
        package.with_constants(package.read(path)?),
        package.label(path),
    );
    if has_nested_alias(&text) {
        bail!(
            "{label} has an alias inside an anchor, which can expand without bound",
            help = "write the value out"
        );
    }
    let documents = YamlLoader::load_from_str(&text).map_err(|error| {
        error!(
            "{label}:{}: {}",
            error.marker().line(),
            error.info(),
            help = "mend the YAML"
        )
    })?;
    Ok(documents.into_iter().next().unwrap_or(Yaml::Null))
}

fn has_nested_alias(text: &str) -> bool {
    let mut parser = Parser::new_from_str(text);
    let mut anchors: Vec<usize> = Vec::new();
    loop {
        match parser.next_token().map(|(event, _)| event) {
            Ok(Event::SequenceStart(anchor, ..) | Event::MappingStart(anchor, ..)) => {
                anchors.push(anchor)
            }
            Ok(Event::SequenceEnd | Event::MappingEnd) => drop(anchors.pop()),
            Ok(Event::Alias(_)) if anchors.iter().any(|&anchor| anchor != 0) => return true,
            Ok(Event::StreamEnd) | Err(_) => return false,
            Ok(_) => {}
        }
    }
}

pub fn entries(map: &Yaml) -> impl Iterator<Item = (String, &Yaml)> {
    map.as_hash()
        .into_iter()
        .flatten()
        .filter_map(|(key, value)| Some((text(key)?, value)))
}

/// A note, if `map` has keys that are not among the `known` words.
pub fn unknown_keys(map: &Yaml, known: &str, place: &str) -> Option<String> {
    let unknown = entries(map).filter(|(key, _)| !known.split_whitespace().any(|it| it == key));
    let unknown: Vec<String> = unknown.map(|(key, _)| format!("`{key}`")).collect();
    (!unknown.is_empty()).then(|| {
        format!(
            "ignored {} in {place}: the format has no such key",
            unknown.join(", ")
        )
    })
}

pub fn is_set(value: &Yaml) -> bool {
    !value.is_badvalue() && !value.is_null()
}

pub fn text(value: &Yaml) -> Option<String> {
    match value {
        Yaml::String(text) | Yaml::Real(text) => Some(text.clone()),
        Yaml::Integer(number) => Some(number.to_string()),
        _ => None,
    }
}

pub fn number(value: &Yaml) -> Option<f64> {
    text(value)?
        .trim()
        .parse()
        .ok()
        .filter(|number: &f64| number.is_finite() && *number > 0.0)
}

/// The items of a list, or the words of a string.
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
