//! `judge new`, which starts problems from templates.

use clap::Args;

use crate::cli::flags::Global;
use crate::cli::output::console;
use crate::error::Result;
use crate::files::Existing;
use crate::problem::Role;
use crate::process::shell;
use crate::results::Status;
use crate::text::escape;
use crate::workflow::authoring::new::{self, NewOptions, TypedProblem};
use crate::workspace::{SelectionRequest, Workspace};

pub const EXAMPLES: &[&str] = &[
    "judge new a b c --lang cpp",
    "judge new sum --stress",
    "judge new guess --interactor",
];

#[derive(Args)]
pub struct NewArgs {
    /// The name of each problem to start
    #[arg(value_name = "PROBLEM", required_unless_present = "last")]
    problems: Vec<String>,
    /// Add to the problem whose solution was saved last
    #[arg(long, conflicts_with = "problems")]
    last: bool,
    /// rs, c, cpp, py, java, js, go or kt [default: your template's, else rs]
    #[arg(long, value_name = "EXT")]
    lang: Option<String>,
    /// Also start a generator and a reference solution, for `judge stress`
    #[arg(long)]
    stress: bool,
    /// Also start a checker, for a problem with several right answers
    #[arg(long)]
    checker: bool,
    /// Also start an interactor, for an interactive problem
    #[arg(long)]
    interactor: bool,
    /// Replace the solution if it exists
    #[arg(long)]
    force: bool,
}

impl NewArgs {
    /// Lists the problem's own programs that the flags ask for, beside the solution.
    fn tools(&self) -> Vec<Role> {
        let mut tools: Vec<Role> = Vec::new();
        if self.stress {
            tools.extend([Role::Generator, Role::Reference]);
        }
        if self.checker {
            tools.push(Role::Checker);
        }
        if self.interactor {
            tools.push(Role::Interactor);
        }
        tools
    }
}

pub fn new(global: &Global, args: &NewArgs) -> Result<Status> {
    let workspace = global.open_or_start_workspace()?;
    let mut typed_names = args.problems.clone();
    if args.last {
        let request = SelectionRequest::problem(&workspace.last_saved()?);
        typed_names.push(workspace.select_single(&request)?.problem.name);
    }
    // Every name is checked before anything is written.
    let problems: Vec<TypedProblem> = typed_names
        .iter()
        .map(|typed| TypedProblem::parse(&workspace, typed))
        .collect::<Result<_>>()?;
    let options = NewOptions {
        extension: args.lang.as_deref(),
        tools: &args.tools(),
        existing_solution: Existing::replace_if(args.force),
    };

    let mut status = Status::Passed;
    let mut started_names: Vec<&str> = Vec::new();
    for problem in problems {
        match new::start(&workspace, problem, options) {
            Ok(started) => {
                for path in &started.written {
                    console::print(&format!("Wrote {}\n", escape(workspace.label(path))))?;
                }
                console::notes(&started.notes);
                started_names.push(problem.name);
            }
            Err(error) => {
                console::error(&error.message());
                status = Status::Unable;
            }
        }
    }
    if let Some(advice) = where_cases_go(&workspace, &started_names, options.tools) {
        console::print(&advice)?;
    }
    Ok(status)
}

/// Says where cases go, with one of the new problems as the example.
fn where_cases_go(workspace: &Workspace, names: &[&str], tools: &[Role]) -> Option<String> {
    let how = |name: &str| format!("by hand or with `judge add {}`", escape(shell::quote(name)));
    if let Some(name) = names
        .iter()
        .find(|name| workspace.problem_folder(name).is_dir())
    {
        let folder = escape(workspace.label(&workspace.problem_folder(name)));
        let ending = if names.len() > 1 { ", and so on" } else { "" };
        return Some(format!("Cases go in {folder}/, {}{ending}\n", how(name)));
    }
    // No problem has a folder, so cases go beside the solution. The advice calls that "it", which
    // would be unclear after a list of other new files.
    if !tools.is_empty() {
        return None;
    }
    let name = names.first()?;
    let stem = escape(name);
    Some(format!(
        "Cases go beside it as {stem}_1.in and {stem}_1.out, {}\n",
        how(name)
    ))
}
