//! Runs a *mutant*, a version of a solution with one edit, on a *trial*, an input with its answer.
//!
//! Many mutants loop for ever. One in a *combined* program, which holds many edits and is not
//! optimised, therefore gets only a small multiple of the time that the unedited version there
//! takes. A mutant that was built alone has the problem's own limits.

use std::sync::OnceLock;
use std::time::Duration;

use super::building::Mutant;
use super::trial::{Trial, UneditedRun};
use crate::error::Result;
use crate::hint::Hint;
use crate::judge::{CaseJudge, Worker};
use crate::lang::Built;
use crate::lang::edits::EditKind;
use crate::problem::Role;
use crate::results::CaseResult;
use crate::verdict::Verdict;
use crate::workflow::generating::sample::{GeneratedCase, is_failure};
use crate::workflow::generating::stress::{SearchPlan, Tester};

/// A combined mutant gets this long, and `TIME_FACTOR` times what the unedited version takes.
const MIN_TIME: Duration = Duration::from_millis(12);
const TIME_FACTOR: u32 = 5;
/// The unedited version gets this many times the problem's limit, since it is not optimised.
const UNOPTIMISED_SLOWDOWN: u32 = 3;
/// The usual time of a run is measured on this many of the first trials.
const TIMED_TRIALS: usize = 3;
/// A solution that runs out of time on an input this small is taken to loop for ever, and not to be
/// slow.
const MAX_TINY_BYTES: u64 = 4 << 10;
const LONG_PATIENCE_FACTOR: u32 = 10;

/// How long a combined mutant may run before it is taken to loop for ever.
#[derive(Clone, Copy)]
pub enum Patience {
    Short,
    /// This is for an edit that may rightly be slow, and for a time-out that is to serve as a
    /// proof.
    Long,
}

pub struct MutantRunner<'a> {
    for_generated: CaseJudge<'a>,
    for_own_cases: CaseJudge<'a>,
    /// How long the unedited version takes on a small input, as to fill a table.
    usual_time: OnceLock<Duration>,
}

impl<'a> MutantRunner<'a> {
    pub fn new(tester: &Tester<'a>, plan: &SearchPlan) -> Self {
        let mut for_own_cases = tester.inputs.judge.clone();
        if let Some(checker) = &plan.checker_of_cases {
            for_own_cases
                .tools
                .set(Role::Checker, Some(checker.clone()));
        }
        Self {
            for_generated: tester.inputs.judge.clone(),
            for_own_cases,
            usual_time: OnceLock::new(),
        }
    }

