//! Sums up how a program was built, in a way that is the same on every machine. When a run is split
//! into *shards*, which are parts that may run on different machines, `judge combine` compares
//! these to see that all shards judged the same program.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use super::building::imported_by;
use super::built::Built;
use crate::compile::{Arguments, Places, Source, digest};
use crate::files::{Data, ReadMode, lowercase_extension};
use crate::lang::family::Libraries;
use crate::lang::headers::search::HeaderFolders;
use crate::lang::{families, rust};
use crate::settings::{Language, Settings};

/// A compiler may use files with these extensions without listing them among those that it read.
const UNLISTED_EXTENSIONS: [&str; 9] =
    ["a", "o", "so", "jar", "class", "rlib", "lock", "mod", "sum"];

pub struct Fingerprint {
    /// A digest of the commands and flags that build and run the program.
    pub commands: String,
    /// A digest of the contents of the user's files that went into it, wherever they are.
    pub libraries: String,
}

/// Returns `None` for a program that is in no known language, such as a ready-made executable.
pub fn fingerprint(
    places: &Places,
    source: &Source,
    settings: &Settings,
    built: &Built,
) -> Option<Fingerprint> {
    let root = &places.root;
    let language = source.language()?;
    let commands = digest_commands(root, language, settings, built);

    let mut files: BTreeSet<PathBuf> = imported_by(places, source);
    files.extend(users_compiled_files(root, language, built));
    let contents: BTreeSet<u128> = files
        .iter()
        .filter_map(|file| digest_file(&root.join(file)))
        .collect();
    Some(Fingerprint {
        commands,
        libraries: digest(contents),
    })
}

fn digest_commands(root: &Path, language: &Language, settings: &Settings, built: &Built) -> String {
    let words: Vec<String> = [&language.compile[..], &language.flags, &language.run].concat();
    let Arguments(words) = Arguments::expand(words.into_iter(), root);
    let rust_edition = match families::of(language).libraries {
        Libraries::Crates => rust::edition(root, settings).ok(),
        _ => None,
    };
    let diagnostic_flags = built
        .variant
        .has_checks()
        .then_some(&language.diagnostic_flags);
    digest((words, rust_edition, diagnostic_flags))
}

/// Lists the files that the compiler used, or may have used without saying so. The system's own
/// headers and libraries are left out, since they differ between machines.
fn users_compiled_files(root: &Path, language: &Language, built: &Built) -> Vec<PathBuf> {
    let inputs = &built.artifact.inputs;
    let compiler_lists_system_headers =
        matches!(families::of(language).libraries, Libraries::Headers);
    let header_folders = HeaderFolders::of_language(language, root).folders;
    let is_in_workspace = |file: &Path| root.join(file).starts_with(root);
    let mut files: Vec<PathBuf> = Vec::new();
    for file in inputs.read() {
        let is_users =
            is_in_workspace(file) || header_folders.iter().any(|folder| file.starts_with(folder));
        if is_users || !compiler_lists_system_headers {
            files.push(file.clone());
        }
    }
    for file in inputs.paths().filter(|file| is_in_workspace(file)) {
        if language.owns(file) || UNLISTED_EXTENSIONS.contains(&lowercase_extension(file).as_str())
        {
            files.push(file.clone());
        }
    }
    files
}

/// Digests a file's content, so that a checkout with other line endings gives the same result.
fn digest_file(file: &Path) -> Option<u128> {
    let mut opened = Data::File(file.to_owned()).open(ReadMode::Cleaned).ok()?;
    crate::files::digest(&mut opened.reader).ok()
}
