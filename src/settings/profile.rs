//! A *profile* says what one online judge, such as Codeforces, accepts and how it builds programs.
//! The command `bundle --for codeforces` follows it. In this file, "the judge" is always that site.
//!
//! A profile is read from a `[judges.NAME]` table. The built-in ones are in `profiles.toml`.

use toml_edit::Item;

use super::file::{TomlFile, unknown_key};
use super::placeholders::check_placeholders;
use super::{items, values};
use crate::error::{Result, bail};

/// The keys that are about the online judge as a whole.
const PROFILE_KEYS: [&str; 5] = ["size_limit", "editions", "java_class", "site", "submit"];
/// The keys that can also be set for one language, as under `[judges.atcoder.cpp]`. The `cpp` there
/// names a *family*, which is a built-in language with any that the user has derived from it.
const LANGUAGE_KEYS: [&str; 5] = [
    "flags",
    "optional_flags",
    "online_judge",
    "provides",
    "language",
];
/// The names that may stand in braces in a `submit` command.
const SUBMIT_PLACEHOLDERS: [&str; 4] = ["file", "url", "language", "problem"];

/// What is known about one online judge. The default stands for a judge of which nothing is known.
#[derive(Clone, Default)]
pub struct Profile {
    /// The judge's name, such as `codeforces`. It is empty for an unknown judge.
    pub name: String,
    /// The size of the largest source that the judge takes, in bytes.
    pub size_limit: Option<u64>,
    /// The Rust editions that the judge offers. An empty list means that any will do.
    pub editions: Vec<&'static str>,
    /// What Java's main class has to be called.
    pub java_class: Option<String>,
    /// The domain of its problems' pages, such as `codeforces.com`.
    site: Option<String>,
    /// The command that sends a bundle to this judge.
    pub submit: Option<Vec<String>>,
    /// The values given for [`LANGUAGE_KEYS`]. A later value overrides an earlier one.
    language_values: Vec<ScopedValue>,
}

/// How an online judge treats one family of languages.
#[derive(Clone)]
pub struct LanguageProfile {
    /// The flags that the judge builds or runs a program with, if they are known.
    pub flags: Option<Vec<String>>,
    /// Further flags for C and C++. A bundle is checked on the user's machine, so each of these
    /// is left out if the compiler there is too old for it.
    pub optional_flags: Vec<String>,
    /// Whether programs can see that `ONLINE_JUDGE` is defined.
    pub defines_online_judge: bool,
    /// The crates, headers, folders of headers, modules or packages that the judge has installed.
    pub provides: Vec<String>,
    /// The judge's name for the language, which `{language}` stands for in a `submit` command.
    pub language: Option<String>,
}

/// The value of one field of [`LanguageProfile`].
#[derive(Clone)]
enum LanguageValue {
    Flags(Vec<String>),
    OptionalFlags(Vec<String>),
    DefinesOnlineJudge(bool),
    Provides(Vec<String>),
    Language(String),
}

#[derive(Clone)]
struct ScopedValue {
    /// The family that the value is limited to. With `None`, it holds for every language.
    family: Option<&'static str>,
    value: LanguageValue,
}

impl Profile {
    /// Returns how the judge treats the languages of a `family`. That is `None` for a language which
    /// the user has defined from scratch.
    pub fn for_family(&self, family: Option<&str>) -> LanguageProfile {
        let mut terms = LanguageProfile {
            flags: None,
            optional_flags: Vec::new(),
            defines_online_judge: true,
            provides: Vec::new(),
            language: None,
        };
        for scoped in &self.language_values {
            if scoped.family.is_some() && scoped.family != family {
                continue;
            }
            match scoped.value.clone() {
                LanguageValue::Flags(flags) => terms.flags = Some(flags),
                LanguageValue::OptionalFlags(flags) => terms.optional_flags = flags,
                LanguageValue::DefinesOnlineJudge(is_defined) => {
                    terms.defines_online_judge = is_defined
                }
                LanguageValue::Provides(names) => terms.provides = names,
                LanguageValue::Language(name) => terms.language = Some(name),
            }
        }
        terms
    }

    /// Returns what messages call the judge.
    pub fn title(&self) -> &str {
        if self.name.is_empty() {
            "an online judge"
        } else {
            &self.name
        }
    }

    /// Whether `host` is the judge's site or a subdomain of it, as `open.kattis.com` is.
    pub(super) fn has_host(&self, host: &str) -> bool {
        match &self.site {
            Some(site) => host == site || host.ends_with(&format!(".{site}")),
            None => false,
        }
    }

