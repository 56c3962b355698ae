//! `judge watch`

use std::ops::ControlFlow;

use super::options::{Format, Global};
use super::run::{RunArgs, RunMode, judge_and_report};
use super::{console, precompile, printer};
use crate::error::Result;
use crate::process::{self, Cancel};
use crate::report::style::{QUIET, paint};
use crate::results::Status;
use crate::workflow::judging::watch::{self, Event};
use crate::workspace::{Affected, Readers, Workspace};

pub fn watch(global: &Global, args: &RunArgs) -> Result<Status> {
    let (root, _) = global.root(args.problems.first().map(String::as_str), false)?;
    // A mistyped name or flag will never mend itself; a bad settings file may.
    let workspace = Workspace::open(root.clone(), args.settings.layer()?).ok();
    if let Some(workspace) = &workspace {
        workspace.select(&args.request(workspace)?)?;
    }
    let readers = Readers::new(
        root,
        workspace.map(|it| it.config.languages).unwrap_or_default(),
    );
    let judge = |affected: &Affected, cancel: Cancel| {
        let only = match affected {
            Affected::These(names) if !args.last => Some(names.clone()),
            _ => None,
        };
        let (_, reads) = judge_and_report(global, args, RunMode::Watched(only), cancel)?;
        precompile::start_pending(global);
        Ok(reads)
    };
    let status = |text: &str| console::remark(&format!("{}\n", paint(QUIET, text)));
    watch::watch(
        readers,
        &args.problems,
        &process::catch_interrupts(),
        judge,
        |event| {
            match event {
                Event::RunFailed(error) => drop(printer::report_error(&error, args.format)),
                _ if console::reader_has_gone() => return Ok(ControlFlow::Break(())),
                Event::Waiting => status("Watching for changes; Ctrl-C ends"),
                Event::ChangedAgain => status("Changed again; starting over"),
                Event::Rerunning if args.format == Format::Json => {}
                Event::Rerunning => {
                    console::print(&format!("\n{}\n", paint(QUIET, "─".repeat(60))))?
                }
            }
            Ok(ControlFlow::Continue(()))
        },
    )?;
    Ok(Status::Passed)
}
