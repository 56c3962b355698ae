//! Graders. A grader is code that belongs to a problem and is built together with each solution.
//!
//! Olympiad tasks often have one: the solution only defines a function, and the grader has `main`,
//! reads the input and calls that function.

use std::path::{Path, PathBuf};

use crate::settings::Language;

#[derive(Clone, Debug)]
pub struct Grader {
    /// The grader's source file or folder, such as `grader.cpp`. The extension names its language.
    pub path: PathBuf,
    /// The folder in which its headers and modules are looked for.
    pub folder: PathBuf,
    /// All of its sources, headers and data.
    pub files: Vec<PathBuf>,
}

impl Grader {
    /// The name of a grader's file or folder, without the extension.
    pub const NAME: &str = "grader";
    /// A folder named `grader.all` serves the languages that have no grader of their own.
    pub const ANY_LANGUAGE: &str = "all";
    /// A file with this stem starts the program, in any language.
    pub const ENTRY_STEM: &str = "__main__";

    /// Whether `path` has the name of a grader, such as `grader.cpp` or `Grader.java`.
    pub fn is_named_by(path: &Path) -> bool {
        let stem = path.file_stem().unwrap_or_default();
        stem.eq_ignore_ascii_case(Self::NAME) && path.extension().is_some()
    }

    /// Whether a file in a grader's folder starts the program, whatever the solution holds. The
    /// names are those that the ICPC package format gives such a file, except that Python's
    /// `__main__` counts with any extension.
    pub fn is_entry_point(file: &Path) -> bool {
        let fixed_names = ["Main.java", "Main.kt", "main.js"];
        file.file_stem() == Some(Self::ENTRY_STEM.as_ref())
            || fixed_names.iter().any(|name| file.ends_with(name))
    }

    /// Chooses the grader that is written in `language`, or else the one for any language.
    pub fn of<'a>(graders: &'a [Grader], language: &Language) -> Option<&'a Grader> {
        let in_this_language = graders.iter().find(|grader| language.owns(&grader.path));
        in_this_language.or_else(|| graders.iter().find(|grader| grader.serves_any_language()))
    }

    fn serves_any_language(&self) -> bool {
        self.path.extension() == Some(Self::ANY_LANGUAGE.as_ref())
    }
}
