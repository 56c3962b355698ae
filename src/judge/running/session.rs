//! The worker threads of one command, and the `Builder` with which they all compile programs.
//!
//! All parallel work goes through here. It is split into numbered *steps*, such as one for each
//! case. Steps are handed out in order, so the first step that stops the work is the same however
//! many workers there are.

use std::collections::BTreeMap;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::SeqCst};
use std::sync::{Arc, Mutex, PoisonError};
use std::thread::{self, ScopedJoinHandle};

use super::worker::Worker;
use crate::compile::{Build, BuildError, BuildRequest, Builder, PendingHeaders, Places};
use crate::error::{Result, bail};
use crate::lang::{self, Built};
use crate::process::Cancel;
use crate::progress::Progress;

pub struct Session {
    /// A worker is started when it is first needed. This field comes first, so that the workers'
    /// programs end before the builder deletes their folders.
    workers: Vec<Mutex<Option<Worker>>>,
    pub builder: Builder,
    pub progress: Arc<Progress>,
    pub cancel: Cancel,
}

/// Does the step with the given index, and says whether further steps should be started.
type Step<'a> = &'a (dyn Fn(&mut Worker, usize) -> Result<bool> + Sync);

/// The steps that the workers take turns to draw from.
struct StepQueue {
    count: usize,
    next_index: AtomicUsize,
    is_stopped: AtomicBool,
}

impl StepQueue {
    fn take_next(&self) -> Option<usize> {
        if self.is_stopped.load(SeqCst) {
            return None;
        }
        let index = self.next_index.fetch_add(1, SeqCst);
        (index < self.count).then_some(index)
    }

    fn stop(&self) {
        self.is_stopped.store(true, SeqCst);
    }
}

impl Session {
    /// `jobs` is how many programs may run at once.
    pub fn start(
        places: Places,
        jobs: usize,
        cancel: Cancel,
        pending_headers: Arc<PendingHeaders>,
    ) -> Result<Self> {
        let progress = Arc::new(Progress::default());
        let builder = Builder::open(places, &cancel, progress.clone(), pending_headers)?;
        Ok(Self {
            workers: (0..jobs).map(|_| Mutex::default()).collect(),
            builder,
            progress,
            cancel,
        })
    }

    pub fn jobs(&self) -> usize {
        self.workers.len()
    }

    /// Does `work` on this thread, with the first worker.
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

    /// Calls `step` with the indexes 0, 1, 2 and so on below `count`, on all workers, until a call
    /// returns false. Every lower index has then been done too, so no outcome depends on timing.
    pub fn for_each_parallel(&self, count: usize, step: Step) -> Result<()> {
        if count == 0 {
            return Ok(());
        }
        let queue = &StepQueue {
            count,
            next_index: AtomicUsize::new(0),
            is_stopped: AtomicBool::new(false),
        };
        thread::scope(|scope| {
            let mut threads: Vec<ScopedJoinHandle<Result<()>>> = Vec::new();
            for number in 1..self.jobs().min(count) {
                let work = move || self.do_steps(number, queue, step);
                match thread::Builder::new().spawn_scoped(scope, work) {
                    Ok(thread) => threads.push(thread),
                    Err(_) => {
                        queue.stop();
                        bail!("cannot start a worker", help = "try a lower -j");
                    }
                }
            }
            // This thread serves as the first worker.
            let mut outcome = self.do_steps(0, queue, step);
            for thread in threads {
                match thread.join() {
                    Ok(other_outcome) => outcome = outcome.and(other_outcome),
                    Err(panic) => std::panic::resume_unwind(panic),
                }
            }
            outcome
        })
    }

    /// Has one worker do steps until none is left. An error stops the other workers too.
    fn do_steps(&self, worker_number: usize, queue: &StepQueue, step: Step) -> Result<()> {
        let outcome = self.with_numbered_worker(worker_number, |worker| {
            while let Some(index) = queue.take_next() {
                let should_continue = step(worker, index)?;
                if !should_continue {
                    queue.stop();
                }
                self.progress.phase().done += 1;
            }
            Ok(())
        });
        if outcome.is_err() {
            queue.stop();
        }
        outcome
    }

    /// Does `work` on every item in parallel, and returns the results in the order of the items.
    pub fn map<'a, I: Sync, T: Send>(
        &self,
        items: &'a [I],
        work: impl Fn(&mut Worker, &'a I) -> Result<T> + Sync,
    ) -> Result<Vec<T>> {
        let slots: Vec<Mutex<Option<T>>> = items.iter().map(|_| Mutex::default()).collect();
        self.for_each_parallel(items.len(), &|worker, index| {
            let result = work(worker, &items[index])?;
            *slots[index].lock().unwrap_or_else(PoisonError::into_inner) = Some(result);
            Ok(true)
        })?;
        let results = slots.into_iter().filter_map(|slot| slot.into_inner().ok()?);
        Ok(results.collect())
    }

    /// Does `work` on the items in parallel, and returns what it finds for the earliest item for
    /// which it finds anything. Later items may be left out.
    pub fn find_first<'a, I: Sync, T: Send>(
        &self,
        items: &'a [I],
        work: impl Fn(&mut Worker, &'a I) -> Result<Option<T>> + Sync,
    ) -> Result<Option<T>> {
        let found_by_index: Mutex<BTreeMap<usize, T>> = Mutex::default();
        self.for_each_parallel(items.len(), &|worker, index| {
            let Some(found) = work(worker, &items[index])? else {
                return Ok(true);
            };
            found_by_index
                .lock()
                .unwrap_or_else(PoisonError::into_inner)
                .insert(index, found);
            Ok(false)
        })?;
        Ok(found_by_index
            .into_inner()
            .unwrap_or_default()
            .into_values()
            .next())
    }

    /// Sets up a build without running it. This is for callers that need more than the program that
    /// [`Self::build`] gives, such as the list of the files that the build consulted.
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

    /// Builds one program, or takes it from the cache.
    pub fn build(&self, worker: &mut Worker, request: BuildRequest) -> Result<Built, BuildError> {
        lang::build(&mut self.start_build(worker, request))
    }
}
