//! `judge watch`: judges again whenever a file changes.

use std::ops::ControlFlow;

use super::changes::ChangeWatcher;
use crate::error::{Error, Result};
use crate::process::Cancel;
use crate::workspace::{Affected, FilesReadByProblem, WatchedFiles};

pub enum WatchEvent {
    RunFailed(Error),
    /// A run has ended, and nothing has changed since it started.
    Waiting,
    /// A file changed during the run, so another run follows at once.
    ChangedAgain,
    Rerunning,
}

/// Calls `judge` for all problems, and from then on for those that a change affects.
///
/// `readers` knows which problem reads which file, and `typed_problems` are the names and globs on
/// the command line. `judge` returns the files that its builds read, which are then watched too.
/// The loop ends on an interrupt, or when `announce` returns `Break` after a run.
pub fn watch(
    readers: WatchedFiles,
    typed_problems: &[String],
    interrupts: &Cancel,
    judge: impl Fn(&Affected, Cancel) -> Result<FilesReadByProblem> + Sync,
    announce: impl Fn(WatchEvent) -> Result<ControlFlow<()>>,
) -> Result<()> {
    let mut watcher = ChangeWatcher::open(readers, typed_problems)?;
    let mut to_judge = Affected::All;
    loop {
        // A change cancels this one run, while an interrupt cancels them all.
        let cancel = interrupts.separate();
        let mut changed = Affected::NONE;
        let outcome = watcher.watch_during(
            || judge(&to_judge, cancel.clone()),
            |affected| {
                changed.add(affected);
                cancel.request();
            },
        );
        match outcome {
            Ok(files_read) => watcher.readers.update(files_read),
            // The problems of a cancelled run still have to be judged.
            Err(Error::Cancelled) => changed.add(to_judge),
            Err(error) => {
                let _ = announce(WatchEvent::RunFailed(error))?;
            }
        }
        interrupts.check()?;
        watcher.watch_folders()?;
        let event = if changed == Affected::NONE {
            WatchEvent::Waiting
        } else {
            WatchEvent::ChangedAgain
        };
        if announce(event)?.is_break() {
            return Ok(());
        }
        to_judge = watcher.wait_for_change(changed, interrupts)?;
        let _ = announce(WatchEvent::Rerunning)?;
    }
}
