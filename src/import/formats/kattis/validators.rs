//! Adds an ICPC/Kattis package's validators to the plan, with the arguments that each case gives
//! them.
//!
//! The format's *output validator* is what the judge calls a checker, or an interactor if the
//! problem is interactive. Its *input validator* is what the judge calls just the validator.

use std::path::{Path, PathBuf};

use yaml_rust2::Yaml;

use super::data::TestData;
use super::default_validator;
use super::manifest::{Manifest, Version};
use crate::error::Result;
use crate::import::errors::{incomplete, unsupported};
use crate::import::package::{Package, file_name_of, programs_in, yaml};
use crate::import::plan::Plan;
use crate::import::problem_file::{CaseSettings, Setting, toml_strings};
use crate::problem::Role;

// Each of these is one key, in its current and its legacy spelling.
const OUTPUT_ARGS_KEY: [&str; 2] = ["output_validator_args", "output_validator_flags"];
const INPUT_ARGS_KEY: [&str; 2] = ["input_validator_args", "input_validator_flags"];

/// Adds both validators. Returns the path of the output validator, or `None` if the package uses
/// the default one.
pub fn add_validators(
    package: &Package,
    manifest: &Manifest,
    data: &TestData,
    plan: &mut Plan,
) -> Result<Option<PathBuf>> {
    plan.settings.set("protocol", "kattis");
    let output_validator = find_output_validator(package, manifest)?;
    if let Some(path) = &output_validator {
        let role = if manifest.has_kind("interactive") {
            Role::Interactor
        } else {
            Role::Checker
        };
        plan.add_tool(package, role, path)?;
    }
    let input_validator = add_input_validator(package, plan)?;

    let mut per_case: Vec<CaseSettings> = Vec::new();
    for case in &data.cases {
        let mut settings = output_settings(case, manifest, data, output_validator.as_deref())?;
        if let Some(path) = &input_validator {
            let args = arguments_for(Some(path), data.inherited(case, &INPUT_ARGS_KEY));
            settings.push(Setting::new("validator_args", toml_strings(&args)));
        }
        per_case.push(CaseSettings {
            case: case.clone(),
            settings,
        });
    }
    plan.settings.set_per_case(&per_case);
    Ok(output_validator)
}

/// Finds the package's own output validator. In the current format it is `output_validator/`, and
/// in the legacy one it is the only program in `output_validators/`.
fn find_output_validator(package: &Package, manifest: &Manifest) -> Result<Option<PathBuf>> {
    let folder = package.folder.join("output_validator");
    if folder.is_dir() {
        // Some packages have the program one folder further down.
        if let [inner] = &programs_in(&folder)?[..]
            && inner.is_dir()
        {
            return Ok(Some(inner.clone()));
        }
        return Ok(Some(folder));
    }

    let mut candidates = programs_in(&package.folder.join("output_validators"))?;
    let kind_that_needs_one = ["interactive", "multi-pass", "custom"]
        .into_iter()
        .find(|kind| manifest.has_kind(kind));
    // The legacy format ignores `output_validators/` unless `problem.yaml` asks for one.
    if kind_that_needs_one.is_none() && manifest.version == Version::Legacy {
        return Ok(None);
    }
    if let Some(kind) = kind_that_needs_one
        && candidates.is_empty()
    {
        return Err(incomplete(format!(
            "problem.yaml says `{kind}`, but the package has no output validator"
        )));
    }
    if candidates.len() > 1 {
        return Err(unsupported("several output validators"));
    }
    Ok(candidates.pop())
}

/// Adds the first input validator that the judge can run, since a problem has only one.
fn add_input_validator(package: &Package, plan: &mut Plan) -> Result<Option<PathBuf>> {
    let mut candidates = programs_in(&package.folder.join("input_validators"))?;
    candidates.extend(programs_in(
        &package.folder.join("input_format_validators"),
    )?);
    let mut chosen: Option<PathBuf> = None;
    for path in candidates {
        let label = package.label(&path);
        if chosen.is_some() {
            plan.note_extra_validator(&label);
        } else if plan.try_add_tool(package, Role::Validator, &path)? {
            chosen = Some(path);
        } else {
            plan.note_unknown_language(&label);
        }
    }
    Ok(chosen)
}

/// Returns the settings by which the output of `case` is judged.
fn output_settings(
    case: &str,
    manifest: &Manifest,
    data: &TestData,
    validator: Option<&Path>,
) -> Result<Vec<Setting>> {
    let mut args = yaml::words(&manifest.keys["validator_flags"]);
    if let Some(domjudge_args) = manifest.domjudge_value("special_compare_args") {
        args.extend(domjudge_args.split_whitespace().map(str::to_owned));
    }
    let stated_for_case = data.inherited(case, &OUTPUT_ARGS_KEY);
    args.extend(arguments_for(validator, stated_for_case));
    if validator.is_none() {
        return default_validator::comparison_settings(&args);
    }
    Ok(vec![Setting::new("checker_args", toml_strings(&args))])
}

/// Picks out the arguments for `validator`, which is `None` for the default output validator. They
/// can be stated in four ways:
///
/// ```yaml
/// input_validator_args: [--max, 10]
/// input_validator_args: --max 10
/// input_validator_args: { name: validate, flags: --max 10 }
/// input_validator_args: { validate: [--max, 10] }
/// ```
fn arguments_for(validator: Option<&Path>, stated: &Yaml) -> Vec<String> {
    if stated.as_hash().is_none() {
        return yaml::words(stated);
    }
    // A validator may be named with or without its extension.
    let path = validator.unwrap_or(Path::new(""));
    let file_name = file_name_of(path);
    let stem = path.file_stem().unwrap_or_default().to_string_lossy();

    let is_for_this_validator = match yaml::text(&stated["name"]) {
        Some(name) => validator.is_none() || name == stem || name == file_name,
        None => true,
    };
    if is_for_this_validator && yaml::is_set(&stated["flags"]) {
        return yaml::words(&stated["flags"]);
    }
    let under_stem = yaml::words(&stated[&*stem]);
    let under_file_name = yaml::words(&stated[file_name.as_str()]);
    // An empty list sorts first, so `max` picks whichever of the two is stated.
    under_stem.max(under_file_name)
}
