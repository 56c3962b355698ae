//! Gives PyPy the Python solutions that their own judge would run under it.

use std::path::Path;

use super::plan::{Package, Plan};
use crate::compile::Grader;
use crate::error::Result;
use crate::process::shell::find_program;
use crate::text::count;

const EXTENSION: &str = "pypy";
/// PyPy seldom has these installed, and is slow with them.
const NATIVE_LIBRARIES: [&str; 4] = ["numpy", "scipy", "numba", "sympy"];

/// Keeps count of a package's Python solutions, for one note about all of them.
#[derive(Default)]
pub struct PypySolutions {
    renamed: usize,
    left_to_cpython: usize,
}

impl PypySolutions {
    /// The name for the solution at `path`, which would otherwise be called `name`.
    pub fn name_for(
        &mut self,
        package: &Package,
        plan: &Plan,
        path: &Path,
        name: String,
    ) -> Result<String> {
        let source = package.program(path)?;
        let language = source.as_ref().and_then(|source| source.language());
        if language.is_none_or(|language| language.name != "python") {
            return Ok(name);
        }
        // Modules have to end in `.py`, so a program of several files cannot change its extension.
        let graders =
            ["py", Grader::ANY_LANGUAGE].map(|ending| format!("{}.{ending}/", Grader::NAME));
        let is_in_grader = |file: &str| graders.iter().any(|folder| file.starts_with(folder));
        let has_modules =
            path.is_dir() || plan.case_files.iter().any(|(file, _)| is_in_grader(file));
        if has_modules || !is_installed(package) || package.mentions(path, &NATIVE_LIBRARIES) {
            self.left_to_cpython += 1;
            return Ok(name);
        }
        self.renamed += 1;
        let stem = name.rsplit_once('.').map_or(name.as_str(), |(stem, _)| stem);
        Ok(format!("{stem}.{EXTENSION}"))
    }

    pub fn add_notes(&self, plan: &mut Plan) {
        if self.renamed > 0 {
            plan.notes.push(format!(
                "gave {} the extension .{EXTENSION}: the package's judge runs Python under PyPy",
                count(self.renamed, "solution")
            ));
        }
        if self.left_to_cpython > 0 {
            plan.notes.push(format!(
                "left {} to CPython, which may be too slow: the package's judge runs Python under PyPy",
                count(self.left_to_cpython, "solution")
            ));
        }
    }
}

fn is_installed(package: &Package) -> bool {
    let language = package.languages.of(&Path::new("a").with_extension(EXTENSION));
    let interpreter = language.and_then(|language| language.run.first());
    interpreter.is_some_and(|name| find_program(name, package.folder).is_some())
}
