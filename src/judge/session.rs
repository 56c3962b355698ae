//! The workers, and the cache that they build into, for one command.

use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::SeqCst};
use std::sync::{Arc, Mutex, PoisonError};

use super::scratch::Scratch;
use crate::compile::{Build, BuildRequest, Builder, PendingHeaders, Places};
use crate::error::{Result, error};
use crate::process::{Cancel, Interpreters, Runner};
use crate::progress::Progress;

/// What one thread needs to run programs.
pub struct Worker {
    pub(super) runner: Runner,
    pub(super) interpreters: Interpreters,
    /// Runs the interactor, once there is one.
    pub(super) partner: Option<Runner>,
    pub(super) cancel: Cancel,
    /// Where solutions run.
    pub(super) solution_dir: Scratch,
    /// Where checkers and other tools run, with their files.
    pub(super) tool_dir: Scratch,
    /// For files that no program is told about.
    pub(super) spool: PathBuf,
}

impl Worker {
    fn start(scratch: &Path, number: usize, cancel: &Cancel) -> Result<Self> {
        Ok(Self {
            runner: Runner::start(cancel)?,
            interpreters: Interpreters::default(),
            partner: None,
            cancel: cancel.clone(),
            solution_dir: Scratch::at(scratch.join(format!("work{number}"))),
            tool_dir: Scratch::at(scratch.join(format!("tools{number}"))),
            spool: scratch.to_owned(),
        })
    }
}

pub struct Session {
    // Declared first, so that their programs end before their folders go.
    workers: Vec<Mutex<Option<Worker>>>,
    pub builder: Builder,
    pub progress: Arc<Progress>,
    pub cancel: Cancel,
}

impl Session {
    pub fn start(
        places: Places,
        jobs: usize,
        cancel: Cancel,
        pending_headers: Arc<PendingHeaders>,
    ) -> Result<Self> {
        let progress = Arc::new(Progress::default());
        let builder = Builder::open(places, &cancel, progress.clone(), pending_headers)?;
        let workers = (0..jobs).map(|_| Mutex::default()).collect();
        Ok(Self {
            workers,
            builder,
            progress,
            cancel,
        })
    }

    pub fn jobs(&self) -> usize {
        self.workers.len()
    }

    pub fn with_worker<T>(&self, work: impl FnOnce(&mut Worker) -> Result<T>) -> Result<T> {
        self.with_numbered_worker(0, work)
    }

    fn with_numbered_worker<T>(
        &self,
        number: usize,
        work: impl FnOnce(&mut Worker) -> Result<T>,
    ) -> Result<T> {
        let mut slot = self.workers[number]
            .lock()
            .unwrap_or_else(PoisonError::into_inner);
        let worker = match slot.take() {
            Some(worker) => worker,
            None => Worker::start(self.builder.cache.scratch(), number, &self.cancel)?,
        };
        work(slot.insert(worker))
    }

    /// Calls `step` with 0, 1, 2 and so on below `count`, on all workers, until one returns
    /// false. Every lower number has then been done too, so no outcome depends on timing.
    pub fn spread(
        &self,
        count: usize,
        step: &(dyn Fn(&mut Worker, usize) -> Result<bool> + Sync),
    ) -> Result<()> {
        let (next, stopped) = (AtomicUsize::new(0), AtomicBool::new(false));
        let work = |number: usize| {
            let outcome = self.with_numbered_worker(number, |worker| {
                while !stopped.load(SeqCst) {
                    let index = next.fetch_add(1, SeqCst);
                    if index >= count {
                        break;
                    }
                    if !step(worker, index)? {
                        stopped.store(true, SeqCst);
                    }
                    self.progress.phase().done += 1;
                }
                Ok(())
            });
            stopped.fetch_or(outcome.is_err(), SeqCst);
            outcome
        };
        std::thread::scope(|scope| {
            let spawn = |number: usize| {
                std::thread::Builder::new().spawn_scoped(scope, move || work(number))
            };
            let others = (1..self.jobs().min(count))
                .map(spawn)
                .collect::<Result<Vec<_>, _>>();
            let others =
                others.map_err(|_| error!("cannot start a worker", help = "try a lower -j"))?;
            let own = if count > 0 { work(0) } else { Ok(()) };
            let outcomes = others.into_iter().map(|thread| {
                thread
                    .join()
                    .unwrap_or_else(|panic| std::panic::resume_unwind(panic))
            });
            outcomes.fold(own, Result::and)
        })
    }

    /// The results of `work` on each item, in order, up to the first one that `is_last`.
    pub fn map_until<I: Sync, T: Send>(
        &self,
        items: &[I],
        work: impl Fn(&mut Worker, &I) -> Result<T> + Sync,
        is_last: impl Fn(&I, &T) -> bool + Sync,
    ) -> Result<Vec<T>> {
        let slots: Vec<Mutex<Option<T>>> = items.iter().map(|_| Mutex::default()).collect();
        let last = AtomicUsize::new(usize::MAX - 1);
        self.spread(items.len(), &|worker, index| {
            let result = work(worker, &items[index])?;
            let goes_on = !is_last(&items[index], &result);
            if !goes_on {
                last.fetch_min(index, SeqCst);
            }
            *slots[index].lock().unwrap_or_else(PoisonError::into_inner) = Some(result);
            Ok(goes_on)
        })?;
        let done = slots.into_iter().take(last.into_inner() + 1);
        Ok(done.filter_map(|slot| slot.into_inner().ok()?).collect())
    }

    pub fn map<I: Sync, T: Send>(
        &self,
        items: &[I],
        work: impl Fn(&mut Worker, &I) -> Result<T> + Sync,
    ) -> Result<Vec<T>> {
        self.map_until(items, work, |_, _| false)
    }

    pub fn start_build<'a>(
        &'a self,
        worker: &'a mut Worker,
        request: BuildRequest<'a>,
    ) -> Build<'a> {
        Build {
            builder: &self.builder,
            runner: &mut worker.runner,
            request,
            consulted: Vec::new(),
        }
    }
}
