//! Sums up how a program was built, in a way that is the same on every machine.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use super::built::{Built, imported_by};
use super::family::Libraries;
use super::headers::HeaderSearch;
use super::{families, rust};
use crate::compile::{Arguments, Places, Source, digest};
use crate::files::{Data, ReadMode, lowercase_extension};
use crate::settings::{Language, Settings};

/// A compiler's make rule leaves out the files with these extensions, though it may use them.
const UNLISTED_EXTENSIONS: [&str; 9] =
    ["a", "o", "so", "jar", "class", "rlib", "lock", "mod", "sum"];

pub struct Fingerprint {
    /// A digest of the commands and flags that build and run the program.
    pub commands: String,
    /// A digest of the contents of the user's files that went into it, wherever they are.
    pub libraries: String,
}

/// `None` for a program that is in no language, such as a script.
pub fn fingerprint(
    places: &Places,
    source: &Source,
    settings: &Settings,
    built: &Built,
) -> Option<Fingerprint> {
    let (root, language) = (&places.root, source.language()?);
    let words = [&language.compile[..], &language.flags, &language.run].concat();
    let edition = match families::of(language).libraries {
        Libraries::Crates => rust::edition(root, settings).ok(),
        _ => None,
    };
    let checks = built
        .variant
        .has_checks()
        .then_some(&language.diagnostic_flags);
    let commands = digest((
        Arguments::expand(words.into_iter(), root).0,
        edition,
        checks,
    ));

    let mut files: BTreeSet<PathBuf> = imported_by(places, source);
    files.extend(compiled_files(root, language, built));
    let contents: BTreeSet<u128> = files
        .iter()
        .filter_map(|file| digest_of(&root.join(file)))
        .collect();
    Some(Fingerprint {
        commands,
        libraries: digest(contents),
    })
}

/// The system's own headers and libraries are left out, since they differ between machines.
fn compiled_files(root: &Path, language: &Language, built: &Built) -> Vec<PathBuf> {
    let inputs = &built.artifact.inputs;
    let lists_system_files = matches!(families::of(language).libraries, Libraries::Headers);
    let header_folders = HeaderSearch::of_language(language, root).0;
    let is_in_workspace = |file: &Path| root.join(file).starts_with(root);
    let mut files: Vec<PathBuf> = Vec::new();
    for file in inputs.read() {
        let is_users =
            is_in_workspace(file) || header_folders.iter().any(|folder| file.starts_with(folder));
        if is_users || !lists_system_files {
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

/// A checkout with other line ends gives the same digest.
fn digest_of(file: &Path) -> Option<u128> {
    let mut opened = Data::File(file.to_owned()).open(ReadMode::Cleaned).ok()?;
    crate::files::digest(&mut opened.reader).ok()
}
