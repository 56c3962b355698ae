//! A folder that holds only a bundle and what its judge provides, and the way to build it there.

#[cfg(test)]
mod tests;

use std::path::{Path, PathBuf};

use tempfile::TempDir;

use super::home::move_home;
use super::optional_flags::accepted_flags;
use super::own_paths::{Folders, OwnPath, hide_own_paths};
use super::provided::StandIns;
use crate::compile::{Build, Builder, Inputs, OnlineBuild, Source, SourceKind};
use crate::error::{Result, bail};
use crate::files::{Existing, unwritable, write};
use crate::lang::rust::Resolved;
use crate::lang::{Libraries, as_online, families};
use crate::process::filesystem;
use crate::settings::{Language, OnlineTerms, Profile};

/// Python's start-up file imports it by this name.
const PYTHON_GUARD_NAME: &str = "_judge_hide_files.py";
const PYTHON_GUARD: &str = include_str!("hide_files.py");

pub struct StagingArea {
    folder: TempDir,
    /// The bundle, in the judge's language.
    pub source: Source,
    pub online: OnlineBuild,
}

impl StagingArea {
    /// `build` is the user's own build of the solution, which found `inputs` and `crates`.
    pub fn new(
        build: &mut Build,
        profile: &Profile,
        inputs: &Inputs,
        crates: &Resolved,
    ) -> Result<Self> {
        let (builder, original) = (build.builder, build.request.source);
        let (label, places) = (&original.label, &builder.places);
        let SourceKind::Code { language, entry } = &original.kind else {
            bail!(
                "cannot bundle {label}: it is not source code",
                help = "name a source file"
            );
        };
        let mut online = OnlineBuild {
            terms: profile.terms(language.family),
            crate_keys: Default::default(),
            read_variables: inputs.variables().cloned().collect(),
            home: None,
        };
        if crates
            .graph
            .crates
            .iter()
            .any(|found| found.is_provided_by(&online))
        {
            online.crate_keys.clone_from(&crates.keys);
        }
        // Within the workspace, a search upwards from the bundle would find the user's libraries.
        let temporary = filesystem::real_path(&std::env::temp_dir())
            .unwrap_or(builder.cache.scratch().to_owned());
        let folder = TempDir::with_prefix_in("judge-bundle-", &temporary)
            .map_err(|cause| unwritable(&temporary, cause))?;

        let mut theirs = judges_language(build, language, &online.terms)?;
        let provided = &online.terms.provides;
        StandIns {
            places,
            entry,
            language,
            provided,
            stage: folder.path(),
        }
        .put(&mut theirs)?;
        if matches!(families::of(language).libraries, Libraries::Modules(_)) {
            let guard = folder.path().join(PYTHON_GUARD_NAME);
            write(&guard, PYTHON_GUARD.as_bytes(), Existing::Replace)?;
        }
        let home = folder.path().join("home");
        std::fs::create_dir(&home).map_err(|cause| unwritable(&home, cause))?;
        online.home = move_home(&mut theirs, &home, &places.root);
        let path = folder
            .path()
            .join("bundle")
            .with_extension(usual_extension(entry, language, &theirs));
        let source = Source {
            path: path.clone(),
            label: format!("the bundle of {label}"),
            kind: SourceKind::Code {
                language: theirs.into(),
                entry: path,
            },
            is_template: false,
            grader: original.grader.clone(),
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

    pub fn put(&self, text: &[u8]) -> Result<()> {
        write(&self.source.path, text, Existing::Replace)
    }

    /// Like [`put`](Self::put), but no path in the text leads to the user's files. Returns those that did.
    pub fn put_apart(&self, text: &[u8], builder: &Builder) -> Result<Vec<OwnPath>> {
        let folders = Folders {
            compiler: &builder.places.root,
            runs: builder.cache.scratch(),
        };
        let hidden = hide_own_paths(text, &folders);
        self.put(&hidden.text)?;
        Ok(hidden.paths)
    }
}

fn judges_language(build: &mut Build, own: &Language, terms: &OnlineTerms) -> Result<Language> {
    let plain = as_online(own, terms, build.root())?;
    if terms.optional_flags.is_empty() || !matches!(families::of(own).libraries, Libraries::Headers)
    {
        return Ok(plain);
    }
    // They go first, so that the profile's other flags overrule them.
    let mut flags = accepted_flags(build, &plain, &terms.optional_flags)?;
    flags.extend(terms.flags.clone().unwrap_or(plain.flags));
    as_online(
        own,
        &OnlineTerms {
            flags: Some(flags),
            ..terms.clone()
        },
        build.root(),
    )
}

/// A compiler tells the language by it, so one of the user's invention will not do.
fn usual_extension(entry: &Path, own: &Language, theirs: &Language) -> PathBuf {
    let usual = &theirs.extensions[..theirs.extensions.len() - own.extensions.len()];
    let same = usual
        .iter()
        .find(|it| entry.extension() == Some(it.as_ref()));
    // Only PyPy's own is of no use to a judge.
    same.or(usual.first())
        .map(|it| it.replace("pypy", "py"))
        .unwrap_or_default()
        .into()
}
