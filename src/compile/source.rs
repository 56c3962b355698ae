//! The source of one program: a file, or a folder.

use std::io::Read;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::grader::Grader;
use crate::error::Result;
use crate::files::{files_below, lowercase_extension, open_ordinary, relative};
use crate::process::filesystem::is_executable;
use crate::process::shell;
use crate::settings::{Language, Languages};

#[derive(Clone, Debug)]
pub struct Source {
    pub path: PathBuf,
    /// The path as users see it: relative to the workspace, if it is inside.
    pub label: String,
    pub kind: SourceKind,
    /// Nothing has been written in it since `judge new`.
    pub is_template: bool,
    /// Its problem's, for its language.
    pub grader: Option<Grader>,
}

#[derive(Clone, Debug)]
pub enum SourceKind {
    Code {
        language: Arc<Language>,
        entry: PathBuf,
    },
    /// A folder with a `build` or a `run` script.
    Scripts,
    /// A file that runs as it is.
    Executable,
}

impl Source {
    /// `None` if `path` is no program that we know how to run.
    pub fn at(path: &Path, root: &Path, languages: &Languages) -> Result<Option<Self>> {
        let kind = if path.is_dir() {
            folder_kind(path, root, languages)?
        } else if let Some(language) = languages.of(path) {
            let language = language_of_script(path, language, root, languages);
            Some(SourceKind::Code {
                language,
                entry: path.to_owned(),
            })
        } else {
            // Some file systems mark every file as executable.
            let may_run = matches!(lowercase_extension(path).as_str(), "" | "sh");
            (may_run && is_executable(path)).then_some(SourceKind::Executable)
        };
        let (path, label) = (path.to_owned(), relative(path, root));
        Ok(kind.map(|kind| Self {
            path,
            label,
            kind,
            is_template: false,
            grader: None,
        }))
    }

    pub fn take_grader_from(&mut self, graders: &[Grader]) {
        self.grader = self
            .language()
            .and_then(|language| Grader::of(graders, language))
            .cloned();
    }

    pub fn language(&self) -> Option<&Language> {
        match &self.kind {
            SourceKind::Code { language, .. } => Some(language),
            _ => None,
        }
    }
}

/// The language of the file's extension, `usual`, unless its `#!` line names another that is installed.
fn language_of_script(
    path: &Path,
    usual: &Arc<Language>,
    root: &Path,
    languages: &Languages,
) -> Arc<Language> {
    if !usual.is_interpreted() {
        return usual.clone();
    }
    let mut start: Vec<u8> = Vec::new();
    // A file that cannot be read gets its error when it is built.
    let _ = open_ordinary(path).and_then(|file| file.take(200).read_to_end(&mut start));
    let start = String::from_utf8_lossy(&start);
    let first_line = start
        .trim_start_matches('\u{feff}')
        .lines()
        .next()
        .unwrap_or_default();
    match languages.of_shebang(first_line) {
        Some(named)
            if named.name != usual.name && shell::find_program(&named.run[0], root).is_some() =>
        {
            // Its libraries and its grader have the usual extension too.
            let extensions = [usual.extensions.clone(), named.extensions.clone()].concat();
            Arc::new(Language {
                extensions,
                ..Language::clone(named)
            })
        }
        _ => usual.clone(),
    }
}

fn folder_kind(folder: &Path, root: &Path, languages: &Languages) -> Result<Option<SourceKind>> {
    if folder.join("build").is_file() || folder.join("run").is_file() {
        return Ok(Some(SourceKind::Scripts));
    }
    let files = files_below(folder)?;
    let commonest = languages
        .iter()
        .max_by_key(|language| files.iter().filter(|file| language.owns(file)).count());
    Ok(commonest.and_then(|language| {
        let own_name = folder.file_stem().unwrap_or_default();
        let rank = |file: &&PathBuf| {
            let stem = file.file_stem().unwrap_or_default();
            let is_main = stem.eq_ignore_ascii_case("main") || stem == "__main__";
            (
                !stem.eq_ignore_ascii_case(own_name),
                !is_main,
                file.components().count(),
            )
        };
        let entry = files
            .iter()
            .filter(|file| language.owns(file))
            .min_by_key(rank)?;
        let language = language_of_script(entry, language, root, languages);
        Some(SourceKind::Code {
            language,
            entry: entry.clone(),
        })
    }))
}
