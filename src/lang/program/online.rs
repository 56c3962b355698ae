//! Works out a language as an online judge has it: the usual commands, with none of the user's
//! additions. A *bundle*, which is a solution merged with its libraries into one file, is checked
//! with that language before it is submitted.
//!
//! `terms` always says what is known of the online judge: its flags, its installed libraries, and
//! whether it defines `ONLINE_JUDGE`.

use std::path::Path;

use crate::compile::Arguments;
use crate::error::Result;
use crate::lang::families;
use crate::lang::family::{Family, Libraries};
use crate::lang::scan::text::{file_name, starts_with_any, text_before};
use crate::settings::{Language, LanguageProfile};

/// Returns the online judge's form of the user's language. Only the user's choice of compiler and
/// of *dialect*, such as `-std=c++20`, carries over, since an online judge offers such choices too.
pub fn as_online(
    users_language: &Language,
    terms: &LanguageProfile,
    root: &Path,
) -> Result<Language> {
    let family = families::of(users_language);
    let mut online = with_usual_commands(users_language, family)?;
    online.name.clone_from(&users_language.name);
    online.extensions.extend(users_language.extensions.clone());

    let dialect: Vec<String> = match family.libraries {
        Libraries::Headers => c_dialect_flags(users_language, terms, root),
        _ => Vec::new(),
    };
    online.flags = merge_flags(online.flags, dialect, terms);
    if !terms.defines_online_judge {
        online.compile.retain(|word| !word.contains("ONLINE_JUDGE"));
        online.run.retain(|word| !word.contains("ONLINE_JUDGE"));
    }
    Ok(online)
}

/// Returns the built-in language that the user's is derived from, with the user's compiler or
/// interpreter in its commands. A language that has no built-in form, or an unknown interpreter, is
/// returned as it is.
fn with_usual_commands(users_language: &Language, family: &Family) -> Result<Language> {
    let Some(family_name) = users_language.family else {
        return Ok(users_language.clone());
    };
    let mut usual = Language::built_in(family_name, family.default_settings)?;
    if usual.is_interpreted() {
        let Some(interpreter) = known_compiler_in(&users_language.run, family) else {
            return Ok(users_language.clone());
        };
        usual.compile[0].clone_from(interpreter);
        usual.run[0].clone_from(interpreter);
    } else if let Some(compiler) = known_compiler_in(&users_language.compile, family) {
        usual.compile[0].clone_from(compiler);
        // A `javac` from another JDK needs the `java` that the user has chosen with it.
        if file_name(&users_language.run[0]) == usual.run[0] {
            usual.run[0].clone_from(&users_language.run[0]);
        }
    }
    Ok(usual)
}

/// Finds the compiler or interpreter in a command. It may come second, behind a wrapper such as
/// ccache.
fn known_compiler_in<'a>(command: &'a [String], family: &Family) -> Option<&'a String> {
    command.iter().take(2).find(|word| {
        !word.starts_with('-') && family.knows_compiler(word) && !word.ends_with(".sh")
    })
}

/// Picks those of the user's C or C++ flags that the online judge is taken to share.
fn c_dialect_flags(users_language: &Language, terms: &LanguageProfile, root: &Path) -> Vec<String> {
    let Arguments(mut words) = Arguments::expand(
        users_language
            .compile
            .iter()
            .chain(&users_language.flags)
            .cloned(),
        root,
    );
    let judges_flags_are_unknown = terms.flags.is_none();
    words.retain(|word| {
        let is_code_option = starts_with_any(word, &["-f", "-m"]) && !word.contains("sanitize");
        is_standard_flag(word)
            || (judges_flags_are_unknown && is_code_option)
            || links_provided_library(word, &terms.provides)
    });
    words
}

/// Adds the user's `dialect` to the online judge's flags, or to the `usual` ones if those are not
/// known. For `-std=`, the online judge's wins over the user's, which wins over the usual one.
fn merge_flags(usual: Vec<String>, dialect: Vec<String>, terms: &LanguageProfile) -> Vec<String> {
    let (users_standards, users_others): (Vec<String>, Vec<String>) =
        dialect.into_iter().partition(|flag| is_standard_flag(flag));
    let mut flags = terms.flags.clone().unwrap_or(usual);
    if terms.flags.is_none() && !users_standards.is_empty() {
        flags.retain(|flag| !is_standard_flag(flag));
    }
    if !flags.iter().any(|flag| is_standard_flag(flag)) {
        flags.extend(users_standards);
    }
    flags.extend(users_others);
    flags
}

/// Tells whether a flag chooses the version of the language, as `-std=c++20` does.
fn is_standard_flag(flag: &str) -> bool {
    flag.starts_with("-std=")
}

/// Tells whether a flag links a library that the online judge provides. One that has `gmp.h` links
/// that library, so the user's `-lgmp` stands in for its flag.
fn links_provided_library(flag: &str, provided: &[String]) -> bool {
    let Some(library) = flag.strip_prefix("-l") else {
        return false;
    };
    // Boost and Abseil come in parts, such as `boost_regex`.
    let project = text_before(library, "_");
    provided
        .iter()
        .any(|name| name.trim_end_matches(".h") == project)
}
