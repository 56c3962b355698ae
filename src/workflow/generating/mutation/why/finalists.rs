//! Decides which edits are fixes.
//!
//! A *survivor* is an edit that has passed the failing input and the small cases, usually in a
//! program that holds many edits. The most natural survivors that also pass some generated inputs
//! become *finalists*. A finalist's source is built as the solution is, and has to pass every case
//! and a search. That goes through the *blocks* of generated inputs, in the order of
//! `judge stress`.
//!
//! A *trial* is an input with its answer.

use std::time::{Duration, Instant};

use super::clues::{CheckResult, Clues};
use super::largest_input::largest_input;
use super::report::{Evidence, Fix};
use super::start::Start;
use crate::error::Result;
use crate::judge::Worker;
use crate::lang::Built;
use crate::lang::edits::{Edit, EditKind};
use crate::verdict::Verdict;
use crate::workflow::generating::mutation::building::Mutant;
use crate::workflow::generating::mutation::context::MutationContext;
use crate::workflow::generating::mutation::input_pool::{InputPool, LARGE_BLOCK};
use crate::workflow::generating::mutation::shown_edit::ShownEdit;
use crate::workflow::generating::mutation::trial::Trial;
use crate::workflow::generating::stress::Tester;

const MAX_FIXES: usize = 3;
/// The search goes on for this long once it has come to inputs of every size, or for `MAX_BLOCKS`.
const SEARCH_TIME: Duration = Duration::from_millis(2000);
const MAX_BLOCKS: usize = 60;
/// If finalists take longer to build, a user who has one fix is not kept waiting for the next ones.
const SLOW_BUILD_TIME: Duration = Duration::from_secs(1);
/// After this long, it is quicker to build a survivor with optimisation than to go on without.
const MAX_SCREENING_TIME: Duration = Duration::from_millis(500);
/// Survivors are still weeded out until this many times the whole time has passed.
const OVERTIME_SHARE: f64 = 1.2;
/// This many of the smallest cases are also run with run-time checks.
const CHECKED_CASES: usize = 8;
/// A smaller number is hardly the length of an array.
const MIN_LENGTH: f64 = 20.0;

struct Finalist<'a> {
    real: Mutant<'a>,
    /// The same source with run-time checks, if the language has them.
    checked: Option<Mutant<'a>>,
    has_passed_cases: bool,
    passed_blocks: usize,
    evidence: Evidence,
}

