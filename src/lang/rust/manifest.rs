//! The workspace's own `Cargo.toml`, if it has one.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use toml_edit::{DocumentMut, InlineTable, Item, Value};

use crate::error::Result;
use crate::process::filesystem::real_path;
use crate::settings::{Settings, TomlFile};

const STAND_IN: &str = r#"[package]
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

pub struct CargoManifest(TomlFile);

impl CargoManifest {
    pub fn open(root: &Path) -> Result<Option<Self>> {
        Ok(TomlFile::open(&root.join("Cargo.toml"), "Cargo.toml")?.map(Self))
    }

    fn at(&self, keys: &[&str]) -> Option<&Item> {
        keys.iter()
            .try_fold(self.0.root(), |item, key| item.get(key))
    }

    fn entries(&self, keys: &[&str]) -> impl Iterator<Item = (&str, &Item)> {
        self.at(keys)
            .and_then(Item::as_table_like)
            .into_iter()
            .flat_map(|table| table.iter())
    }

    pub fn dependencies(&self) -> BTreeSet<String> {
        self.entries(&["dependencies"])
            .map(|(key, _)| key.to_owned())
            .collect()
    }

    /// The manifest of an empty package that has only these dependencies, and works from any folder.
    pub fn stand_in(&self, root: &Path, keys: &BTreeSet<String>) -> Result<String> {
        let mut document: DocumentMut = STAND_IN.parse()?;
        for (key, item) in self
            .entries(&["dependencies"])
            .filter(|(key, _)| keys.contains(*key))
        {
            let inherited = item
                .get("workspace")
                .and_then(|_| self.at(&["workspace", "dependencies", key]));
            document["dependencies"][key] = portable(root, inherited.into_iter().chain([item]));
        }
        for (registry, _) in self.entries(&["patch"]) {
            for (key, item) in self.entries(&["patch", registry]) {
                document["patch"][registry][key] = portable(root, [item].into_iter());
            }
        }
        Ok(document.to_string())
    }
}

pub fn edition(root: &Path, settings: &Settings) -> Result<String> {
    if let Some(edition) = settings.edition {
        return Ok(edition.to_owned());
    }
    let manifest = CargoManifest::open(root)?;
    let named = |keys: &[&str]| manifest.as_ref()?.at(keys)?.as_str();
    let own = named(&["package", "edition"]).or(named(&["workspace", "package", "edition"]));
    Ok(own.unwrap_or("2021").to_owned())
}

/// The `src/` of each path dependency.
pub fn local_crate_folders(root: &Path) -> Vec<PathBuf> {
    let Ok(Some(manifest)) = CargoManifest::open(root) else {
        return Vec::new();
    };
    let paths = manifest
        .entries(&["dependencies"])
        .filter_map(|(_, item)| item.get("path")?.as_str());
    paths
        .filter_map(|path| real_path(&root.join(path).join("src")).ok())
        .collect()
}

/// One dependency from its layers, with an absolute path.
fn portable<'a>(root: &Path, layers: impl Iterator<Item = &'a Item>) -> Item {
    let mut table = InlineTable::new();
    let mut features: Vec<&str> = Vec::new();
    for layer in layers {
        table.extend(layer.as_str().map(|version| ("version", version)));
        for (key, item) in layer
            .as_table_like()
            .into_iter()
            .flat_map(|fields| fields.iter())
        {
            let value: Value = match (key, item.as_str(), item.as_bool()) {
                ("workspace" | "optional", ..) => continue,
                ("path", Some(path), _) => root.join(path).to_string_lossy().as_ref().into(),
                (_, Some(text), _) => text.into(),
                (_, _, Some(truth)) => truth.into(),
                _ => {
                    features.extend(
                        item.as_array()
                            .into_iter()
                            .flatten()
                            .filter_map(Value::as_str),
                    );
                    continue;
                }
            };
            table.insert(key, value);
        }
    }
    table.insert("features", features.into_iter().collect());
    Item::Value(table.into())
}
