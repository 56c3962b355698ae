//! Defines `Workspace`, and where each kind of file belongs in one.

use std::path::{Path, PathBuf};

use crate::compile::{CacheSharing, Places};
use crate::error::{Error, Result, error};
use crate::files::{Shown, children, lowercase_extension, relative};
use crate::lang::families;
use crate::process::filesystem;
use crate::settings::{Config, Languages, Layer, TomlFile};

pub const CASES: &str = "cases";
pub const SOLUTIONS: &str = "solutions";
/// The folder in `solutions/` that holds code which several solutions use.
pub const LIBRARY: &str = "library";
/// The names of the cases that `judge stress` saves start with this.
pub const STRESS_PREFIX: &str = "stress_";
/// The names of the cases that `judge mutants` saves start with this.
pub const MUTANTS_PREFIX: &str = "mutant_";
/// The file with the settings for all problems.
pub const WORKSPACE_FILE: &str = "judge.toml";
/// The file with the settings for one problem.
pub const PROBLEM_FILE: &str = "problem.toml";
/// The file that describes a problem's input.
pub const SPEC_FILE: &str = "input.spec";
pub const CARGO_MANIFEST: &str = "Cargo.toml";
/// The folder in which cargo finds binaries by itself.
pub const CARGO_BINARIES: &str = "src/bin";
/// The folders beside a source that may hold its cases. Tools such as `oj` download to these.
pub const TEST_FOLDERS: [&str; 2] = ["test", "tests"];

/// A folder of problems, with the settings that apply to all of them.
#[derive(Clone)]
pub struct Workspace {
    /// The top folder. Its path is absolute, and has no symbolic links in it.
    pub root: PathBuf,
    /// The settings from the user's `judge.toml` and from the workspace's.
    pub config: Config,
    /// The settings from the command line.
    pub flags: Layer,
}

/// Whether `root` has no `cases/`. Such a *plain folder* was not set up for the judge, so its
/// builds go to the user's cache folder and do not clutter it.
pub fn is_plain_folder(root: &Path) -> bool {
    !root.join(CASES).is_dir()
}

/// Says where the builds of the workspace at `root` go, and where they look for libraries.
pub fn build_places(root: &Path) -> Places {
    let user_cache = filesystem::user_cache_folder()
        .unwrap_or_else(std::env::temp_dir)
        .join("judge");
    let (cache, sharing) = if is_plain_folder(root) {
        (user_cache.join("folders"), CacheSharing::Shared)
    } else {
        (root.join("target/judge"), CacheSharing::Sole)
    };
    Places {
        root: root.to_owned(),
        cache,
        sharing,
        common_cache: user_cache.join("headers"),
        libraries: vec![SOLUTIONS.into(), ".".into()],
    }
}

/// Opens the `judge.toml` that applies to all of the user's workspaces, if there is one.
fn open_user_settings() -> Result<Option<TomlFile>> {
    let Some(config_folder) = filesystem::user_config_folder() else {
        return Ok(None);
    };
    let path = config_folder.join("judge").join(WORKSPACE_FILE);
    if path.symlink_metadata().is_err() {
        return Ok(None);
    }
    TomlFile::open(&path, &path.shown())
}

impl Workspace {
    /// Opens the workspace at `root`. Its `judge.toml` overrides the one in the user's
    /// configuration folder.
    pub fn open(root: PathBuf, flags: Layer) -> Result<Self> {
        let languages = Languages::built_in(
            families::ALL
                .iter()
                .map(|family| (family.name, family.default_settings)),
        )?;
        let mut settings_files: Vec<TomlFile> = Vec::new();
        if let Some(file) = open_user_settings()? {
            settings_files.push(file);
        }
        if let Some(file) = TomlFile::open(&root.join(WORKSPACE_FILE), WORKSPACE_FILE)? {
            settings_files.push(file);
        }
        Ok(Self {
            config: Config::load(languages, settings_files)?,
            root,
            flags,
        })
    }

    /// Whether the workspace has no `cases/`, so that its cases lie beside its sources. "Flat"
    /// means the same as being a plain folder.
    pub fn is_plain_folder(&self) -> bool {
        is_plain_folder(&self.root)
    }

    /// Says where the workspace's builds go, and where they look for libraries.
    pub fn places(&self) -> Places {
        build_places(&self.root)
    }

    pub fn cases_folder(&self) -> PathBuf {
        self.root.join(CASES)
    }

    pub fn solutions_folder(&self) -> PathBuf {
        self.root.join(SOLUTIONS)
    }

    /// Returns `cases/<problem>/`, which holds a problem's cases, its settings, and programs such
    /// as its checker.
    pub fn problem_folder(&self, problem: &str) -> PathBuf {
        self.cases_folder().join(problem)
    }

    /// Returns `solutions/<problem>/`, which holds a problem's solutions besides the main one.
    pub fn further_solutions_folder(&self, problem: &str) -> PathBuf {
        self.solutions_folder().join(problem)
    }

    /// Returns the usual place of a problem's main solution.
    pub fn solution_path(&self, problem: &str, extension: &str) -> PathBuf {
        self.solutions_folder()
            .join(format!("{problem}.{extension}"))
    }

    /// Whether `path` is directly in the workspace's top folder.
    pub(super) fn is_in_top_folder(&self, path: &Path) -> bool {
        path.parent() == Some(&self.root)
    }

    /// Returns the path as messages show it, which is from the workspace's top folder.
    pub fn label(&self, path: &Path) -> String {
        relative(path, &self.root)
    }

    /// Returns the extension of the problem's first solution directly in `solutions/`, if any.
    pub fn solution_extension(&self, problem: &str) -> Result<Option<String>> {
        let extensions = self.source_extensions(&self.solutions_folder(), problem)?;
        Ok(extensions.into_iter().next())
    }

    /// Lists the extensions of the sources in `folder` that are named `stem`.
    pub(super) fn source_extensions(&self, folder: &Path, stem: &str) -> Result<Vec<String>> {
        let mut extensions: Vec<String> = Vec::new();
        for entry in children(folder)? {
            if entry.path.file_stem() == Some(stem.as_ref())
                && self.has_language(&entry.path)
                && let Some(extension) = entry.path.extension()
                && let Some(extension) = extension.to_str()
            {
                extensions.push(extension.to_owned());
            }
        }
        Ok(extensions)
    }

    /// Whether `path` has the extension of a language that the judge knows.
    pub fn has_language(&self, path: &Path) -> bool {
        self.config.languages.of_file(path).is_some()
    }

    pub(super) fn unknown_language_error(&self, path: &Path) -> Error {
        let help = if self.has_language(&path.with_extension(lowercase_extension(path))) {
            "write its extension in lower case"
        } else {
            "add its extension under [languages] in judge.toml"
        };
        error!(
            "{} is in no known language",
            self.label(path),
            help = "{help}"
        )
    }
}
