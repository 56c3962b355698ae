//! Starts a problem from templates.

use std::path::PathBuf;

use crate::error::{Message, Result};
use crate::files::{Existing, already_exists};
use crate::problem::Role;
use crate::workspace::{Workspace, check_problem_name};

pub struct Started<'a> {
    pub name: &'a str,
    pub written: Vec<PathBuf>,
    pub notes: Vec<Message>,
}

/// The problem's name, and the language if it was typed as a file: `a.cpp` means the problem `a`.
pub fn name_in<'a>(workspace: &Workspace, typed: &'a str) -> Result<(&'a str, Option<&'a str>)> {
    let is_file = workspace.has_language(typed.as_ref());
    let (stem, extension) = typed.rsplit_once('.').filter(|_| is_file).unzip();
    let name = stem.unwrap_or(typed);
    check_problem_name(name).map(|()| (name, extension))
}

pub fn start<'a>(
    workspace: &Workspace,
    typed: &'a str,
    language: Option<&str>,
    tools: &[Role],
    existing: Existing,
) -> Result<Started<'a>> {
    let (name, extension) = name_in(workspace, typed)?;
    let (asked, mut notes) = (language.or(extension), Vec::new());
    let elsewhere = workspace.solution_elsewhere(name)?;
    let solved_in = match &elsewhere {
        Some(path) => path.extension().map(|it| it.to_string_lossy().into_owned()),
        None => workspace.solution_extension(name)?,
    };
    let mut written = workspace.register_binary(name, &mut notes);
    // With nothing else to do, `new` starts a solution in the default language.
    let is_wanted = !tools.is_empty() || !written.is_empty() || elsewhere.is_some();
    let extension =
        workspace.template_extension(asked.or(solved_in.as_deref().filter(|_| is_wanted)))?;
    let is_only_for_tools = !tools.is_empty() && solved_in.is_some() && existing == Existing::Keep;
    match &elsewhere {
        Some(path) if is_only_for_tools || solved_in.as_ref() == Some(&extension) => {
            workspace.make_room_for_cases_of(name, path)?;
            notes.push(
                format!(
                    "{} is the solution, and stays as it is",
                    workspace.label(path)
                )
                .into(),
            );
        }
        // The language that was asked for is that of the tools.
        None if is_only_for_tools => {}
        _ => {
            written.extend(workspace.scaffold_solution(name, &extension, existing, &mut notes)?);
            notes.extend(workspace.note_on_new_neighbour(name)?);
        }
    }
    for &role in tools {
        written.extend(workspace.scaffold_tool(name, role, &extension)?);
    }
    if written.is_empty() && elsewhere.is_none() {
        return Err(already_exists(
            workspace
                .label(&workspace.new_solution_path(name, &extension)?)
                .as_ref(),
        ));
    }
    notes.dedup();
    Ok(Started {
        name,
        written,
        notes,
    })
}
