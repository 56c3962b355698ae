//! Decides which edits are fixes.
//!
//! A *survivor* is an edit that has passed the failing input and the small cases, usually in a
//! program that holds many edits. The most natural survivors that also pass some generated inputs
//! become *finalists*. A finalist's source is built as the solution is, and has to pass every case
//! and a search. That goes through the *blocks* of generated inputs, in the order of `judge stress`.
//!
//! A *trial* is an input with its answer.

use std::time::{Duration, Instant};

use super::clues::Clues;
use super::report::{Evidence, Fix};
use crate::error::Result;
use crate::judge::Worker;
use crate::lang::Built;
use crate::lang::edits::{Edit, EditKind};
use crate::verdict::Verdict;
use crate::workflow::generating::mutation::building::{Mutant, MutantBuilder};
use crate::workflow::generating::mutation::clock::Clock;
use crate::workflow::generating::mutation::input_pool::{InputPool, LARGE_BLOCK};
use crate::workflow::generating::mutation::running::MutantRunner;
use crate::workflow::generating::mutation::shown_edit::ShownEdit;
use crate::workflow::generating::mutation::trial::Trial;
use crate::workflow::generating::sample::is_failure;
use crate::workflow::generating::stress::Tester;

const MAX_FIXES: usize = 3;
/// The search goes on for this long once it has come to inputs of every size, or for `MAX_BLOCKS`.
const SEARCH_TIME: Duration = Duration::from_millis(2000);
const MAX_BLOCKS: usize = 60;
/// This many of the smallest cases are also run with run-time checks.
const CHECKED_CASES: usize = 8;

struct Finalist<'a> {
    real: Mutant<'a>,
    /// The same source with run-time checks, if the language has them.
    checked: Option<Mutant<'a>>,
    has_passed_cases: bool,
    passed_blocks: usize,
    evidence: Evidence,
}

pub struct Finalists<'a> {
    pub builder: &'a MutantBuilder<'a>,
    pub runner: &'a MutantRunner<'a>,
    pub clock: &'a Clock,
    pub clues: &'a Clues,
    pub cases: &'a [Trial],
    /// The inputs that the solution or an earlier finalist has failed.
    pub failing_trials: Vec<Trial>,
    /// The most natural is first.
    pub survivors: Vec<Mutant<'a>>,
    /// How many survivors have failed.
    pub partial_count: usize,
    tester: &'a Tester<'a>,
    /// This is `None` if there are only the cases to test on.
    pool: Option<InputPool>,
    finalists: Vec<Finalist<'a>>,
    time_searched: Duration,
}

impl<'a> Finalists<'a> {
    pub fn new(
        builder: &'a MutantBuilder<'a>,
        runner: &'a MutantRunner<'a>,
        tester: &'a Tester<'a>,
        clock: &'a Clock,
        clues: &'a Clues,
        cases: &'a [Trial],
        pool: Option<InputPool>,
    ) -> Self {
        Self {
            builder,
            runner,
            clock,
            clues,
            cases,
            failing_trials: Vec::new(),
            survivors: Vec::new(),
            partial_count: 0,
            tester,
            pool,
            finalists: Vec::new(),
            time_searched: Duration::ZERO,
        }
    }

    pub fn has_fix(&self) -> bool {
        self.finalists.iter().any(|finalist| self.is_fix(finalist))
    }

    fn is_fix(&self, finalist: &Finalist) -> bool {
        finalist.has_passed_cases && (self.pool.is_none() || finalist.passed_blocks > 0)
    }

    pub fn undecided_count(&self) -> usize {
        let unfinished = self
            .finalists
            .iter()
            .filter(|finalist| !self.is_fix(finalist));
        self.survivors.len() + unfinished.count()
    }

    pub fn into_fixes(self) -> Vec<Fix> {
        let has_answers = self.pool.is_some() && !self.tester.judging_tools().is_empty();
        let mut fixes: Vec<Fix> = Vec::new();
        for finalist in self
            .finalists
            .iter()
            .filter(|finalist| self.is_fix(finalist))
        {
            let mut evidence = finalist.evidence;
            evidence.is_cut_short = self.pool.is_some() && finalist.passed_blocks <= LARGE_BLOCK;
            evidence.is_weak =
                !has_answers || evidence.is_cut_short || evidence.generated_inputs == 0;
            fixes.push(Fix {
                edit: ShownEdit::of(self.builder.subject, finalist.real.edit),
                evidence,
            });
        }
        fixes
    }

