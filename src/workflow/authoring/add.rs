//! Adds a case that the user gives.

use std::path::{Component, Path};

use super::accept::SHARED_ANSWER;
use crate::error::{Result, bail};
use crate::files::{Existing, already_exists, is_junk_file};
use crate::judge::{Session, prepare_one};
use crate::problem::{Case, Problem, Role};
use crate::workspace::{CaseAdder, Workspace, answer_path, shared_answers};

/// A place for a case, checked before the user pastes anything.
pub struct NewCase<'a> {
    problem: &'a Problem,
    /// `None` for the next free number.
    name: Option<String>,
    existing: Existing,
}

impl<'a> NewCase<'a> {
    pub fn at(
        workspace: &Workspace,
        problem: &'a Problem,
        typed: Option<&'a str>,
        existing: Existing,
    ) -> Result<Self> {
        let in_full = |name: &str| match problem.case_named(name) {
            Some(_) => name.to_owned(),
            None => format!("{}{name}", problem.placement.case_prefix),
        };
        let name = typed.map(case_name).transpose()?.map(in_full);
        if let Some(name) = &name {
            workspace.check_case_owner(problem, name)?;
        }
        match name.as_ref().and_then(|name| problem.case_named(name)) {
            Some(old) if existing == Existing::Keep => Err(already_exists(old.label.as_ref())),
            _ => Ok(Self {
                problem,
                name,
                existing,
            }),
        }
    }

    pub fn save(
        self,
        workspace: &Workspace,
        session: &Session,
        input: &[u8],
        answer: Option<&[u8]>,
    ) -> Result<Case> {
        let (
            Self {
                problem, existing, ..
            },
            name,
        ) = (&self, self.name.as_deref());
        let existing = *existing;
        let has_old_answer = name.is_some_and(|name| answer_path(problem, name).exists());
        if answer.is_none() && has_old_answer && existing == Existing::Replace {
            bail!(
                "the old answer would stay with the new input",
                help = "give the new answer with --output"
            );
        }
        if let Some(name) = name.filter(|_| has_old_answer)
            && shared_answers(problem)?.contains(&answer_path(problem, name))
        {
            bail!("cannot replace {name}: {SHARED_ANSWER}");
        }
        let (judge, []) = prepare_one(session, problem, &[Role::Validator], [])?;
        let case = Case::generated(input);
        if let Some(objection) = session.with_worker(|worker| judge.validate(worker, &case))? {
            bail!(
                "{}",
                objection.text,
                help = "nothing was added; mend the input or the validator"
            );
        }
        let Some(name) = name else {
            return CaseAdder::new(workspace, problem, "")?.append(input, answer);
        };
        let written = workspace.write_case(problem, name, input, answer, existing)?;
        written.ok_or_else(|| already_exists(workspace.label(&answer_path(problem, name)).as_ref()))
    }
}

pub fn case_name(typed: &str) -> Result<&str> {
    let name = typed.strip_suffix(".in").unwrap_or(typed);
    let is_plain = |part: Component| matches!(part, Component::Normal(part) if !is_junk_file(part));
    if name.is_empty() || name.ends_with('/') || !Path::new(name).components().all(is_plain) {
        bail!(
            "`{typed}` cannot be a case's name",
            help = "use a plain name, such as big_1, or group/name"
        );
    }
    crate::files::check_name(name).map(|()| name)
}
