//! Tells the user of the parts of an ICPC/Kattis package that look as if they took part in judging,
//! but do not.

use std::path::Path;

use super::data::{SAMPLE, SECRET, TestData};
use crate::error::Result;
use crate::files::{files_below, lowercase_extension};
use crate::import::package::{Package, programs_in};
use crate::import::plan::Plan;
use crate::text::count;

/// A folder of `data/` whose name starts with one of these tests the validators, and not the
/// submissions.
const VALIDATOR_TEST_FOLDERS: [&str; 6] = [
    "invalid_input",
    "invalid_answer",
    "invalid_output",
    "valid_output",
    "bad",
    "fuzz",
];

/// These keys change verdicts or scores, but only once they have been generated into `data/`.
const GENERATED_KEYS: [&str; 4] = [
    "output_validator_args",
    "output_validator_flags",
    "max_score",
    "accept_score",
];

pub fn add_notes(
    package: &Package,
    data: &TestData,
    output_validator: Option<&Path>,
    plan: &mut Plan,
) -> Result<()> {
    note_stray_case_files(package, plan)?;
    if !data.has_cases_in(SECRET) {
        plan.add_note("data/secret has no cases: the package may have to generate them first");
    }
    if output_validator.is_none()
        && !programs_in(&package.folder.join("output_validators"))?.is_empty()
    {
        plan.add_note("ignored output_validators/: problem.yaml lacks `validation: custom`");
    }
    for path in programs_in(&package.folder.join("submissions"))? {
        if !path.is_dir() {
            let label = package.label(&path);
            plan.add_note(format!(
                "skipped {label}: a submission has to be in a folder, such as accepted/"
            ));
        }
    }
    note_ungenerated_key(package, data, plan)
}

/// Notes the inputs that are in no folder of cases, and the answers that have no input.
fn note_stray_case_files(package: &Package, plan: &mut Plan) -> Result<()> {
    let mut stray_inputs: Vec<String> = Vec::new();
    let mut stray_answers: Vec<String> = Vec::new();
    for file in files_below(&package.folder.join("data"))? {
        let label = package.label(&file);
        // The label is such as `data/secret/1.in`.
        let folder = label.split('/').nth(1).unwrap_or_default();
        let is_judged = folder == SAMPLE || folder == SECRET;
        let is_validator_test = VALIDATOR_TEST_FOLDERS
            .iter()
            .any(|name| folder.starts_with(name));
        match lowercase_extension(&file).as_str() {
            "in" if !is_judged && !is_validator_test => stray_inputs.push(label),
            "ans" if is_judged && !file.with_extension("in").is_file() => stray_answers.push(label),
            _ => {}
        }
    }
    if let Some(first) = stray_inputs.first() {
        let inputs = count(stray_inputs.len(), "input");
        plan.add_note(format!(
            "skipped {inputs} outside data/sample and data/secret, such as {first}"
        ));
    }
    if let Some(first) = stray_answers.first() {
        let answers = count(stray_answers.len(), "answer");
        plan.add_note(format!("skipped {answers} with no input, such as {first}"));
    }
    Ok(())
}

/// Notes the first key that is in `generators.yaml` but not in `data/`. It shows that `data/` has
/// yet to be generated from that file.
fn note_ungenerated_key(package: &Package, data: &TestData, plan: &mut Plan) -> Result<()> {
    let generators = package.read_optional_text("generators/generators.yaml")?;
    for key in GENERATED_KEYS {
        if generators.contains(key) && !data.sets_any(&[key]) {
            plan.add_note(format!(
                "ignored `{key}` in generators/generators.yaml: generate data/, then import again"
            ));
            break;
        }
    }
    Ok(())
}
