//! Finds the *mutants*, the versions of a solution with one edit, that pass all of its cases.
//!
//! Such a mutant is a *survivor*. Many do just what the solution does, so one counts as wrong only
//! with a *proof*: a generated input that it fails on. A *trial* is an input with its answer. Large
//! cases take long, so they come last, when few mutants are left.

use std::time::{Duration, Instant};

use super::report::GapReport;
use crate::error::Result;
use crate::judge::Worker;
use crate::lang::edits::{Edit, EditKind};
use crate::workflow::generating::mutation::building::Mutant;
use crate::workflow::generating::mutation::context::MutationContext;
use crate::workflow::generating::mutation::input_pool::{InputPool, LARGE_BLOCK};
use crate::workflow::generating::mutation::queue::EditQueue;
use crate::workflow::generating::mutation::running::{MutantRunner, Patience};
use crate::workflow::generating::mutation::screening::{Screened, screen};
use crate::workflow::generating::mutation::trial::Trial;
use crate::workflow::generating::stress::Tester;

// Each step ends when this share of the whole time has passed.
const SMALL_CASES_SHARE: f64 = 0.35;
const PROOFS_SHARE: f64 = 0.7;
const LARGE_CASES_SHARE: f64 = 0.8;
/// A step gets this long even if the time is up, so that a short run has something to show.
const MIN_STEP_TIME: Duration = Duration::from_secs(1);
/// A survivor is tried on this many blocks of generated inputs, which have up to 50 each.
const MAX_BLOCKS: usize = 12;

pub struct Survivor<'a> {
    pub mutant: Mutant<'a>,
    /// This is `None` if nothing can generate inputs.
    pub proof: Option<Trial>,
}

pub struct Survivors<'a> {
    pub context: MutationContext<'a>,
    /// The survivors that may be reported.
    pub found: Vec<Survivor<'a>>,
    /// How many mutants were given up for lack of time, beside those in the queue.
    pub undecided_count: usize,
    queue: EditQueue<'a>,
    /// The mutants that pass the small cases, and have no proof yet.
    unproved: Vec<Mutant<'a>>,
    /// How many blocks of generated inputs all of those have passed.
    finished_blocks: usize,
    tried_count: usize,
}

impl<'a> Survivors<'a> {
    pub fn new(context: MutationContext<'a>, edits: &'a [Edit]) -> Self {
        let (early, late) = edits.iter().partition(|edit| edit.site.is_some());
        Self {
            context,
            found: Vec::new(),
            undecided_count: 0,
            queue: EditQueue { early, late },
            unproved: Vec::new(),
            finished_blocks: 0,
            tried_count: 0,
        }
    }

    /// However short the time is, the first wave of edits is built, and some of it is run.
    pub fn try_on_small_cases(&mut self) -> Result<()> {
        let MutationContext {
            session,
            builder,
            runner,
            clock,
            cases,
        } = self.context;
        let trials: Vec<Trial> = cases
            .iter()
            .filter(|trial| trial.is_small())
            .cloned()
            .collect();
        loop {
            let mut waiting = self.queue.build_next_wave(builder)?;
            session.with_worker(|worker| runner.measure_usual_time(worker, &waiting, &trials))?;
            session
                .progress
                .begin("trying edits on the cases", waiting.len());
            let started = Instant::now();
            let mut screened: Vec<Screened<Option<Trial>>> = Vec::new();
            let ending = screen(
                session,
                &mut waiting,
                &mut screened,
                || clock.is_before(SMALL_CASES_SHARE) || started.elapsed() < MIN_STEP_TIME,
                |worker, mutant| first_failed(worker, runner, mutant, &trials, Patience::Short),
            );
            self.tried_count += screened.len();
            self.undecided_count += waiting.len();
            screened.retain(|screened| screened.outcome.is_none());
            self.unproved
                .extend(screened.into_iter().map(|screened| screened.mutant));
            ending?;
            if self.queue.count() == 0 || !clock.is_before(SMALL_CASES_SHARE) {
                return Ok(());
            }
        }
    }

