//! Languages as data: how to build and run a file with a given extension.

use std::path::Path;
use std::sync::Arc;

use toml_edit::Item;

use super::file::{TomlFile, list, scalar, unknown_key};
use super::values::named;
use crate::error::{Error, Result, bail};
use crate::text::suggest;

const PLACEHOLDERS: &str = "source sources dir out binary deps flags includes libraries \
    edition main_class memory_mib initial_mib nursery_mib stack_kib";

#[derive(Clone, Debug, Default)]
pub struct Language {
    pub name: String,
    /// The built-in language that it builds, crashes and bundles like.
    pub family: Option<&'static str>,
    pub extensions: Vec<String>,
    /// A script whose `#!` line names one of these interpreters is in this language.
    pub shebangs: Vec<String>,
    pub compile: Vec<String>,
    pub run: Vec<String>,
    pub flags: Vec<String>,
    /// Dropped when the toolchain cannot link with them.
    pub static_flags: Vec<String>,
    pub diagnostic_flags: Vec<String>,
    /// Globs, from the source's folder, of further files that a build reads.
    pub depends: Vec<String>,
    /// Arguments that make a wrapped compiler say which one it is.
    pub version: Vec<String>,
    /// Arguments that make a wrapped interpreter print its real path.
    pub locate: Vec<String>,
}

impl Language {
    /// From its family's name, and its keys.
    pub fn built_in(name: &'static str, keys: &str) -> Result<Self> {
        let file = TomlFile::parse(keys, name)?;
        let mut language = Self {
            name: name.to_owned(),
            family: Some(name),
            ..Self::default()
        };
        file.each(file.root(), |key, item| language.set(key, item))?;
        Ok(language)
    }

    fn fields(&mut self) -> [(&'static str, &mut Vec<String>); 10] {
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

    fn set(&mut self, key: &str, item: &Item) -> Result<()> {
        let names = self.fields().map(|field| field.0);
        let Some((_, field)) = self.fields().into_iter().find(|field| field.0 == key) else {
            return Err(unknown_key(key, names.into_iter().chain(["family"])));
        };
        *field = list(key, item)?;
        if key == "extensions" {
            field
                .iter_mut()
                .for_each(|extension| *extension = extension.trim_start_matches('.').to_owned());
        }
        if key == "compile" || key == "run" {
            field
                .iter()
                .try_for_each(|word| check_placeholders(word, PLACEHOLDERS))?;
        }
        Ok(())
    }

    /// Whether it runs from its source, and so reads its imports afresh each time.
    pub fn is_interpreted(&self) -> bool {
        self.run.iter().any(|word| word.contains("{source"))
    }

    pub fn owns(&self, path: &Path) -> bool {
        path.extension()
            .is_some_and(|extension| self.extensions.iter().any(|own| extension == own.as_str()))
    }
}

/// `known` has spaces between its names.
pub(super) fn check_placeholders(word: &str, known: &str) -> Result<()> {
    let names = word
        .split('{')
        .skip(1)
        .filter_map(|rest| Some(rest.split_once('}')?.0));
    for name in names.filter(|name| {
        name.len() > 2
            && name
                .bytes()
                .all(|byte| byte.is_ascii_lowercase() || byte == b'_')
    }) {
        if !known.split_whitespace().any(|known| known == name) {
            bail!(
                "unknown placeholder `{{{name}}}`",
                help = "{}",
                suggest(name, known.split_whitespace())
            );
        }
    }
    Ok(())
}

#[derive(Clone, Default)]
pub struct Languages(Vec<Arc<Language>>);

impl Languages {
    /// From each family's name, and the keys of the language that it is named after.
    pub fn built_in(families: impl Iterator<Item = (&'static str, &'static str)>) -> Result<Self> {
        let read =
            |(name, keys): (&'static str, &str)| Language::built_in(name, keys).map(Arc::new);
        families.map(read).collect::<Result<_>>().map(Self)
    }

    /// Changes the given keys of a known language, or adds a new one.
    pub(super) fn merge(&mut self, file: &TomlFile, name: &str, table: &Item) -> Result<()> {
        let families: Vec<(&str, &str)> = self
            .iter()
            .filter_map(|known| known.family)
            .map(|name| (name, name))
            .collect();
        let over = |mut language: Language| {
            file.each(table, |key, item| match key {
                "family" => {
                    named(&scalar(key, item)?, &families).map(|it| language.family = Some(it))
                }
                _ => language.set(key, item),
            })?;
            Ok::<_, Error>(Language {
                name: name.to_owned(),
                ..language
            })
        };
        let language = over(match self.0.iter().position(|known| known.name == name) {
            Some(at) => Arc::unwrap_or_clone(self.0.remove(at)),
            None => self.inherited_by(&over(Language::default())?),
        })?;
        if language.extensions.is_empty() || language.run.is_empty() {
            let known = suggest(name, self.0.iter().map(|language| language.name.as_str()));
            bail!(
                "the language `{name}` needs `extensions` and `run`",
                help = "to change a built-in one instead, {known}"
            );
        }
        self.0.push(Arc::new(language));
        Ok(())
    }

    /// What a new language starts from, given the keys that it sets itself.
    fn inherited_by(&self, new: &Language) -> Language {
        let shares_an_extension = |known: &&Arc<Language>| {
            new.extensions
                .iter()
                .any(|own| known.extensions.contains(own))
        };
        let family = new.family.or_else(|| {
            self.iter()
                .filter(shares_an_extension)
                .find_map(|known| known.family)
        });
        match self
            .iter()
            .find(|known| Some(known.name.as_str()) == family)
        {
            Some(kin) if new.run.is_empty() => Language {
                shebangs: Vec::new(),
                ..Language::clone(kin)
            },
            // One with commands of its own may not take its kin's other flags.
            Some(kin) if !new.compile.is_empty() => Language {
                family,
                diagnostic_flags: kin.diagnostic_flags.clone(),
                ..Language::default()
            },
            _ => Language {
                family,
                ..Language::default()
            },
        }
    }

    /// The last one defined wins, so `judge.toml` can take over an extension.
    pub fn of(&self, path: &Path) -> Option<&Arc<Language>> {
        self.0.iter().rev().find(|language| language.owns(path))
    }

    /// The language that claims the interpreter of a `#!` line, such as `#!/usr/bin/env pypy3.9`.
    pub fn of_shebang(&self, first_line: &str) -> Option<&Arc<Language>> {
        let mut words = first_line.strip_prefix("#!")?.split_whitespace();
        let path = words.find(|word| !word.ends_with("/env") && !word.starts_with('-'))?;
        let interpreter = path.rsplit('/').next()?.split('.').next()?;
        self.0
            .iter()
            .rev()
            .find(|language| language.shebangs.iter().any(|name| name == interpreter))
    }

    pub fn iter(&self) -> impl Iterator<Item = &Arc<Language>> {
        self.0.iter()
    }
}
