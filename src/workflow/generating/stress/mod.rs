//! `judge stress`: searches for an input that a solution fails on, shrinks it and saves it.
//!
//! The solution's outputs are usually compared with those of the *reference*, a trusted solution.
//! The inputs come from a generator program, or from a *spec*, a description of their format.
//!
//! [`stress`] reads as the list of its steps:
//!
//! - `plan.rs`, with `choose_tools.rs`, decides what makes the inputs and what judges the outputs.
//! - `tester.rs` builds the programs and tests one input, and `self_checks.rs` has further runs.
//! - `first_failure.rs` has `own_cases.rs` try the problem's cases, and `search.rs` generated
//!   inputs.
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
mod first_failure;
mod input_caps;
mod options;
mod own_cases;
mod plan;
mod record;
mod schedule;
mod search;
mod self_checks;
mod shrink;
mod slow_reference;
mod spec_inputs;
mod tester;

pub use coverage::Coverage;
pub use events::{FurtherRuns, StressDisplay, StressEvent};
pub use findings::{FoundFailure, InputOrigin, SearchResult, Shrunk, StressFailure, StressReport};
pub use options::StressOptions;

// `mutation/` finds and shrinks its failures with these steps too.
pub(super) use choose_tools::SpecOrigin;
pub(super) use confirm::Reruns;
pub(super) use events::Reporter;
pub(super) use findings::Failure;
pub(super) use first_failure::{find_failure, warn_of_illegal_inputs};
pub(super) use plan::SearchPlan;
pub(super) use schedule::{InputKind, LARGE_SIZES, Round, Schedule};
pub(super) use shrink::{shrink, shrink_and_confirm};
pub(super) use spec_inputs::RoundInput;
pub(super) use tester::Tester;

use crate::error::Result;
use crate::input::Bounds;
use crate::judge::Session;
use crate::problem::{Case, Problem};
use crate::workspace::{AddedCase, CaseAdder, STRESS_PREFIX, Workspace};
use confirm::confirm;
use explain::conclude_and_explain;

pub fn stress(
    session: &Session,
    workspace: &Workspace,
    problem: Problem,
    options: StressOptions,
    display: &dyn StressDisplay,
) -> Result<StressReport> {
    let reporter = &mut Reporter::new(display);
    let plan = &SearchPlan::choose(session, problem, options, reporter)?;
    let problem = &plan.problem;
    let bounds: Option<Bounds> = plan.bounds();
    let tester = &Tester::prepare(session, plan, bounds.as_ref(), reporter)?;

    let search = find_failure(session, tester, plan, reporter)?;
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
    } else if plan.spec_origin != SpecOrigin::InferredNow || options.saves_guessed_inputs {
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
