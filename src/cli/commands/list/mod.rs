//! `judge list`, which shows what the judge has found in the workspace, and builds nothing.
//!
//! `describe.rs` writes the text or the JSON for one problem.

mod describe;

use clap::Args;
use serde_json::{Value, json};

use crate::cli::flags::{Format, Global, OpenedWorkspace, SettingFlags, folder_needs};
use crate::cli::output::console;
use crate::error::{Error, Message, Result};
use crate::problem::Role;
use crate::report::json::document;
use crate::results::Status;
use crate::workspace::{Selection, SelectionRequest, advice};

pub const EXAMPLES: &[&str] = &["judge list", "judge list sum --format json"];

#[derive(Args)]
pub struct ListArgs {
    /// A problem's name or a glob [default: all]
    #[arg(value_name = "PROBLEM")]
    problems: Vec<String>,
    /// List only the solution that was saved last
    #[arg(long, conflicts_with = "problems")]
    last: bool,
    /// What to print
    #[arg(long, value_enum, default_value = "text")]
    pub format: Format,
    #[command(flatten)]
    settings: SettingFlags,
}

pub fn list(global: &Global, args: &ListArgs) -> Result<Status> {
    let typed = args.problems.first().map(String::as_str);
    let OpenedWorkspace { workspace, note } =
        global.open_workspace(&args.settings, typed, folder_needs(args.last))?;
    let problems = if args.last {
        vec![workspace.last_saved()?]
    } else {
        args.problems.clone()
    };
    let mut selection = workspace.select(&SelectionRequest {
        problems,
        ..SelectionRequest::default()
    })?;
    if let Some(note) = note {
        selection.notes.push(note);
    }
    add_notes_on_what_is_missing(&mut selection);
    let errors: Vec<Message> = selection.errors.iter().map(Error::message).collect();
    let status = if errors.is_empty() {
        Status::Passed
    } else {
        Status::Unable
    };

    match args.format {
        Format::Text if selection.problems.is_empty() => {}
        Format::Text => {
            let problems: String = selection.problems.iter().map(describe::as_text).collect();
            console::print(&(problems + &describe::default_settings()))?;
        }
        Format::Json => {
            let problems: Vec<Value> = selection.problems.iter().map(describe::as_json).collect();
            let body = json!({ "problems": problems });
            console::print_bytes(document(status, body, &errors, &selection.notes).as_bytes())?;
        }
    }
    console::notes(&selection.notes);
    console::errors(&errors);
    Ok(status)
}

fn add_notes_on_what_is_missing(selection: &mut Selection) {
    let Selection {
        problems,
        errors,
        notes,
        ..
    } = selection;
    for problem in problems.iter() {
        notes.extend(problem.notes_on_unused(&Role::ALL));
    }
    for problem in problems.iter() {
        if problem.solutions.is_empty() {
            notes.push(advice::no_solution(problem).message());
        }
    }
    if problems.is_empty() && errors.is_empty() {
        notes.push(
            "there are no problems yet: start one with `judge new NAME`"
                .to_owned()
                .into(),
        );
    }
}
