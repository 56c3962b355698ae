//! Reads a test suite of cargo-compete, a tool for contests in Rust. A suite is a YAML file:
//!
//! ```yaml
//! type: Batch
//! timelimit: 2s
//! match: Lines            # how outputs are compared
//! cases:                  # cases that are written out here
//!   - name: sample1
//!     in: "1 2\n"
//!     out: "3\n"
//! extend:                 # cases that are in files
//!   - type: Text
//!     path: ./a
//!     in: /in/*.txt
//!     out: /out/*.txt
//! ```
//!
//! An entry of `cases` or `extend` may have a `timelimit` and a `match` of its own.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::time::Duration;

use glob::Pattern;
use yaml_rust2::Yaml;

use crate::error::Result;
use crate::files::{files_below, relative};
use crate::import::errors::unsupported;
use crate::import::naming::slug;
use crate::import::package::{Package, yaml};
use crate::import::plan::{Content, Plan};
use crate::import::problem_file::{MAX_TIME_LIMIT_SECONDS, ProblemFile, Setting, toml_number};
use crate::settings::values;

type SettingsByCase = BTreeMap<String, Vec<Setting>>;

pub fn is_suite(package: &Package, path: &Path) -> bool {
    path.extension().is_some_and(|extension| extension == "yml")
        && yaml::load(package, path)
            .is_ok_and(|suite| matches!(suite["type"].as_str(), Some("Batch" | "Interactive")))
}

/// Adds the cases and settings of the suite at `path`. The plan may have cases already, from the
/// folder that has the suite's name.
pub fn add_suite(package: &Package, path: &Path, plan: &mut Plan) -> Result<()> {
    let suite = yaml::load(package, path)?;
    if suite["type"].as_str() == Some("Interactive") {
        return Err(unsupported("an interactive suite, which has no interactor"));
    }
    let suite_settings = settings_of_entry(&Yaml::Null, &suite)?;
    let mut by_case = SettingsByCase::new();
    add_inline_cases(&suite, plan, &mut by_case)?;
    for entry in yaml::items(&suite["extend"]) {
        // Any other type is taken for the contest's system tests, which are kept elsewhere.
        if entry["type"].as_str() != Some("Text") {
            plan.add_note("skipped the system tests, which are not in the suite's folder");
            continue;
        }
        let folder = folder_of_entry(package, path, entry)?;
        for case in add_cases_from_files(entry, &folder, plan)? {
            by_case.insert(case, settings_of_entry(entry, &suite)?);
        }
    }
    write_settings(&suite_settings, by_case, &mut plan.settings);
    Ok(())
}

/// Adds the cases that are written out under `cases`.
fn add_inline_cases(suite: &Yaml, plan: &mut Plan, by_case: &mut SettingsByCase) -> Result<()> {
    for (index, case) in yaml::items(&suite["cases"]).iter().enumerate() {
        let Some(input) = yaml::text(&case["in"]) else {
            continue;
        };
        let title = yaml::text(&case["name"]).unwrap_or(format!("inline_{}", index + 1));
        let name = free_case_name(&title, plan);
        let answer = yaml::text(&case["out"]).map(Content::Text);
        plan.add_case(&name, Content::Text(input), answer);
        by_case.insert(name, settings_of_entry(case, suite)?);
    }
    Ok(())
}

/// Finds the folder that an entry of `extend` names. Its `path` starts at the suite's folder.
fn folder_of_entry(package: &Package, suite_path: &Path, entry: &Yaml) -> Result<PathBuf> {
    let suite_folder = suite_path.with_file_name("");
    let stated_path = entry["path"].as_str().unwrap_or(".");
    // In an unpacked archive, the path may not lead out of the suite's folder.
    if package.may_look_outside {
        Ok(suite_folder.join(stated_path))
    } else {
        package.with_folder(&suite_folder).resolve(stated_path)
    }
}

/// Adds the cases that an entry of `extend` matches, unless the plan has them already. Returns the
/// names of all of them.
fn add_cases_from_files(entry: &Yaml, folder: &Path, plan: &mut Plan) -> Result<Vec<String>> {
    let answers = matching_files_by_stem(folder, &entry["out"])?;
    let mut names: Vec<String> = Vec::new();
    for (stem, input) in matching_files_by_stem(folder, &entry["in"])? {
        if let Some(name) = case_copied_from(&input, plan) {
            names.push(name);
            continue;
        }
        let name = free_case_name(&stem, plan);
        let answer = answers.get(&stem).cloned().map(Content::CopyOf);
        plan.add_case(&name, Content::CopyOf(input), answer);
        names.push(name);
    }
    Ok(names)
}

