//! Finds the first input that a solution fails on, among the problem's cases or generated inputs.
//!
//! Those come from a generator program, or from a *spec*, which describes their format.

use std::time::Instant;

use super::events::{Reporter, StressEvent};
use super::findings::{FoundFailure, InputOrigin, SearchResult};
use super::own_cases::try_own_cases;
use super::plan::SearchPlan;
use super::schedule::Schedule;
use super::search::search;
use super::tester::Tester;
use crate::error::Result;
use crate::judge::Session;
use crate::problem::Problem;
use crate::workflow::generating::input_source::GeneratorArgs;
use crate::workflow::generating::spec_warnings::spec_warnings;

/// Tries the problem's own cases, for half of the time at most, and then generated inputs.
pub fn find_failure(
    session: &Session,
    tester: &Tester,
    plan: &SearchPlan,
    reporter: &mut Reporter,
) -> Result<SearchResult> {
    let (problem, options) = (&plan.problem, plan.options);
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
        plan.checker_of_cases.clone(),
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
    if plan.makes_inputs
        && failed_case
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
pub fn warn_of_illegal_inputs(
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
