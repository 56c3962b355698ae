//! A language as an online judge has it: the usual commands, with none of the user's additions.

use std::path::Path;

use super::crash::file_name;
use super::families;
use super::family::Libraries;
use crate::compile::Arguments;
use crate::error::Result;
use crate::settings::{Language, OnlineTerms};

/// Only the user's choice of compiler and of dialect carries over, since a judge offers those too.
pub fn as_online(own: &Language, terms: &OnlineTerms, root: &Path) -> Result<Language> {
    let family = families::of(own);
    let mut language = match own.family {
        Some(name) => Language::built_in(name, family.keys)?,
        None => own.clone(),
    };
    let program = |command: &[String]| {
        let is_known = |word: &String| {
            !word.starts_with('-')
                && family
                    .compilers
                    .iter()
                    .any(|it| file_name(word).contains(it))
        };
        // It may be behind a wrapper, such as ccache.
        command
            .iter()
            .take(2)
            .find(|word| is_known(word) && !word.ends_with(".sh"))
            .cloned()
    };
    if language.is_interpreted() && own.family.is_some() {
        match program(&own.run) {
            Some(interpreter) => {
                language.compile[0].clone_from(&interpreter);
                language.run[0] = interpreter;
            }
            None => language = own.clone(),
        }
    } else if let Some(compiler) = program(&own.compile) {
        language.compile[0] = compiler;
        if file_name(&own.run[0]) == language.run[0] {
            language.run[0].clone_from(&own.run[0]);
        }
    }
    language.name.clone_from(&own.name);
    language.extensions.extend(own.extensions.clone());

    let mut dialect: Vec<String> = Vec::new();
    if matches!(family.libraries, Libraries::Headers) {
        let words = Arguments::expand(own.compile.iter().chain(&own.flags).cloned(), root).0;
        let is_free = terms.flags.is_none();
        dialect.extend(words.into_iter().filter(|word| {
            let is_switch = word.starts_with("-f") || word.starts_with("-m");
            word.starts_with("-std=")
                || is_free && is_switch && !word.contains("sanitize")
                || links_provided_library(word, &terms.provides)
        }));
    }
    let mut flags = terms.flags.clone().unwrap_or(language.flags);
    if terms.flags.is_none() && dialect.iter().any(|word| word.starts_with("-std=")) {
        flags.retain(|flag| !flag.starts_with("-std="));
    }
    if !flags.iter().any(|flag| flag.starts_with("-std=")) {
        flags.extend(
            dialect
                .iter()
                .filter(|word| word.starts_with("-std="))
                .cloned(),
        );
    }
    flags.extend(
        dialect
            .into_iter()
            .filter(|word| !word.starts_with("-std=")),
    );
    language.flags = flags;
    for command in [&mut language.compile, &mut language.run] {
        command.retain(|word| terms.defines_online_judge || !word.contains("ONLINE_JUDGE"));
    }
    Ok(language)
}

/// The judge links what it provides, so the user's `-lgmp` stands in for its own if it has `gmp.h`.
fn links_provided_library(flag: &str, provided: &[String]) -> bool {
    let Some(library) = flag.strip_prefix("-l") else {
        return false;
    };
    // Boost and Abseil come in parts, such as `boost_regex`.
    let whole = library.split('_').next().unwrap_or(library);
    provided
        .iter()
        .any(|name| name.trim_end_matches(".h") == whole)
}
