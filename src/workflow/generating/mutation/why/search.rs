//! Tries a solution's edits on the input that it fails, and on its small cases.
//!
//! A solution with one edit is a *mutant*. Mutants are built in *waves*, the most natural first,
//! and the search ends with the first wave that has a fix. The few that pass here are *survivors*,
//! which `finalists.rs` tests further. A *trial* is an input with its answer.

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::time::{Duration, Instant};

use super::clues::Clues;
use super::finalists::Finalists;
use super::report::{WhyOutcome, WhyReport};
use super::start::Start;
use crate::error::Result;
use crate::lang::edits::{Edit, EditKind};
use crate::verdict::Verdict;
use crate::workflow::generating::mutation::building::Mutant;
use crate::workflow::generating::mutation::context::MutationContext;
use crate::workflow::generating::mutation::queue::EditQueue;
use crate::workflow::generating::mutation::screening::{Screened, screen};
use crate::workflow::generating::mutation::trial::{Trial, UneditedRun};
use crate::workflow::generating::sample::is_failure;

/// New edits are tried until this share of the time has passed. The rest is for the survivors.
const SEARCH_SHARE: f64 = 0.8;
/// If a wave takes longer than this, its survivors so far are tested before it goes on.
const PATIENCE: Duration = Duration::from_secs(5);
/// Mutants that have been built are run for this long, even if the time is up.
const MIN_RUNNING_TIME: Duration = Duration::from_millis(500);
/// So few survivors all become finalists, and those are run with run-time checks in any case.
const MAX_UNCHECKED_SURVIVORS: usize = 3;
/// At most this many edits that need a build of their own are tried with the first wave.
const MAX_EARLY_BUILDS: usize = 3;

pub struct Search<'a> {
    context: MutationContext<'a>,
    clues: &'a Clues,
    finalists: Finalists<'a>,
    /// The smallest input that the solution fails.
    failing_trial: Trial,
    /// That input and the small cases.
    trials: Vec<Trial>,
    queue: EditQueue<'a>,
    /// The mutants that are built, and have not been run.
    waiting: Vec<Mutant<'a>>,
    tried_count: usize,
}

impl<'a> Search<'a> {
    pub fn new(
        context: MutationContext<'a>,
        finalists: Finalists<'a>,
        start: &Start,
        clues: &'a Clues,
        edits: &'a [Edit],
    ) -> Self {
        let mut queue = EditQueue::default();
        let mut early_builds: usize = 0;
        for edit in edits {
            if edit.site.is_some() {
                queue.early.push_back(edit);
            } else if early_builds < MAX_EARLY_BUILDS && clues.suspects(edit) {
                early_builds += 1;
                queue.early.push_back(edit);
            } else {
                queue.late.push_back(edit);
            }
        }
        // The unedited version would only run out of time again. If a check has caught it, it is
        // not slow but broken, so a mended version needs no more time than usual.
        if start.result.verdict() == Verdict::TimeLimit {
            start.trials[0].unedited_run.get_or_init(|| UneditedRun {
                has_passed: false,
                cpu: clues.has_failed_check().then_some(Duration::ZERO),
            });
        }
        let mut trials: Vec<Trial> = vec![start.trials[0].clone()];
        let others = start.trials[1..].iter().chain(context.cases);
        trials.extend(others.filter(|trial| trial.is_small()).cloned());
        // The small cases stop most mutants far sooner than a large failing input does.
        let failing_trial = trials[0].clone();
        trials.sort_by_key(|trial| !trial.is_small());
        Self {
            context,
            clues,
            failing_trial,
            finalists,
            trials,
            queue,
            waiting: Vec::new(),
            tried_count: 0,
        }
    }

