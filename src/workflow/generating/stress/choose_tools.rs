//! Decides what makes a stress test's inputs, and which of the problem's tools judge the outputs.
//!
//! The tools are the problem's own programs. A generator prints inputs, a reference is a trusted
//! solution that answers them, and a checker or an interactor judges the solution. With no
//! generator, inputs are made from a *spec*, a description of their format and bounds.

use super::events::{Reporter, StressEvent};
use super::options::StressOptions;
use crate::error::Result;
use crate::hint::Hint;
use crate::input::Statement;
use crate::judge::{Session, prepare_one};
use crate::lang::Built;
use crate::problem::{Case, Problem, Role};
use crate::workflow::authoring::spec::infer_from_cases;
use crate::workspace::{advice, sole_solution};

/// This many cases are tried, to find one on which the checker accepts the solution.
const CHECKER_TRIAL_CASES: usize = 3;

/// Where the problem's spec comes from.
#[derive(Clone, Copy, PartialEq)]
pub enum SpecOrigin {
    /// The spec is from the problem's spec file, which the user can read and correct, or else there
    /// is no spec.
    File,
    /// The spec is a guess from the problem's cases, made for this stress test alone.
    InferredNow,
}

pub struct ChosenTools {
    pub spec_origin: SpecOrigin,
    /// The problem's checker, if it was left out because it needs answers. It still judges the
    /// problem's own cases.
    pub checker_of_cases: Option<Built>,
}

/// Takes from `problem` the tools that must not take part, and gives it a spec if it has no other
/// way to make inputs.
pub fn choose_tools(
    session: &Session,
    problem: &mut Problem,
    options: StressOptions,
    reporter: &mut Reporter,
) -> Result<ChosenTools> {
    let mut chosen = ChosenTools {
        spec_origin: SpecOrigin::File,
        checker_of_cases: None,
    };
    if !options.uses_reference {
        problem.tools.set(Role::Reference, None);
    }
    if let Some(checker) = problem.tools.get(Role::Checker)
        && !problem.tools.has(Role::Reference)
        && !problem.tools.has(Role::Interactor)
        && let Some(built) = checker_that_needs_answers(session, problem)?
    {
        let note = format!(
            "{} is left out: it needs an answer for each input",
            checker.label
        );
        reporter.add_note(note.into())?;
        problem.tools.set(Role::Checker, None);
        chosen.checker_of_cases = Some(built);
    }
    problem.variant = options.variant;

    let has_input_maker = problem.tools.has(Role::Generator) || problem.spec.is_some();
    let must_infer_spec = !has_input_maker && !problem.cases.is_empty();
    // A problem that cannot even make inputs gets the error about that, and needs no note.
    if options.uses_reference
        && (has_input_maker || must_infer_spec)
        && !problem.tools.can_judge_new_inputs()
    {
        reporter.add_note(advice::no_tool(problem, Role::Reference).message())?;
    }
    if !must_infer_spec {
        return Ok(chosen);
    }
    let spec = infer_from_cases(problem, &Statement::default())?;
    reporter.show(StressEvent::SpecInferred(&spec))?;
    problem.spec = Some(Ok(spec));
    chosen.spec_origin = SpecOrigin::InferredNow;
    Ok(chosen)
}

/// Gives the built checker if it rejects, when it is given no answer, an output that it accepts
/// when it is given one. With no reference to supply answers, it would reject right outputs.
fn checker_that_needs_answers(session: &Session, problem: &Problem) -> Result<Option<Built>> {
    let request = problem.build_request(&sole_solution(problem)?.source);
    let (judge, [solution]) = prepare_one(session, problem, &[Role::Checker], [request])?;
    let answered_cases = problem.cases.iter().filter(|case| case.answer.is_some());
    session.with_worker(|worker| {
        for case in answered_cases.take(CHECKER_TRIAL_CASES) {
            if judge
                .judge_without_validating(worker, &solution, case)?
                .finding
                .passed()
            {
                let unanswered = Case {
                    answer: None,
                    ..case.clone()
                };
                let result = judge.judge_without_validating(worker, &solution, &unanswered)?;
                if result.finding.hints.contains(&Hint::CheckerHadNoAnswer) {
                    return Ok(judge.tools.get(Role::Checker).cloned());
                }
                break;
            }
        }
        Ok(None)
    })
}