    pub fn judge_of(&self, trial: &Trial) -> &CaseJudge<'a> {
        if trial.is_own_case() {
            &self.for_own_cases
        } else {
            &self.for_generated
        }
    }

    /// Judges a program under its own limits.
    pub fn judge(&self, worker: &mut Worker, program: &Built, trial: &Trial) -> Result<CaseResult> {
        self.judge_of(trial)
            .judge_without_validating(worker, program, &trial.case)
    }

    /// Measures how long a run usually takes, unless that is known or no mutant is combined.
    pub fn measure_usual_time(
        &self,
        worker: &mut Worker,
        mutants: &[Mutant],
        trials: &[Trial],
    ) -> Result<()> {
        let unedited = mutants.iter().find_map(|mutant| mutant.unedited.as_ref());
        if let (Some(unedited), None) = (unedited, self.usual_time.get()) {
            let mut longest = Duration::ZERO;
            for trial in trials
                .iter()
                .filter(|trial| trial.is_small())
                .take(TIMED_TRIALS)
            {
                let run = self.unedited_run(worker, unedited, trial)?;
                longest = longest.max(run.cpu.unwrap_or_default());
            }
            // If the solution loops on every case, an empty input shows how long it takes to start.
            if longest.is_zero() {
                let empty = Trial::generated(&GeneratedCase {
                    input: Vec::new(),
                    answer: None,
                });
                let run = self.unedited_run(worker, unedited, &empty)?;
                longest = run.cpu.unwrap_or_default();
            }
            self.usual_time.get_or_init(|| longest);
        }
        Ok(())
    }

    /// Gives the result if a program fails under its own limits.
    pub fn failure_of_program(
        &self,
        worker: &mut Worker,
        program: &Built,
        trial: &Trial,
    ) -> Result<Option<CaseResult>> {
        let result = self.judge(worker, program, trial)?;
        // A checker that needs an answer says nothing of a case that has none.
        let is_unjudged = result.finding.hints.contains(&Hint::CheckerHadNoAnswer);
        Ok((is_failure(&result) && !is_unjudged).then_some(result))
    }

    pub fn passes(&self, worker: &mut Worker, mutant: &Mutant, trial: &Trial) -> Result<bool> {
        // A larger bound, as that of a sieve, rightly makes a program many times slower.
        let edit = mutant.edit;
        let raises_bound =
            edit.kind == EditKind::Constant && edit.new.len() > edit.span.len().max(2);
        let patience = if raises_bound {
            Patience::Long
        } else {
            Patience::Short
        };
        Ok(self.failure(worker, mutant, trial, patience)?.is_none())
    }

    fn failure(
        &self,
        worker: &mut Worker,
        mutant: &Mutant,
        trial: &Trial,
        patience: Patience,
    ) -> Result<Option<Verdict>> {
        let verdict_of = |result: Option<CaseResult>| result.map(|result| result.verdict());
        let Some(unedited) = &mutant.unedited else {
            return Ok(verdict_of(self.failure_of_program(
                worker,
                &mutant.program,
                trial,
            )?));
        };
        let mut program = mutant.program.clone();
        program.limits.cpu = self.short_limit(unedited, trial, Patience::Short);
        let verdict = verdict_of(self.failure_of_program(worker, &program, trial)?);
        if verdict != Some(Verdict::TimeLimit) {
            return Ok(verdict);
        }
        // The input may be one that takes any version long.
        self.unedited_run(worker, unedited, trial)?;
        let longer_limit = self.short_limit(unedited, trial, patience);
        if longer_limit <= program.limits.cpu + MIN_TIME {
            return Ok(verdict);
        }
        program.limits.cpu = longer_limit;
        Ok(verdict_of(
            self.failure_of_program(worker, &program, trial)?,
        ))
    }

    /// Gives the verdict if the edit itself makes the mutant fail a trial that the solution passes.
    /// Without optimisation, even the unedited version may run out of stack.
    pub fn failure_by_its_edit(
        &self,
        worker: &mut Worker,
        mutant: &Mutant,
        trial: &Trial,
        patience: Patience,
    ) -> Result<Option<Verdict>> {
        let verdict = self.failure(worker, mutant, trial, patience)?;
        if verdict.is_some()
            && let Some(unedited) = &mutant.unedited
            && !self.unedited_run(worker, unedited, trial)?.has_passed
        {
            return Ok(None);
        }
        Ok(verdict)
    }

    fn unedited_run(
        &self,
        worker: &mut Worker,
        unedited: &Built,
        trial: &Trial,
    ) -> Result<UneditedRun> {
        if let Some(run) = trial.unedited_run.get() {
            return Ok(*run);
        }
        let mut program = unedited.clone();
        program.limits.cpu *= UNOPTIMISED_SLOWDOWN;
        let result = self.judge(worker, &program, trial)?;
        Ok(*trial.unedited_run.get_or_init(|| UneditedRun {
            has_passed: !is_failure(&result),
            cpu: (result.verdict() != Verdict::TimeLimit).then_some(result.cpu),
        }))
    }

    fn short_limit(&self, unedited: &Built, trial: &Trial, patience: Patience) -> Duration {
        let longest = unedited.limits.cpu * UNOPTIMISED_SLOWDOWN;
        let mut time = self.usual_time.get().copied().unwrap_or_default();
        match trial.unedited_run.get() {
            Some(UneditedRun { cpu: Some(cpu), .. }) => time = time.max(*cpu),
            Some(UneditedRun { cpu: None, .. }) if trial.input_bytes > MAX_TINY_BYTES => {
                return longest;
            }
            _ => {}
        }
        let short = MIN_TIME + time * TIME_FACTOR;
        match patience {
            Patience::Short => short.min(longest),
            Patience::Long => (short * LONG_PATIENCE_FACTOR).min(longest),
        }
    }
}
