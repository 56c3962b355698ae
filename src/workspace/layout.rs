//! A workspace, and the places in it.

use std::path::{Path, PathBuf};

use crate::compile::{CacheSharing, Places, Source};
use crate::error::{Error, Result, error};
use crate::files::{Shown, children, lowercase_extension, relative};
use crate::lang::families;
use crate::process::filesystem;
use crate::results::SolutionNames;
use crate::settings::{Config, Languages, Layer, TomlFile};

pub const CASES: &str = "cases";
pub const SOLUTIONS: &str = "solutions";
/// The folder in `solutions/` that holds shared code.
pub const LIBRARY: &str = "library";
pub const STRESS_PREFIX: &str = "stress_";
pub const WORKSPACE_FILE: &str = "judge.toml";
pub const PROBLEM_FILE: &str = "problem.toml";
pub const SPEC_FILE: &str = "input.spec";

#[derive(Clone)]
pub struct Workspace {
    /// Absolute, with no links in it.
    pub root: PathBuf,
    pub config: Config,
    /// The settings from the command line.
    pub flags: Layer,
}

/// A folder with no `cases/` is the user's own, and gets nothing put in it.
pub(super) fn is_flat(root: &Path) -> bool {
    !root.join(CASES).is_dir()
}

pub(super) fn places(root: &Path) -> Places {
    let users = filesystem::user_cache_folder()
        .unwrap_or_else(std::env::temp_dir)
        .join("judge");
    let (cache, sharing) = match is_flat(root) {
        true => (users.join("folders"), CacheSharing::Shared),
        false => (root.join("target/judge"), CacheSharing::Sole),
    };
    Places {
        root: root.to_owned(),
        cache,
        sharing,
        common_cache: users.join("headers"),
        libraries: vec![SOLUTIONS.into(), ".".into()],
    }
}

impl Workspace {
    pub fn open(root: PathBuf, flags: Layer) -> Result<Self> {
        let languages = Languages::built_in(families::ALL.iter().map(|it| (it.name, it.keys)))?;
        let users =
            filesystem::user_config_folder().map(|it| it.join("judge").join(WORKSPACE_FILE));
        let users = users.filter(|path| path.symlink_metadata().is_ok());
        let users = users.map_or(Ok(None), |path| TomlFile::open(&path, &path.shown()))?;
        let own = TomlFile::open(&root.join(WORKSPACE_FILE), WORKSPACE_FILE)?;
        Ok(Self {
            config: Config::load(languages, users.into_iter().chain(own).collect())?,
            root,
            flags,
        })
    }

    pub fn is_flat(&self) -> bool {
        is_flat(&self.root)
    }

    pub fn places(&self) -> Places {
        places(&self.root)
    }

    pub fn cases_folder(&self) -> PathBuf {
        self.root.join(CASES)
    }

    pub fn solutions_folder(&self) -> PathBuf {
        self.root.join(SOLUTIONS)
    }

    pub fn problem_folder(&self, problem: &str) -> PathBuf {
        self.cases_folder().join(problem)
    }

    /// Where a problem's further solutions are.
    pub fn further_folder(&self, problem: &str) -> PathBuf {
        self.solutions_folder().join(problem)
    }

    pub fn solution_path(&self, problem: &str, extension: &str) -> PathBuf {
        self.solutions_folder()
            .join(format!("{problem}.{extension}"))
    }

    pub fn label(&self, path: &Path) -> String {
        relative(path, &self.root)
    }

    pub fn source(&self, path: &Path) -> Result<Option<Source>> {
        let source = Source::at(path, &self.root, &self.config.languages)?;
        Ok(source.map(|source| Source {
            is_template: self.is_template(path),
            ..source
        }))
    }

    /// That of one of the problem's own solutions, if it has any.
    pub fn solution_extension(&self, problem: &str) -> Result<Option<String>> {
        Ok(self
            .extensions_of(&self.solutions_folder(), problem)?
            .into_iter()
            .next())
    }

    /// Those of the sources in `folder` that are named `stem`.
    pub(super) fn extensions_of(&self, folder: &Path, stem: &str) -> Result<Vec<String>> {
        let files = children(folder)?.into_iter().map(|entry| entry.path);
        let named =
            files.filter(|it| it.file_stem() == Some(stem.as_ref()) && self.has_language(it));
        Ok(named
            .filter_map(|path| Some(path.extension()?.to_str()?.to_owned()))
            .collect())
    }

    pub fn has_language(&self, path: &Path) -> bool {
        self.config.languages.of(path).is_some()
    }

    pub(super) fn unknown_language(&self, path: &Path) -> Error {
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

    pub(super) fn names(&self, problem: &str, source: &Source) -> SolutionNames {
        let bases = [
            self.further_folder(problem),
            self.solutions_folder(),
            self.root.clone(),
        ];
        let base = bases
            .iter()
            .find(|base| source.path.starts_with(base))
            .unwrap_or(&self.root);
        let is_loose = source.path.with_extension("") == self.root.join(problem);
        // A name that starts with a dash would be taken for a flag.
        let folder = if is_loose {
            format!("./{}", source.label)
        } else {
            self.label(&self.problem_folder(problem))
        };
        SolutionNames {
            short: relative(&source.path, base),
            is_usual: source.path.parent() == Some(&bases[1]) || is_loose,
            is_sole: false,
            problem_argument: if problem.starts_with('-') {
                folder
            } else {
                problem.to_owned()
            },
        }
    }
}
