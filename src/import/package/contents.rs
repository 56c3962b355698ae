//! Reads the files of a package, which is a problem as a contest system or the like stores it.
//!
//! A package is not trusted: the names in it may not lead out of its folder, and its text files are
//! read only up to a limit. A *program* in a package is one source file, or a folder of them.

use std::io::Read;
use std::path::{Component, Path, PathBuf};

use crate::compile::{Source, SourceKind};
use crate::error::{Result, bail};
use crate::files::{
    Data, ReadMode, Shown, children, files_below, is_companion, lowercase_extension,
    name_for_this_system, relative,
};
use crate::import::errors::incomplete;
use crate::lang::families;
use crate::settings::Languages;

const MAX_TEXT_FILE_BYTES: u64 = 16 << 20;

/// A package's folder, and what is needed to read it.
#[derive(Clone, Copy)]
pub struct Package<'a> {
    pub folder: &'a Path,
    /// The languages that the workspace can run.
    pub languages: &'a Languages,
    /// Whether a reader may use files outside `folder`. It may if the user named the folder, but
    /// not if the folder was unpacked from an archive.
    pub may_look_outside: bool,
    /// The placeholders to fill in. Only Kattis packages have any.
    pub constants: &'a [Constant],
}

/// A placeholder that a Kattis package may use in its programs and settings, with its value.
pub struct Constant {
    /// The text to replace, with its braces: `{{max_n}}`.
    pub placeholder: String,
    pub value: String,
}

impl<'a> Package<'a> {
    /// Returns a copy whose paths start from another folder.
    pub fn with_folder(&self, folder: &'a Path) -> Self {
        Self { folder, ..*self }
    }

    /// Returns `path` as messages show it, which is relative to the package's folder.
    pub fn label(&self, path: &Path) -> String {
        relative(path, self.folder)
    }

    /// Finds the path for a name that the package itself states. It may not lead out of the
    /// package.
    pub fn resolve(&self, name: &str) -> Result<PathBuf> {
        Ok(self.folder.join(enclosed_path(name)?))
    }

    pub fn read_text(&self, path: &Path) -> Result<String> {
        let label = self.label(path);
        let mut opened = Data::File(path.to_owned())
            .open(ReadMode::Cleaned)
            .map_err(|cause| incomplete(format!("cannot read {label}: {cause}")))?;
        if opened.size > MAX_TEXT_FILE_BYTES {
            bail!(
                "{label} is over 16 MiB",
                help = "check that the package is not damaged"
            );
        }
        let mut bytes: Vec<u8> = Vec::new();
        opened.reader.read_to_end(&mut bytes)?;
        Ok(String::from_utf8_lossy(&bytes).into_owned())
    }

    /// Reads a file that the package need not have. A missing one counts as empty.
    pub fn read_optional_text(&self, name: &str) -> Result<String> {
        let path = self.folder.join(name);
        if path.is_file() {
            self.read_text(&path)
        } else {
            Ok(String::new())
        }
    }

    /// Replaces each placeholder in `text`, such as `{{max_n}}`, with its value.
    pub fn substitute_constants(&self, mut text: String) -> String {
        for constant in self.constants {
            text = text.replace(&constant.placeholder, &constant.value);
        }
        text
    }

    /// Joins the text of all of a program's readable files. The library `testlib.h` is left out,
    /// since it would seem to use every feature that it defines.
    pub fn program_text(&self, program: &Path) -> String {
        let texts: Vec<String> = files_of_program(program)
            .unwrap_or_default()
            .iter()
            .filter(|file| !file.ends_with("testlib.h"))
            .filter_map(|file| self.read_text(file).ok())
            .collect();
        texts.join("\n")
    }

    /// Whether a program's text contains one of `snippets`.
    pub fn mentions_any(&self, program: &Path, snippets: &[&str]) -> bool {
        let text = self.program_text(program);
        snippets.iter().any(|snippet| text.contains(snippet))
    }

    /// Returns the program at `path`, unless the judge cannot run it or its name ends in
    /// `.disabled`. The judge cannot run an unknown language, Python 2, or a ready-made binary.
    pub fn runnable_source(&self, path: &Path) -> Result<Option<Source>> {
        let Some(source) = Source::at(path, self.folder, self.languages)? else {
            return Ok(None);
        };
        let is_runnable = match &source.kind {
            SourceKind::Code { entry, language } => {
                let is_outdated = families::of(language).is_outdated;
                !is_outdated(&self.read_text(entry)?)
            }
            // This is a folder with its own `build` or `run` script.
            SourceKind::Scripts => true,
            SourceKind::Executable => false,
        };
        if !is_runnable || lowercase_extension(path) == "disabled" {
            return Ok(None);
        }
        Ok(Some(source))
    }
}

/// Turns a name from a package into a relative path that stays inside whatever folder it is joined
/// to. A name that this system forbids is changed into one that it allows.
pub fn enclosed_path(name: &str) -> Result<PathBuf> {
    let path = PathBuf::from(name.replace('\\', "/"));
    let stays_inside = path
        .components()
        .all(|part| matches!(part, Component::Normal(_) | Component::CurDir));
    if name.contains('\0') || !stays_inside {
        bail!(
            "the name `{name}` leads out of the package",
            help = "do not trust this package"
        );
    }
    Ok(name_for_this_system(&path.shown()).into())
}

/// Lists what may be a program in `folder`: its folders, and its files apart from headers,
/// documents and the like. A name that starts with a dash counts as absent, as Kattis has it.
pub fn programs_in(folder: &Path) -> Result<Vec<PathBuf>> {
    let mut programs: Vec<PathBuf> = Vec::new();
    for entry in children(folder)? {
        let is_hidden = relative(&entry.path, folder).starts_with('-');
        if !is_hidden && (entry.path.is_dir() || !is_companion(&entry.path)) {
            programs.push(entry.path);
        }
    }
    Ok(programs)
}

pub fn files_of_program(program: &Path) -> Result<Vec<PathBuf>> {
    if program.is_dir() {
        files_below(program)
    } else {
        Ok(vec![program.to_owned()])
    }
}

/// Returns the last part of `path`, or an empty string if it has none.
pub fn file_name_of(path: &Path) -> String {
    let name = path.file_name().unwrap_or_default();
    name.to_string_lossy().into_owned()
}
