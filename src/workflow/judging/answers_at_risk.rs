//! Tells whether a solution under `judge exec` might overwrite the answer of a case.
//!
//! A solution with `freopen("a.out", "w", stdout)` would destroy the answer `a.out` beside it. Such
//! a solution is run in a *stand-in*, a temporary folder that imitates the current one. Any other
//! runs in the current folder itself, where paths such as `../input.txt` work too.

use std::path::{Path, PathBuf};

use crate::compile::Places;
use crate::error::Result;
use crate::files::{
    Data, children, files_below, is_header, lowercase_extension, read_regular_file, relative,
};
use crate::lang;
use crate::problem::Problem;
use crate::workspace::{is_answer_to_an_input, sole_solution};

/// Returns the files that a stand-in for `folder` has to hold: those directly in it, and the
/// problem's case files further down. Returns `None` if no answer is at risk.
pub fn files_for_stand_in_folder(
    places: &Places,
    problem: &Problem,
    folder: &Path,
) -> Result<Option<Vec<PathBuf>>> {
    let mut files: Vec<PathBuf> = Vec::new();
    for entry in children(folder).unwrap_or_default() {
        if entry.is_file {
            files.push(entry.path);
        }
    }
    let code = all_code(places, problem, &files)?;
    let has_inputs = files.iter().any(|file| lowercase_extension(file) == "in");
    let mut is_at_risk = has_inputs && names_an_answer(&code);
    // An answer in a subfolder is at risk only if the code spells out its path.
    for path in case_files_in_subfolders(problem, folder) {
        is_at_risk |= is_answer_to_an_input(path) && code.contains(&relative(path, folder));
        files.push(path.to_owned());
    }
    Ok(is_at_risk.then_some(files))
}

/// Joins every text that could name a file which the solution writes: the `output_file` setting,
/// the source, its libraries, and the headers among `nearby_files`.
fn all_code(places: &Places, problem: &Problem, nearby_files: &[PathBuf]) -> Result<String> {
    let source = &sole_solution(problem)?.source;
    let mut paths: Vec<PathBuf> = if source.path.is_dir() {
        files_below(&source.path)?
    } else {
        vec![source.path.clone()]
    };
    paths.extend(nearby_files.iter().filter(|file| is_header(file)).cloned());
    for library in &lang::imported_by(places, source) {
        paths.push(places.root.join(library));
    }
    let output_file = problem.settings.output_file.as_deref().unwrap_or_default();
    let mut code = format!("\"{output_file}\"");
    for path in paths {
        code += &String::from_utf8_lossy(&read_regular_file(&path).unwrap_or_default());
    }
    Ok(code)
}

fn case_files_in_subfolders<'a>(problem: &'a Problem, folder: &Path) -> Vec<&'a Path> {
    let mut paths: Vec<&Path> = Vec::new();
    for case in &problem.cases {
        for data in [Some(&case.input), case.answer.as_ref()] {
            if let Some(Data::File(path)) = data
                && path.starts_with(folder)
                && path.parent() != Some(folder)
            {
                paths.push(path);
            }
        }
    }
    paths
}

/// Whether a string in the code ends like an answer's name, as `"a.out"` and `name + ".out"` do.
fn names_an_answer(code: &str) -> bool {
    let code = code.to_ascii_lowercase();
    let mut pieces = code.split(['"', '\'', '`']);
    pieces.any(|piece| matches!(piece.rsplit('.').next(), Some("out" | "ans")))
}
