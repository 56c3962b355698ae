//! `judge new`

use std::path::PathBuf;

use clap::Args;

use super::console;
use super::options::Global;
use crate::error::Result;
use crate::files::Existing;
use crate::problem::Role;
use crate::process::shell;
use crate::results::Status;
use crate::text::escape;
use crate::workflow::authoring::new::{self, Started};
use crate::workspace::SelectionRequest;

#[derive(Args)]
pub struct NewArgs {
    #[arg(value_name = "PROBLEM", required_unless_present = "last")]
    problems: Vec<String>,
    /// Add to the problem whose solution was saved last
    #[arg(long, conflicts_with = "problems")]
    last: bool,
    /// The solution's extension: rs, c, cpp, py, java, js, go or kt [default: your template's, else rs]
    #[arg(long, value_name = "EXT")]
    lang: Option<String>,
    /// Also start the generator and the reference that `judge stress` needs
    #[arg(long)]
    stress: bool,
    /// Also start a checker, for a problem with several right answers
    #[arg(long)]
    checker: bool,
    /// Also start an interactor
    #[arg(long)]
    interactor: bool,
    /// Replace the solution if it exists
    #[arg(long)]
    force: bool,
}

pub fn new(global: &Global, args: &NewArgs) -> Result<Status> {
    let workspace = global.workspace_to_fill()?;
    let wanted = [
        (args.stress, Role::Generator),
        (args.stress, Role::Reference),
        (args.checker, Role::Checker),
        (args.interactor, Role::Interactor),
    ];
    let tools: Vec<Role> = wanted
        .into_iter()
        .filter_map(|(is_wanted, role)| is_wanted.then_some(role))
        .collect();
    let mut problems = args.problems.clone();
    if args.last {
        problems.push(
            workspace
                .select_one(&SelectionRequest::problem(&workspace.last_saved()?))?
                .0
                .name,
        );
    }
    problems
        .iter()
        .try_for_each(|typed| new::name_in(&workspace, typed).map(drop))?;

    let (mut status, mut names) = (Status::Passed, Vec::new());
    let existing = Existing::replace_if(args.force);
    for typed in &problems {
        match new::start(&workspace, typed, args.lang.as_deref(), &tools, existing) {
            Ok(Started {
                name,
                written,
                notes,
            }) => {
                let wrote = |path: &PathBuf| format!("Wrote {}\n", escape(workspace.label(path)));
                console::print(&written.iter().map(wrote).collect::<String>())?;
                console::notes(&notes);
                names.push(name);
            }
            Err(error) => {
                console::errors(&[error.message()]);
                status = Status::Unable;
            }
        }
    }
    if let Some(first) = names
        .iter()
        .find(|name| workspace.problem_folder(name).is_dir())
    {
        let (folder, name) = (
            escape(workspace.label(&workspace.problem_folder(first))),
            escape(shell::quote(first)),
        );
        let others = if names.len() > 1 { ", and so on" } else { "" };
        console::print(&format!(
            "Cases go in {folder}/, by hand or with `judge add {name}`{others}\n"
        ))?;
    } else if let Some(first) = names.first()
        && tools.is_empty()
    {
        let (file, name) = (escape(first), escape(shell::quote(first)));
        console::print(&format!(
            "Cases go beside it as {file}_1.in and {file}_1.out, by hand or with `judge add {name}`\n"
        ))?;
    }
    Ok(status)
}
