//! `judge listen`

use clap::Args;

use super::console;
use super::options::Global;
use crate::error::Result;
use crate::files::Shown;
use crate::process;
use crate::report::style::{GOOD, STRONG, paint};
use crate::results::Status;
use crate::text::{clip, count, escape};
use crate::workflow::authoring::listen::{self, Event, Options};

#[derive(Args)]
pub struct ListenArgs {
    /// The port [default: the first free one that the extension posts to]
    #[arg(long, value_name = "N")]
    port: Option<u16>,
    /// End after one problem, or one whole contest
    #[arg(long)]
    once: bool,
    /// The solutions' extension [default: your template's, else rs]
    #[arg(long, value_name = "EXT")]
    lang: Option<String>,
}

pub fn listen(global: &Global, args: &ListenArgs) -> Result<Status> {
    let workspace = global.workspace_to_fill()?;
    let extension = workspace.template_extension(args.lang.as_deref())?;
    let options = Options {
        port: args.port,
        once: args.once,
        extension: &extension,
    };
    let (root, mut status) = (escape(workspace.root.shown()), Status::Passed);
    listen::listen(
        &workspace,
        options,
        &process::catch_interrupts(),
        &mut |event| {
            match event {
                Event::Listening { port } => console::print(&format!(
                    "Listening on localhost:{port} for Competitive Companion; problems go in {root}\n"
                ))?,
                Event::Refused { reason } => {
                    console::notes(&[format!("refused a request: {reason}").into()])
                }
                Event::NotSaved(error) => {
                    console::errors(&[error.message()]);
                    status = Status::Unable;
                }
                Event::Saved { title, saved } => {
                    console::notes(&saved.notes);
                    let (mark, name) = (paint(GOOD, '✓'), paint(STRONG, escape(&saved.name)));
                    let (title, samples) = (
                        clip(&escape(title), 60),
                        count(saved.new_samples, "new sample"),
                    );
                    let solution =
                        escape(saved.solution.as_deref().unwrap_or("your solution is kept"));
                    console::print(&format!("{mark} {name}  {title}: {samples}, {solution}\n"))?;
                }
            }
            Ok(())
        },
    )?;
    Ok(status)
}
