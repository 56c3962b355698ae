//! Turns the system's notices of changed files into the problems that `judge watch` has to judge.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::sync::mpsc::{self, Receiver, Sender};
use std::time::{Duration, Instant};

use notify::{Config, EventKindMask, RecommendedWatcher, RecursiveMode, Watcher};

use crate::error::{Error, Result, error};
use crate::files::Shown;
use crate::process::Cancel;
use crate::workspace::{Affected, WatchedFiles};

/// A run starts only once no file has changed for this long, since one save gives several notices
/// and a git checkout gives many.
const QUIET_TIME: Duration = Duration::from_millis(60);
const INTERRUPT_CHECK_INTERVAL: Duration = Duration::from_millis(200);

enum Notice {
    Changed(Vec<PathBuf>),
    /// The system has dropped some notices, so any file may have changed.
    SomeWereLost,
    /// The work that [`ChangeWatcher::watch_during`] waits for has ended.
    WorkEnded,
}

/// Watches folders and not single files, since editors save by replacing the file.
pub struct ChangeWatcher<'a> {
    /// This knows which problem reads which file.
    pub readers: WatchedFiles,
    /// The names and globs on the command line. With none, every problem is watched.
    typed_problems: &'a [String],
    system: RecommendedWatcher,
    watched_folders: BTreeSet<PathBuf>,
    sender: Sender<Notice>,
    notices: Receiver<Notice>,
}

impl<'a> ChangeWatcher<'a> {
    pub fn open(readers: WatchedFiles, typed_problems: &'a [String]) -> Result<Self> {
        let (sender, notices) = mpsc::channel();
        let system_sender = sender.clone();
        let forward = move |event: notify::Result<notify::Event>| {
            let _ = system_sender.send(match event {
                Ok(event) if !event.need_rescan() => Notice::Changed(event.paths),
                _ => Notice::SomeWereLost,
            });
        };
        let config = Config::default().with_event_kinds(EventKindMask::CORE);
        let system = RecommendedWatcher::new(forward, config)
            .map_err(|cause| unwatchable(Path::new("files"), cause))?;
        let mut watcher = Self {
            readers,
            typed_problems,
            system,
            watched_folders: BTreeSet::new(),
            sender,
            notices,
        };
        watcher.watch_folders()?;
        Ok(watcher)
    }

    /// Starts watching the folders that have appeared, or that builds have newly read from.
    pub fn watch_folders(&mut self) -> Result<()> {
        // A tree is a folder that is watched with all that is below it, such as `cases/`.
        let trees = self.readers.trees();
        for tree in &trees {
            self.watch_folder(tree, RecursiveMode::Recursive)?;
        }
        for folder in &self.readers.folders() {
            if !trees.iter().any(|tree| folder.starts_with(tree)) {
                self.watch_folder(folder, RecursiveMode::NonRecursive)?;
            }
        }
        Ok(())
    }

    fn watch_folder(&mut self, folder: &Path, mode: RecursiveMode) -> Result<()> {
        if folder.is_dir() && self.watched_folders.insert(folder.to_owned()) {
            self.system
                .watch(folder, mode)
                .map_err(|cause| unwatchable(folder, cause))?;
        }
        Ok(())
    }

    /// Does `work` on another thread, and meanwhile calls `on_change` whenever a problem is
    /// affected.
    pub fn watch_during<T: Send>(
        &mut self,
        work: impl FnOnce() -> T + Send,
        mut on_change: impl FnMut(Affected),
    ) -> T {
        let sender = self.sender.clone();
        std::thread::scope(|scope| {
            let thread = scope.spawn(move || {
                let outcome = work();
                let _ = sender.send(Notice::WorkEnded);
                outcome
            });
            while let Ok(notice) = self.notices.recv()
                && !matches!(notice, Notice::WorkEnded)
            {
                let affected = self.affected_by(notice);
                if affected != Affected::NONE {
                    on_change(affected);
                }
            }
            thread
                .join()
                .unwrap_or_else(|panic| std::panic::resume_unwind(panic))
        })
    }

    /// Waits until some problem is affected and the changes have paused, and returns all affected
    /// problems. `affected` holds those from earlier changes.
    pub fn wait_for_change(
        &mut self,
        mut affected: Affected,
        interrupts: &Cancel,
    ) -> Result<Affected> {
        let mut last_change = Instant::now();
        while affected == Affected::NONE || last_change.elapsed() < QUIET_TIME {
            interrupts.check()?;
            let timeout = if affected == Affected::NONE {
                INTERRUPT_CHECK_INTERVAL
            } else {
                QUIET_TIME
            };
            let Ok(notice) = self.notices.recv_timeout(timeout) else {
                continue;
            };
            let newly_affected = self.affected_by(notice);
            if newly_affected != Affected::NONE {
                last_change = Instant::now();
                affected.add(newly_affected);
            }
        }
        self.watch_folders()?;
        Ok(affected)
    }

    fn affected_by(&mut self, notice: Notice) -> Affected {
        let Notice::Changed(paths) = notice else {
            return Affected::All;
        };
        let mut affected = Affected::NONE;
        for path in paths {
            // A folder that was replaced has to be watched anew.
            self.watched_folders.remove(&path);
            affected.add(self.readers.affected_by(&path));
        }
        // A problem that has been judged stays, since the user may have named it by a path.
        if let Affected::These(names) = &mut affected {
            names.retain(|name| self.is_asked_for(name) || self.readers.may_have_judged(name));
        }
        affected
    }

    fn is_asked_for(&self, problem_name: &str) -> bool {
        let names_it = |typed: &String| {
            typed == problem_name
                || glob::Pattern::new(typed).is_ok_and(|glob| glob.matches(problem_name))
        };
        self.typed_problems.is_empty() || self.typed_problems.iter().any(names_it)
    }
}

fn unwatchable(folder: &Path, cause: notify::Error) -> Error {
    error!(
        "cannot watch {}: {cause}",
        folder.shown(),
        help = "on Linux, raise the fs.inotify limits with sysctl"
    )
}
