//! `judge stress`: searches for an input that a solution fails on, shrinks it and saves it.
//!
//! The solution's outputs are usually compared with those of the *reference*, a trusted solution.
//! The inputs come from a generator program, or from a *spec*, a description of their format.
//!
//! [`stress`] reads as the list of its steps:
//!
//! - `choose_tools.rs` decides what makes the inputs and what judges the outputs.
//! - `tester.rs` builds the programs and tests one input, and `self_checks.rs` has further runs.
//! - `own_cases.rs` tries the problem's cases, and `search.rs` tries generated inputs.
//! - `confirm.rs` runs a failure again, `shrink/` makes it smaller, and `explain.rs` reports it.
//!
//! In the search, `schedule.rs` says what each round tries, and `spec_inputs.rs` makes that from a
//! spec. `slow_reference.rs` lowers the limits in `input_caps.rs` when the reference cannot keep
//! up. `record.rs` keeps what the rounds find, and `coverage.rs` counts what they tried.
//!
//! `options.rs`, `events.rs` and `findings.rs` hold what goes in, what is shown on the way, and
//! what comes out.

mod choose_tools;
mod confirm;
mod coverage;
mod events;
mod explain;
mod findings;
mod input_caps;
mod options;
mod own_cases;
mod record;
mod schedule;
mod search;
mod self_checks;
mod shrink;
mod slow_reference;
mod spec_inputs;
mod tester;

use std::time::Instant;

pub use coverage::Coverage;
pub use events::{FurtherRuns, StressDisplay, StressEvent};
pub use findings::{FoundFailure, InputOrigin, SearchResult, Shrunk, StressFailure, StressReport};
pub use options::StressOptions;

use super::input_source::GeneratorArgs;
use super::spec_warnings::spec_warnings;
use crate::error::{Result, bail};
use crate::input::{Bounds, Spec, with_values_up_to};
use crate::judge::Session;
use crate::lang::Built;
use crate::problem::{Case, Problem, Role};
use crate::workspace::{AddedCase, CaseAdder, STRESS_PREFIX, Workspace, advice, sole_solution};
use choose_tools::{SpecOrigin, choose_tools};
use confirm::{Reruns, confirm};
use events::Reporter;
use explain::conclude_and_explain;
use own_cases::try_own_cases;
use schedule::Schedule;
use search::search;
use shrink::shrink_and_confirm;
use tester::Tester;

pub fn stress(
    session: &Session,
    workspace: &Workspace,
    mut problem: Problem,
    options: StressOptions,
    display: &dyn StressDisplay,
) -> Result<StressReport> {
    let reporter = &mut Reporter::new(display);
    let chosen = choose_tools(session, &mut problem, options, reporter)?;
    let problem = &problem;
    refuse_template_reference(problem)?;
    let spec: Option<Spec> = spec_to_search(problem, options)?;
    let bounds: Option<Bounds> = spec.as_ref().map(Bounds::of);
    let tester = &Tester::prepare(
        session,
        problem,
        bounds.as_ref(),
        chosen.spec_origin,
        options,
        reporter,
    )?;

    let search = find_failure(
        session,
        tester,
        problem,
        chosen.checker_of_cases,
        options,
        reporter,
    )?;
    let Some(found) = &search.found else {
        reporter.show(StressEvent::SearchEnded(&search))?;
        return Ok(final_report(tester, &search, None, reporter));
    };
    let own_case: Option<&Case> = problem.cases.iter().find(|case| found.origin.is_case(case));
    let mut reruns = Reruns::NONE;
    if own_case.is_none() {
        reruns = confirm(session, tester, found.args, &found.failure)?;
    }
    // A case that an earlier search has saved is as doubtful as it was then.
    let is_generated = own_case.is_none_or(|case| case.name.contains(STRESS_PREFIX));
    if is_generated {
        warn_of_illegal_inputs(problem, tester, reporter)?;
    }
    reporter.show(StressEvent::SearchEnded(&search))?;

    let shrunk = shrink_and_confirm(session, tester, found, reruns, options, reporter)?;
    let mut saved: Option<AddedCase> = None;
    if let Some(case) = own_case
        && !shrunk.is_smaller
    {
        saved = Some(AddedCase::existing(case));
    } else if chosen.spec_origin != SpecOrigin::InferredNow || options.saves_guessed_inputs {
        // An input from a spec that the user has not seen may well be illegal, so it is saved only
        // on request.
        saved = Some(save(workspace, problem, &shrunk)?);
    }
    if !is_generated && shrunk.is_smaller {
        warn_of_illegal_inputs(problem, tester, reporter)?;
    }
    reporter.show(StressEvent::Shrunk {
        shrunk: &shrunk,
        saved: saved.as_ref(),
    })?;

    let result = conclude_and_explain(session, tester, &shrunk, saved.as_ref(), reporter)?;
    let failure = StressFailure {
        args: found.args,
        origin: found.origin.clone(),
        shrunk,
        saved,
        result,
    };
    Ok(final_report(tester, &search, Some(failure), reporter))
}

