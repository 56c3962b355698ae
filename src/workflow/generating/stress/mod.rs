//! `judge stress`: searches for an input that a solution fails on, shrinks it and saves it.
//!
//! The solution's outputs are usually compared with those of the *reference*, a trusted solution.
//! The inputs come from a generator program, or from a *spec*, a description of their format.
//!
//! [`stress`] reads as the list of its steps:
//!
//! - `choose_tools.rs` decides what makes the inputs and what judges the outputs.
//! - `tester.rs` builds the programs and tests one input, with `self_checks.rs` if there is no
//!   reference.
//! - `search.rs` finds a failure, `confirm.rs` runs it again, and `shrink.rs` makes it smaller.
//!
//! `options.rs`, `events.rs` and `findings.rs` hold what goes in, what is shown on the way, and
//! what comes out.

mod choose_tools;
mod confirm;
mod events;
mod findings;
mod options;
mod search;
mod self_checks;
mod shrink;
mod tester;

pub use events::{StressDisplay, StressEvent};
pub use findings::{FoundFailure, SearchResult, Shrunk, StressFailure, StressReport};
pub use options::StressOptions;
pub use self_checks::SelfChecks;

use super::spec_warnings::spec_warnings;
use crate::error::{Error, Result};
use crate::judge::{self, FailureToExplain, Session, conclude_on_one_case};
use crate::problem::{Case, Problem, Role};
use crate::results::SolutionResult;
use crate::workspace::{AddedCase, CaseAdder, STRESS_PREFIX, Workspace, advice};
use choose_tools::{SpecOrigin, choose_tools};
use confirm::{Reruns, confirm};
use events::Reporter;
use search::search;
use tester::Tester;

pub fn stress(
    session: &Session,
    workspace: &Workspace,
    mut problem: Problem,
    options: StressOptions,
    display: &dyn StressDisplay,
) -> Result<StressReport> {
    let reporter = &mut Reporter::new(display);
    let spec_origin = choose_tools(session, &mut problem, options, reporter)?;
    let problem = &problem;
    let tester = &Tester::prepare(session, problem, spec_origin, reporter)?;

    let search = search(session, tester, options, reporter)?;
    let Some(found) = &search.found else {
        reporter.show(StressEvent::SearchEnded(&search))?;
        return Ok(final_report(tester, &search, None, reporter));
    };
    refuse_template_reference(problem)?;
    let reruns = confirm(session, tester, found.args, &found.failure)?;
    reporter.show(StressEvent::SearchEnded(&search))?;

    let shrunk = shrink_and_confirm(session, tester, found, reruns, options, reporter)?;
    // An input from a spec that the user has not seen may well be illegal, so it is saved only on
    // request.
    let mut saved: Option<AddedCase> = None;
    if spec_origin != SpecOrigin::InferredNow || options.saves_guessed_inputs {
        saved = Some(save(workspace, problem, &shrunk)?);
    }
    reporter.show(StressEvent::Shrunk {
        shrunk: &shrunk,
        saved: saved.as_ref(),
    })?;

    let result = conclude_and_explain(session, tester, &shrunk, saved.as_ref(), reporter)?;
    if let Some(spec) = tester.inputs.generating_spec() {
        for warning in spec_warnings(spec) {
            reporter.add_note(warning)?;
        }
    }
    let failure = StressFailure {
        args: found.args,
        shrunk,
        saved,
        result,
    };
    Ok(final_report(tester, &search, Some(failure), reporter))
}

/// Fails if the reference is still the template from `judge new`. That disagrees with every
/// solution, so the failure that was found means nothing.
fn refuse_template_reference(problem: &Problem) -> Result<()> {
    match problem.tools.get(Role::Reference) {
        Some(reference) if reference.is_template => Err(advice::only_a_template(reference)),
        _ => Ok(()),
    }
}

/// Shrinks the failure, and checks that the smaller one repeats too. `reruns` are those of the
/// failure as it was found.
fn shrink_and_confirm(
    session: &Session,
    tester: &Tester,
    found: &FoundFailure,
    mut reruns: Reruns,
    options: StressOptions,
    reporter: &mut Reporter,
) -> Result<Shrunk> {
    let mut shrunk = shrink::shrink(session, tester, found, options)?;
    // A Ctrl-C while shrinking means "that is small enough", so the work goes on.
    shrunk.was_interrupted = session.cancel.check().is_err();
    session.cancel.resume();
    if shrunk.valid.sample.input != found.failure.sample.input {
        match confirm(session, tester, found.args, &shrunk.valid) {
            Ok(later_reruns) => {
                // A solution that varied on either input is one that varies.
                if later_reruns.have_varied() || !reruns.have_varied() {
                    reruns = later_reruns;
                }
            }
            // The user will not wait for the smaller input to be confirmed, so the first is kept.
            Err(Error::Cancelled) => {
                shrunk.valid = found.failure.clone();
                shrunk.is_complete = false;
                shrunk.was_interrupted = true;
            }
            Err(error) => return Err(error),
        }
    }
    if reruns.have_varied() {
        reporter.add_note(reruns.warning(&tester.solution.source.label))?;
    }
    Ok(shrunk)
}

fn save(workspace: &Workspace, problem: &Problem, shrunk: &Shrunk) -> Result<AddedCase> {
    let sample = &shrunk.valid.sample;
    CaseAdder::new(workspace, problem, STRESS_PREFIX)?.add(&sample.input, sample.answer.as_deref())
}

/// Shows the failure as `judge run` would, and then looks for the line that causes it.
fn conclude_and_explain(
    session: &Session,
    tester: &Tester,
    shrunk: &Shrunk,
    saved: Option<&AddedCase>,
    reporter: &Reporter,
) -> Result<SolutionResult> {
    let case: Case = match saved {
        Some(saved) => saved.case.clone(),
        None => Case::generated(&shrunk.valid.sample.input),
    };
    let mut case_result = shrunk.valid.result.clone();
    case_result.name.clone_from(&case.name);
    case_result.path.clone_from(&case.label);
    let judge = &tester.inputs.judge;
    let root = &session.builder.places.root;
    let mut result = conclude_on_one_case(
        judge,
        tester.solution,
        &tester.built,
        case_result.clone(),
        root,
    );
    reporter.show(StressEvent::Judged(&result))?;

    let failure = FailureToExplain {
        judge,
        source: &tester.solution.source,
        failed_build: &tester.built,
        case: &case,
        result: &case_result,
    };
    if !shrunk.was_interrupted && judge::is_explainable(failure) && reporter.wants_explanation() {
        session.progress.begin("looking for the cause", 0);
        let explanation = session.with_worker(|worker| judge::explain(session, worker, failure))?;
        if let Some(explanation) = explanation {
            reporter.show(StressEvent::Explained(&explanation))?;
            result.add_hint_to_leading_case(explanation);
        }
    }
    Ok(result)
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
        failure,
        notes: reporter.notes.clone(),
    }
}
