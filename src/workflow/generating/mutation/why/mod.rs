//! `judge why`: finds the small edits that make a failing solution right.
//!
//! [`why`] reads as the list of its steps:
//!
//! - `start.rs` finds the failure to mend, and `clues.rs` puts the likeliest edits first.
//! - `search.rs` tries every edit on that failure and on the cases, which few survive.
//! - `finalists.rs` builds the best survivors as the solution is built, and tests them afresh.
//!   `largest_input.rs` makes the input that a longer array has to hold.
//!
//! `report.rs` holds what comes out.

mod clues;
mod finalists;
mod largest_input;
mod report;
mod search;
mod start;

use std::time::Duration;

pub use report::{Evidence, Fix, Weakness, WhyOutcome, WhyReport};

use super::building::MutantBuilder;
use super::clock::{Clock, MutationOptions};
use super::context::MutationContext;
use super::events::{MutationDisplay, MutationEvent, NotesOnly};
use super::input_pool::{InputPool, hurry_reference};
use super::running::MutantRunner;
use super::subject::Subject;
use super::trial::trials_of_cases;
use crate::compile::{BuildRequest, Variant};
use crate::error::{Error, Result};
use crate::input::{Bounds, Statement};
use crate::judge::{Session, build_with_checks};
use crate::lang::edits::Goal;
use crate::problem::{Problem, Role};
use crate::workflow::authoring::spec::infer_from_cases;
use crate::workflow::generating::stress::{Reporter, SearchPlan, SpecOrigin, Tester};
use crate::workspace::{advice, sole_solution};
use clues::Clues;
use finalists::Finalists;
use search::Search;
use start::{Beginning, Start, find_start, warn_of_guesses};

/// The search for a failing input gets this share of the time.
const FAILURE_SEARCH_SHARE: f64 = 1.0 / 3.0;
const SHRINK_TIME: Duration = Duration::from_secs(1);

pub fn why(
    session: &Session,
    problem: Problem,
    options: MutationOptions,
    display: &dyn MutationDisplay,
) -> Result<WhyReport> {
    let clock = &Clock::start(options.time, &session.cancel);
    let subject = &Subject::of(&problem, "why")?;
    let notes_only = NotesOnly(display);
    let reporter = &mut Reporter::new(&notes_only);
    let plan = &plan_search(session, problem, options, reporter)?;
    let bounds: Option<Bounds> = plan.bounds();
    build_both_ways(session, &plan.problem, subject)?;
    let mut tester = Tester::prepare(session, plan, bounds.as_ref(), reporter)?;
    let cases = &trials_of_cases(session, &tester, &plan.problem)?;
    let mut report = WhyReport::new(&subject.source.label, tester.judging_tools());

    let runner = &MutantRunner::new(&tester, plan);
    match find_start(session, &tester, runner, plan, clock, cases, reporter)? {
        Beginning::Passes(coverage) => report.outcome = WhyOutcome::NothingFails(coverage),
        Beginning::Fails(start) => {
            display.show(MutationEvent::Failed(&start.result))?;
            let clues = session.with_worker(|worker| {
                Clues::gather(session, worker, &tester, runner, subject, &start)
            })?;
            if let Some(cause) = &clues.cause {
                display.show(MutationEvent::Explained(cause))?;
            }
            report.failure = Some(start.result.clone());
            report.cause = clues.cause.clone();

            let has_answers = cases.iter().any(|trial| trial.case.answer.is_some());
            if has_answers || !report.judging_tools.is_empty() {
                let mut edits = subject.list_edits(Goal::Mend, &clues.answer);
                clues.reorder(subject, &mut edits.edits);
                hurry_reference(session, &mut tester)?;
                let builder =
                    &MutantBuilder::new(session, subject, &edits, &plan.problem, &tester.built);
                let context = MutationContext {
                    session,
                    builder,
                    runner,
                    clock,
                    cases,
                };
                let pool = pool_of_inputs(plan, &tester, &start)?;
                let finalists = Finalists::new(context, &tester, &start, &clues, pool);
                Search::new(context, finalists, &start, &clues, &edits.edits).run(&mut report)?;
                report.weigh_evidence(start.varies);
            }
            // For a generated failure this has been said already.
            if report.may_have_lost_a_fix() && start.trials[0].is_own_case() {
                warn_of_guesses(plan, &tester, reporter)?;
            }
        }
    }
    report.elapsed = clock.elapsed();
    report.was_interrupted = clock.was_interrupted();
    report.notes = reporter.notes.clone();
    Ok(report)
}

/// Has the solution built with and without run-time checks at the same time, since both are needed
/// soon. Later steps find the builds in the cache, or else report why they fail.
fn build_both_ways(session: &Session, problem: &Problem, subject: &Subject) -> Result<()> {
    session.progress.begin("compiling", 0);
    session.map(
        &[Variant::Optimised, Variant::Diagnostic],
        |worker, variant| {
            if *variant == Variant::Diagnostic {
                build_with_checks(
                    session,
                    worker,
                    BuildRequest::solution(&subject.source, &problem.settings),
                )?;
            } else {
                let _ = session.build(worker, problem.build_request(&subject.source));
            }
            Ok(())
        },
    )?;
    Ok(())
}

/// Returns `None` if the edits are to be tested on the cases alone.
fn pool_of_inputs(plan: &SearchPlan, tester: &Tester, start: &Start) -> Result<Option<InputPool>> {
    // With nothing to judge its answers, an input of a guessed format shows too little.
    let shows_little = plan.spec_origin == SpecOrigin::InferredNow
        && tester.judging_tools().is_empty()
        && start.trials[0].is_own_case();
    if !plan.makes_inputs || shows_little {
        return Ok(None);
    }
    let mut pool = InputPool::new(plan, tester);
    pool.models = start.small_inputs(&plan.problem)?;
    Ok(Some(pool))
}

/// Unlike `judge stress`, this can do with the cases alone.
fn plan_search(
    session: &Session,
    mut problem: Problem,
    options: MutationOptions,
    reporter: &mut Reporter,
) -> Result<SearchPlan> {
    if problem.written_reference().is_none() {
        problem.tools.set(Role::Reference, None);
    }
    let options = options.for_search(options.time.mul_f64(FAILURE_SEARCH_SHARE), SHRINK_TIME);
    let has_input_maker = problem.tools.has(Role::Generator) || problem.spec.is_some();
    if !has_input_maker && problem.cases.is_empty() {
        let solution = sole_solution(&problem)?;
        return Err(Error::Unable(advice::no_cases(&problem, solution)));
    }
    if has_input_maker || infer_from_cases(&problem, &Statement::default()).is_ok() {
        SearchPlan::choose(session, problem, options, reporter)
    } else {
        Ok(SearchPlan::for_cases_alone(problem, options))
    }
}
