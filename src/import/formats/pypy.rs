//! Makes imported Python solutions run under PyPy, where the contest system that the package was
//! made for does.
//!
//! A solution is *marked* by giving it the first line `#!/usr/bin/env pypy3`. Without that, it
//! would run under the slower CPython, and might miss a time limit that was set for PyPy.

use std::path::Path;

use crate::compile::{Grader, SourceKind};
use crate::error::Result;
use crate::import::package::Package;
use crate::import::plan::{Content, Plan};
use crate::process::shell::find_program;
use crate::text::count;

const INTERPRETER: &str = "pypy3";
/// A solution that mentions one of these libraries stays with CPython. PyPy seldom has them
/// installed, and is slow with them.
const NATIVE_LIBRARIES: [&str; 4] = ["numpy", "scipy", "numba", "sympy"];

/// Marks a package's Python solutions, and counts them so that one note can cover them all.
#[derive(Default)]
pub struct PypyMarker {
    marked: usize,
    left_to_cpython: usize,
}

impl PypyMarker {
    /// Marks the solution at `path`, which is in the plan already, if it is in Python and uses no
    /// native library.
    pub fn mark(&mut self, package: &Package, path: &Path, plan: &mut Plan) -> Result<()> {
        let kind = package.runnable_source(path)?.map(|source| source.kind);
        let Some(SourceKind::Code { language, entry }) = kind else {
            return Ok(());
        };
        if language.name != "python" {
            return Ok(());
        }
        if needs_cpython(package, path, plan) {
            self.left_to_cpython += 1;
            return Ok(());
        }
        // A folder may start at another file once it is imported, so each script in it is marked.
        for planned in &mut plan.solution_files {
            if let Content::CopyOf(file) = &planned.content
                && (*file == entry || (file.starts_with(path) && language.owns(file)))
                && let Ok(script) = std::fs::read_to_string(file)
            {
                let script = package.substitute_constants(script);
                planned.content = Content::Text(with_pypy_shebang(&script));
            }
        }
        self.marked += 1;
        Ok(())
    }

    pub fn add_notes(&self, package: &Package, plan: &mut Plan) {
        let reason = "the package's judge runs Python under PyPy";
        if self.marked > 0 {
            let solutions = count(self.marked, "solution");
            plan.add_note(format!(
                "put {INTERPRETER} in the #! line of {solutions}: {reason}"
            ));
            if find_program(INTERPRETER, package.folder).is_none() {
                plan.add_note(format!(
                    "{INTERPRETER} is not installed, \
                     so CPython stands in for it and may be too slow"
                ));
            }
        }
        if self.left_to_cpython > 0 {
            let solutions = count(self.left_to_cpython, "solution");
            plan.add_note(format!(
                "left {solutions} to CPython for a library such as NumPy, although {reason}"
            ));
        }
    }
}

/// Whether the solution, or the Python grader that it runs with, mentions a native library.
fn needs_cpython(package: &Package, solution: &Path, plan: &Plan) -> bool {
    let grader_folder = format!("{}.py/", Grader::NAME);
    let mut programs: Vec<&Path> = vec![solution];
    for planned in &plan.case_files {
        if let Content::CopyOf(file) = &planned.content
            && planned.name.starts_with(&grader_folder)
        {
            programs.push(file);
        }
    }
    programs
        .iter()
        .any(|program| package.mentions_any(program, &NATIVE_LIBRARIES))
}

/// Replaces or adds the script's `#!` line.
fn with_pypy_shebang(script: &str) -> String {
    const BYTE_ORDER_MARK: char = '\u{feff}';
    let mut body = script.trim_start_matches(BYTE_ORDER_MARK);
    if body.starts_with("#!") {
        body = body.split_once('\n').map_or("", |(_shebang, rest)| rest);
    }
    format!("#!/usr/bin/env {INTERPRETER}\n{body}")
}
