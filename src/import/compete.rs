//! The test suites of cargo-compete: samples, the time limit and how to compare.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use glob::Pattern;
use yaml_rust2::Yaml;

use super::naming::slug;
use super::plan::{Content, Package, Plan, unsupported};
use super::problem_file::{Keys, number};
use super::yaml;
use crate::error::Result;
use crate::files::{files_below, relative};
use crate::settings::values;

pub fn is_suite(package: &Package, path: &Path) -> bool {
    let has_type = |suite: Yaml| matches!(suite["type"].as_str(), Some("Batch" | "Interactive"));
    path.extension().is_some_and(|extension| extension == "yml")
        && yaml::load(package, path).is_ok_and(has_type)
}

/// The `timelimit` and `match` of a case or an extension, or else those of its suite.
fn keys_of(own: &Yaml, suite: &Yaml) -> Result<Keys> {
    let value = |key: &str| {
        if yaml::is_set(&own[key]) {
            &own[key]
        } else {
            &suite[key]
        }
    };
    // Written as `2s`, or as `2s 500ms`.
    let words = yaml::words(value("timelimit"));
    let parts = words
        .iter()
        .map(|part| values::duration(part))
        .collect::<Result<Vec<_>>>()?;
    let seconds = parts
        .iter()
        .sum::<std::time::Duration>()
        .as_secs_f64()
        .min(600.0);
    let mut keys: Keys = (!parts.is_empty())
        .then(|| ("time_limit", number(seconds)))
        .into_iter()
        .collect();
    let rule = value("match");
    match rule.as_str() {
        Some("Exact") => keys.push(("compare", "exact".into())),
        Some("SplitWhitespace") => keys.push(("compare", "tokens".into())),
        Some("Lines") => {}
        Some(other) => return Err(unsupported(format_args!("`match: {other}`"))),
        None if yaml::is_set(&rule["Checker"]) => {
            return Err(unsupported("a shell command as its `Checker`"));
        }
        None => {
            for (kind, key) in [
                ("absolute_error", "absolute_tolerance"),
                ("relative_error", "relative_tolerance"),
            ] {
                keys.extend(yaml::number(&rule["Float"][kind]).map(|error| (key, error.into())));
            }
        }
    }
    Ok(keys)
}

/// The plan may have cases already, from the folder of the suite's name.
pub fn read(package: &Package, path: &Path, plan: &mut Plan) -> Result<()> {
    let suite = yaml::load(package, path)?;
    if suite["type"].as_str() == Some("Interactive") {
        return Err(unsupported("an interactive suite, which has no interactor"));
    }
    let usual = keys_of(&Yaml::Null, &suite)?;
    let names = plan
        .case_files
        .iter()
        .filter_map(|file| file.0.strip_suffix(".in"));
    let mut keys: BTreeMap<String, Keys> =
        names.map(|name| (name.to_owned(), usual.clone())).collect();
    let free_name = |wanted: Option<String>, plan: &Plan| {
        let is_free =
            |name: &String| !name.is_empty() && !plan.has_case_file(&format!("{name}.in"));
        let numbered = (1..).map(|number| format!("inline_{number}"));
        wanted
            .map(|name| slug(&name))
            .into_iter()
            .chain(numbered)
            .find(is_free)
            .unwrap_or_default()
    };
    for (case, number) in suite["cases"].as_vec().into_iter().flatten().zip(1..) {
        let Some(input) = yaml::text(&case["in"]) else {
            continue;
        };
        let name = free_name(
            yaml::text(&case["name"]).or(Some(format!("inline_{number}"))),
            plan,
        );
        plan.add_case(
            &name,
            Content::Text(input),
            yaml::text(&case["out"]).map(Content::Text),
        );
        keys.insert(name, keys_of(case, &suite)?);
    }
    for extension in suite["extend"].as_vec().into_iter().flatten() {
        if extension["type"].as_str() != Some("Text") {
            plan.notes
                .push("skipped the system tests, which are not in the suite's folder".to_owned());
            continue;
        }
        let inner = extension["path"].as_str().unwrap_or(".");
        let folder = match package.may_look_outside {
            true => path.with_file_name("").join(inner),
            false => Package {
                folder: &path.with_file_name(""),
                ..*package
            }
            .file(inner)?,
        };
        let answers = files_at(&folder, &extension["out"])?;
        for (stem, input) in files_at(&folder, &extension["in"])? {
            let is_it = |file: &&(String, Content)| matches!(&file.1, Content::Copy(known) if *known == input);
            let known = plan
                .case_files
                .iter()
                .find(is_it)
                .map(|it| it.0.trim_end_matches(".in").to_owned());
            let name = known
                .clone()
                .unwrap_or_else(|| free_name(Some(stem.clone()), plan));
            if known.is_none() {
                plan.add_case(
                    &name,
                    Content::Copy(input),
                    answers.get(&stem).cloned().map(Content::Copy),
                );
            }
            keys.insert(name, keys_of(extension, &suite)?);
        }
    }
    usual
        .iter()
        .for_each(|(key, value)| plan.settings.set(key, value.clone()));
    let text = |keys: &Keys| {
        format!(
            "{:?}",
            Vec::from_iter(keys.iter().map(|it| (it.0, it.1.to_string())))
        )
    };
    for (name, own) in keys.into_iter().filter(|it| text(&it.1) != text(&usual)) {
        if own.iter().all(|key| key.0 == "time_limit") {
            plan.settings.set_for(&name, "compare", "lines".into());
        }
        plan.settings.set_for(&name, "tolerance", "none".into());
        own.into_iter()
            .for_each(|(key, value)| plan.settings.set_for(&name, key, value));
    }
    Ok(())
}

/// The files below `folder` that a glob such as `/in/*.txt` matches, by their stems.
fn files_at(folder: &Path, glob: &Yaml) -> Result<BTreeMap<String, PathBuf>> {
    let folder: PathBuf = folder.components().collect();
    let glob = glob
        .as_str()
        .and_then(|glob| Pattern::new(glob.trim_start_matches('/')).ok());
    let mut files = files_below(&folder)?;
    files.retain(|file| {
        glob.as_ref()
            .is_some_and(|glob| glob.matches(&relative(file, &folder)))
    });
    Ok(files
        .into_iter()
        .map(|it| {
            (
                it.file_stem().unwrap_or_default().to_string_lossy().into(),
                it,
            )
        })
        .collect())
}