    /// Tests survivors until there are enough fixes, or no survivors. Once the time is up, it only
    /// finishes with the finalists that it has, or with the first that it finds.
    pub fn confirm(&mut self) -> Result<()> {
        loop {
            if self.clock.is_before(1.0) || self.finalists.is_empty() {
                let chosen = self.choose_survivors()?;
                self.build_finalists(chosen)?;
            }
            self.test_on_cases()?;
            self.search()?;
            let is_done = self.finalists.len() == MAX_FIXES || self.survivors.is_empty();
            if is_done || !self.clock.is_before(1.0) {
                return Ok(());
            }
        }
    }

    /// Moves the next survivors that pass the first blocks to the front, and returns their number.
    fn choose_survivors(&mut self) -> Result<usize> {
        let session = self.builder.session;
        let wanted = MAX_FIXES - self.finalists.len();
        if self.survivors.is_empty() {
            return Ok(0);
        }
        session
            .progress
            .begin("trying edits on generated inputs", 0);
        let mut trials: Vec<Trial> = self.failing_trials.clone();
        if let Some(pool) = &mut self.pool {
            pool.fill_through(LARGE_BLOCK - 1, session, self.tester, self.clock)?;
            trials.extend(pool.blocks()[..LARGE_BLOCK].iter().flatten().cloned());
        }
        trials.retain(Trial::is_small);

        let mut chosen: usize = 0;
        while chosen < wanted
            && let Some(survivor) = self.survivors.get(chosen)
        {
            let others = self.finalists.iter().map(|finalist| &finalist.real);
            let mut others = others.chain(&self.survivors[..chosen]);
            if others.any(|other| is_same_repair(other.edit, survivor.edit)) {
                self.survivors.remove(chosen);
                continue;
            }
            let failed = session.find_first(&trials, |worker, trial| {
                let passes = self.runner.passes(worker, survivor, trial)?;
                Ok((!passes).then(|| trial.clone()))
            })?;
            let Some(failed) = failed else {
                chosen += 1;
                continue;
            };
            // What has caught one survivor is likely to catch the next.
            trials.insert(0, failed);
            self.survivors.remove(chosen);
            self.partial_count += 1;
        }
        Ok(chosen)
    }

    /// Turns this many of the first survivors into finalists.
    fn build_finalists(&mut self, count: usize) -> Result<()> {
        let builder = self.builder;
        builder.session.progress.begin("building the best edits", 0);
        // The two builds of each survivor are next to each other.
        let steps: Vec<usize> = (0..2 * count).collect();
        let builds = builder.session.map(&steps, |worker, step| {
            let survivor = &self.survivors[step / 2];
            if step % 2 == 0 {
                builder.build_checked(worker, survivor.edit)
            } else if survivor.unedited.is_some() {
                builder.build_alone(worker, survivor.edit)
            } else {
                Ok(Some(survivor.clone()))
            }
        })?;
        self.survivors.drain(..count);
        for pair in builds.chunks(2) {
            if let [checked, Some(real)] = pair {
                self.finalists.push(Finalist {
                    real: real.clone(),
                    checked: checked.clone(),
                    has_passed_cases: false,
                    passed_blocks: 0,
                    evidence: Evidence::default(),
                });
            }
        }
        Ok(())
    }

    fn test_on_cases(&mut self) -> Result<()> {
        let session = self.builder.session;
        let mut trials: Vec<Trial> = self.failing_trials.clone();
        let failing_count = trials.len();
        trials.extend(self.cases.iter().cloned());
        for (position, trial) in trials.iter_mut().enumerate() {
            trial.wants_checks = position < failing_count
                || (position < failing_count + CHECKED_CASES && trial.is_small());
        }
        while let Some(position) = self
            .finalists
            .iter()
            .position(|finalist| !finalist.has_passed_cases)
        {
            session
                .progress
                .begin("testing an edit on the cases", trials.len());
            if !self.keep_if_it_passes(position, &trials)? {
                continue;
            }
            if self.crashes_on_largest_input(&self.finalists[position])? {
                self.finalists.remove(position);
                self.partial_count += 1;
                continue;
            }
            self.finalists[position].has_passed_cases = true;
            self.finalists[position].evidence.cases = self.cases.len();
        }
        Ok(())
    }

