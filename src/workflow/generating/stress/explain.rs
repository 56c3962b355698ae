//! Reports the failure that a stress test has found and shrunk, as `judge run` would. It then looks
//! for the test that fails, if the input still holds several, and for the line that is the cause.

use super::events::{Reporter, StressEvent};
use super::findings::Shrunk;
use super::tester::Tester;
use crate::error::Result;
use crate::judge::{self, FailureToExplain, Session, conclude_on_one_case};
use crate::problem::Case;
use crate::results::SolutionResult;
use crate::workspace::AddedCase;

/// `saved` is the case that holds the shrunk input, unless that was not saved.
pub fn conclude_and_explain(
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
    if shrunk.was_interrupted || !reporter.wants_explanation() {
        return Ok(result);
    }
    if judge::may_have_failing_test(failure) {
        session.progress.begin("looking for the test", 0);
        let found =
            session.with_worker(|worker| judge::find_failing_test(session, worker, failure))?;
        if let Some(position) = result.leading_case
            && found.is_some()
        {
            result.cases[position].failing_test = found;
            reporter.show(StressEvent::TestNamed(&result))?;
        }
    }
    if judge::may_have_cause(failure) {
        session.progress.begin("looking for the cause", 0);
        let cause = session.with_worker(|worker| judge::find_cause(session, worker, failure))?;
        if let Some(cause) = cause {
            reporter.show(StressEvent::Explained(&cause))?;
            result.add_hint_to_leading_case(cause);
        }
    }
    Ok(result)
}
