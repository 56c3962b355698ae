//! Finds a problem's tools and graders by their file names.
//!
//! A *tool* is a program with a role, such as the checker. A *grader* is code that is built
//! together with each solution. Both are in the problem's folder, or else they are *loose*: they
//! lie beside the solution, with names such as `a_checker.py`.

use std::path::{Path, PathBuf};

use crate::compile::{Grader, Source, SourceKind};
use crate::error::{Result, bail};
use crate::files::{
    Entry, children, files_below, is_companion, is_header, lowercase_extension, read_regular_file,
};
use crate::problem::{FilePlacement, Role, Tools};
use crate::workspace::layout::Workspace;
use crate::workspace::loose::folder::LooseFolder;
use crate::workspace::names::case_files::is_input_or_answer;

/// Picks the tool for each role from `entries`, which are directly in the problem's folder.
pub fn find_tools(workspace: &Workspace, entries: &[Entry]) -> Result<Tools<Source>> {
    let mut tools = Tools::none();
    for role in Role::ALL {
        tools.set(role, find_tool(workspace, entries, role)?);
    }
    Ok(tools)
}

/// Finds the one program that is named after `role`. It is an error if there are two, or if the
/// only candidate is in no known language.
fn find_tool(workspace: &Workspace, entries: &[Entry], role: Role) -> Result<Option<Source>> {
    let mut sources: Vec<Source> = Vec::new();
    let mut in_unknown_language: Option<&Path> = None;
    for entry in entries {
        if Role::named_by(&entry.path) != Some(role) {
            continue;
        }
        if let Some(source) = workspace.source(&entry.path)? {
            sources.push(source);
        } else if may_be_source_code(entry) {
            in_unknown_language = Some(&entry.path);
        }
    }
    // An executable beside a source is left over from compiling that source by hand.
    let is_executable = |source: &Source| matches!(source.kind, SourceKind::Executable);
    if !sources.iter().all(is_executable) {
        sources.retain(|source| !is_executable(source));
    }
    if let [first, second, ..] = &sources[..] {
        bail!(
            "{} and {} are both the {}",
            first.label,
            second.label,
            role.name(),
            help = "keep one"
        );
    }
    if sources.is_empty()
        && let Some(path) = in_unknown_language
    {
        return Err(workspace.unknown_language_error(path));
    }
    Ok(sources.pop())
}

/// Whether a file could be a program. Cases, text files, headers, documents and the like cannot.
fn may_be_source_code(entry: &Entry) -> bool {
    let is_data = is_input_or_answer(&entry.path) || lowercase_extension(&entry.path) == "txt";
    !entry.is_folder && !is_data && !is_companion(&entry.path)
}

/// Whether `path` is a grader in one language, or the folder `grader.all`, which serves any
/// language.
pub fn is_grader(workspace: &Workspace, path: &Path) -> bool {
    if !Grader::is_named_by(path) {
        return false;
    }
    workspace.has_language(path)
        || (path.is_dir() && lowercase_extension(path) == Grader::ANY_LANGUAGE)
}

/// Describes the grader at `path` in a problem's own folder. If it is a folder, all files below it
/// are part of it. If it is one file, all headers beside it are.
pub fn read_grader(path: &Path) -> Result<Grader> {
    if path.is_dir() {
        return Ok(Grader {
            path: path.to_owned(),
            folder: path.to_owned(),
            files: files_below(path)?,
        });
    }
    let folder = path.parent().unwrap_or(path).to_owned();
    let mut files: Vec<PathBuf> = vec![path.to_owned()];
    for entry in children(&folder)? {
        if is_header(&entry.path) {
            files.push(entry.path);
        }
    }
    Ok(Grader {
        path: path.to_owned(),
        folder,
        files,
    })
}

/// Adds the problem's loose graders, for the languages that have no grader yet.
pub fn add_loose_graders(
    loose: &LooseFolder,
    problem: &str,
    placement: &FilePlacement,
    graders: &mut Vec<Grader>,
) {
    let mut paths: Vec<&PathBuf> = loose.named_graders(problem);
    // A bare `grader.cpp` names no problem, so it counts only if the folder has no other problem.
    if placement.is_alone {
        paths.extend(loose.anonymous_graders());
    }
    for path in paths {
        let is_language_covered = graders
            .iter()
            .any(|grader| grader.path.extension() == path.extension());
        if !is_language_covered {
            graders.push(read_loose_grader(loose, path));
        }
    }
}

/// Describes the loose grader at `path`. It shares its folder with other problems, so it gets only
/// the headers that its text names.
fn read_loose_grader(loose: &LooseFolder, path: &Path) -> Grader {
    let folder = path.parent().unwrap_or(path).to_owned();
    let text = read_regular_file(path).unwrap_or_default();
    let mut files: Vec<PathBuf> = vec![path.to_owned()];
    // These characters surround the file's name in an `#include` line.
    for word in String::from_utf8_lossy(&text).split(['"', '<', '>', '/']) {
        if loose.headers.contains(word) && !files.contains(&folder.join(word)) {
            files.push(folder.join(word));
        }
    }
    Grader {
        path: path.to_owned(),
        folder,
        files,
    }
}

/// Adds the problem's loose tools, for the roles that have no tool yet. `a_checker.py` comes first.
/// A bare `checker.py` counts only if the folder has no other problem.
pub fn add_loose_tools(
    workspace: &Workspace,
    loose: &LooseFolder,
    problem: &str,
    placement: &FilePlacement,
    tools: &mut Tools<Source>,
) -> Result<()> {
    for role in Role::ALL {
        if tools.has(role) {
            continue;
        }
        if let Some(path) = loose.named_tool(problem, role) {
            tools.set(role, workspace.source(path)?);
        } else if placement.is_alone
            && let Some(path) = loose.anonymous_tool(role)
        {
            tools.set(role, workspace.source(path)?);
        }
    }
    Ok(())
}