    /// Sets the keys that a `[judges.NAME]` table has, over those from any earlier file.
    /// `families` are the names that a table inside it may have.
    pub(super) fn read_table(
        &mut self,
        file: &TomlFile,
        table: &Item,
        families: &[&'static str],
    ) -> Result<()> {
        let mut family_values: Vec<ScopedValue> = Vec::new();
        file.for_each_entry(table, |key, item| {
            if LANGUAGE_KEYS.contains(&key) {
                let value = read_language_value(key, item)?;
                self.language_values.push(ScopedValue {
                    family: None,
                    value,
                });
            } else if let Some(&family) = families.iter().find(|family| **family == key) {
                family_values.extend(read_family_table(file, family, item)?);
            } else {
                self.set(key, item, families)?;
            }
            Ok(())
        })?;
        // A family's values go last, so that they win over the general ones of the same table.
        self.language_values.append(&mut family_values);
        Ok(())
    }

    /// Sets one of the [`PROFILE_KEYS`]. The `families` are only for the "did you mean" of an error.
    fn set(&mut self, key: &str, item: &Item, families: &[&str]) -> Result<()> {
        match key {
            "size_limit" => self.size_limit = Some(size_limit(&items::single(key, item)?)?),
            "editions" => {
                self.editions = items::list(key, item)?
                    .iter()
                    .map(|year| values::edition(year))
                    .collect::<Result<_>>()?;
            }
            "java_class" => self.java_class = Some(class_name(items::single(key, item)?)?),
            "site" => self.site = Some(items::single(key, item)?),
            "submit" => self.submit = Some(read_submit_command(item)?),
            _ => {
                let known = [&PROFILE_KEYS[..], &LANGUAGE_KEYS[..], families].concat();
                return Err(unknown_key(key, known));
            }
        }
        Ok(())
    }
}

/// Reads a table such as `[judges.atcoder.cpp]`.
fn read_family_table(
    file: &TomlFile,
    family: &'static str,
    table: &Item,
) -> Result<Vec<ScopedValue>> {
    let mut scoped_values: Vec<ScopedValue> = Vec::new();
    file.for_each_entry(table, |key, item| {
        scoped_values.push(ScopedValue {
            family: Some(family),
            value: read_language_value(key, item)?,
        });
        Ok(())
    })?;
    Ok(scoped_values)
}

fn read_language_value(key: &str, item: &Item) -> Result<LanguageValue> {
    match key {
        "flags" => items::list(key, item).map(LanguageValue::Flags),
        "optional_flags" => items::list(key, item).map(LanguageValue::OptionalFlags),
        "online_judge" => {
            items::parsed(key, item, values::boolean).map(LanguageValue::DefinesOnlineJudge)
        }
        "provides" => items::list(key, item).map(LanguageValue::Provides),
        "language" => items::single(key, item).map(LanguageValue::Language),
        _ => Err(unknown_key(key, LANGUAGE_KEYS)),
    }
}

/// Parses a limit on the size of a source. A bare number means bytes here, though it means MiB in
/// every other size, because `65536` can only be meant as bytes.
fn size_limit(text: &str) -> Result<u64> {
    if text.parse::<f64>().is_ok() {
        values::size(&format!("{text} bytes"))
    } else {
        values::size(text)
    }
}

/// Returns `name` if a Java class can be called that.
fn class_name(name: String) -> Result<String> {
    let is_plain = name
        .chars()
        .all(|character| character.is_ascii_alphanumeric() || character == '_');
    if !is_plain || !name.starts_with(char::is_alphabetic) {
        bail!(
            "`{name}` is not a valid name for a Java class",
            help = "write java_class = \"Main\""
        );
    }
    Ok(name)
}

/// Reads the value of a `submit` key, which is a program and its arguments.
pub(super) fn read_submit_command(item: &Item) -> Result<Vec<String>> {
    let command = items::list("submit", item)?;
    check_placeholders(&command, &SUBMIT_PLACEHOLDERS)?;
    let mut arguments = command.iter().skip(1);
    if !arguments.any(|argument| argument.contains("{file}")) {
        bail!(
            "`submit` does not hand the bundle to a program",
            help = "name the program, then its arguments: \
                    submit = [\"oj\", \"submit\", \"{{url}}\", \"{{file}}\"]"
        );
    }
    Ok(command)
}
