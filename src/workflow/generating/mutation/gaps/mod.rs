//! `judge mutants`: finds the wrong versions of a right solution that all of its cases let through.
//!
//! A solution with one edit is a *mutant*. [`find_gaps`] reads as the list of its steps:
//!
//! - `survivors.rs` finds the mutants that pass the cases, and an input that proves each one wrong.
//! - `findings.rs` confirms one of those for each line with a real build, and shrinks its input.
//! - `cover.rs` chooses the few inputs that catch them all.
//!
//! `report.rs` holds what comes out.

mod cover;
mod findings;
mod report;
mod survivors;

use std::time::Duration;

pub use report::{Gap, GapReport, Proof};

use super::building::MutantBuilder;
use super::clock::{Clock, MutationOptions};
use super::context::MutationContext;
use super::events::{MutationDisplay, NotesOnly};
use super::input_pool::InputPool;
use super::running::MutantRunner;
use super::shown_edit::ShownEdit;
use super::subject::Subject;
use super::trial::{Trial, trials_of_cases};
use crate::compile::{BuildRequest, Source};
use crate::error::{Error, Result, bail};
use crate::input::Bounds;
use crate::judge::{Session, TrustedAnswer, prepare_one};
use crate::lang::edits::Goal;
use crate::problem::{Problem, Role};
use crate::workflow::generating::sample::is_failure;
use crate::workflow::generating::stress::{Reporter, SearchPlan, Tester, warn_of_illegal_inputs};
use crate::workspace::{CaseAdder, MUTANTS_PREFIX, Workspace, advice, sole_solution};
use cover::fewest_catching_trials;
use findings::{Finding, confirm_one_for_each_line, shrink_proofs};
use survivors::Survivors;

/// Each input that proves a mutant wrong is shrunk for at most this long.
const SHRINK_TIME: Duration = Duration::from_secs(1);

/// With a `workspace` to save in, the cases that catch the wrong mutants are added to it.
pub fn find_gaps(
    session: &Session,
    mut problem: Problem,
    options: MutationOptions,
    save_in: Option<&Workspace>,
    display: &dyn MutationDisplay,
) -> Result<GapReport> {
    let clock = &Clock::start(options.time, &session.cancel);
    let subject = &Subject::of(&problem, "mutants")?;
    let notes_only = NotesOnly(display);
    let reporter = &mut Reporter::new(&notes_only);
    if problem.cases.is_empty() {
        return Err(Error::Unable(advice::no_cases(
            &problem,
            sole_solution(&problem)?,
        )));
    }
    // The solution answers the generated inputs, since the problem's own reference may be slow.
    let reference: Option<Source> = problem.written_reference().cloned();
    problem
        .tools
        .set(Role::Reference, Some(subject.source.clone()));
    let search_options = options.for_search(options.time, SHRINK_TIME);
    let plan = &if problem.tools.has(Role::Generator) || problem.spec.is_some() {
        SearchPlan::choose(session, problem, search_options, reporter)?
    } else {
        problem.tools.set(Role::Reference, None);
        SearchPlan::for_cases_alone(problem, search_options)
    };
    let bounds: Option<Bounds> = plan.bounds();
    let mut tester = Tester::prepare(session, plan, bounds.as_ref(), reporter)?;
    let runner = &MutantRunner::new(&tester, plan);
    let cases = &passed_cases(session, &tester, runner, &plan.problem)?;

    let edits = subject.list_edits(Goal::Break, "");
    let builder = &MutantBuilder::new(session, subject, &edits, &plan.problem, &tester.built);
    let context = MutationContext {
        session,
        builder,
        runner,
        clock,
        cases,
    };
    let mut pool = InputPool::new(plan, &tester);
    let mut survivors = Survivors::new(context, &edits.edits);
    clock.allow_interrupt(survivors.try_on_small_cases())?;
    if plan.makes_inputs {
        clock.allow_interrupt(survivors.prove_wrong(&tester, &mut pool))?;
    } else {
        survivors.take_all_unproved();
    }
    clock.allow_interrupt(survivors.try_on_large_cases())?;

    let mut findings: Vec<Finding> = Vec::new();
    clock.allow_interrupt(confirm_one_for_each_line(&mut survivors, &mut findings))?;
    clock.allow_interrupt(shrink_proofs(
        session,
        &mut tester,
        plan,
        clock,
        &mut findings,
    ))?;
    let mut catching: Vec<Trial> = Vec::new();
    if save_in.is_some() {
        catching = fewest_catching_trials(&survivors, &findings, &pool)?;
    }
    let proofs = findings.iter().filter_map(|finding| finding.proof.as_ref());
    let used: Vec<Trial> = proofs
        .map(|proof| Trial::generated(&proof.sample))
        .chain(catching.clone())
        .collect();
    if !used.is_empty() {
        let compared = compare_with_reference(context, &plan.problem, reference.as_ref(), &used);
        if compared.is_err() {
            catching.clear();
        }
        clock.allow_interrupt(compared)?;
        warn_of_illegal_inputs(&plan.problem, &tester, reporter)?;
    }

    let mut report = survivors.report(plan.makes_inputs, &pool);
    for finding in findings {
        report.gaps.push(Gap {
            edit: ShownEdit::of(subject, finding.real.edit),
            others_on_line: finding.others_on_line,
            proof: finding.proof.map(|failure| Proof {
                input: failure.sample.input,
                result: failure.result,
            }),
        });
    }
    if let Some(workspace) = save_in {
        report.saved = save(workspace, &plan.problem, &catching)?;
    }
    report.notes = reporter.notes.clone();
    Ok(report)
}

