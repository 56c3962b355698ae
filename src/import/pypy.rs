//! Gives PyPy the Python solutions that their own judge would run under it.

use std::path::Path;

use super::plan::{Content, Package, Plan};
use crate::compile::{Grader, SourceKind};
use crate::error::Result;
use crate::process::shell::find_program;
use crate::text::count;

const INTERPRETER: &str = "pypy3";
/// PyPy seldom has these installed, and is slow with them.
const NATIVE_LIBRARIES: [&str; 4] = ["numpy", "scipy", "numba", "sympy"];

/// Keeps count of a package's Python solutions, for one note about all of them.
#[derive(Default)]
pub struct PypySolutions {
    marked: usize,
    left_to_cpython: usize,
}

impl PypySolutions {
    /// Makes the `#!` line of the solution at `path`, which is in the plan already, ask for PyPy.
    pub fn mark(&mut self, package: &Package, path: &Path, plan: &mut Plan) -> Result<()> {
        let kind = package.program(path)?.map(|source| source.kind);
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
        // A folder's entry may change on the way, so each of its scripts gets the line.
        for (_, content) in &mut plan.solution_files {
            if let Content::Copy(file) = content
                && (*file == entry || file.starts_with(path) && language.owns(file))
                && let Ok(text) = std::fs::read_to_string(file)
            {
                *content = Content::Text(with_shebang(&package.with_constants(text)));
            }
        }
        self.marked += 1;
        Ok(())
    }

    pub fn add_notes(&self, package: &Package, plan: &mut Plan) {
        let reason = "the package's judge runs Python under PyPy";
        let marked = count(self.marked, "solution");
        if self.marked > 0 {
            plan.notes.push(format!(
                "put {INTERPRETER} in the #! line of {marked}: {reason}"
            ));
        }
        if self.marked > 0 && find_program(INTERPRETER, package.folder).is_none() {
            plan.notes.push(format!(
                "{INTERPRETER} is not installed, so CPython stands in for it and may be too slow"
            ));
        }
        if self.left_to_cpython > 0 {
            plan.notes.push(format!(
                "left {} to CPython for a library such as NumPy, although {reason}",
                count(self.left_to_cpython, "solution")
            ));
        }
    }
}

fn needs_cpython(package: &Package, solution: &Path, plan: &Plan) -> bool {
    let grader = format!("{}.py/", Grader::NAME);
    let mut programs: Vec<&Path> = vec![solution];
    for (name, content) in &plan.case_files {
        if let Content::Copy(file) = content
            && name.starts_with(&grader)
        {
            programs.push(file);
        }
    }
    programs
        .iter()
        .any(|program| package.mentions(program, &NATIVE_LIBRARIES))
}

fn with_shebang(script: &str) -> String {
    let script = script.trim_start_matches('\u{feff}');
    let rest = match script.strip_prefix("#!") {
        Some(old) => old.split_once('\n').map_or("", |(_, rest)| rest),
        None => script,
    };
    format!("#!/usr/bin/env {INTERPRETER}\n{rest}")
}
