//! Notes on the parts of a package that look as if they counted, and do not.

use super::data::{Data, SAMPLE, SECRET};
use crate::error::Result;
use crate::files::{files_below, lowercase_extension};
use crate::import::plan::{Package, programs_in};
use crate::text::count;

/// The folders of `data/` that test the validators and not the submissions.
const FOR_VALIDATORS: [&str; 6] = [
    "invalid_input",
    "invalid_answer",
    "invalid_output",
    "valid_output",
    "bad",
    "fuzz",
];

pub fn notes(package: &Package, data: &Data, has_validator: bool) -> Result<Vec<String>> {
    let mut notes = on_data(package)?;
    if !data.has_cases_in(SECRET) {
        notes.push(
            "data/secret has no cases: the package may have to generate them first".to_owned(),
        );
    }
    if !has_validator && !programs_in(&package.folder.join("output_validators"))?.is_empty() {
        notes
            .push("ignored output_validators/: problem.yaml lacks `validation: custom`".to_owned());
    }
    for path in programs_in(&package.folder.join("submissions"))? {
        if !path.is_dir() {
            let label = package.label(&path);
            notes.push(format!(
                "skipped {label}: it is in no folder, such as accepted/"
            ));
        }
    }
    let generators = package.read_if_there("generators/generators.yaml")?;
    let keys = [
        "output_validator_args",
        "output_validator_flags",
        "max_score",
        "accept_score",
    ];
    if let Some(key) = keys
        .iter()
        .find(|&&key| generators.contains(key) && !data.sets_any(&[key]))
    {
        notes.push(format!(
            "ignored `{key}` in generators/generators.yaml: generate data/, then import again"
        ));
    }
    Ok(notes)
}

fn on_data(package: &Package) -> Result<Vec<String>> {
    let mut outside: Vec<String> = Vec::new();
    let mut without_input: Vec<String> = Vec::new();
    for file in files_below(&package.folder.join("data"))? {
        let label = package.label(&file);
        let folder = label.split('/').nth(1).unwrap_or_default();
        let is_judged = folder == SAMPLE || folder == SECRET;
        let is_for_validators = FOR_VALIDATORS.iter().any(|name| folder.starts_with(name));
        match &*lowercase_extension(&file) {
            "in" if !is_judged && !is_for_validators => outside.push(label),
            "ans" if is_judged && !file.with_extension("in").is_file() => without_input.push(label),
            _ => {}
        }
    }
    let mut notes: Vec<String> = Vec::new();
    if let Some(first) = outside.first() {
        let inputs = count(outside.len(), "input");
        notes.push(format!(
            "skipped {inputs} outside data/sample and data/secret, such as {first}"
        ));
    }
    if let Some(first) = without_input.first() {
        let answers = count(without_input.len(), "answer");
        notes.push(format!("skipped {answers} with no input, such as {first}"));
    }
    Ok(notes)
}
