//! `judge listen`, which saves the problems that the Competitive Companion extension sends.

use clap::Args;

use crate::cli::flags::Global;
use crate::cli::output::console;
use crate::error::Result;
use crate::files::Shown;
use crate::import::companion::SavedTask;
use crate::process;
use crate::report::style::{GOOD, STRONG, paint};
use crate::results::Status;
use crate::text::{clip, count, escape};
use crate::workflow::authoring::listen::{self, ListenEvent, ListenOptions};

pub const EXAMPLES: &[&str] = &["judge listen --once --lang cpp"];
const MAX_TITLE_WIDTH: usize = 60;

#[derive(Args)]
pub struct ListenArgs {
    /// The port [default: the first free one that the extension posts to]
    #[arg(long, value_name = "N")]
    port: Option<u16>,
    /// End after one problem, or one whole contest
    #[arg(long)]
    once: bool,
    /// The file extension of new solutions [default: your template's, else rs]
    #[arg(long, value_name = "EXT")]
    lang: Option<String>,
}

pub fn listen(global: &Global, args: &ListenArgs) -> Result<Status> {
    let workspace = global.open_or_start_workspace()?;
    let extension = workspace.template_extension(args.lang.as_deref())?;
    let options = ListenOptions {
        port: args.port,
        once: args.once,
        solution_extension: &extension,
    };
    let root = escape(workspace.root.shown());
    let mut status = Status::Passed;
    let mut show_event = |event: ListenEvent| -> Result<()> {
        match event {
            ListenEvent::Listening { port } => {
                console::print(&format!(
                    "Listening on localhost:{port} for Competitive Companion; problems go in {root}\n"
                ))?;
            }
            ListenEvent::Refused { reason } => {
                console::note(&format!("refused a request: {reason}").into())
            }
            ListenEvent::Saved { title, saved } => {
                console::notes(&saved.notes);
                console::print(&saved_line(title, &saved))?;
            }
            ListenEvent::NotSaved(error) => {
                console::error(&error.message());
                status = Status::Unable;
            }
        }
        Ok(())
    };
    listen::listen(
        &workspace,
        options,
        &process::catch_interrupts(),
        &mut show_event,
    )?;
    Ok(status)
}

fn saved_line(title: &str, saved: &SavedTask) -> String {
    let name = paint(STRONG, escape(&saved.name));
    let title = clip(&escape(title), MAX_TITLE_WIDTH);
    let samples = count(saved.new_samples, "new sample");
    let solution = escape(saved.solution.as_deref().unwrap_or("your solution is kept"));
    format!(
        "{} {name}  {title}: {samples}, {solution}\n",
        paint(GOOD, '✓')
    )
}
