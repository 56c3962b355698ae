//! The problem's own code that is built with solutions, as in olympiad tasks.

use std::path::{Path, PathBuf};

use crate::settings::Language;

#[derive(Clone, Debug)]
pub struct Grader {
    /// A source file, or a folder. Its extension names its language.
    pub path: PathBuf,
    /// Where its headers and modules are looked for.
    pub folder: PathBuf,
    /// Its sources, headers and data.
    pub files: Vec<PathBuf>,
}

impl Grader {
    pub const NAME: &str = "grader";
    /// The extension of a folder for the languages that have no grader of their own.
    pub const ANY_LANGUAGE: &str = "all";
    pub const ENTRY_STEM: &str = "__main__";

    pub fn is_named_by(path: &Path) -> bool {
        path.file_stem()
            .is_some_and(|stem| stem.eq_ignore_ascii_case(Self::NAME))
            && path.extension().is_some()
    }

    /// Whether a file in a grader's folder starts the program, whatever the solution holds. These are
    /// the names that the ICPC package format gives a driver, with Python's for any language.
    pub fn is_entry_point(file: &Path) -> bool {
        file.file_stem() == Some(Self::ENTRY_STEM.as_ref())
            || ["Main.java", "Main.kt", "main.js"]
                .iter()
                .any(|name| file.ends_with(name))
    }

    pub fn of<'a>(graders: &'a [Grader], language: &Language) -> Option<&'a Grader> {
        let is_for_all = |it: &&Grader| it.path.extension() == Some(Self::ANY_LANGUAGE.as_ref());
        graders
            .iter()
            .find(|it| language.owns(&it.path))
            .or(graders.iter().find(is_for_all))
    }
}
