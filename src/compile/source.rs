//! The source of one program, which is a file or a folder, and how its language is recognised.

use std::io::Read;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::grader::Grader;
use crate::error::Result;
use crate::files::{files_below, lowercase_extension, open_regular_file, relative};
use crate::process::filesystem::is_executable;
use crate::process::shell;
use crate::settings::{Language, Languages};

/// Only this much of a script is read to find its `#!` line.
const MAX_SHEBANG_BYTES: u64 = 200;
const BYTE_ORDER_MARK: char = '\u{feff}';

#[derive(Clone, Debug)]
pub struct Source {
    pub path: PathBuf,
    /// The path as users see it, which is relative to the workspace if it is inside.
    pub label: String,
    pub kind: SourceKind,
    /// Whether the file is still as `judge new` made it.
    pub is_template: bool,
    /// The code that the problem supplies to be built with this source, such as a `main` that calls
    /// it. It is `None` if the problem has none for this language.
    pub grader: Option<Grader>,
}

#[derive(Clone, Debug)]
pub enum SourceKind {
    /// A file or a folder in a known language.
    Code {
        language: Arc<Language>,
        /// The program's main file.
        entry: PathBuf,
    },
    /// A folder with a `build` or a `run` script.
    Scripts,
    /// A file that runs as it is.
    Executable,
}

impl Source {
    /// Gives the file that has the program's main code, unless it is a script folder or a binary.
    pub fn main_file(&self) -> Option<&Path> {
        match &self.kind {
            SourceKind::Code { entry, .. } => Some(entry),
            SourceKind::Scripts | SourceKind::Executable => None,
        }
    }

    /// Recognises the program at `path`, in the workspace `root`. Returns `None` if it is not a
    /// program that `judge` knows how to run.
    pub fn at(path: &Path, root: &Path, languages: &Languages) -> Result<Option<Self>> {
        let kind = if path.is_dir() {
            kind_of_folder(path, root, languages)?
        } else {
            kind_of_file(path, root, languages)
        };
        let Some(kind) = kind else {
            return Ok(None);
        };
        Ok(Some(Self {
            path: path.to_owned(),
            label: relative(path, root),
            kind,
            is_template: false,
            grader: None,
        }))
    }

    /// Sets `grader` to whichever of a problem's graders serves this source's language.
    pub fn take_grader_from(&mut self, graders: &[Grader]) {
        self.grader = self
            .language()
            .and_then(|language| Grader::of(graders, language))
            .cloned();
    }

    pub fn language(&self) -> Option<&Language> {
        match &self.kind {
            SourceKind::Code { language, .. } => Some(language),
            SourceKind::Scripts | SourceKind::Executable => None,
        }
    }
}

fn kind_of_file(path: &Path, root: &Path, languages: &Languages) -> Option<SourceKind> {
    if let Some(language) = languages.of_file(path) {
        return Some(SourceKind::Code {
            language: language_allowing_for_shebang(path, language, root, languages),
            entry: path.to_owned(),
        });
    }
    // Some file systems mark every file as executable, so the extension has to fit as well.
    let has_fitting_extension = matches!(lowercase_extension(path).as_str(), "" | "sh");
    if has_fitting_extension && is_executable(path) {
        return Some(SourceKind::Executable);
    }
    None
}

/// A folder without scripts is in the language that most of its files are in.
fn kind_of_folder(folder: &Path, root: &Path, languages: &Languages) -> Result<Option<SourceKind>> {
    if folder.join("build").is_file() || folder.join("run").is_file() {
        return Ok(Some(SourceKind::Scripts));
    }
    let files = files_below(folder)?;
    let commonest_language = languages
        .iter()
        .max_by_key(|language| files.iter().filter(|file| language.owns(file)).count());
    let Some(language) = commonest_language else {
        return Ok(None);
    };
    let Some(entry) = choose_entry(folder, &files, language) else {
        return Ok(None);
    };
    Ok(Some(SourceKind::Code {
        language: language_allowing_for_shebang(entry, language, root, languages),
        entry: entry.clone(),
    }))
}

/// Chooses a folder's main file. A file that is named like the folder is best, then one called
/// `main`, and then the one that is least deep.
fn choose_entry<'a>(
    folder: &Path,
    files: &'a [PathBuf],
    language: &Language,
) -> Option<&'a PathBuf> {
    let folder_name = folder.file_stem().unwrap_or_default();
    files
        .iter()
        .filter(|file| language.owns(file))
        .min_by_key(|file| {
            let stem = file.file_stem().unwrap_or_default();
            let is_named_like_folder = stem.eq_ignore_ascii_case(folder_name);
            let is_named_main = stem.eq_ignore_ascii_case("main") || stem == "__main__";
            let depth = file.components().count();
            // `false` sorts before `true`.
            (!is_named_like_folder, !is_named_main, depth)
        })
}

/// Returns the language of the file's extension, unless the file's `#!` line names another that is
/// installed. For example, `#!/usr/bin/env pypy3` makes a `.py` file a PyPy program.
fn language_allowing_for_shebang(
    path: &Path,
    by_extension: &Arc<Language>,
    root: &Path,
    languages: &Languages,
) -> Arc<Language> {
    if by_extension.is_interpreted()
        && let Some(by_shebang) = languages.of_shebang(&first_line_of(path))
        && by_shebang.name != by_extension.name
        && shell::find_program(&by_shebang.run[0], root).is_some()
    {
        // The language keeps both sets of extensions, since the modules that a PyPy program imports
        // still end in `.py`.
        let extensions = [
            by_extension.extensions.clone(),
            by_shebang.extensions.clone(),
        ]
        .concat();
        return Arc::new(Language {
            extensions,
            ..Language::clone(by_shebang)
        });
    }
    by_extension.clone()
}

fn first_line_of(path: &Path) -> String {
    let mut start: Vec<u8> = Vec::new();
    // A file that cannot be read gets its error later, when it is built.
    if let Ok(file) = open_regular_file(path) {
        let _ = file.take(MAX_SHEBANG_BYTES).read_to_end(&mut start);
    }
    let start = String::from_utf8_lossy(&start);
    let first_line = start.trim_start_matches(BYTE_ORDER_MARK).lines().next();
    first_line.unwrap_or_default().to_owned()
}
