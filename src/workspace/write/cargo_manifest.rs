//! Adds a `[[bin]]` entry for a Rust solution to the workspace's `Cargo.toml`.
//!
//! The judge does not need the entry. It lets the user run the solution with `cargo run --bin`.

use std::path::PathBuf;

use toml_edit::{DocumentMut, Item};

use crate::error::{Context, Message, Result, bail};
use crate::files::{Existing, read_regular_file, write};
use crate::workspace::layout::{CARGO_BINARIES, CARGO_MANIFEST, Workspace};

/// Cargo keeps these names for its own folders.
const RESERVED_BINARY_NAMES: [&str; 4] = ["build", "deps", "examples", "incremental"];

/// Whether cargo allows a binary to have this name.
pub fn is_binary_name(name: &str) -> bool {
    let is_allowed = |character: char| character.is_alphanumeric() || "_-".contains(character);
    name.chars().all(is_allowed) && !RESERVED_BINARY_NAMES.contains(&name)
}

impl Workspace {
    /// Adds the entry if the problem has a Rust solution. A failure only adds to `notes`.
    /// Returns the manifest's path in a list if it changed, and otherwise an empty list.
    pub fn register_binary(&self, name: &str, notes: &mut Vec<Message>) -> Vec<PathBuf> {
        if !self.solution_path(name, "rs").is_file() {
            return Vec::new();
        }
        match self.add_binary_entry(name) {
            Ok(Some(manifest)) => vec![manifest],
            Ok(None) => Vec::new(),
            Err(error) => {
                let text = error.message().text;
                let cause = text.lines().next().unwrap_or_default();
                notes.push(format!("no [[bin]] was added to Cargo.toml: {cause}").into());
                Vec::new()
            }
        }
    }

    /// Returns the manifest's path, or `None` if there is no package or it has the entry already.
    fn add_binary_entry(&self, name: &str) -> Result<Option<PathBuf>> {
        let manifest_path = self.root.join(CARGO_MANIFEST);
        if !manifest_path.exists() {
            return Ok(None);
        }
        let text = String::from_utf8(read_regular_file(&manifest_path)?)?;
        let manifest: DocumentMut = text.parse()?;
        let source_path = format!("solutions/{name}.rs");
        if !manifest.contains_key("package") || has_binary_with(&manifest, "path", &source_path) {
            return Ok(None);
        }
        self.check_binary_name_is_free(&manifest, name)?;

        let new_text = with_binary_entry(&text, name, &source_path);
        // A `[[bin]]` table cannot be added to `bin = [...]`.
        new_text
            .parse::<DocumentMut>()
            .context("it lists its binaries inline, as `bin = [...]`")?;
        write(&manifest_path, new_text.as_bytes(), Existing::Replace)?;
        Ok(Some(manifest_path))
    }

    fn check_binary_name_is_free(&self, manifest: &DocumentMut, name: &str) -> Result<()> {
        // An entry would silently take the place of a binary that cargo finds by itself.
        let found_by_cargo = [
            format!("{CARGO_BINARIES}/{name}.rs"),
            format!("{CARGO_BINARIES}/{name}/main.rs"),
        ];
        for file in found_by_cargo {
            if self.root.join(&file).exists() {
                bail!("{file} is the binary `{name}` already");
            }
        }
        let package_name = manifest["package"].get("name").and_then(Item::as_str);
        let is_main_binary = package_name == Some(name) && self.root.join("src/main.rs").exists();
        if has_binary_with(manifest, "name", name) || is_main_binary || !is_binary_name(name) {
            bail!("cargo cannot have a new binary called `{name}`");
        }
        Ok(())
    }
}

/// Whether some `[[bin]]` entry has `key = value`.
fn has_binary_with(manifest: &DocumentMut, key: &str, value: &str) -> bool {
    let Some(binaries) = manifest.get("bin").and_then(Item::as_array_of_tables) else {
        return false;
    };
    binaries
        .iter()
        .any(|binary| binary.get(key).and_then(Item::as_str) == Some(value))
}

/// Appends the entry as text, so that every byte of the manifest stays as it is.
fn with_binary_entry(manifest: &str, name: &str, source_path: &str) -> String {
    let newline = if manifest.contains("\r\n") {
        "\r\n"
    } else {
        "\n"
    };
    let mut text = manifest.to_owned();
    if !text.ends_with('\n') {
        text += newline;
    }
    let entry = format!("\n[[bin]]\nname = \"{name}\"\npath = \"{source_path}\"\n");
    text + &entry.replace('\n', newline)
}
