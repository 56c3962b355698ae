//! A package's output and input validators, and their arguments.

use std::path::{Path, PathBuf};

use yaml_rust2::Yaml;

use super::data::Data;
use super::manifest::{Manifest, Version};
use crate::error::{Result, error};
use crate::import::plan::{Package, Plan, incomplete, programs_in, unsupported};
use crate::import::problem_file::{Keys, words};
use crate::import::yaml;
use crate::problem::Role;

/// Returns the output validator, if it has one of its own.
pub fn read(
    package: &Package,
    manifest: &Manifest,
    data: &Data,
    plan: &mut Plan,
) -> Result<Option<PathBuf>> {
    plan.settings.set("protocol", "kattis");
    let output = output_validator(package, manifest)?;
    let role = if manifest.is("interactive") {
        Role::Interactor
    } else {
        Role::Checker
    };
    output
        .iter()
        .try_for_each(|path| plan.add_tool(package, role, path))?;
    let input = input_validator(package, plan)?;
    let on_domjudge = manifest
        .ini("special_compare_args")
        .unwrap_or_default()
        .split_whitespace();
    let shared = [
        yaml::words(&manifest.keys["validator_flags"]),
        on_domjudge.map(str::to_owned).collect(),
    ]
    .concat();
    let keys_of = |case: &String| {
        let own = data.inherited(case, &["output_validator_args", "output_validator_flags"]);
        let args = [shared.clone(), arguments(own, output.as_deref())].concat();
        let mut keys = if output.is_some() {
            vec![("checker_args", words(&args))]
        } else {
            comparison(&args)?
        };
        let own = data.inherited(case, &["input_validator_args", "input_validator_flags"]);
        keys.extend(
            input
                .as_deref()
                .map(|path| ("validator_args", words(&arguments(own, Some(path))))),
        );
        Ok((case.clone(), keys))
    };
    plan.settings
        .set_by_case(&data.cases.iter().map(keys_of).collect::<Result<Vec<_>>>()?);
    Ok(output)
}

/// Whether an output validator's source shows that it writes `score.txt`.
pub fn writes_scores(package: &Package, validator: &Path) -> bool {
    // Kattis's template defines this function, so there the file's name alone says nothing.
    const TEMPLATE: &str = "accept_with_score(";
    let text = package.text_of(validator);
    if !text.contains(TEMPLATE) {
        return text.contains("score.txt");
    }
    let is_call = |line: &str| {
        let before = line.split_once(TEMPLATE).map(|(before, _)| before.trim());
        before.is_some_and(|before| {
            !before.starts_with(['*', '/', '#', '-'])
                && !before.ends_with("void")
                && before != "def"
        })
    };
    text.lines().any(is_call)
}

/// They may be a list, a string, a map of `name` and `flags`, or a map by the validator's name.
fn arguments(value: &Yaml, validator: Option<&Path>) -> Vec<String> {
    let names = [
        validator.and_then(Path::file_stem),
        validator.and_then(Path::file_name),
    ];
    let names = names.map(|name| name.unwrap_or_default().to_string_lossy());
    let is_its = |name: String| validator.is_none() || names.iter().any(|own| *own == name);
    match value {
        Yaml::Hash(_)
            if yaml::is_set(&value["flags"]) && yaml::text(&value["name"]).is_none_or(is_its) =>
        {
            yaml::words(&value["flags"])
        }
        Yaml::Hash(_) => names
            .iter()
            .map(|name| yaml::words(&value[&**name]))
            .max()
            .unwrap_or_default(),
        for_all => yaml::words(for_all),
    }
}

fn output_validator(package: &Package, manifest: &Manifest) -> Result<Option<PathBuf>> {
    let own = package.folder.join("output_validator");
    if own.is_dir() {
        let nested = programs_in(&own)?;
        let is_wrapped = nested.len() == 1 && nested[0].is_dir();
        return Ok(Some(if is_wrapped { nested[0].clone() } else { own }));
    }
    let need = ["interactive", "multi-pass", "custom"]
        .into_iter()
        .find(|kind| manifest.is(kind));
    let mut validators = programs_in(&package.folder.join("output_validators"))?;
    match (validators.len(), need) {
        (_, None) if manifest.version == Version::Legacy => Ok(None),
        (0, Some(kind)) => Err(incomplete(format!(
            "its validation is {kind}, but it has no output validator"
        ))),
        (0 | 1, _) => Ok(validators.pop()),
        _ => Err(unsupported("several output validators")),
    }
}

/// The default output validator's arguments, as settings.
fn comparison(args: &[String]) -> Result<Keys> {
    let has = |flag: &str| args.iter().any(|arg| arg == flag);
    let is_exact = has("space_change_sensitive");
    let compare = if is_exact { "exact" } else { "tokens" };
    let mut keys: Keys = vec![
        ("compare", compare.into()),
        ("ignore_case", (!has("case_sensitive")).into()),
    ];
    let mut args = args.iter();
    while let Some(arg) = args.next() {
        let tolerances: &[&str] = match arg.as_str() {
            "case_sensitive" | "space_change_sensitive" => continue,
            "float_tolerance" => &["absolute_tolerance", "relative_tolerance"],
            "float_absolute_tolerance" => &["absolute_tolerance"],
            "float_relative_tolerance" => &["relative_tolerance"],
            _ => return Err(unsupported(format_args!("the validator flag `{arg}`"))),
        };
        if is_exact {
            return Err(unsupported(
                "`space_change_sensitive` together with a tolerance",
            ));
        }
        let value = args.next().and_then(|value| value.parse::<f64>().ok());
        let value = value
            .ok_or_else(|| error!("`{arg}` has no number after it", help = "mend the package"))?;
        keys.retain(|known| !tolerances.contains(&known.0));
        keys.extend(tolerances.iter().map(|&key| (key, value.into())));
    }
    Ok(keys)
}

/// A problem has one validator here, so it gets the first that can run.
fn input_validator(package: &Package, plan: &mut Plan) -> Result<Option<PathBuf>> {
    let folders = ["input_validators", "input_format_validators"]
        .map(|name| programs_in(&package.folder.join(name)));
    let mut chosen: Option<PathBuf> = None;
    for path in folders.into_iter().collect::<Result<Vec<_>>>()?.concat() {
        let label = package.label(&path);
        if chosen.is_some() {
            plan.notes
                .push(format!("skipped {label}: a problem has only one validator"));
        } else if plan.try_add_tool(package, Role::Validator, &path)? {
            chosen = Some(path);
        } else {
            plan.skip(&label);
        }
    }
    Ok(chosen)
}
