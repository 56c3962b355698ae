//! Finds the user's own sources and headers in a C or C++ compilation before the compiler has run,
//! by following `#include` lines. `#if` is ignored, so it may find files that the compiler skips.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use super::search::HeaderFolders;
use crate::compile::{Arguments, Compilation};
use crate::lang::scan::c::{Hide, mask};
use crate::lang::scan::reachable::reachable_files;
use crate::lang::scan::text::read_text;

const SOURCE_EXTENSIONS: [&str; 7] = ["c", "cc", "cpp", "cxx", "c++", "C", "S"];

/// A source of a program, or a header that is not the system's.
pub struct OwnFile {
    pub path: PathBuf,
    /// The file's text, with its comments blanked out.
    pub code: String,
}

/// Reads those of the user's files that a compilation may read.
pub fn read_own_files(root: &Path, compilation: &Compilation) -> Vec<OwnFile> {
    let mut files: Vec<OwnFile> = Vec::new();
    for path in possible_own_paths(root, compilation) {
        if let Some(text) = read_text(&root.join(&path)) {
            files.push(OwnFile {
                path,
                code: mask(&text, Hide::Comments),
            });
        }
    }
    files
}

/// Lists the user's files that a compilation may read, and the paths where further ones could be.
pub fn possible_own_paths(root: &Path, compilation: &Compilation) -> BTreeSet<PathBuf> {
    let arguments = compilation.arguments(root);
    let header_folders = HeaderFolders::of_arguments(&arguments);
    let forced_headers = arguments.values_of(&["-include", "-imacros"]);

    let mut starts: Vec<PathBuf> = sources_named_in(&arguments);
    starts.extend(forced_headers.into_iter().map(PathBuf::from));
    starts.extend(compilation.sources.iter().cloned());
    reachable_files(root, starts, |file, text| {
        header_folders.candidates(file, text)
    })
}

/// Lists the source files on a compiler's command line. The user's flags may have added some.
pub fn sources_named_in(arguments: &Arguments) -> Vec<PathBuf> {
    let Arguments(words) = arguments;
    words
        .iter()
        .filter(|word| !word.starts_with('-'))
        .map(PathBuf::from)
        .filter(|path| has_source_extension(path))
        .collect()
}

fn has_source_extension(path: &Path) -> bool {
    let extension = path.extension().unwrap_or_default();
    SOURCE_EXTENSIONS.iter().any(|known| extension == *known)
}
