//! Checks inputs against a problem's validator and its spec.

use std::path::PathBuf;

use crate::error::{Result, bail};
use crate::files::{Data, Shown};
use crate::input::{Text, first_violation};
use crate::judge::{Session, ValidationFailure, prepare_one};
use crate::problem::{Case, Problem, Role};

/// Each input's label, and what is wrong with it. No `files` means all the cases.
pub fn validate(
    session: &Session,
    problem: &Problem,
    files: &[PathBuf],
) -> Result<Vec<(String, Vec<ValidationFailure>)>> {
    let (name, spec) = (&problem.name, problem.spec.clone().transpose()?);
    if spec.is_none() && !problem.tools.has(Role::Validator) {
        bail!(
            "{name} has neither a spec nor a validator",
            help = "`judge spec {name}` infers a spec"
        );
    }
    let of_file = |path: &PathBuf| Case {
        label: path.shown(),
        input: Data::File(path.clone()),
        ..Case::generated(b"")
    };
    let cases: Vec<Case> = if files.is_empty() {
        problem.cases.clone()
    } else {
        files.iter().map(of_file).collect()
    };
    if cases.is_empty() {
        bail!("{name} has no cases", help = "name the files to check");
    }
    let (judge, []) = prepare_one(session, problem, &[Role::Validator], [])?;
    session.progress.begin("validating", cases.len());
    session.map(&cases, |worker, case| {
        let text = spec
            .as_ref()
            .map(|_| case.read_input(&problem.settings))
            .transpose()?;
        let fault = spec
            .as_ref()
            .zip(text)
            .and_then(|(spec, text)| first_violation(spec, &Text::parse(&text)));
        let of_spec = fault.map(|fault| ValidationFailure {
            text: fault.to_string(),
            is_validator_broken: false,
        });
        Ok((
            case.label.clone(),
            of_spec
                .into_iter()
                .chain(judge.validate(worker, case)?)
                .collect(),
        ))
    })
}
