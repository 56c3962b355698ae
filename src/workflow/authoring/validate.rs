//! `judge validate`: checks inputs against a problem's spec and its validator.
//!
//! The spec is a description of the input's format and bounds. The validator is a program of the
//! problem's that reads an input, and accepts or rejects it. Either may be missing. A *strict*
//! check also demands exact white space, as an online judge does of a hack.

use std::path::PathBuf;

use crate::error::{Result, bail};
use crate::files::{Data, ReadMode, Shown};
use crate::input::{Text, Violation, first_violation, strict_violations};
use crate::judge::{Session, ValidationFailure, prepare_one};
use crate::problem::{Case, Problem, Role, open_case_file};

pub struct ValidatedInput {
    /// The input's path.
    pub label: String,
    /// The spec and the validator each give one failure at most, and a strict check gives one of
    /// each kind. A valid input has none.
    pub failures: Vec<ValidationFailure>,
}

#[derive(Clone, Copy, PartialEq)]
pub enum WhiteSpace {
    /// Any spacing will do, and the file is read as it is for judging.
    Free,
    /// The file's own bytes have to be just what a strict validator takes.
    Exact,
}

/// Checks the `files`, or all of the problem's cases if there are none.
pub fn validate(
    session: &Session,
    problem: &Problem,
    files: &[PathBuf],
    white_space: WhiteSpace,
) -> Result<Vec<ValidatedInput>> {
    let name = &problem.name;
    let spec = problem.valid_spec_or_error()?;
    if spec.is_none() && !problem.tools.has(Role::Validator) && white_space == WhiteSpace::Free {
        bail!(
            "{name} has neither a spec nor a validator",
            help = "`judge spec {name}` infers a spec"
        );
    }
    let cases: Vec<Case> = if files.is_empty() {
        problem.cases.clone()
    } else {
        files.iter().cloned().map(case_with_input).collect()
    };
    if cases.is_empty() {
        bail!("{name} has no cases", help = "name the files to check");
    }
    let (judge, []) = prepare_one(session, problem, &[Role::Validator], [])?;
    session.progress.begin("validating", cases.len());
    session.map(&cases, |worker, case| {
        let mut violations: Vec<Violation> = Vec::new();
        if let Some(spec) = spec {
            let input = Text::parse(&case.read_input(&problem.settings)?);
            violations.extend(first_violation(spec, &input));
        }
        if white_space == WhiteSpace::Exact {
            let mut stored: Vec<u8> = Vec::new();
            let mut file = open_case_file(&case.input, ReadMode::Raw)?;
            file.reader.read_to_end(&mut stored)?;
            violations.extend(strict_violations(spec, &stored));
        }
        let mut failures: Vec<ValidationFailure> = Vec::new();
        for violation in violations {
            failures.push(ValidationFailure {
                text: violation.to_string(),
                is_validator_broken: false,
            });
        }
        if let Some(failure) = judge.validate(worker, case)? {
            failures.push(failure);
        }
        Ok(ValidatedInput {
            label: case.label.clone(),
            failures,
        })
    })
}

/// Wraps a file that the user named in a case with no answer.
fn case_with_input(path: PathBuf) -> Case {
    Case {
        label: path.shown(),
        input: Data::File(path),
        ..Case::generated(b"")
    }
}
