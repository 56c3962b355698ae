//! `judge watch`, which does what `judge run` does whenever a file changes.

use std::ops::ControlFlow;

use super::run::{RunArgs, RunMode, judge_and_report};
use super::run_report::report_error;
use crate::cli::flags::{Format, Global};
use crate::cli::output::console;
use crate::cli::precompile;
use crate::error::Result;
use crate::process::{self, Cancel};
use crate::report::style::{QUIET, paint};
use crate::results::Status;
use crate::workflow::judging::watch::{self, WatchEvent};
use crate::workspace::{Affected, FilesReadByProblem, FolderNeeds, WatchedFiles, Workspace};

pub const EXAMPLES: &[&str] = &["judge watch sum"];
const DIVIDER_WIDTH: usize = 60;

pub fn watch(global: &Global, args: &RunArgs) -> Result<Status> {
    let root = global
        .find_root(args.first_problem(), FolderNeeds::Sources)?
        .root;
    // A mistyped name or flag ends the command at once. A broken settings file does not, since the
    // user can mend that while the judge watches. `WatchedFiles` tracks which problem reads which file.
    let readers = match Workspace::open(root.clone(), args.settings.layer()?) {
        Ok(workspace) => {
            workspace.select(&args.request(&workspace)?)?;
            WatchedFiles::new(root, workspace.config.languages)
        }
        Err(_) => WatchedFiles::new(root, Default::default()),
    };
    watch::watch(
        readers,
        &args.problems,
        &process::catch_interrupts(),
        |affected, cancel| judge_affected(global, args, affected, cancel),
        |event| show_event(event, args.format),
    )?;
    Ok(Status::Passed)
}

fn judge_affected(
    global: &Global,
    args: &RunArgs,
    affected: &Affected,
    cancel: Cancel,
) -> Result<FilesReadByProblem> {
    let only = match affected {
        // With --last, any change may make another problem the one to judge.
        Affected::These(names) if !args.last => Some(names.clone()),
        _ => None,
    };
    let reported = judge_and_report(global, args, RunMode::Watched { only }, cancel)?;
    precompile::start_pending(global);
    Ok(reported.files_read)
}

/// Prints what the watch is doing. Returns `Break`, which ends it, once stdout has been closed.
fn show_event(event: WatchEvent, format: Format) -> Result<ControlFlow<()>> {
    match event {
        WatchEvent::RunFailed(error) => {
            report_error(&error, format);
        }
        _ if console::is_stdout_closed() => return Ok(ControlFlow::Break(())),
        WatchEvent::Waiting => console::quiet_line("Watching for changes; Ctrl-C ends"),
        WatchEvent::ChangedAgain => console::quiet_line("Changed again; starting over"),
        WatchEvent::Rerunning if format == Format::Json => {}
        WatchEvent::Rerunning => {
            console::print(&format!("\n{}\n", paint(QUIET, "─".repeat(DIVIDER_WIDTH))))?
        }
    }
    Ok(ControlFlow::Continue(()))
}
