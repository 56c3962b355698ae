//! What each online judge accepts and how it builds, for `bundle --for`.

use toml_edit::Item;

use super::file::{TomlFile, list, scalar, unknown_key};
use super::language::{Languages, check_placeholders};
use super::values;
use crate::error::{Context, Result, bail, error};
use crate::text::suggest;

const KEYS: [&str; 5] = ["size_limit", "editions", "java_class", "site", "submit"];
/// Those that a family's own table may hold too.
const TERMS: [&str; 5] = [
    "flags",
    "optional_flags",
    "online_judge",
    "provides",
    "language",
];

#[derive(Clone, Default)]
pub struct Profile {
    /// Empty for a judge of which nothing is known.
    pub name: String,
    /// In bytes.
    pub size_limit: Option<u64>,
    /// Empty if any will do.
    pub editions: Vec<&'static str>,
    /// What Java's main class has to be called.
    pub java_class: Option<String>,
    /// The domain of its problems' addresses.
    site: Option<String>,
    pub submit: Option<Vec<String>>,
    /// From the weakest to the strongest, each with the family that it is limited to.
    terms: Vec<(Option<&'static str>, Term)>,
}

#[derive(Clone)]
enum Term {
    Flags(Vec<String>),
    OptionalFlags(Vec<String>),
    OnlineJudge(bool),
    Provides(Vec<String>),
    Language(String),
}

/// How a judge treats one family of languages.
#[derive(Clone)]
pub struct OnlineTerms {
    pub flags: Option<Vec<String>>,
    /// Flags for C and C++ that are left out where the user's compiler does not take them.
    pub optional_flags: Vec<String>,
    pub defines_online_judge: bool,
    /// The crates, headers, folders of headers, modules or packages that it has installed.
    pub provides: Vec<String>,
    /// Its name for the language.
    pub language: Option<String>,
}

impl Term {
    fn read(key: &str, item: &Item) -> Option<Result<Self>> {
        Some(match key {
            "flags" => list(key, item).map(Term::Flags),
            "optional_flags" => list(key, item).map(Term::OptionalFlags),
            "provides" => list(key, item).map(Term::Provides),
            "language" => scalar(key, item).map(Term::Language),
            "online_judge" => scalar(key, item)
                .and_then(|it| values::truth(&it).context(key))
                .map(Term::OnlineJudge),
            _ => return None,
        })
    }
}

impl Profile {
    pub fn terms(&self, family: Option<&str>) -> OnlineTerms {
        let mut terms = OnlineTerms {
            flags: None,
            optional_flags: Vec::new(),
            defines_online_judge: true,
            provides: Vec::new(),
            language: None,
        };
        for (_, term) in self
            .terms
            .iter()
            .filter(|it| it.0.is_none() || it.0 == family)
        {
            match term.clone() {
                Term::Flags(flags) => terms.flags = Some(flags),
                Term::OptionalFlags(flags) => terms.optional_flags = flags,
                Term::OnlineJudge(is_defined) => terms.defines_online_judge = is_defined,
                Term::Provides(names) => terms.provides = names,
                Term::Language(name) => terms.language = Some(name),
            }
        }
        terms
    }

    /// What messages call the judge.
    pub fn title(&self) -> &str {
        if self.name.is_empty() {
            "an online judge"
        } else {
            &self.name
        }
    }

    fn set(&mut self, key: &str, item: &Item) -> Result<()> {
        match key {
            "size_limit" => {
                // A bare number is MiB in every other size, and no judge's limit is that large.
                let text = scalar(key, item)?;
                let unit = if text.parse::<f64>().is_ok() {
                    " bytes"
                } else {
                    ""
                };
                self.size_limit = Some(values::size(&(text + unit))?);
            }
            "editions" => {
                let years = list(key, item)?
                    .into_iter()
                    .map(|year| values::edition(&year));
                self.editions = years.collect::<Result<_>>()?
            }
            "java_class" => self.java_class = Some(class_name(scalar(key, item)?)?),
            "site" => self.site = Some(scalar(key, item)?),
            _ => self.submit = Some(submit_command(item)?),
        }
        Ok(())
    }
}

fn class_name(name: String) -> Result<String> {
    let is_plain = name
        .chars()
        .all(|letter| letter.is_ascii_alphanumeric() || letter == '_');
    if !is_plain || !name.starts_with(char::is_alphabetic) {
        bail!(
            "`{name}` is no name for a class",
            help = "write java_class = \"Main\""
        );
    }
    Ok(name)
}

pub(super) fn submit_command(item: &Item) -> Result<Vec<String>> {
    let words = list("submit", item)?;
    words
        .iter()
        .try_for_each(|word| check_placeholders(word, "file url language problem"))?;
    if !words.iter().skip(1).any(|word| word.contains("{file}")) {
        bail!(
            "`submit` does not hand the bundle to a program",
            help = "name the program, then its arguments: submit = [\"oj\", \"submit\", \"{{url}}\", \"{{file}}\"]"
        );
    }
    Ok(words)
}

#[derive(Clone, Default)]
pub struct Profiles(Vec<Profile>);

impl Profiles {
    /// Changes the given keys of a known profile, or adds a new one.
    pub(super) fn merge(
        &mut self,
        file: &TomlFile,
        (name, table): (&str, &Item),
        languages: &Languages,
    ) -> Result<()> {
        let known = self
            .0
            .iter()
            .position(|profile| profile.name.eq_ignore_ascii_case(name));
        let mut profile = known.map(|at| self.0.remove(at)).unwrap_or_default();
        profile.name = name.to_owned();
        let families = || languages.iter().filter_map(|language| language.family);
        let mut of_families: Vec<(Option<&'static str>, Term)> = Vec::new();
        file.each(table, |key, item| {
            if let Some(term) = Term::read(key, item) {
                term.map(|term| profile.terms.push((None, term)))
            } else if let Some(family) = families().find(|family| *family == key) {
                file.each(item, |key, item| {
                    let term = Term::read(key, item).ok_or_else(|| unknown_key(key, TERMS))?;
                    term.map(|term| of_families.push((Some(family), term)))
                })
            } else if KEYS.contains(&key) {
                profile.set(key, item)
            } else {
                Err(unknown_key(
                    key,
                    KEYS.into_iter().chain(TERMS).chain(families()),
                ))
            }
        })?;
        profile.terms.append(&mut of_families);
        self.0.push(profile);
        Ok(())
    }

    pub fn get(&self, name: &str) -> Result<&Profile> {
        let names = self.0.iter().map(|profile| profile.name.as_str());
        let found = self
            .0
            .iter()
            .find(|profile| profile.name.eq_ignore_ascii_case(name));
        found.ok_or_else(|| {
            error!(
                "there is no profile for `{name}`",
                help = "{}",
                suggest(name, names)
            )
        })
    }

    /// That of the judge whose page this is.
    pub fn at(&self, url: &str) -> Option<&Profile> {
        let host = format!(".{}", url.split('/').nth(2)?.split(':').next()?);
        let is_its = |site: &String| host.ends_with(&format!(".{site}"));
        self.0
            .iter()
            .rev()
            .find(|profile| profile.site.as_ref().is_some_and(is_its))
    }
}