/// Finds the name of the planned case whose input is a copy of `input`.
fn case_copied_from(input: &Path, plan: &Plan) -> Option<String> {
    let planned = plan
        .case_files
        .iter()
        .find(|file| matches!(&file.content, Content::CopyOf(origin) if origin == input))?;
    Some(planned.name.trim_end_matches(".in").to_owned())
}

/// Turns `title` into a name for a case. If that is empty or taken, the name is the first free
/// `inline_N`.
fn free_case_name(title: &str, plan: &Plan) -> String {
    let mut name = slug(title);
    let mut number = 0;
    while name.is_empty() || plan.has_case_file(&format!("{name}.in")) {
        number += 1;
        name = format!("inline_{number}");
    }
    name
}

/// Finds the files below `folder` that a glob such as `/in/*.txt` matches. They are keyed by file
/// stem, which pairs an input with its answer.
fn matching_files_by_stem(folder: &Path, glob: &Yaml) -> Result<BTreeMap<String, PathBuf>> {
    // This drops the `.` from `testcases/./a`.
    let folder: PathBuf = folder.components().collect();
    let pattern: Option<Pattern> = glob
        .as_str()
        .and_then(|glob| Pattern::new(glob.trim_start_matches('/')).ok());
    let mut by_stem: BTreeMap<String, PathBuf> = BTreeMap::new();
    for file in files_below(&folder)? {
        if let Some(pattern) = &pattern
            && pattern.matches(&relative(&file, &folder))
        {
            let stem = file.file_stem().unwrap_or_default().to_string_lossy();
            by_stem.insert(stem.into_owned(), file);
        }
    }
    Ok(by_stem)
}

/// Translates the `timelimit` and `match` of an entry. The suite supplies those that it lacks.
fn settings_of_entry(entry: &Yaml, suite: &Yaml) -> Result<Vec<Setting>> {
    let value_of = |key: &str| {
        if yaml::is_set(&entry[key]) {
            &entry[key]
        } else {
            &suite[key]
        }
    };
    let mut settings: Vec<Setting> = Vec::new();
    if let Some(limit) = parse_time_limit(value_of("timelimit"))? {
        let seconds = limit.as_secs_f64().min(MAX_TIME_LIMIT_SECONDS);
        settings.push(Setting::new("time_limit", toml_number(seconds)));
    }
    settings.extend(comparison_settings(value_of("match"))?);
    Ok(settings)
}

/// Parses a limit such as `2s`, or `2s 500ms`.
fn parse_time_limit(value: &Yaml) -> Result<Option<Duration>> {
    let parts = yaml::words(value);
    if parts.is_empty() {
        return Ok(None);
    }
    let mut total = Duration::ZERO;
    for part in &parts {
        total += values::duration(part)?;
    }
    Ok(Some(total))
}

/// Translates a `match`. It is a word, or a map such as `Float: { absolute_error: 1e-6 }`.
fn comparison_settings(rule: &Yaml) -> Result<Vec<Setting>> {
    match rule.as_str() {
        Some("Exact") => Ok(vec![Setting::new("compare", "exact")]),
        Some("SplitWhitespace") => Ok(vec![Setting::new("compare", "tokens")]),
        // This is how the judge compares by default.
        Some("Lines") => Ok(Vec::new()),
        Some(other) => Err(unsupported(format_args!("`match: {other}`"))),
        None if yaml::is_set(&rule["Checker"]) => {
            Err(unsupported("a shell command as its `Checker`"))
        }
        None => {
            let mut tolerances: Vec<Setting> = Vec::new();
            if let Some(error) = yaml::positive_number(&rule["Float"]["absolute_error"]) {
                tolerances.push(Setting::new("absolute_tolerance", error));
            }
            if let Some(error) = yaml::positive_number(&rule["Float"]["relative_error"]) {
                tolerances.push(Setting::new("relative_tolerance", error));
            }
            Ok(tolerances)
        }
    }
}

/// Writes the suite's settings for the whole problem, and those of each case that differs.
fn write_settings(suite_settings: &[Setting], by_case: SettingsByCase, file: &mut ProblemFile) {
    for setting in suite_settings {
        file.set(setting.key, setting.value.clone());
    }
    for (case, settings) in by_case {
        if settings == suite_settings {
            continue;
        }
        // A case's own `match` replaces the suite's, so inherited tolerances are turned off first.
        // `match: Lines` gives no setting, and has to be spelt out to override the suite's.
        let compares_lines = settings.iter().all(|setting| setting.key == "time_limit");
        if compares_lines {
            file.set_for_cases(&case, "compare", "lines".into());
        }
        file.set_for_cases(&case, "tolerance", "none".into());
        for setting in settings {
            file.set_for_cases(&case, setting.key, setting.value);
        }
    }
}
