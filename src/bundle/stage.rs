//! The *staging area*: a temporary folder in which a bundle is built and run as its online judge
//! would do it. Of the user's libraries, it holds only those that the online judge provides.
//!
//! A *bundle* is a solution and its libraries in one file. The online judge's *terms* are its flags
//! and libraries for one language, and its *profile* holds the terms for all languages.

#[cfg(test)]
mod tests;

use std::path::{Path, PathBuf};

use tempfile::TempDir;

use super::home::redirect_home;
use super::optional_flags::accepted_flags;
use super::provided::ProvidedLibraries;
use super::user_paths::{UserPath, WorkingFolders, hide_user_paths};
use crate::compile::{Build, Builder, Inputs, OnlineBuild, Source, SourceKind};
use crate::error::{Result, bail};
use crate::files::{Existing, unwritable, write};
use crate::lang::rust::Resolved;
use crate::lang::{Libraries, as_online, families};
use crate::process::filesystem::real_path;
use crate::settings::{Language, LanguageProfile, Profile};

/// This script makes the user's files look absent to a Python bundle.
const PYTHON_FILE_HIDER: &str = include_str!("hide_files.py");
/// Python's start-up file imports the script by this name.
const PYTHON_FILE_HIDER_NAME: &str = "_judge_hide_files.py";

pub struct StagingArea {
    folder: TempDir,
    /// The bundle's file, with the language as the online judge has it.
    pub source: Source,
    /// What makes a build of that file act as the online judge's would.
    pub online: OnlineBuild,
}

impl StagingArea {
    /// Prepares the folder, without the bundle's file. `build` is the ordinary local build of the
    /// solution, which read the files and variables in `inputs` and used `crates`.
    pub fn new(
        build: &mut Build,
        profile: &Profile,
        inputs: &Inputs,
        crates: &Resolved,
    ) -> Result<Self> {
        let builder = build.builder;
        let solution = build.request.source;
        let label = &solution.label;
        let SourceKind::Code { language, entry } = &solution.kind else {
            bail!(
                "cannot bundle {label}: it is not source code",
                help = "name a source file"
            );
        };
        let mut online = online_build(profile.for_family(language.family), inputs, crates);
        let folder = make_folder(builder)?;
        let mut online_language = online_language(build, language, &online.terms)?;
        let provided = ProvidedLibraries {
            places: &builder.places,
            entry,
            user_language: language,
            names: &online.terms.provides,
            staging_folder: folder.path(),
        };
        provided.stage(&mut online_language)?;

        // Only Python has this kind of libraries.
        if matches!(families::of(language).libraries, Libraries::Modules(_)) {
            let script = folder.path().join(PYTHON_FILE_HIDER_NAME);
            write(&script, PYTHON_FILE_HIDER.as_bytes(), Existing::Replace)?;
        }
        let home = folder.path().join("home");
        std::fs::create_dir(&home).map_err(|cause| unwritable(&home, cause))?;
        online.home = redirect_home(&mut online_language, &home, &builder.places.root);

        let extension = standard_extension(entry, language, &online_language);
        let path = folder.path().join("bundle").with_extension(extension);
        let source = Source {
            path: path.clone(),
            label: format!("the bundle of {label}"),
            kind: SourceKind::Code {
                language: online_language.into(),
                entry: path,
            },
            is_template: false,
            grader: solution.grader.clone(),
        };
        Ok(Self {
            folder,
            source,
            online,
        })
    }

    pub fn folder(&self) -> &Path {
        self.folder.path()
    }

    /// Writes the bundle's file.
    pub fn put(&self, text: &[u8]) -> Result<()> {
        write(&self.source.path, text, Existing::Replace)
    }

    /// Writes the bundle's file like `put`, but first alters each path in it that leads to the
    /// user's files, so that it leads nowhere. Returns those paths.
    pub fn put_with_paths_hidden(&self, text: &[u8], builder: &Builder) -> Result<Vec<UserPath>> {
        let folders = WorkingFolders {
            compiler: &builder.places.root,
            runs: builder.cache.scratch(),
        };
        let hidden = hide_user_paths(text, &folders);
        self.put(&hidden.text)?;
        Ok(hidden.paths)
    }
}

fn online_build(terms: LanguageProfile, inputs: &Inputs, crates: &Resolved) -> OnlineBuild {
    let mut online = OnlineBuild {
        terms,
        crate_keys: Default::default(),
        read_variables: inputs.variables().cloned().collect(),
        home: None,
    };
    // The user's Cargo dependencies are needed only if the online judge provides one of the crates
    // that are used. All other crates are inlined.
    let mut used_crates = crates.graph.crates.iter();
    if used_crates.any(|used| used.is_provided_by(&online)) {
        online.crate_keys.clone_from(&crates.keys);
    }
    online
}

/// Makes the folder outside the workspace. Inside it, a search upwards from the bundle would find
/// the user's libraries.
fn make_folder(builder: &Builder) -> Result<TempDir> {
    let parent = real_path(&std::env::temp_dir()).unwrap_or(builder.cache.scratch().to_owned());
    TempDir::with_prefix_in("judge-bundle-", &parent).map_err(|cause| unwritable(&parent, cause))
}

/// Returns the language as the online judge has it, with those optional flags that work here.
fn online_language(
    build: &mut Build,
    user_language: &Language,
    terms: &LanguageProfile,
) -> Result<Language> {
    let without_optional = as_online(user_language, terms, build.root())?;
    let is_c_or_cpp = matches!(families::of(user_language).libraries, Libraries::Headers);
    if terms.optional_flags.is_empty() || !is_c_or_cpp {
        return Ok(without_optional);
    }
    // The optional flags go first, so that the profile's other flags overrule them.
    let mut flags = accepted_flags(build, &without_optional, &terms.optional_flags)?;
    flags.extend(terms.flags.clone().unwrap_or(without_optional.flags));
    let terms = LanguageProfile {
        flags: Some(flags),
        ..terms.clone()
    };
    as_online(user_language, &terms, build.root())
}

/// Chooses the bundle's extension. A compiler tells the language by it, so one of the user's own
/// invention will not do.
fn standard_extension(
    entry: &Path,
    user_language: &Language,
    online_language: &Language,
) -> PathBuf {
    // The online language lists the built-in extensions, and then the user's.
    let built_in_count = online_language.extensions.len() - user_language.extensions.len();
    let built_in = &online_language.extensions[..built_in_count];
    let same_as_solution = built_in
        .iter()
        .find(|extension| entry.extension() == Some(extension.as_ref()));
    match same_as_solution.or(built_in.first()) {
        // `pypy` is the one built-in extension that an online judge would not know.
        Some(extension) => extension.replace("pypy", "py").into(),
        None => PathBuf::new(),
    }
}
