//! The languages that a workspace knows: the built-in ones, as `judge.toml` changes and extends
//! them.
//!
//! A language's *family* is the built-in language that it is treated like. For example, a new
//! language for `.py` files is in Python's family, and may inherit Python's keys.

use std::path::Path;
use std::sync::Arc;

use toml_edit::Item;

use super::file::TomlFile;
use super::language::Language;
use crate::error::{Result, bail};
use crate::text::suggest;

#[derive(Clone, Default)]
pub struct Languages {
    /// The languages, in the order in which they were defined or last changed.
    all: Vec<Arc<Language>>,
}

impl Languages {
    /// Makes the built-in languages, each from its name and the text of its TOML table.
    pub fn built_in(families: impl Iterator<Item = (&'static str, &'static str)>) -> Result<Self> {
        let mut all: Vec<Arc<Language>> = Vec::new();
        for (name, keys) in families {
            all.push(Arc::new(Language::built_in(name, keys)?));
        }
        Ok(Self { all })
    }

    pub fn iter(&self) -> impl Iterator<Item = &Arc<Language>> {
        self.all.iter()
    }

    /// Finds a file's language by its extension. The last language to claim an extension gets it,
    /// so `judge.toml` can take one over.
    pub fn of_file(&self, path: &Path) -> Option<&Arc<Language>> {
        self.all.iter().rfind(|language| language.owns(path))
    }

    /// Finds the language that claims the interpreter of a `#!` line.
    pub fn of_shebang(&self, first_line: &str) -> Option<&Arc<Language>> {
        let interpreter = interpreter_name(first_line)?;
        self.all
            .iter()
            .rfind(|language| language.shebangs.iter().any(|name| name == interpreter))
    }

    /// Lists the family of each language that has one.
    pub(super) fn family_names(&self) -> Vec<&'static str> {
        self.iter().filter_map(|language| language.family).collect()
    }

    /// Reads a `[languages.NAME]` table. It changes some keys of a known language, or adds a new
    /// one.
    pub(super) fn merge(&mut self, file: &TomlFile, name: &str, table: &Item) -> Result<()> {
        let families = self.family_names();
        let mut language = match self.all.iter().position(|known| known.name == name) {
            Some(index) => Arc::unwrap_or_clone(self.all.remove(index)),
            None => {
                // What a new language inherits depends on its table, so the table is read twice.
                let mut table_keys = Language::default();
                table_keys.read_table(file, table, &families)?;
                self.inherited_by(&table_keys)
            }
        };
        language.read_table(file, table, &families)?;
        language.name = name.to_owned();
        if language.extensions.is_empty() || language.run.is_empty() {
            let suggestion = suggest(name, self.iter().map(|known| known.name.as_str()));
            bail!(
                "the language `{name}` needs `extensions` and `run`",
                help = "to change a built-in one instead, {suggestion}"
            );
        }
        self.all.push(Arc::new(language));
        Ok(())
    }

    /// Returns what a new language starts from, given only the keys that its own table sets.
    fn inherited_by(&self, table_keys: &Language) -> Language {
        let family = table_keys
            .family
            .or_else(|| self.family_by_extension(&table_keys.extensions));
        let mut inherited = Language {
            family,
            ..Language::default()
        };
        let Some(parent) = self
            .iter()
            .find(|known| Some(known.name.as_str()) == family)
        else {
            return inherited;
        };
        if table_keys.run.is_empty() {
            // With no `run`, the language is a variation on its parent and starts as a copy.
            // Scripts with the parent's `#!` line still belong to the parent.
            inherited = Language::clone(parent);
            inherited.shebangs.clear();
        } else if !table_keys.compile.is_empty() {
            // The language has its own compiler, which may reject the parent's flags. It inherits
            // only those that turn on run-time checks.
            inherited.diagnostic_flags = parent.diagnostic_flags.clone();
        }
        inherited
    }

    /// Returns the family of the first known language that has one of the `extensions`.
    fn family_by_extension(&self, extensions: &[String]) -> Option<&'static str> {
        self.iter()
            .filter(|known| extensions.iter().any(|own| known.extensions.contains(own)))
            .find_map(|known| known.family)
    }
}

/// Returns the interpreter of a `#!` line, up to any dot. So `#!/usr/bin/env pypy3.9` gives
/// `pypy3`.
fn interpreter_name(first_line: &str) -> Option<&str> {
    let mut words = first_line.strip_prefix("#!")?.split_whitespace();
    let path = words.find(|word| !word.ends_with("/env") && !word.starts_with('-'))?;
    let file_name = path.rsplit('/').next()?;
    file_name.split('.').next()
}
