//! `judge accept`: saves a trusted program's outputs as the answers of a problem's cases.
//!
//! The trusted program is the problem's *reference*, a solution that is kept for this purpose, such
//! as a brute force. With no reference, it is the problem's only solution.

use std::path::PathBuf;

use crate::compile::BuildRequest;
use crate::error::Result;
use crate::files::Existing;
use crate::judge::{CaseJudge, Session, TrustedAnswer, Worker, prepare_one};
use crate::problem::{Case, Problem, Role};
use crate::results::CaseResult;
use crate::workspace::{advice, answer_path, linked_answer_files, sole_solution, write_answer};

/// Why an answer cannot be replaced if a link gives its file a second name.
pub const SHARED_ANSWER: &str =
    "its answer file is shared with another case through a link: remove the link first";
/// This much of each answer is kept, to be shown to the user.
const PREVIEW_BYTES: usize = 4096;

pub struct AcceptReport {
    /// The path of the program that gave the answers.
    pub trusted_program: String,
    pub cases: Vec<AcceptResult>,
}

/// What became of one case that needed an answer.
pub enum AcceptResult {
    Written {
        path: PathBuf,
        preview: Vec<u8>,
    },
    /// The problem's interactor leaves no output that an answer could be compared with.
    NeedsNoAnswer,
    /// The case is unfit to get an answer. The text names it, and says why.
    Refused(String),
    /// The trusted program crashed or exceeded a limit, or the problem's checker rejected its
    /// output.
    Failed(Box<CaseResult>),
}

/// Writes the missing answers, or all answers with `Existing::Replace`. Returns `None` if no case
/// needs one.
pub fn accept(
    session: &Session,
    problem: &Problem,
    existing: Existing,
) -> Result<Option<AcceptReport>> {
    let needs_answer = |case: &&Case| existing == Existing::Replace || case.answer.is_none();
    let cases: Vec<&Case> = problem.cases.iter().filter(needs_answer).collect();
    if cases.is_empty() {
        return Ok(None);
    }
    let request = match problem.tools.get(Role::Reference) {
        Some(reference) => BuildRequest::tool(reference, &problem.settings),
        None => problem.build_request(&sole_solution(problem)?.source),
    };
    // A template is a file that `judge new` made and nobody has filled in.
    if request.source.is_template {
        return Err(advice::only_a_template(request.source));
    }
    let (judge, [trusted]) = prepare_one(session, problem, Role::JUDGING, [request])?;
    let linked_answer_files = linked_answer_files(problem)?;

    session.progress.begin("answering", cases.len());
    let results = session.map(&cases, |worker, case| {
        let refused = |reason: &str| AcceptResult::Refused(format!("{}: {reason}", case.label));
        if let Some(fault) = fault_in_input(&judge, worker, case)? {
            return Ok(refused(&fault));
        }
        let mut answer = match judge.answer_from(worker, &trusted, case)? {
            TrustedAnswer::Given(answer) => answer,
            TrustedAnswer::Failed(result) => return Ok(AcceptResult::Failed(result)),
        };
        if answer.is_empty() && judge.tools.has(Role::Interactor) {
            return Ok(AcceptResult::NeedsNoAnswer);
        }
        // Changing an answer file that is linked to another case's would change that case too.
        if linked_answer_files.contains(&answer_path(problem, &case.name))
            && !case.answer_matches(&answer, &problem.settings)?
        {
            return Ok(refused(SHARED_ANSWER));
        }
        let path = write_answer(problem, &case.name, &answer, existing)?;
        answer.truncate(PREVIEW_BYTES);
        answer.shrink_to_fit();
        Ok(AcceptResult::Written {
            path,
            preview: answer,
        })
    })?;
    Ok(Some(AcceptReport {
        trusted_program: trusted.label,
        cases: results,
    }))
}

/// Says what is wrong with the case's input, if anything: the case has two input files that differ,
/// or the problem's validator (its program for checking inputs) rejects it.
fn fault_in_input(judge: &CaseJudge, worker: &mut Worker, case: &Case) -> Result<Option<String>> {
    if let Some(conflict) = &case.conflict
        && !conflict.is_in_answers
    {
        return Ok(Some(conflict.text.clone()));
    }
    Ok(judge.validate(worker, case)?.map(|failure| failure.text))
}
