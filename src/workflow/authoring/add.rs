//! `judge add`: saves an input that the user gives, and perhaps its answer, as a case.

use std::path::{Component, Path};

use super::accept::SHARED_ANSWER;
use crate::error::{Result, bail};
use crate::files::{Existing, already_exists, check_name, is_junk_file};
use crate::judge::{Session, prepare_one};
use crate::problem::{Case, Problem, Role};
use crate::workspace::{CaseAdder, Workspace, answer_path, linked_answer_files};

/// The place for a new case. It is checked first, so that the user pastes nothing in vain.
pub struct NewCase<'a> {
    workspace: &'a Workspace,
    problem: &'a Problem,
    /// With no name, the case gets the next free number.
    name: Option<String>,
    existing: Existing,
}

impl<'a> NewCase<'a> {
    /// Checks the name that the user typed, if any. Nothing is written yet.
    pub fn plan(
        workspace: &'a Workspace,
        problem: &'a Problem,
        typed_name: Option<&str>,
        existing: Existing,
    ) -> Result<Self> {
        let Some(typed_name) = typed_name else {
            return Ok(Self {
                workspace,
                problem,
                name: None,
                existing,
            });
        };
        let mut name = case_name(typed_name)?.to_owned();
        // Where cases lie beside the sources, a case's name starts with the problem's: the case
        // `big` of the problem `a` is called `a_big`. Elsewhere the prefix is empty.
        if problem.case_named(&name).is_none() {
            name.insert_str(0, &problem.placement.case_prefix);
        }
        workspace.check_case_owner(problem, &name)?;
        if let Some(old) = problem.case_named(&name)
            && existing == Existing::Keep
        {
            return Err(already_exists(old.label.as_ref()));
        }
        Ok(Self {
            workspace,
            problem,
            name: Some(name),
            existing,
        })
    }

    /// Writes the case, unless the problem's validator (its program for checking inputs) rejects
    /// it.
    pub fn save(self, session: &Session, input: &[u8], answer: Option<&[u8]>) -> Result<Case> {
        let Self {
            workspace,
            problem,
            existing,
            ..
        } = self;
        if let Some(name) = &self.name {
            self.check_old_answer(name, answer)?;
        }
        validate_input(session, problem, input)?;
        let Some(name) = &self.name else {
            return CaseAdder::new(workspace, problem, "")?.append(input, answer);
        };
        // `None` means that a file of the case exists, and may not be replaced.
        match workspace.write_case(problem, name, input, answer, existing)? {
            Some(case) => Ok(case),
            None => Err(already_exists(
                workspace.label(&answer_path(problem, name)).as_ref(),
            )),
        }
    }

    /// Refuses to leave an old answer with a new input, or to replace an answer file that a link
    /// shares with another case.
    fn check_old_answer(&self, name: &str, new_answer: Option<&[u8]>) -> Result<()> {
        let old_answer = answer_path(self.problem, name);
        if !old_answer.exists() {
            return Ok(());
        }
        if new_answer.is_none() && self.existing == Existing::Replace {
            bail!(
                "the old answer would stay with the new input",
                help = "give the new answer with --output"
            );
        }
        if linked_answer_files(self.problem)?.contains(&old_answer) {
            bail!("cannot replace {name}: {SHARED_ANSWER}");
        }
        Ok(())
    }
}

fn validate_input(session: &Session, problem: &Problem, input: &[u8]) -> Result<()> {
    let (judge, []) = prepare_one(session, problem, &[Role::Validator], [])?;
    let case = Case::generated(input);
    if let Some(failure) = session.with_worker(|worker| judge.validate(worker, &case))? {
        bail!(
            "{}",
            failure.text,
            help = "nothing was added; correct the input or the validator"
        );
    }
    Ok(())
}

/// Checks a name that the user typed for a case, and drops any `.in` from its end.
pub fn case_name(typed: &str) -> Result<&str> {
    let name = typed.strip_suffix(".in").unwrap_or(typed);
    let is_plain = |part: Component| matches!(part, Component::Normal(part) if !is_junk_file(part));
    if name.is_empty() || name.ends_with('/') || !Path::new(name).components().all(is_plain) {
        bail!(
            "`{typed}` cannot be a case's name",
            help = "use a plain name, such as big_1, or group/name"
        );
    }
    check_name(name)?;
    Ok(name)
}
