//! Finds the optional programs in a problem's folder, by name.

use std::path::{Path, PathBuf};

use crate::compile::{Grader, Source, SourceKind};
use crate::error::{Result, bail};
use crate::files::{
    Entry, children, files_below, is_companion, is_header, lowercase_extension, read_ordinary,
};
use crate::problem::{Role, Tools};
use crate::workspace::layout::Workspace;
use crate::workspace::loose::folder::LooseFolder;

/// `entries` are those directly in the problem's folder.
pub fn find(workspace: &Workspace, entries: &[&Entry]) -> Result<Tools<Source>> {
    let mut tools = Tools::none();
    for role in Role::ALL {
        let mut sources: Vec<Source> = Vec::new();
        let mut unknown: Option<&PathBuf> = None;
        for Entry {
            path, is_folder, ..
        } in entries
            .iter()
            .filter(|entry| Role::named_by(&entry.path) == Some(role))
        {
            let is_data = matches!(
                lowercase_extension(path).as_str(),
                "in" | "out" | "ans" | "txt"
            );
            match workspace.source(path)? {
                Some(source) => sources.push(source),
                None if *is_folder || is_data || is_companion(path) => {}
                None => unknown = Some(path),
            }
        }
        if sources
            .iter()
            .any(|source| !matches!(source.kind, SourceKind::Executable))
        {
            // What is left over from compiling it by hand.
            sources.retain(|source| !matches!(source.kind, SourceKind::Executable));
        }
        match (&sources[..], unknown) {
            ([first, second, ..], _) => {
                let (first, second, role) = (&first.label, &second.label, role.name());
                bail!(
                    "{first} and {second} are both the {role}",
                    help = "keep one"
                )
            }
            ([], Some(path)) => return Err(workspace.unknown_language(path)),
            _ => tools.set(role, sources.pop()),
        }
    }
    Ok(tools)
}

/// The grader at `path` in a problem's own folder, with all of its files or all the headers beside it.
pub fn grader(path: &Path) -> Result<Grader> {
    if path.is_dir() {
        return Ok(Grader {
            path: path.to_owned(),
            folder: path.to_owned(),
            files: files_below(path)?,
        });
    }
    let folder = path.parent().unwrap_or(path).to_owned();
    let mut files: Vec<PathBuf> = vec![path.to_owned()];
    files.extend(
        children(&folder)?
            .into_iter()
            .map(|entry| entry.path)
            .filter(|file| is_header(file)),
    );
    Ok(Grader {
        path: path.to_owned(),
        folder,
        files,
    })
}

/// A grader in a plain folder shares it with other problems, so it gets only the headers that it names.
pub fn loose_grader(loose: &LooseFolder, path: &Path) -> Grader {
    let folder = path.parent().unwrap_or(path).to_owned();
    let text = read_ordinary(path).unwrap_or_default();
    let mut files: Vec<PathBuf> = vec![path.to_owned()];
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

pub fn is_grader(workspace: &Workspace, path: &Path) -> bool {
    workspace.has_language(path)
        || path.is_dir() && lowercase_extension(path) == Grader::ANY_LANGUAGE
}

/// Fills the roles that are still open from the files beside a loose source.
pub fn add_loose(
    workspace: &Workspace,
    loose: &LooseFolder,
    name: &str,
    is_alone: bool,
    tools: &mut Tools<Source>,
) -> Result<()> {
    for role in Role::ALL {
        if !tools.has(role)
            && let Some(path) = loose.tool_of(name, role, is_alone)
        {
            tools.set(role, workspace.source(path)?);
        }
    }
    Ok(())
}