    pub fn run(mut self, report: &mut WhyReport) -> Result<()> {
        let clock = self.context.clock;
        clock.allow_interrupt(self.try_until_fixed())?;
        if clock.was_interrupted() {
            clock.allow_interrupt(self.finalists.confirm())?;
        }
        report.outcome = WhyOutcome::Searched;
        report.tried_count = self.tried_count;
        report.untried_count =
            self.queue.count() + self.waiting.len() + self.finalists.undecided_count();
        report.partial_count = self.finalists.partial_count;
        report.fixes = self.finalists.into_fixes();
        Ok(())
    }

    /// However short the time is, the first wave is built, and some of it is run.
    fn try_until_fixed(&mut self) -> Result<()> {
        loop {
            if self.waiting.is_empty() {
                self.waiting = self.queue.build_next_wave(self.context.builder)?;
            }
            self.run_waiting_mutants()?;
            self.drop_survivors_that_fail_checks()?;
            self.finalists.confirm()?;
            let has_more = !self.waiting.is_empty() || self.queue.count() > 0;
            if self.finalists.has_fix() || !has_more || !self.context.clock.is_before(SEARCH_SHARE)
            {
                return Ok(());
            }
        }
    }

    fn run_waiting_mutants(&mut self) -> Result<()> {
        let MutationContext {
            session,
            runner,
            clock,
            ..
        } = self.context;
        let trials = &self.trials;
        session.with_worker(|worker| runner.measure_usual_time(worker, &self.waiting, trials))?;

        session.progress.begin("trying edits", self.waiting.len());
        let started = Instant::now();
        let has_survivor = AtomicBool::new(false);
        let goes_on = || {
            let is_patient = started.elapsed() < PATIENCE || !has_survivor.load(Relaxed);
            is_patient && (clock.is_before(SEARCH_SHARE) || started.elapsed() < MIN_RUNNING_TIME)
        };
        let mut screened: Vec<Screened<bool>> = Vec::new();
        let ending = screen(
            session,
            &mut self.waiting,
            &mut screened,
            goes_on,
            |worker, mutant| {
                for trial in trials {
                    if !runner.passes(worker, mutant, trial)? {
                        return Ok(false);
                    }
                }
                has_survivor.store(true, Relaxed);
                Ok(true)
            },
        );
        self.tried_count += screened.len();
        screened.retain(|screened| screened.outcome);
        let survivors = &mut self.finalists.survivors;
        survivors.extend(screened.into_iter().map(|screened| screened.mutant));

        // An unset variable may be what makes only the optimised build fail. Every edit that
        // changes nothing has then survived, and those that set a variable go before them.
        if self
            .failing_trial
            .unedited_run
            .get()
            .is_some_and(|run| run.has_passed)
        {
            survivors.sort_by_key(|mutant| mutant.edit.kind != EditKind::InitialValue);
        }
        ending
    }

    /// A bad index often gives the right answer all the same, so that many edits seem to mend it.
    fn drop_survivors_that_fail_checks(&mut self) -> Result<()> {
        let MutationContext {
            session,
            builder,
            runner,
            ..
        } = self.context;
        let survivors = &mut self.finalists.survivors;
        let combined = survivors.iter().filter(|mutant| mutant.unedited.is_some());
        let edits: Vec<&Edit> = combined.map(|mutant| mutant.edit).collect();
        if !self.clues.has_failed_check() || edits.len() <= MAX_UNCHECKED_SURVIVORS {
            return Ok(());
        }
        session
            .progress
            .begin("building edits with run-time checks", 0);
        let checked =
            session.with_worker(|worker| builder.build_checked_together(worker, &edits))?;
        session
            .progress
            .begin("trying edits with run-time checks", checked.len());
        let failed_edits = session.map(&checked, |worker, mutant| {
            let program = mutant.program.without_stack_traces();
            let result = runner.judge(worker, &program, &self.failing_trial)?;
            Ok(is_failure(&result).then_some(mutant.edit))
        })?;
        survivors.retain(|mutant| {
            let mut failed = failed_edits.iter().flatten();
            !failed.any(|&edit| std::ptr::eq(edit, mutant.edit))
        });
        Ok(())
    }
}