enum BuildTask<'a, 'b> {
    Real(&'b Mutant<'a>),
    /// These edits share one program with run-time checks.
    CheckedTogether(Vec<&'a Edit>),
    CheckedAlone(&'a Edit),
}

pub struct Finalists<'a> {
    context: MutationContext<'a>,
    clues: &'a Clues,
    /// The inputs that the solution or an earlier finalist has failed.
    failing_trials: Vec<Trial>,
    /// The most natural is first.
    pub survivors: Vec<Mutant<'a>>,
    /// How many survivors have failed.
    pub partial_count: usize,
    tester: &'a Tester<'a>,
    /// This is `None` if there are only the cases to test on.
    pool: Option<InputPool>,
    finalists: Vec<Finalist<'a>>,
    time_searched: Duration,
    are_builds_slow: bool,
}

impl<'a> Finalists<'a> {
    pub fn new(
        context: MutationContext<'a>,
        tester: &'a Tester<'a>,
        start: &Start,
        clues: &'a Clues,
        pool: Option<InputPool>,
    ) -> Self {
        Self {
            context,
            clues,
            failing_trials: start.trials.clone(),
            survivors: Vec::new(),
            partial_count: 0,
            tester,
            pool,
            finalists: Vec::new(),
            time_searched: Duration::ZERO,
            are_builds_slow: false,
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
        let mut fixes: Vec<Fix> = Vec::new();
        for finalist in self
            .finalists
            .iter()
            .filter(|finalist| self.is_fix(finalist))
        {
            let mut evidence = finalist.evidence;
            evidence.is_cut_short = self.pool.is_some() && finalist.passed_blocks <= LARGE_BLOCK;
            fixes.push(Fix {
                edit: ShownEdit::of(self.context.builder.subject, finalist.real.edit),
                evidence,
            });
        }
        fixes
    }

    /// Tests survivors until there are enough fixes, or no survivors. Once the time is up, it only
    /// finishes with the finalists that it has, or with the first that it finds.
    pub fn confirm(&mut self) -> Result<()> {
        let clock = self.context.clock;
        loop {
            let mut chosen: usize = 0;
            if clock.is_before(1.0) || self.finalists.is_empty() {
                chosen = self.choose_survivors()?;
                self.build_finalists(chosen)?;
            }
            self.test_on_cases()?;
            self.search()?;
            let has_enough = self.has_fix() && self.are_builds_slow;
            if chosen == 0 || has_enough || !clock.is_before(1.0) {
                return Ok(());
            }
        }
    }

    /// Moves the next survivors that pass the first blocks to the front, and returns their number.
    fn choose_survivors(&mut self) -> Result<usize> {
        let MutationContext {
            session,
            runner,
            clock,
            ..
        } = self.context;
        let wanted = MAX_FIXES - self.finalists.len();
        if self.survivors.is_empty() || wanted == 0 {
            return Ok(0);
        }
        session
            .progress
            .begin("trying edits on generated inputs", 0);
        let mut trials: Vec<Trial> = self.failing_trials.clone();
        if let Some(pool) = &mut self.pool {
            pool.fill_through(LARGE_BLOCK - 1, session, self.tester, clock)?;
            trials.extend(pool.blocks()[..LARGE_BLOCK].iter().flatten().cloned());
        }
        trials.retain(Trial::is_small);

        let mut chosen: usize = 0;
        let mut position: usize = 0;
        while chosen < wanted
            && let Some(survivor) = self.survivors.get(position)
        {
            let finalists = self.finalists.iter().map(|finalist| &finalist.real);
            let mut better = finalists.chain(&self.survivors[..chosen]);
            // Such a survivor has its turn only if the better one fails.
            if better.any(|other| is_same_repair(other.edit, survivor.edit)) {
                position += 1;
                continue;
            }
            let started = Instant::now();
            let failed = session.find_first(&trials, |worker, trial| {
                let passes = started.elapsed() > MAX_SCREENING_TIME
                    || runner.passes(worker, survivor, trial)?;
                Ok((!passes).then(|| trial.clone()))
            })?;
            let survivor = self.survivors.remove(position);
            if let Some(failed) = failed {
                // What has caught one survivor is likely to catch the next.
                trials.insert(0, failed);
                self.partial_count += 1;
                if !clock.is_before(OVERTIME_SHARE) && !clock.was_interrupted() {
                    break;
                }
            } else {
                self.survivors.insert(chosen, survivor);
                chosen += 1;
                position += 1;
            }
        }
        Ok(chosen)
    }

    /// Turns this many of the first survivors into finalists. All of their builds run in parallel.
    fn build_finalists(&mut self, count: usize) -> Result<()> {
        let MutationContext {
            session, builder, ..
        } = self.context;
        session.progress.begin("building the best edits", 0);
        let chosen = &self.survivors[..count];
        let mut together: Vec<&Edit> = Vec::new();
        let mut tasks: Vec<BuildTask> = Vec::new();
        for survivor in chosen {
            match survivor.unedited {
                Some(_) => together.push(survivor.edit),
                None => tasks.push(BuildTask::CheckedAlone(survivor.edit)),
            }
        }
        tasks.push(BuildTask::CheckedTogether(together));
        if self.clues.check == CheckResult::Unavailable {
            tasks.clear();
        }
        let checked_count = tasks.len();
        tasks.extend(chosen.iter().map(BuildTask::Real));

        let started = Instant::now();
        let mut checked_builds = session.map(&tasks, |worker, task| match task {
            BuildTask::Real(survivor) => {
                Ok(Vec::from_iter(builder.build_for_real(worker, survivor)?))
            }
            BuildTask::CheckedTogether(edits) => builder.build_checked_together(worker, edits),
            BuildTask::CheckedAlone(edit) => {
                Ok(Vec::from_iter(builder.build_checked(worker, edit)?))
            }
        })?;
        self.are_builds_slow |= started.elapsed() > SLOW_BUILD_TIME;
        let real_builds = checked_builds.split_off(checked_count);
        self.survivors.drain(..count);
        for real in real_builds.into_iter().flatten() {
            let mut checked = checked_builds.iter().flatten();
            self.finalists.push(Finalist {
                checked: checked
                    .find(|checked| std::ptr::eq(checked.edit, real.edit))
                    .cloned(),
                real,
                has_passed_cases: false,
                passed_blocks: 0,
                evidence: Evidence::default(),
            });
        }
        Ok(())
    }

    fn test_on_cases(&mut self) -> Result<()> {
        let session = self.context.session;
        let mut trials: Vec<Trial> = self.failing_trials.clone();
        let failing_count = trials.len();
        trials.extend(self.context.cases.iter().cloned());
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
            self.finalists[position].evidence.cases = self.context.cases.len();
        }
        Ok(())
    }

