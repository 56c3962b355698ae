//! Says where the answer of a case goes, and writes it there.

use std::collections::HashSet;
use std::path::{Path, PathBuf};

use crate::error::Result;
use crate::files::{
    Data, Existing, FileToWrite, WriteOutcome, already_exists, walk, write_all_or_none,
};
use crate::problem::{Case, Problem};
use crate::process::filesystem::real_path;
use crate::workspace::layout::TEST_FOLDERS;
use crate::workspace::names::case_files::is_answer;

/// Returns where the answer of a case is, or would go.
pub fn answer_path(problem: &Problem, case_name: &str) -> PathBuf {
    let case = problem.case_named(case_name);
    if let Some(case) = case
        && let Some(Data::File(answer)) = &case.answer
    {
        return answer.clone();
    }
    let input = input_path(problem, case_name);
    // A `.ans` file may exist although the case was not loaded with it. It is reused, so that the
    // case does not get two answers.
    let ans_file = input.with_extension("ans");
    if ans_file.exists() {
        return ans_file;
    }
    input.with_extension(problem.placement.answer_extension(case_name))
}

/// Returns where the input of a case is, or would go.
pub fn input_path(problem: &Problem, case_name: &str) -> PathBuf {
    if let Some(case) = problem.case_named(case_name)
        && let Data::File(input) = &case.input
    {
        return input.clone();
    }
    problem.folder.join(format!("{case_name}.in"))
}

/// Writes the answer of a case, and returns its path.
pub fn write_answer(
    problem: &Problem,
    case_name: &str,
    answer: &[u8],
    existing: Existing,
) -> Result<PathBuf> {
    let path = answer_path(problem, case_name);
    let files = answer_files(&path, problem.case_named(case_name), answer);
    if write_all_or_none(&files, existing)? != WriteOutcome::Written {
        return Err(already_exists(&path));
    }
    Ok(path)
}

/// Lists the files to write for a new answer.
/// If the case has both `1.out` and `1.ans` already, both are written, so that they still agree.
pub fn answer_files<'a>(
    path: &'a Path,
    existing_case: Option<&'a Case>,
    answer: &'a [u8],
) -> Vec<FileToWrite<'a>> {
    let mut files: Vec<FileToWrite> = Vec::new();
    if let Some(case) = existing_case {
        for twin in &case.other_answer_files {
            files.push(FileToWrite {
                path: twin,
                bytes: answer,
            });
        }
    }
    files.push(FileToWrite {
        path,
        bytes: answer,
    });
    files
}

/// Finds the answer files that are links to another case's answer, and the targets of those links.
/// Replacing one of these for one case would change another case too.
pub fn linked_answer_files(problem: &Problem) -> Result<HashSet<PathBuf>> {
    let mut shared: HashSet<PathBuf> = HashSet::new();
    for entry in walk(&problem.folder, |folder| may_hold_cases(problem, folder))? {
        if !is_answer(&entry.path) || !entry.path.is_symlink() {
            continue;
        }
        let link = entry.path;
        let target = real_path(&link).unwrap_or_default();
        let is_same_case = target.with_extension("") == link.with_extension("");
        if target.starts_with(&problem.folder) && !is_same_case {
            shared.insert(target);
            shared.insert(link);
        }
    }
    Ok(shared)
}

/// Whether `folder`, which is below the problem's, may hold its cases. If the cases lie beside the
/// problem's source, the only such folders are `test/` and `tests/`.
fn may_hold_cases(problem: &Problem, folder: &Path) -> bool {
    if !problem.placement.is_loose {
        return true;
    }
    TEST_FOLDERS
        .iter()
        .any(|name| folder.starts_with(problem.folder.join(name)))
}
