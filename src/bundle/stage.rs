//! A folder that holds only a bundle and what its judge provides, and the way to build it there.

use std::path::{Path, PathBuf};

use tempfile::TempDir;

use super::home::move_home;
use super::own_paths::{Folders, OwnPath, hide_own_paths};
use crate::compile::{Builder, Inputs, Online, Source, SourceKind, folders_in};
use crate::error::{Result, bail};
use crate::files::{Existing, read_ordinary, unwritable, write};
use crate::lang::families::{self, added_folders};
use crate::lang::rust::Resolved;
use crate::lang::{HeaderSearch, Libraries, as_online};
use crate::process::filesystem;
use crate::settings::{Language, Profile};

/// Python's start-up file imports it by this name.
const PYTHON_GUARD_NAME: &str = "_judge_hide_files.py";
const PYTHON_GUARD: &str = include_str!("hide_files.py");

pub struct Stage {
    folder: TempDir,
    /// The bundle, in the judge's language.
    pub source: Source,
    pub online: Online,
}

impl Stage {
    /// `inputs` and `crates` are those of the user's own build of `original`.
    pub fn new(
        builder: &Builder,
        original: &Source,
        profile: &Profile,
        (inputs, crates): (&Inputs, &Resolved),
    ) -> Result<Self> {
        let (label, places) = (&original.label, &builder.places);
        let SourceKind::Code { language, entry } = &original.kind else {
            bail!("cannot bundle {label}: it is not source code", help = "name a source file");
        };
        let mut online = Online {
            terms: profile.terms(language.family),
            crate_keys: Default::default(),
            read_variables: inputs.variables().cloned().collect(),
            home: None,
        };
        if crates.graph.crates.iter().any(|found| found.is_provided_by(&online)) {
            online.crate_keys.clone_from(&crates.keys);
        }
        // Within the workspace, a search upwards from the bundle would find the user's libraries.
        let temporary = filesystem::real_path(&std::env::temp_dir())
            .unwrap_or(builder.cache.scratch().to_owned());
        let folder = TempDir::with_prefix_in("judge-bundle-", &temporary)
            .map_err(|cause| unwritable(&temporary, cause))?;

        // The user's copy of a provided library stands in for the judge's.
        let HeaderSearch(named) = HeaderSearch::of_language(language, &places.root);
        let own = places.search_from(&entry.with_file_name(""));
        let mut bases = [named, folders_in("PYTHONPATH"), own].concat();
        if matches!(families::of(language).libraries, Libraries::Modules(_)) {
            let guard = folder.path().join(PYTHON_GUARD_NAME);
            write(&guard, PYTHON_GUARD.as_bytes(), Existing::Replace)?;
            bases.extend(added_folders(entry, &String::from_utf8_lossy(&read_ordinary(entry)?)));
        }
        let tops = online.terms.provides.iter().filter(|name| !name.contains('/'));
        for name in tops.flat_map(|name| [name.clone(), format!("{name}.py")]) {
            let (link, mut copies) = (
                folder.path().join(&name),
                bases.iter().map(|it| places.root.join(it).join(&name)),
            );
            if let Some(copy) = copies.find(|copy| copy.exists() && !link.exists()) {
                filesystem::make_link(&copy, &link)?;
            }
        }

        let mut theirs = as_online(language, &online.terms, &places.root)?;
        let home = folder.path().join("home");
        std::fs::create_dir(&home).map_err(|cause| unwritable(&home, cause))?;
        online.home = move_home(&mut theirs, &home, &places.root);
        let path =
            folder.path().join("bundle").with_extension(usual_extension(entry, language, &theirs));
        let source = Source {
            path: path.clone(),
            label: format!("the bundle of {label}"),
            kind: SourceKind::Code { language: theirs.into(), entry: path },
            is_template: false,
            grader: original.grader.clone(),
        };
        Ok(Self { folder, source, online })
    }

    pub fn folder(&self) -> &Path {
        self.folder.path()
    }

    pub fn put(&self, text: &[u8]) -> Result<()> {
        write(&self.source.path, text, Existing::Replace)
    }

    /// Like [`put`](Self::put), but no path in the text leads to the user's files. Returns those that did.
    pub fn put_apart(&self, text: &[u8], builder: &Builder) -> Result<Vec<OwnPath>> {
        let folders = Folders { compiler: &builder.places.root, runs: builder.cache.scratch() };
        let hidden = hide_own_paths(text, &folders);
        self.put(&hidden.text)?;
        Ok(hidden.paths)
    }
}

/// A compiler tells the language by it, so one of the user's invention will not do.
fn usual_extension(entry: &Path, own: &Language, theirs: &Language) -> PathBuf {
    let usual = &theirs.extensions[..theirs.extensions.len() - own.extensions.len()];
    let same = usual.iter().find(|it| entry.extension() == Some(it.as_ref()));
    // Only PyPy's own is of no use to a judge.
    same.or(usual.first()).map(|it| it.replace("pypy", "py")).unwrap_or_default().into()
}