/// Lists the problem's cases, and fails unless the solution passes them all. A case that has no
/// answer in its files can catch only a crash, as in `judge run`.
fn passed_cases(
    session: &Session,
    tester: &Tester,
    runner: &MutantRunner,
    problem: &Problem,
) -> Result<Vec<Trial>> {
    let mut cases = trials_of_cases(session, tester, problem)?;
    for trial in &mut cases {
        if let Some(case) = problem.case_named(&trial.case.name) {
            trial.case = case.clone();
        }
    }
    session.progress.begin("trying the cases", cases.len());
    let failed = session.find_first(&cases, |worker, trial| {
        runner.failure_of_program(worker, &tester.built, trial)
    })?;
    if let Some(result) = failed {
        bail!(
            "{} gets {} on {}, and only a solution that passes can show what the cases miss",
            tester.built.label,
            result.verdict(),
            result.path,
            help = "`judge why` looks for the edit that mends it"
        );
    }
    Ok(cases)
}

/// Fails if the problem's own reference shows the solution to be wrong on one of the `trials`. A
/// mutant that differs from the solution there could be the right one.
fn compare_with_reference(
    context: MutationContext,
    problem: &Problem,
    reference: Option<&Source>,
    trials: &[Trial],
) -> Result<()> {
    let MutationContext {
        session,
        builder,
        runner,
        ..
    } = context;
    let Some(reference) = reference else {
        return Ok(());
    };
    let mut request = BuildRequest::tool(reference, &problem.settings);
    request.limits.cpu = problem.settings.time_limit;
    let (_, [reference]) = prepare_one(session, problem, &[], [request])?;
    let failed = session.find_first(trials, |worker, trial| {
        let judge = runner.judge_of(trial);
        let TrustedAnswer::Given(answer) = judge.answer_from(worker, &reference, &trial.case)?
        else {
            return Ok(None);
        };
        let case = trial.case.with_answer(&answer);
        let result = judge.judge_without_validating(worker, &builder.original, &case)?;
        Ok(is_failure(&result).then_some(result))
    })?;
    if failed.is_some() {
        bail!(
            "{} passes its cases, but differs from {} on a generated input",
            builder.original.label,
            reference.label,
            help =
                "`judge why` shows such an input, and looks for the edit that mends the solution"
        );
    }
    Ok(())
}

/// Returns the paths of the new cases.
fn save(workspace: &Workspace, problem: &Problem, trials: &[Trial]) -> Result<Vec<String>> {
    let mut adder = CaseAdder::new(workspace, problem, MUTANTS_PREFIX)?;
    let mut paths: Vec<String> = Vec::new();
    for sample in trials.iter().filter_map(|trial| trial.sample.as_ref()) {
        let added = adder.add(&sample.input, sample.answer.as_deref())?;
        paths.push(added.case.label);
    }
    Ok(paths)
}
