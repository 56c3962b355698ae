//! Batch tasks of CMS, in the Italian format that has a `task.yaml`.

mod subtasks;

use std::path::{Path, PathBuf};

use yaml_rust2::Yaml;

use super::plan::{Content, Package, Plan, incomplete, programs_in, unsupported};
use super::yaml;
use crate::compile::Grader;
use crate::error::{Result, bail};
use crate::files::{children, is_header, relative};
use crate::problem::Role;
use crate::scoring::{ExpectRule, Expectation};
use crate::verdict::Verdict::{self, CompileError, JudgeError, NoAnswer};

const MANIFEST: &str = "task.yaml";
/// Those that are read, and those that change no verdict. So do all that start with `token_`.
const KEYS: &str = "name nome_breve title nome time_limit timeout memory_limit memlimit infile \
    outfile n_input score_type score_type_parameters total_value output_only output_only_testcases \
    output_optional_testcases public_testcases risultati primary_language feedback_level score_mode \
    score_precision version max_submission_number max_user_test_number min_submission_interval \
    min_user_test_interval";
/// The folders of a task's own programs, in English and in Italian.
const TOOL_FOLDERS: [&str; 2] = ["check", "cor"];

pub fn is_package(folder: &Path) -> bool {
    folder.join(MANIFEST).is_file()
        && ["input", "gen", "sol"]
            .iter()
            .any(|name| folder.join(name).is_dir())
}

pub fn read(package: &Package) -> Result<Plan> {
    let keys = yaml::load(package, &package.folder.join(MANIFEST))?;
    refuse_other_task_types(package, &keys)?;
    let name = yaml::text(&keys["name"]).or(yaml::text(&keys["nome_breve"]));
    let mut plan = Plan {
        format: "a CMS task",
        name,
        ..Plan::default()
    };
    let tokens = yaml::entries(&keys)
        .map(|(key, _)| key)
        .filter(|key| key.starts_with("token_"));
    let known = format!("{KEYS} {}", tokens.collect::<Vec<_>>().join(" "));
    plan.notes
        .extend(yaml::unknown_keys(&keys, &known, MANIFEST));

    add_limits_and_files(&keys, &mut plan);
    add_checker(package, &mut plan)?;
    let layout = subtasks::read(package, &keys)?;
    for (number, name) in layout.case_names.iter().enumerate() {
        let input = package.folder.join(format!("input/input{number}.txt"));
        let answer = package.folder.join(format!("output/output{number}.txt"));
        if let Some(missing) = [&input, &answer].into_iter().find(|file| !file.is_file()) {
            let label = package.label(missing);
            bail!(
                "{label} is missing",
                help = "generate the task's cases, then import again"
            );
        }
        plan.add_case(name, Content::Copy(input), Some(Content::Copy(answer)));
    }
    if package
        .folder
        .join(format!("input/input{}.txt", plan.cases))
        .exists()
    {
        plan.notes.push(format!(
            "skipped input/input{}.txt and later ones: the task does not count them",
            plan.cases
        ));
    }
    for group in &layout.groups {
        plan.settings.add_group(group);
    }
    add_solutions(package, &mut plan)?;
    Ok(plan)
}

fn refuse_other_task_types(package: &Package, keys: &Yaml) -> Result<()> {
    let has_output_cases = ["output_only_testcases", "output_optional_testcases"]
        .iter()
        .any(|&key| !yaml::words(&keys[key]).is_empty());
    // YAML 1.1, which CMS reads, has more words for true than this parser does.
    let is_true = |word: &str| ["true", "yes", "on"].contains(&&*word.to_lowercase());
    let output_only = &keys["output_only"];
    if has_output_cases
        || output_only.as_bool() == Some(true)
        || output_only.as_str().is_some_and(is_true)
    {
        return Err(unsupported("CMS's output-only cases"));
    }
    if let Some(manager) = tools_named(package, &["manager", "controller"])?.first() {
        let label = package.label(manager);
        return Err(unsupported(format_args!(
            "CMS's communication through {label}"
        )));
    }
    Ok(())
}

fn add_limits_and_files(keys: &Yaml, plan: &mut Plan) {
    let stated = |spellings: [&str; 2]| spellings.iter().find_map(|&key| yaml::number(&keys[key]));
    match stated(["time_limit", "timeout"]) {
        Some(seconds) => plan.settings.set_time_limit(seconds),
        None => plan.lacks_time_limit = true,
    }
    if let Some(mebibytes) = stated(["memory_limit", "memlimit"]) {
        plan.settings.set_memory_limit(mebibytes);
    }
    for (key, setting, usual) in [
        ("infile", "input_file", "input.txt"),
        ("outfile", "output_file", "output.txt"),
    ] {
        // An empty name means the standard stream, but no name at all means a file.
        let name = if keys[key].is_badvalue() {
            Some(usual.to_owned())
        } else {
            yaml::text(&keys[key])
        };
        if let Some(name) = name.filter(|name| !name.is_empty()) {
            plan.settings.set(setting, name);
        }
    }
}

/// Sources and binaries alike.
fn tools_named(package: &Package, stems: &[&str]) -> Result<Vec<PathBuf>> {
    let mut found: Vec<PathBuf> = Vec::new();
    for folder in TOOL_FOLDERS {
        found.extend(programs_in(&package.folder.join(folder))?);
    }
    found.retain(|path| {
        stems
            .iter()
            .any(|stem| path.file_stem() == Some(stem.as_ref()))
    });
    Ok(found)
}

fn add_checker(package: &Package, plan: &mut Plan) -> Result<()> {
    let checkers = tools_named(package, &["checker", "correttore"])?;
    let source = checkers
        .iter()
        .find(|path| package.languages.of(path).is_some());
    let Some(checker) = source.or(checkers.first()) else {
        plan.settings.set("compare", "tokens");
        plan.notes.push(
            "outputs are compared by tokens; CMS would also demand the same line breaks".to_owned(),
        );
        return Ok(());
    };
    if checker.extension().is_none() {
        return Err(incomplete(format!(
            "its checker, {}, has no source",
            package.label(checker)
        )));
    }
    plan.settings.set("protocol", "cms");
    plan.add_tool(package, Role::Checker, checker)
}

/// CMS promises nothing of a solution, but the one that made the answers has to match them.
fn add_solutions(package: &Package, plan: &mut Plan) -> Result<()> {
    let folder = package.folder.join("sol");
    let mut permitted: Vec<Verdict> = Verdict::ALL.to_vec();
    permitted.retain(|verdict| ![JudgeError, CompileError, NoAnswer].contains(verdict));
    let anything = Expectation::Rules(vec![ExpectRule {
        permitted,
        ..ExpectRule::default()
    }]);
    for path in programs_in(&folder)? {
        let name = relative(&path, &folder);
        let stem = path.file_stem().unwrap_or_default();
        if Grader::is_named_by(&path) {
            if package.languages.of(&path).is_some() {
                plan.case_files.push((name, Content::Copy(path)));
                plan.add_headers(&folder)?;
            }
        } else if stem == "solution" || stem == "soluzione" {
            plan.add_solution(package, &path, &name, &Expectation::to_pass())?;
        } else {
            plan.add_solution(package, &path, &name, &anything)?;
        }
    }
    for entry in children(&folder)? {
        let name = relative(&entry.path, &folder);
        if plan.solutions > 0 && is_header(&entry.path) && !plan.has_case_file(&name) {
            plan.solution_files.push((name, Content::Copy(entry.path)));
        }
    }
    Ok(())
}
