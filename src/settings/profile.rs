//! What one online judge accepts and how it builds programs, which `judge bundle --for` has to know.
//!
//! A profile is read from a `[judges.NAME]` table. The built-in ones are in `profiles.toml`.

use toml_edit::Item;

use super::file::{TomlFile, unknown_key};
use super::placeholders::check_placeholders;
use super::{items, values};
use crate::error::{Result, bail};

/// The keys that are about the online judge as a whole.
const PROFILE_KEYS: [&str; 5] = ["size_limit", "editions", "java_class", "site", "submit"];
/// The keys that can also be set for one family of languages, as under `[judges.atcoder.cpp]`.
const TERM_KEYS: [&str; 5] = [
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
    /// The values given for [`TERM_KEYS`]. A later value overrides an earlier one.
    terms: Vec<ScopedTerm>,
}

/// How an online judge treats one family of languages.
#[derive(Clone)]
pub struct OnlineTerms {
    /// The flags that the judge builds or runs a program with, if they are known.
    pub flags: Option<Vec<String>>,
    /// Further flags for C and C++. Each is left out if the user's compiler does not take it.
    pub optional_flags: Vec<String>,
    /// Whether programs can see that `ONLINE_JUDGE` is defined.
    pub defines_online_judge: bool,
    /// The crates, headers, folders of headers, modules or packages that the judge has installed.
    pub provides: Vec<String>,
    /// The judge's name for the language, which `{language}` stands for in a `submit` command.
    pub language: Option<String>,
}

/// The value of one field of [`OnlineTerms`].
#[derive(Clone)]
enum Term {
    Flags(Vec<String>),
    OptionalFlags(Vec<String>),
    DefinesOnlineJudge(bool),
    Provides(Vec<String>),
    Language(String),
}

#[derive(Clone)]
struct ScopedTerm {
    /// The family that the term is limited to. With `None`, it holds for every language.
    family: Option<&'static str>,
    term: Term,
}

impl Profile {
    /// Returns how the judge treats the languages of a `family`, or a language that has none.
    pub fn terms(&self, family: Option<&str>) -> OnlineTerms {
        let mut terms = OnlineTerms {
            flags: None,
            optional_flags: Vec::new(),
            defines_online_judge: true,
            provides: Vec::new(),
            language: None,
        };
        for scoped in &self.terms {
            if scoped.family.is_some() && scoped.family != family {
                continue;
            }
            match scoped.term.clone() {
                Term::Flags(flags) => terms.flags = Some(flags),
                Term::OptionalFlags(flags) => terms.optional_flags = flags,
                Term::DefinesOnlineJudge(is_defined) => terms.defines_online_judge = is_defined,
                Term::Provides(names) => terms.provides = names,
                Term::Language(name) => terms.language = Some(name),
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

    /// Sets the keys that a `[judges.NAME]` table has, and keeps the others. `families` are the
    /// names that a table inside it may have.
    pub(super) fn read_table(
        &mut self,
        file: &TomlFile,
        table: &Item,
        families: &[&'static str],
    ) -> Result<()> {
        let mut family_terms: Vec<ScopedTerm> = Vec::new();
        file.for_each_entry(table, |key, item| {
            if TERM_KEYS.contains(&key) {
                let term = read_term(key, item)?;
                self.terms.push(ScopedTerm { family: None, term });
            } else if let Some(&family) = families.iter().find(|family| **family == key) {
                family_terms.extend(read_family_terms(file, family, item)?);
            } else {
                self.set(key, item, families)?;
            }
            Ok(())
        })?;
        // A family's own terms go last, so that they win wherever they stand in the table.
        self.terms.append(&mut family_terms);
        Ok(())
    }

    /// Sets one of the [`PROFILE_KEYS`]. The `families` are only needed to suggest a key.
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
                let known = [&PROFILE_KEYS[..], &TERM_KEYS[..], families].concat();
                return Err(unknown_key(key, known));
            }
        }
        Ok(())
    }
}

/// Reads a table such as `[judges.atcoder.cpp]`.
fn read_family_terms(
    file: &TomlFile,
    family: &'static str,
    table: &Item,
) -> Result<Vec<ScopedTerm>> {
    let mut terms: Vec<ScopedTerm> = Vec::new();
    file.for_each_entry(table, |key, item| {
        terms.push(ScopedTerm {
            family: Some(family),
            term: read_term(key, item)?,
        });
        Ok(())
    })?;
    Ok(terms)
}

fn read_term(key: &str, item: &Item) -> Result<Term> {
    match key {
        "flags" => items::list(key, item).map(Term::Flags),
        "optional_flags" => items::list(key, item).map(Term::OptionalFlags),
        "online_judge" => items::parsed(key, item, values::boolean).map(Term::DefinesOnlineJudge),
        "provides" => items::list(key, item).map(Term::Provides),
        "language" => items::single(key, item).map(Term::Language),
        _ => Err(unknown_key(key, TERM_KEYS)),
    }
}

/// Parses a limit on the size of a source. A bare number means bytes here, though it means MiB in
/// every other size, because no judge takes a source that large.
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
        .all(|letter| letter.is_ascii_alphanumeric() || letter == '_');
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
