//! Confirms what `judge mutants` reports: one edit for each line, built as the solution is.
//!
//! A *survivor* is an edit that has passed the cases, usually in a program that holds many edits.
//! Its *proof* is a generated input that it fails on. One that reads out of bounds may do otherwise
//! in a build of its own, and the line's next survivor is tried then.

use std::collections::BTreeMap;
use std::sync::{Mutex, PoisonError};

use super::survivors::{Survivor, Survivors};
use crate::error::Result;
use crate::judge::{Session, Worker};
use crate::workflow::generating::input_source::GeneratorArgs;
use crate::workflow::generating::mutation::building::Mutant;
use crate::workflow::generating::mutation::clock::Clock;
use crate::workflow::generating::mutation::context::MutationContext;
use crate::workflow::generating::sample::GeneratedCase;
use crate::workflow::generating::stress::{
    Failure, FoundFailure, InputOrigin, SearchPlan, Tester, shrink,
};

/// Lines are confirmed until this share of the whole time has passed.
const CONFIRMING_SHARE: f64 = 0.9;
/// This many lines are confirmed even if the time is up, so that a short run has something to show.
const MIN_CONFIRMED_LINES: usize = 4;
/// And this many survivors of a line are built even then.
const MIN_BUILDS_PER_LINE: usize = 2;

pub struct Finding<'a> {
    /// The edited source, built as the solution is.
    pub real: Mutant<'a>,
    pub others_on_line: usize,
    pub proof: Option<Failure>,
}

enum LineOutcome<'a> {
    Confirmed(Box<Finding<'a>>),
    /// In a build of its own, each of its survivors fails a case or passes its proof.
    Refuted,
    /// The time ran out.
    Undecided,
}

/// A line's survivors, the most natural first.
struct LineOfSurvivors<'a> {
    line: usize,
    survivors: Vec<Survivor<'a>>,
}

/// Adds to `findings` in the order of the lines. Afterwards the survivors are only the others on
/// those lines.
pub fn confirm_one_for_each_line<'a>(
    survivors: &mut Survivors<'a>,
    findings: &mut Vec<Finding<'a>>,
) -> Result<()> {
    let context = survivors.context;
    let session = context.session;
    let mut by_line: BTreeMap<usize, Vec<Survivor>> = BTreeMap::new();
    for survivor in std::mem::take(&mut survivors.found) {
        let line = context
            .builder
            .subject
            .line_of(survivor.mutant.edit.span.start);
        by_line.entry(line).or_default().push(survivor);
    }
    let lines = by_line
        .into_iter()
        .map(|(line, survivors)| LineOfSurvivors { line, survivors });
    let mut lines: Vec<LineOfSurvivors> = lines.collect();
    lines.sort_by_key(|line| line.survivors[0].mutant.edit.cost);

    session
        .progress
        .begin("building an edit of each line", lines.len());
    let decided: Mutex<BTreeMap<usize, LineOutcome>> = Mutex::default();
    let ending = session.for_each_parallel(lines.len(), &|worker, index| {
        let outcome = confirm_line(worker, context, &lines[index])?;
        decided
            .lock()
            .unwrap_or_else(PoisonError::into_inner)
            .insert(lines[index].line, outcome);
        Ok(index + 1 < MIN_CONFIRMED_LINES || context.clock.is_before(CONFIRMING_SHARE))
    });

    let mut decided = decided.into_inner().unwrap_or_default();
    lines.sort_by_key(|line| line.line);
    for mut line in lines {
        match decided.remove(&line.line).unwrap_or(LineOutcome::Undecided) {
            LineOutcome::Confirmed(finding) => {
                let first_other = line.survivors.len() - finding.others_on_line;
                survivors.found.extend(line.survivors.drain(first_other..));
                findings.push(*finding);
            }
            LineOutcome::Refuted => {}
            LineOutcome::Undecided => survivors.undecided_count += line.survivors.len(),
        }
    }
    ending
}

fn confirm_line<'a>(
    worker: &mut Worker,
    context: MutationContext<'a>,
    line: &LineOfSurvivors<'a>,
) -> Result<LineOutcome<'a>> {
    for (position, survivor) in line.survivors.iter().enumerate() {
        if position >= MIN_BUILDS_PER_LINE && !context.clock.is_before(CONFIRMING_SHARE) {
            return Ok(LineOutcome::Undecided);
        }
        let Some(real) = context.builder.build_for_real(worker, &survivor.mutant)? else {
            continue;
        };
        let mut proof: Option<Failure> = None;
        if let Some(trial) = &survivor.proof
            && let Some(sample) = &trial.sample
        {
            let result = context.runner.judge(worker, &real.program, trial)?;
            if !result.verdict().blames_solution() {
                continue;
            }
            let sample = GeneratedCase::clone(sample);
            proof = Some(Failure { sample, result });
        }
        if passes_all_cases(worker, context, &real)? {
            return Ok(LineOutcome::Confirmed(Box::new(Finding {
                real,
                others_on_line: line.survivors.len() - position - 1,
                proof,
            })));
        }
    }
    Ok(LineOutcome::Refuted)
}

fn passes_all_cases(worker: &mut Worker, context: MutationContext, real: &Mutant) -> Result<bool> {
    let program = real.program.started_cold();
    for trial in context.cases {
        if context
            .runner
            .failure_of_program(worker, &program, trial)?
            .is_some()
        {
            return Ok(false);
        }
    }
    Ok(true)
}

/// The tester's program is replaced by each edited one in turn.
pub fn shrink_proofs(
    session: &Session,
    tester: &mut Tester,
    plan: &SearchPlan,
    clock: &Clock,
    findings: &mut [Finding],
) -> Result<()> {
    for finding in findings {
        let Some(proof) = &mut finding.proof else {
            continue;
        };
        // Each run that exceeds a limit takes seconds, and the smallest inputs were tried first.
        if proof.exceeds_a_limit() || !clock.is_before(1.0) {
            continue;
        }
        tester.built = finding.real.program.clone();
        let found = FoundFailure {
            args: GeneratorArgs {
                seed: plan.options.first_seed,
                size: plan.options.usual_max_size(),
            },
            origin: InputOrigin::Random,
            failure: proof.clone(),
        };
        let shrunk = shrink(session, tester, &found, plan.options)?;
        *proof = shrunk.valid;
        session.cancel.check()?;
    }
    Ok(())
}
