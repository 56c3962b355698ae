//! Reads the workspace's own `Cargo.toml`, for its edition and for the crates that solutions may
//! use.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use toml_edit::{DocumentMut, InlineTable, Item, Value};

use crate::error::Result;
use crate::process::filesystem::real_path;
use crate::settings::{Settings, TomlFile};

const DEFAULT_EDITION: &str = "2021";

/// The manifest of the *stand-in package*: an empty library, for which cargo builds a solution's
/// crates.
const STAND_IN_TEMPLATE: &str = r#"[package]
name = "judge-crates"
version = "0.0.0"
edition = "2021"
[lib]
path = "lib.rs"
[workspace]
[profile.dev]
opt-level = 1
debug = 1
[dependencies]
"#;

pub struct CargoManifest {
    file: TomlFile,
}

impl CargoManifest {
    /// Returns `None` if the workspace at `root` has no `Cargo.toml`.
    pub fn open(root: &Path) -> Result<Option<Self>> {
        let file = TomlFile::open(&root.join("Cargo.toml"), "Cargo.toml")?;
        Ok(file.map(|file| Self { file }))
    }

    /// Looks up a dotted key that is given in parts, such as `["package", "edition"]`.
    fn item(&self, key_path: &[&str]) -> Option<&Item> {
        let mut item = self.file.root();
        for key in key_path {
            item = item.get(key)?;
        }
        Some(item)
    }

    /// Returns the keys and values of the table at `key_path`, or none if there is no such table.
    fn table(&self, key_path: &[&str]) -> impl Iterator<Item = (&str, &Item)> {
        self.item(key_path).into_iter().flat_map(table_entries)
    }

    fn edition(&self) -> Option<&str> {
        let text_at = |key_path: &[&str]| self.item(key_path)?.as_str();
        text_at(&["package", "edition"]).or(text_at(&["workspace", "package", "edition"]))
    }

    pub fn dependency_keys(&self) -> BTreeSet<String> {
        self.table(&["dependencies"])
            .map(|(key, _)| key.to_owned())
            .collect()
    }

    /// Returns the manifest of an empty package that has only the dependencies with these keys, and
    /// that works from any folder.
    pub fn stand_in_manifest(&self, root: &Path, keys: &BTreeSet<String>) -> Result<String> {
        let mut document: DocumentMut = STAND_IN_TEMPLATE.parse()?;
        for (key, entry) in self.table(&["dependencies"]) {
            if !keys.contains(key) {
                continue;
            }
            // An entry with `workspace = true` builds on the one in `[workspace.dependencies]`.
            let mut layers: Vec<&Item> = Vec::new();
            if entry.get("workspace").is_some()
                && let Some(inherited) = self.item(&["workspace", "dependencies", key])
            {
                layers.push(inherited);
            }
            layers.push(entry);
            document["dependencies"][key] = self_contained_dependency(root, &layers);
        }
        for (registry, _) in self.table(&["patch"]) {
            for (key, entry) in self.table(&["patch", registry]) {
                document["patch"][registry][key] = self_contained_dependency(root, &[entry]);
            }
        }
        Ok(document.to_string())
    }
}

/// Returns the edition that solutions are compiled in. The `edition` in judge.toml wins over that
/// in Cargo.toml.
pub fn edition(root: &Path, settings: &Settings) -> Result<String> {
    if let Some(edition) = settings.edition {
        return Ok(edition.to_owned());
    }
    let manifest = CargoManifest::open(root)?;
    let edition = manifest.as_ref().and_then(CargoManifest::edition);
    Ok(edition.unwrap_or(DEFAULT_EDITION).to_owned())
}

/// Lists the `src` folder of each path dependency.
pub fn local_crate_folders(root: &Path) -> Vec<PathBuf> {
    let Ok(Some(manifest)) = CargoManifest::open(root) else {
        return Vec::new();
    };
    manifest
        .table(&["dependencies"])
        .filter_map(|(_, entry)| entry.get("path")?.as_str())
        .filter_map(|path| real_path(&root.join(path).join("src")).ok())
        .collect()
}

/// Returns the keys and values of a table. Any other item has none.
fn table_entries(item: &Item) -> impl Iterator<Item = (&str, &Item)> {
    item.as_table_like()
        .into_iter()
        .flat_map(|table| table.iter())
}

/// Merges the entries that describe one dependency into one entry that inherits nothing, and whose
/// `path` is absolute. A later layer overrides an earlier one, except that their features add up.
fn self_contained_dependency(root: &Path, layers: &[&Item]) -> Item {
    let mut merged = InlineTable::new();
    let mut features: Vec<&str> = Vec::new();
    for layer in layers {
        // `rand = "0.8"` is short for `rand = { version = "0.8" }`.
        if let Some(version) = layer.as_str() {
            merged.insert("version", version.into());
        }
        for (key, item) in table_entries(layer) {
            if key == "workspace" || key == "optional" {
                continue;
            }
            if key == "path"
                && let Some(path) = item.as_str()
            {
                merged.insert(key, root.join(path).to_string_lossy().as_ref().into());
            } else if let Some(text) = item.as_str() {
                merged.insert(key, text.into());
            } else if let Some(boolean) = item.as_bool() {
                merged.insert(key, boolean.into());
            } else if let Some(list) = item.as_array() {
                // The only list that a dependency has is that of its features.
                features.extend(list.iter().filter_map(Value::as_str));
            }
        }
    }
    merged.insert("features", features.into_iter().collect());
    Item::Value(merged.into())
}