    /// An array that is long enough for the inputs that a brute force can answer may still be too
    /// short. A crash shows that with no answer.
    fn crashes_on_largest_input(&self, finalist: &Finalist) -> Result<bool> {
        let kind = finalist.real.edit.kind;
        let may_be_a_length = kind == EditKind::ArrayLength
            || (kind == EditKind::Constant && self.clues.has_failed_check());
        if !may_be_a_length || self.pool.is_none() {
            return Ok(false);
        }
        self.builder.session.with_worker(|worker| {
            let Some(sample) = self.tester.largest_input(worker)? else {
                return Ok(false);
            };
            let program = &finalist.checked.as_ref().unwrap_or(&finalist.real).program;
            let result = self.runner.judge(
                worker,
                &program.without_stack_traces(),
                &Trial::generated(&sample),
            )?;
            Ok(result.verdict() == Verdict::RuntimeError)
        })
    }

    /// Has all finalists go through the same blocks, one block at a time.
    fn search(&mut self) -> Result<()> {
        let session = self.builder.session;
        let started = Instant::now();
        let time_before = self.time_searched;
        while let Some(position) = self.finalist_to_search() {
            let block = self.finalists[position].passed_blocks;
            let Some(pool) = &mut self.pool else {
                break;
            };
            session
                .progress
                .begin("searching for an input that the edits fail", 0);
            pool.fill_through(block, session, self.tester, self.clock)?;
            let trials = pool.blocks()[block].clone();
            if self.keep_if_it_passes(position, &trials)? {
                self.finalists[position].passed_blocks += 1;
                self.finalists[position].evidence.generated_inputs += trials.len();
            }
            self.time_searched = time_before + started.elapsed();
        }
        Ok(())
    }

    /// Gives the finalist that is furthest behind, unless it has been tested enough.
    fn finalist_to_search(&self) -> Option<usize> {
        let made_blocks = self.pool.as_ref()?.blocks().len();
        let positions = 0..self.finalists.len();
        let position = positions.min_by_key(|&position| self.finalists[position].passed_blocks)?;
        let passed_blocks = self.finalists[position].passed_blocks;
        let wants_more = passed_blocks < made_blocks.max(LARGE_BLOCK + 1)
            || (passed_blocks < MAX_BLOCKS && self.time_searched < SEARCH_TIME);
        (passed_blocks == 0 || (wants_more && self.clock.is_before(1.0))).then_some(position)
    }

    /// Drops the finalist at this position if it fails one of the trials. Returns whether it is kept.
    fn keep_if_it_passes(&mut self, position: usize, trials: &[Trial]) -> Result<bool> {
        let finalist = &self.finalists[position];
        let failed = self.builder.session.find_first(trials, |worker, trial| {
            Ok(self.fails(worker, finalist, trial)?.then(|| trial.clone()))
        })?;
        if let Some(failed) = failed {
            self.failing_trials.push(failed);
            self.finalists.remove(position);
            self.partial_count += 1;
            return Ok(false);
        }
        if finalist.checked.is_some() {
            let checked_runs = trials.iter().filter(|trial| trial.wants_checks).count();
            self.finalists[position].evidence.checked_runs += checked_runs;
        }
        Ok(true)
    }

    fn fails(&self, worker: &mut Worker, finalist: &Finalist, trial: &Trial) -> Result<bool> {
        let mut program: Built = finalist.real.program.clone();
        if trial.is_own_case() {
            program = program.started_cold();
        }
        if is_failure(&self.runner.judge(worker, &program, trial)?) {
            return Ok(true);
        }
        let (Some(checked), true) = (&finalist.checked, trial.wants_checks) else {
            return Ok(false);
        };
        let judge = self.runner.judge_of(trial);
        let program = checked.program.without_stack_traces();
        Ok(judge
            .run_for_failed_check(worker, &program, &trial.case)?
            .is_some())
    }
}

/// Whether the second edit adds nothing to the first: it only makes the same number larger still, or
/// widens more types.
fn is_same_repair(first: &Edit, second: &Edit) -> bool {
    let is_number = |edit: &Edit| matches!(edit.kind, EditKind::ArrayLength | EditKind::Constant);
    let widens_more = first.kind == EditKind::IntegerType
        && second.kind == EditKind::IntegerType
        && second.span.start <= first.span.start
        && first.span.end <= second.span.end;
    widens_more || (first.span == second.span && is_number(first) && is_number(second))
}
