//! Decides whether a compilation may use the precompiled header, and finds it.
//!
//! GCC itself refuses a header that was made with other flags or macros. What it does not notice
//! is checked here, and in any doubt the compilation does without.

use std::fs;
use std::path::{Path, PathBuf};

use super::making::{INCLUDED_NAMES, SOURCE, STANDARD_HEADER};
use crate::compile::{Arguments, Artifact, Build, Cache, Compilation, PendingHeader, digest};
use crate::error::Result;
use crate::files::read_ordinary;
use crate::lang::c_text::{Hide, directive, mask};
use crate::lang::crash::file_name;
use crate::lang::headers::HeaderSearch;
use crate::lang::reach::reachable;
use crate::process::{MIB, filesystem};
use crate::shortcuts;

/// On a fuller disk, the user needs the room more than we do.
const LEAST_FREE_SPACE: u64 = 1024 * MIB;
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

/// The precompiled header for this compilation, if there is one and it fits. A header that is
/// missing is queued to be made.
pub fn find(build: &mut Build, compilation: &Compilation) -> Result<Option<Artifact>> {
    let Some(cache) = cache_for(build, compilation) else {
        return Ok(None);
    };
    let key = digest(compilation.recipe(build)?);
    let Some(header) = cache.find(&key, &key) else {
        queue(build, compilation, cache, key, 1)?;
        return Ok(None);
    };
    Ok(fits(&header, compilation, build.root()).then_some(header))
}

/// Queues the header for a compilation that is likely to be needed later.
pub fn request(build: &mut Build, compilation: &Compilation) -> Result<()> {
    let Some(cache) = cache_for(build, compilation) else {
        return Ok(());
    };
    let key = digest(compilation.recipe(build)?);
    if cache.find(&key, &key).is_none() {
        queue(build, compilation, cache, key, 0)?;
    }
    Ok(())
}

fn queue(
    build: &mut Build,
    compilation: &Compilation,
    cache: &Cache,
    key: String,
    misses: usize,
) -> Result<()> {
    if cache.is_being_made(&key) || filesystem::free_space(cache.folder()) < LEAST_FREE_SPACE {
        return Ok(());
    }
    let command = compilation.command_for(build, SOURCE)?;
    let header = PendingHeader {
        cache: cache.folder().into(),
        key,
        command: command.argv,
        variables: command.env,
        time_limit: build.request.settings.compile_time_limit,
    };
    build.builder.pending_headers.add(header, misses);
    Ok(())
}

/// The cache of headers, if this compilation could use one.
fn cache_for<'a>(build: &Build<'a>, compilation: &Compilation) -> Option<&'a Cache> {
    let is_wanted = shortcuts::are_allowed()
        && compilation.text.contains(STANDARD_HEADER)
        && compilation.is_adjustable()
        && !file_name(&compilation.language.compile[0]).contains("clang");
    if !is_wanted {
        return None;
    }
    let root = build.root();
    let arguments = compilation.arguments(root);
    let search = HeaderSearch::of(&arguments);
    let has_early_pragma = |source: &PathBuf| has_pragma_before_header(root, source, &search);
    if brings_in_files(&arguments) || compilation.sources.iter().any(has_early_pragma) {
        return None;
    }
    build.builder.common_cache()
}

fn brings_in_files(arguments: &Arguments) -> bool {
    let mut words = arguments.0.iter();
    words.any(|word| FLAGS_WITH_FILES.iter().any(|flag| word.starts_with(flag)))
}

/// A pragma such as `GCC optimize` or `pack` changes how the header after it is compiled, and GCC
/// would load the precompiled one all the same. The pragma may be in a header of the user's.
fn has_pragma_before_header(root: &Path, source: &Path, search: &HeaderSearch) -> bool {
    let code_of = |file: &Path| -> String {
        let bytes = read_ordinary(&root.join(file)).unwrap_or_default();
        mask(&String::from_utf8_lossy(&bytes), Hide::Comments)
    };
    let code = code_of(source);
    // Under `#if`, a source may have several such includes, and any of them may be the first.
    let before = code
        .rfind(STANDARD_HEADER)
        .map_or(code.as_str(), |at| &code[..at]);
    if has_pragma(before) {
        return true;
    }
    let included = search.candidates(source, before);
    let headers = reachable(root, included, |file, text| search.candidates(file, text));
    headers.iter().any(|header| has_pragma(&code_of(header)))
}

/// A pragma that only guards a header or steers warnings or the linker does not count.
fn has_pragma(code: &str) -> bool {
    let changes_code = |line: &str| match directive(line.trim_start_matches('\u{feff}')) {
        Some(("pragma", operand)) => {
            let harmless = [
                "once",
                "comment",
                "GCC system_header",
                "GCC diagnostic",
                "region",
            ];
            !harmless.iter().any(|start| operand.starts_with(start))
        }
        _ => false,
    };
    code.contains("_Pragma") || code.lines().any(changes_code)
}

/// The header does not fit if it could not be made, or if a folder such as `-I include` holds a
/// file that takes the place of one that went into it.
fn fits(header: &Artifact, compilation: &Compilation, root: &Path) -> bool {
    let Ok(names) = fs::read_to_string(header.folder.join(INCLUDED_NAMES)) else {
        return false;
    };
    let folders = HeaderSearch::before_the_system(&compilation.arguments(root)).0;
    // A folder with an absolute path was searched when the header was made.
    let mut own_folders = folders.iter().filter(|folder| folder.is_relative());
    !own_folders.any(|folder| {
        let mut all = names.lines().chain([STANDARD_HEADER]);
        all.any(|name| root.join(folder).join(name).is_file())
    })
}