    /// This is tried only for an edit that may have made an array longer.
    fn crashes_on_largest_input(&self, finalist: &Finalist) -> Result<bool> {
        let edit = finalist.real.edit;
        let is_longer_number = edit
            .new
            .parse::<f64>()
            .is_ok_and(|number| number >= MIN_LENGTH);
        let may_be_a_length = edit.kind == EditKind::ArrayLength
            || (is_longer_number && (self.clues.has_failed_check() || self.clues.has_crashed));
        if !may_be_a_length || self.pool.is_none() {
            return Ok(false);
        }
        self.context.session.with_worker(|worker| {
            let Some(sample) = largest_input(worker, &self.tester.inputs)? else {
                return Ok(false);
            };
            let program = &finalist.checked.as_ref().unwrap_or(&finalist.real).program;
            let result = self.context.runner.judge(
                worker,
                &program.without_stack_traces(),
                &Trial::generated(&sample),
            )?;
            Ok(result.verdict() == Verdict::RuntimeError)
        })
    }

    /// Has all finalists go through the same blocks, one block at a time.
    fn search(&mut self) -> Result<()> {
        let session = self.context.session;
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
            pool.fill_through(block, session, self.tester, self.context.clock)?;
            let trials = pool.blocks()[block].clone();
            if self.keep_if_it_passes(position, &trials)? {
                self.finalists[position].passed_blocks += 1;
                let evidence = &mut self.finalists[position].evidence;
                evidence.generated_inputs += trials.len();
                for trial in &trials {
                    evidence.largest_bytes = evidence.largest_bytes.max(trial.input_bytes);
                }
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
        let is_behind = passed_blocks < made_blocks;
        let lacks_large_inputs = passed_blocks <= LARGE_BLOCK;
        let may_search_on = passed_blocks < MAX_BLOCKS && self.time_searched < SEARCH_TIME;
        let wants_more = is_behind || lacks_large_inputs || may_search_on;
        let has_time = passed_blocks == 0 || self.context.clock.is_before(1.0);
        (wants_more && has_time).then_some(position)
    }

    /// Drops the finalist at this position if it fails one of the trials. Returns whether it is
    /// kept.
    fn keep_if_it_passes(&mut self, position: usize, trials: &[Trial]) -> Result<bool> {
        let finalist = &self.finalists[position];
        let failed = self.context.session.find_first(trials, |worker, trial| {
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
        if self
            .context
            .runner
            .failure_of_program(worker, &program, trial)?
            .is_some()
        {
            return Ok(true);
        }
        let (Some(checked), true) = (&finalist.checked, trial.wants_checks) else {
            return Ok(false);
        };
        let judge = self.context.runner.judge_of(trial);
        let program = checked.program.without_stack_traces();
        Ok(judge
            .run_for_failed_check(worker, &program, &trial.case)?
            .is_some())
    }
}

/// Whether the second edit adds nothing to the first, as it only gives the same constant another
/// value, or widens more types.
fn is_same_repair(first: &Edit, second: &Edit) -> bool {
    let is_number = |edit: &Edit| matches!(edit.kind, EditKind::ArrayLength | EditKind::Constant);
    let widens_more = first.kind == EditKind::IntegerType
        && second.kind == EditKind::IntegerType
        && second.span.start <= first.span.start
        && first.span.end <= second.span.end;
    widens_more || (first.span == second.span && is_number(first) && is_number(second))
}