    /// All survivors get one block of inputs before any gets the next.
    pub fn prove_wrong(&mut self, tester: &Tester, pool: &mut InputPool) -> Result<()> {
        let MutationContext {
            session,
            runner,
            clock,
            ..
        } = self.context;
        let started = Instant::now();
        let has_time = || clock.is_before(PROOFS_SHARE) || started.elapsed() < MIN_STEP_TIME;
        while self.finished_blocks < MAX_BLOCKS && !self.unproved.is_empty() && has_time() {
            let block = self.finished_blocks;
            pool.fill_through(block, session, tester, clock)?;
            let trials = &pool.blocks()[block];
            let activity = format!(
                "trying survivors on new inputs, set {} of {MAX_BLOCKS}",
                block + 1
            );
            session.progress.begin(&activity, self.unproved.len());
            let mut screened: Vec<Screened<Option<Trial>>> = Vec::new();
            let ending = screen(
                session,
                &mut self.unproved,
                &mut screened,
                has_time,
                |worker, mutant| {
                    let mut count = trials.len();
                    if block == LARGE_BLOCK && !may_need_large_input(mutant.edit) {
                        count = count.min(1);
                    }
                    first_failed(worker, runner, mutant, &trials[..count], Patience::Long)
                },
            );
            if self.unproved.is_empty() {
                self.finished_blocks += 1;
            }
            for Screened { mutant, outcome } in screened {
                match outcome {
                    Some(_) => self.found.push(Survivor {
                        mutant,
                        proof: outcome,
                    }),
                    None => self.unproved.push(mutant),
                }
            }
            ending?;
        }
        Ok(())
    }

    /// This takes the place of proving them wrong, if nothing can generate inputs.
    pub fn take_all_unproved(&mut self) {
        for mutant in self.unproved.drain(..) {
            self.found.push(Survivor {
                mutant,
                proof: None,
            });
        }
    }

    /// Those that there is no time for are kept, since a finding is tried on all cases once more.
    pub fn try_on_large_cases(&mut self) -> Result<()> {
        let session = self.context.session;
        let trials: Vec<Trial> = self
            .context
            .cases
            .iter()
            .filter(|trial| !trial.is_small())
            .cloned()
            .collect();
        self.found
            .sort_by_key(|survivor| (survivor.mutant.edit.cost, survivor.mutant.edit.span.start));
        if trials.is_empty() {
            return Ok(());
        }
        session
            .progress
            .begin("trying survivors on the large cases", self.found.len());
        let caught = session.map(&self.found, |worker, survivor| {
            Ok(self.context.clock.is_before(LARGE_CASES_SHARE)
                && first_failed(
                    worker,
                    self.context.runner,
                    &survivor.mutant,
                    &trials,
                    Patience::Short,
                )?
                .is_some())
        })?;
        let mut caught = caught.into_iter();
        self.found.retain(|_survivor| caught.next() != Some(true));
        Ok(())
    }

    /// Starts the report with the counts.
    pub fn report(&self, makes_inputs: bool, pool: &InputPool) -> GapReport {
        let MutationContext {
            builder,
            clock,
            cases,
            ..
        } = self.context;
        let finished = pool.blocks().iter().take(self.finished_blocks);
        let mut report = GapReport {
            solution: builder.subject.source.label.clone(),
            case_count: cases.len(),
            input_count: makes_inputs.then(|| finished.map(Vec::len).sum()),
            tried_count: self.tried_count,
            untried_count: self.queue.count() + self.undecided_count,
            elapsed: clock.elapsed(),
            was_interrupted: clock.was_interrupted(),
            ..GapReport::default()
        };
        // Before that block, the inputs have not come to every size.
        if self.finished_blocks < LARGE_BLOCK {
            report.untried_count += self.unproved.len();
        } else {
            report.equivalent_count = self.unproved.len();
        }
        report
    }
}

/// The largest inputs take seconds for each mutant, so they are kept for these edits.
fn may_need_large_input(edit: &Edit) -> bool {
    matches!(edit.kind, EditKind::IntegerType | EditKind::ArrayLength) || edit.site.is_none()
}

fn first_failed(
    worker: &mut Worker,
    runner: &MutantRunner,
    mutant: &Mutant,
    trials: &[Trial],
    patience: Patience,
) -> Result<Option<Trial>> {
    for trial in trials {
        if runner
            .failure_by_its_edit(worker, mutant, trial, patience)?
            .is_some()
        {
            return Ok(Some(trial.clone()));
        }
    }
    Ok(None)
}
