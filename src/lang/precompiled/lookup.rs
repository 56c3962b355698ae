//! Decides whether a C++ compilation may use the precompiled `bits/stdc++.h`, and finds it.
//!
//! GCC itself refuses a header that was made with other flags or macros. What it does not notice
//! is checked here, and in any doubt the compilation does without.

use std::fs;
use std::path::{Path, PathBuf};

use super::making::{INCLUDED_NAMES_FILE, SOURCE_FILE, STANDARD_HEADER, precompile};
use crate::compile::{
    Arguments, Artifact, Build, Compilation, MissingHeader, PendingHeader, digest,
};
use crate::error::Result;
use crate::lang::headers::search::HeaderFolders;
use crate::lang::scan::c::{Hide, mask, parse_directive};
use crate::lang::scan::reachable::reachable_files;
use crate::lang::scan::text::{file_name, read_text, starts_with_any};
use crate::process::{MIB, filesystem};
use crate::shortcuts;

/// The header is large, so it is not made on a disk with less free space than this.
const MIN_FREE_BYTES: u64 = 1024 * MIB;
/// These flags bring in files that the header, which is made outside the workspace, would lack.
const FLAGS_WITH_FILES: [&str; 8] = [
    "@",
    "-include",
    "-imacros",
    "-specs",
    "--specs",
    "-B",
    "--sysroot",
    "-isysroot",
];
/// These pragmas cannot change how the header is compiled. They are include guards, or are meant
/// for warnings, the linker or an editor.
const HARMLESS_PRAGMAS: [&str; 5] = [
    "once",
    "comment",
    "GCC system_header",
    "GCC diagnostic",
    "region",
];

/// Returns the precompiled header for this compilation, if there is one and it is safe to use. A
/// header that is missing is made now or later, as the build's request says.
pub fn find_header(build: &mut Build, compilation: &Compilation) -> Result<Option<Artifact>> {
    let header = find_or_make(build, compilation, build.request.missing_header)?;
    Ok(header.filter(|header| is_usable(header, compilation, build.root())))
}

/// Queues the header for a compilation that is likely to be needed later, unless it exists.
pub fn request_header(build: &mut Build, compilation: &Compilation) -> Result<()> {
    find_or_make(build, compilation, MissingHeader::MakeLater)?;
    Ok(())
}

fn find_or_make(
    build: &mut Build,
    compilation: &Compilation,
    if_missing: MissingHeader,
) -> Result<Option<Artifact>> {
    if !could_use_header(compilation, build.root()) {
        return Ok(None);
    }
    let Some(cache) = build.builder.common_cache() else {
        return Ok(None);
    };
    // The recipe covers the compiler, its flags and its environment. Each recipe has one header, so
    // it serves as the cache's key too.
    let key = digest(compilation.recipe(build)?);
    if let Some(header) = cache.find(&key, &key) {
        return Ok(Some(header));
    }
    if cache.is_being_made(&key) || filesystem::free_space(cache.folder()) < MIN_FREE_BYTES {
        return Ok(None);
    }
    let command = compilation.command_for(build, SOURCE_FILE)?;
    let pending = PendingHeader {
        cache: cache.folder().into(),
        key,
        command: command.argv,
        variables: command.env,
        time_limit: build.request.settings.compile_time_limit,
    };
    match if_missing {
        MissingHeader::MakeLater => {
            build.builder.pending_headers.add(pending);
            Ok(None)
        }
        // If this fails, the builds only take longer.
        MissingHeader::MakeNow => Ok(precompile(cache, build.runner, &pending).ok()),
    }
}

/// Tells whether the source includes the header, and GCC could safely load a precompiled one.
fn could_use_header(compilation: &Compilation, root: &Path) -> bool {
    let is_wanted = shortcuts::are_allowed()
        && compilation.text.contains(STANDARD_HEADER)
        && compilation.is_adjustable()
        && !file_name(&compilation.language.compile[0]).contains("clang");
    if !is_wanted {
        return false;
    }
    let arguments = compilation.arguments(root);
    let header_folders = HeaderFolders::of_arguments(&arguments);
    let has_early_pragma =
        |source: &PathBuf| has_pragma_before_header(root, source, &header_folders);
    !brings_in_files(&arguments) && !compilation.sources.iter().any(has_early_pragma)
}

fn brings_in_files(arguments: &Arguments) -> bool {
    let Arguments(words) = arguments;
    words
        .iter()
        .any(|word| starts_with_any(word, &FLAGS_WITH_FILES))
}

/// Looks for a pragma before the standard header is included, also in the user's own headers.
///
/// A pragma such as `GCC optimize` or `pack` changes how the header after it is compiled, and GCC
/// would load the precompiled one all the same.
fn has_pragma_before_header(root: &Path, source: &Path, header_folders: &HeaderFolders) -> bool {
    let code_of = |file: &Path| {
        mask(
            &read_text(&root.join(file)).unwrap_or_default(),
            Hide::Comments,
        )
    };
    let code = code_of(source);
    // Under `#if`, a source may have several such includes, and even the last may be the one that
    // counts.
    let last_include = code.rfind(STANDARD_HEADER).unwrap_or(code.len());
    let code_before = &code[..last_include];
    if has_significant_pragma(code_before) {
        return true;
    }
    let included = header_folders.candidates(source, code_before);
    let headers = reachable_files(root, included, |file, text| {
        header_folders.candidates(file, text)
    });
    headers
        .iter()
        .any(|header| has_significant_pragma(&code_of(header)))
}

fn has_significant_pragma(code: &str) -> bool {
    code.contains("_Pragma")
        || code.lines().filter_map(parse_directive).any(|directive| {
            directive.name == "pragma" && !starts_with_any(directive.operand, &HARMLESS_PRAGMAS)
        })
}

/// Checks a header from the cache. It is not usable if the compiler could not make it, or if a
/// folder such as `-I include` holds a file that takes the place of one that went into it.
fn is_usable(header: &Artifact, compilation: &Compilation, root: &Path) -> bool {
    let Ok(included_names) = fs::read_to_string(header.folder.join(INCLUDED_NAMES_FILE)) else {
        return false;
    };
    let folders = HeaderFolders::before_the_system(&compilation.arguments(root)).folders;
    // Only relative folders need checking, since the absolute ones were searched when the header
    // was made.
    for folder in folders.iter().filter(|folder| folder.is_relative()) {
        let mut names = included_names.lines().chain([STANDARD_HEADER]);
        if names.any(|name| root.join(folder).join(name).is_file()) {
            return false;
        }
    }
    true
}
