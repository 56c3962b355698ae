//! The workspace's own `Cargo.toml`, if it has one.

use std::path::Path;

use anyhow::Result;
use toml_edit::Item;

use crate::settings::TomlFile;

pub struct CargoManifest(TomlFile);

impl CargoManifest {
    pub fn open(root: &Path) -> Result<Option<Self>> {
        Ok(TomlFile::open(&root.join("Cargo.toml"), "Cargo.toml")?.map(Self))
    }

    fn at(&self, keys: &[&str]) -> Option<&Item> {
        keys.iter().try_fold(self.0.root(), |item, key| item.get(key))
    }

    pub fn edition(&self) -> Option<&str> {
        let own = self.at(&["package", "edition"]).and_then(Item::as_str);
        own.or_else(|| self.at(&["workspace", "package", "edition"])?.as_str())
    }
}