/// Gives the spec that makes the inputs, with the user's limit on values. Returns `None` if a
/// generator makes them, or if nothing can.
fn spec_to_search(problem: &Problem, options: StressOptions) -> Result<Option<Spec>> {
    if let Some(generator) = problem.tools.get(Role::Generator) {
        if options.max_value.is_some() {
            bail!(
                "--max-value applies to a spec, but {} makes the inputs",
                generator.label,
                help = "lower the values in the generator, or remove it"
            );
        }
        return Ok(None);
    }
    match (problem.valid_spec(), options.max_value) {
        (Some(spec), Some(max_value)) => with_values_up_to(spec, max_value).map(Some),
        (spec, _) => Ok(spec.cloned()),
    }
}

/// Tries the problem's own cases, for half of the time at most, and then generated inputs.
fn find_failure(
    session: &Session,
    tester: &Tester,
    problem: &Problem,
    checker_of_cases: Option<Built>,
    options: StressOptions,
    reporter: &mut Reporter,
) -> Result<SearchResult> {
    reporter.show(StressEvent::SearchStarted {
        solution: &tester.solution.source.label,
        judging_tools: &tester.judging_tools(),
        further_runs: tester.self_checks.further_runs(),
    })?;
    let started = Instant::now();
    let own = try_own_cases(
        session,
        tester,
        problem,
        checker_of_cases,
        options.search_time / 2,
    )?;
    let failed_case = own.failed.map(|failed| FoundFailure {
        args: GeneratorArgs {
            seed: options.first_seed,
            size: options.usual_max_size(),
        },
        origin: InputOrigin::OwnCase(failed.label),
        failure: failed.failure,
    });
    let mut result = SearchResult::default();
    // A solution that is too slow for a large case may be wrong on a small input too, and that is
    // the more useful failure.
    if failed_case
        .as_ref()
        .is_none_or(|found| found.failure.exceeds_a_limit())
    {
        let schedule = Schedule {
            options,
            uses_spec: tester.spec_inputs.is_some(),
        };
        let time = options.search_time.saturating_sub(started.elapsed());
        result = search(session, tester, schedule, time, reporter)?;
    }
    result.found = result.found.or(failed_case);
    // A Ctrl-C has only ended the wait for a better failure than the one that is known.
    if result.found.is_some() {
        session.cancel.resume();
    }
    result.coverage.passed_cases = own.passed;
    result.coverage.all_cases = problem.cases.len() as u64;
    Ok(result)
}

/// Says that an input from the spec may break a rule that the spec lacks. This comes before the
/// failure is shown, since the solution may not be to blame.
fn warn_of_illegal_inputs(
    problem: &Problem,
    tester: &Tester,
    reporter: &mut Reporter,
) -> Result<()> {
    if let Some(spec) = tester.inputs.generating_spec() {
        for warning in spec_warnings(problem, spec) {
            reporter.add_note(warning)?;
        }
    }
    Ok(())
}

/// Fails if the reference is still the template from `judge new`, which disagrees with every
/// solution but the template of one.
fn refuse_template_reference(problem: &Problem) -> Result<()> {
    if let Some(reference) = problem.tools.get(Role::Reference)
        && reference.is_template
        && !sole_solution(problem)?.source.is_template
    {
        bail!(
            "{}",
            advice::only_a_template(reference).message().text,
            help = "write a slow, plainly right solution in it, or give --no-reference"
        );
    }
    Ok(())
}

fn save(workspace: &Workspace, problem: &Problem, shrunk: &Shrunk) -> Result<AddedCase> {
    let sample = &shrunk.valid.sample;
    CaseAdder::new(workspace, problem, STRESS_PREFIX)?.add(&sample.input, sample.answer.as_deref())
}

fn final_report(
    tester: &Tester,
    search: &SearchResult,
    failure: Option<StressFailure>,
    reporter: &Reporter,
) -> StressReport {
    StressReport {
        judging_tools: tester.judging_tools(),
        rounds: search.rounds,
        coverage: search.coverage.clone(),
        failure,
        notes: reporter.notes.clone(),
    }
}
