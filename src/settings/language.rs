//! One language's settings: which files are written in it, and the commands that build and run
//! them. docs/languages.md describes the keys and the placeholders.

use std::path::Path;

use toml_edit::Item;

use super::file::{TomlFile, unknown_key};
use super::placeholders::check_placeholders;
use super::{items, values};
use crate::error::Result;

/// The names that may stand in braces in `compile` and `run`.
const PLACEHOLDERS: [&str; 15] = [
    "source",
    "sources",
    "dir",
    "out",
    "binary",
    "deps",
    "flags",
    "includes",
    "libraries",
    "edition",
    "main_class",
    "memory_mib",
    "initial_mib",
    "nursery_mib",
    "stack_kib",
];

/// A built-in language, or a `[languages.NAME]` table. Each field but `name` is a key of that
/// table.
#[derive(Clone, Debug, Default)]
pub struct Language {
    pub name: String,
    /// The built-in language, such as `cpp`, that this one is treated like when it is built or
    /// bundled into one file, and when its crashes are explained. With `None`, it is like none.
    pub family: Option<&'static str>,
    /// The extensions of its source files, with no dot.
    pub extensions: Vec<String>,
    /// A script whose `#!` line names one of these interpreters is in this language.
    pub shebangs: Vec<String>,
    /// The command that builds a program. It is empty if there is nothing to build.
    pub compile: Vec<String>,
    /// The command that runs a program.
    pub run: Vec<String>,
    /// What `{flags}` stands for in those commands.
    pub flags: Vec<String>,
    /// The flags for static linking. They are dropped if the toolchain cannot link with them.
    pub static_flags: Vec<String>,
    /// The flags that turn on run-time checks, for `--debug` and for explaining a failure.
    pub diagnostic_flags: Vec<String>,
    /// Globs for further files that a build reads, relative to the source's folder.
    pub depends: Vec<String>,
    /// The arguments that make the compiler print its version. They are used if the compiler is
    /// behind a script, whose own file does not change when the compiler does.
    pub version: Vec<String>,
    /// The arguments that make the interpreter print its real path, to bypass a shim like pyenv's.
    pub locate: Vec<String>,
}

impl Language {
    /// Makes the built-in language `name`, which is its own `family`. `keys` is its table, as TOML.
    pub fn built_in(name: &'static str, keys: &str) -> Result<Self> {
        let file = TomlFile::parse(keys, name)?;
        let mut language = Self {
            name: name.to_owned(),
            family: Some(name),
            ..Self::default()
        };
        file.for_each_entry(file.root(), |key, item| language.set_list(key, item))?;
        Ok(language)
    }

    /// Whether programs run from their source, and so read their imports afresh each time.
    pub fn is_interpreted(&self) -> bool {
        // This matches both `{source}` and `{sources}`.
        self.run.iter().any(|word| word.contains("{source"))
    }

    /// Whether the file has one of this language's extensions.
    pub fn owns(&self, path: &Path) -> bool {
        let Some(extension) = path.extension() else {
            return false;
        };
        self.extensions.iter().any(|own| extension == own.as_str())
    }

    /// Sets the keys that a `[languages.NAME]` table has, and keeps the others. `families` are the
    /// names that its `family` may have.
    pub(super) fn read_table(
        &mut self,
        file: &TomlFile,
        table: &Item,
        families: &[&'static str],
    ) -> Result<()> {
        file.for_each_entry(table, |key, item| {
            if key == "family" {
                self.family = Some(values::one_of(&items::single(key, item)?, families)?);
                Ok(())
            } else {
                self.set_list(key, item)
            }
        })
    }

    /// Sets one of the keys whose value is a list, as all but `family` are.
    fn set_list(&mut self, key: &str, item: &Item) -> Result<()> {
        let mut lists = self.lists_by_key();
        let Some((_, list)) = lists.iter_mut().find(|(name, _)| *name == key) else {
            let known = lists.iter().map(|(name, _)| *name).chain(["family"]);
            return Err(unknown_key(key, known));
        };
        let mut words = items::list(key, item)?;
        match key {
            "extensions" => {
                for extension in &mut words {
                    *extension = extension.trim_start_matches('.').to_owned();
                }
            }
            "compile" | "run" => check_placeholders(&words, &PLACEHOLDERS)?,
            _ => {}
        }
        **list = words;
        Ok(())
    }

    fn lists_by_key(&mut self) -> [(&'static str, &mut Vec<String>); 10] {
        [
            ("extensions", &mut self.extensions),
            ("shebangs", &mut self.shebangs),
            ("compile", &mut self.compile),
            ("run", &mut self.run),
            ("flags", &mut self.flags),
            ("static_flags", &mut self.static_flags),
            ("diagnostic_flags", &mut self.diagnostic_flags),
            ("depends", &mut self.depends),
            ("version", &mut self.version),
            ("locate", &mut self.locate),
        ]
    }
}
