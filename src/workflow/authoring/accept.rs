//! Writes answers from a trusted program.

use std::path::PathBuf;

use crate::compile::BuildRequest;
use crate::error::Result;
use crate::files::Existing;
use crate::judge::{Session, TrustedAnswer, prepare_one};
use crate::problem::{Case, Problem, Role};
use crate::results::CaseResult;
use crate::workspace::{advice, answer_path, shared_answers, sole_solution, write_answer};

pub const SHARED_ANSWER: &str =
    "a link makes its answer that of another case too: remove the link first";
const KEPT_BYTES: usize = 4096;

pub enum Outcome {
    /// The answer's path, and its start.
    Written(PathBuf, Vec<u8>),
    /// An interactor that leaves nothing to compare.
    Needless,
    /// Which case, and what is wrong with it.
    Invalid(String),
    Failed(Box<CaseResult>),
}

/// Returns the label of the reference, or else the solution, and what it made of each case that needs an answer.
pub fn accept(
    session: &Session,
    problem: &Problem,
    existing: Existing,
) -> Result<Option<(String, Vec<Outcome>)>> {
    let is_wanted = |case: &&Case| existing == Existing::Replace || case.answer.is_none();
    let wanted: Vec<&Case> = problem.cases.iter().filter(is_wanted).collect();
    if wanted.is_empty() {
        return Ok(None);
    }
    let request = match problem.tools.get(Role::Reference) {
        Some(reference) => BuildRequest::tool(reference, &problem.settings),
        None => problem.request(&sole_solution(problem)?.source),
    };
    if request.source.is_template {
        return Err(advice::only_a_template(request.source));
    }
    let (judge, [trusted]) = prepare_one(session, problem, Role::JUDGING, [request])?;
    let shared = shared_answers(problem)?;
    session.progress.begin("answering", wanted.len());
    let outcomes = session.map(&wanted, |worker, case| {
        let conflict = case
            .conflict
            .clone()
            .filter(|conflict| !conflict.is_in_answers)
            .map(|conflict| conflict.text);
        if let Some(reason) = conflict.or(judge.validate(worker, case)?.map(|failure| failure.text))
        {
            return Ok(Outcome::Invalid(format!("{}: {reason}", case.label)));
        }
        match judge.answer_from(worker, &trusted, case)? {
            TrustedAnswer::Failed(result) => Ok(Outcome::Failed(result)),
            TrustedAnswer::Given(answer)
                if answer.is_empty() && judge.tools.has(Role::Interactor) =>
            {
                Ok(Outcome::Needless)
            }
            TrustedAnswer::Given(answer)
                if shared.contains(&answer_path(problem, &case.name))
                    && !case.has_answer(&answer, &problem.settings)? =>
            {
                Ok(Outcome::Invalid(format!("{}: {SHARED_ANSWER}", case.label)))
            }
            TrustedAnswer::Given(answer) => {
                let path = write_answer(problem, &case.name, &answer, existing)?;
                Ok(Outcome::Written(
                    path,
                    answer[..answer.len().min(KEPT_BYTES)].to_vec(),
                ))
            }
        }
    })?;
    Ok(Some((trusted.label, outcomes)))
}
