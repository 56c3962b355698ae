//! Judges again whenever a file changes.

use std::collections::BTreeSet;
use std::ops::ControlFlow;
use std::path::{Path, PathBuf};
use std::sync::mpsc::{self, Receiver, Sender};
use std::time::{Duration, Instant};

use notify::{Config, EventKindMask, RecommendedWatcher, RecursiveMode, Watcher};

use crate::error::{Error, Result, error};
use crate::files::Shown;
use crate::process::Cancel;
use crate::workspace::{Affected, FilesReadByProblem, Readers};

/// One save is several events, and a checkout is many.
const QUIET_TIME: Duration = Duration::from_millis(60);
const INTERRUPT_CHECK: Duration = Duration::from_millis(200);

enum Signal {
    Changed(Vec<PathBuf>),
    /// Events were lost.
    Overflowed,
    RunEnded,
}

pub enum Event {
    RunFailed(Error),
    Waiting,
    ChangedAgain,
    Rerunning,
}

/// Calls `judge` for all problems, and then for those that changes affect. `asked` are the
/// problems as typed. It ends when `announce` breaks, or on an interrupt.
pub fn watch(
    readers: Readers,
    asked: &[String],
    interrupts: &Cancel,
    judge: impl Fn(&Affected, Cancel) -> Result<FilesReadByProblem> + Sync,
    announce: impl Fn(Event) -> Result<ControlFlow<()>>,
) -> Result<()> {
    let (sender, signals) = mpsc::channel();
    let mut watcher = ChangeWatcher::open(readers, asked, sender.clone(), signals)?;
    let mut pending = Affected::All;
    loop {
        let (cancel, mut more) = (interrupts.separate(), Affected::NONE);
        let outcome = std::thread::scope(|scope| {
            let running = scope.spawn(|| {
                let outcome = judge(&pending, cancel.clone());
                let _ = sender.send(Signal::RunEnded);
                outcome
            });
            while let Ok(signal @ (Signal::Changed(_) | Signal::Overflowed)) =
                watcher.signals.recv()
            {
                more.add(watcher.affected_by(signal));
                if more != Affected::NONE {
                    cancel.request();
                }
            }
            running
                .join()
                .unwrap_or_else(|panic| std::panic::resume_unwind(panic))
        });
        match outcome {
            Err(Error::Cancelled) => more.add(pending),
            Err(error) => drop(announce(Event::RunFailed(error))?),
            Ok(reads) => watcher.readers.update(reads),
        }
        interrupts.check()?;
        watcher.watch_folders()?;
        if announce(if more == Affected::NONE {
            Event::Waiting
        } else {
            Event::ChangedAgain
        })?
        .is_break()
        {
            return Ok(());
        }
        pending = watcher.next_change(more, interrupts)?;
        let _ = announce(Event::Rerunning)?;
    }
}

/// Watches folders, not files, since editors save by replacing the file.
struct ChangeWatcher<'a> {
    asked: &'a [String],
    system: RecommendedWatcher,
    signals: Receiver<Signal>,
    watched: BTreeSet<PathBuf>,
    readers: Readers,
}

impl<'a> ChangeWatcher<'a> {
    fn open(
        readers: Readers,
        asked: &'a [String],
        sender: Sender<Signal>,
        signals: Receiver<Signal>,
    ) -> Result<Self> {
        let forward = move |event: notify::Result<notify::Event>| {
            let changed = event.ok().filter(|event| !event.need_rescan());
            let _ = sender.send(changed.map_or(Signal::Overflowed, |it| Signal::Changed(it.paths)));
        };
        let config = Config::default().with_event_kinds(EventKindMask::CORE);
        let system = RecommendedWatcher::new(forward, config)
            .map_err(|cause| unwatchable(Path::new("files"), cause))?;
        let mut watcher = Self {
            asked,
            system,
            signals,
            watched: BTreeSet::new(),
            readers,
        };
        watcher.watch_folders().map(|()| watcher)
    }

    fn watch_folders(&mut self) -> Result<()> {
        let (trees, mut singles) = (self.readers.trees(), self.readers.folders());
        singles.retain(|folder| !trees.iter().any(|tree| folder.starts_with(tree)));
        let singles = singles
            .iter()
            .map(|folder| (folder, RecursiveMode::NonRecursive));
        for (folder, mode) in trees
            .iter()
            .map(|tree| (tree, RecursiveMode::Recursive))
            .chain(singles)
        {
            if folder.is_dir() && self.watched.insert(folder.clone()) {
                self.system
                    .watch(folder, mode)
                    .map_err(|cause| unwatchable(folder, cause))?;
            }
        }
        Ok(())
    }

    fn affected_by(&mut self, signal: Signal) -> Affected {
        let Signal::Changed(paths) = signal else {
            return Affected::All;
        };
        let mut affected = Affected::NONE;
        for path in paths {
            // A folder that was replaced has to be watched anew.
            self.watched.remove(&path);
            affected.add(self.readers.affected_by(&path));
        }
        let is_asked = |name: &String| {
            let matches =
                |typed: &String| glob::Pattern::new(typed).is_ok_and(|it| it.matches(name));
            self.asked.is_empty() || self.asked.contains(name) || self.asked.iter().any(matches)
        };
        if let Affected::These(names) = &mut affected {
            names.retain(|name| is_asked(name) || self.readers.may_know(name));
        }
        affected
    }

    /// Waits until something is affected and the changes have stopped.
    fn next_change(&mut self, mut affected: Affected, interrupts: &Cancel) -> Result<Affected> {
        let mut last_change = Instant::now();
        while affected == Affected::NONE || last_change.elapsed() < QUIET_TIME {
            interrupts.check()?;
            let patience = if affected == Affected::NONE {
                INTERRUPT_CHECK
            } else {
                QUIET_TIME
            };
            let signal = self.signals.recv_timeout(patience);
            let more = signal.map_or(Affected::NONE, |signal| self.affected_by(signal));
            if more != Affected::NONE {
                last_change = Instant::now();
                affected.add(more);
            }
        }
        self.watch_folders().map(|()| affected)
    }
}

fn unwatchable(folder: &Path, cause: notify::Error) -> Error {
    error!(
        "cannot watch {}: {cause}",
        folder.shown(),
        help = "on Linux, the limits are the fs.inotify settings of sysctl"
    )
}
