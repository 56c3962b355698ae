//! Reads a batch task (one that is not interactive) of CMS, the Contest Management System of many
//! olympiads, in its Italian format.
//!
//! ```text
//! task.yaml                 the limits, the file names and perhaps the subtasks
//! input/input0.txt …        the cases, numbered from 0
//! output/output0.txt …
//! gen/GEN                   the list of cases, which may divide them into subtasks
//! check/checker.cpp         optional; in Italian, cor/correttore.cpp
//! sol/solution.cpp          the solution that made the answers; in Italian, soluzione.cpp
//! sol/grader.cpp            optional: code that is compiled together with each solution
//! ```
//!
//! Many keys of `task.yaml` have an Italian or an older spelling too. The module `subtasks` divides
//! the cases into scored groups.

mod subtasks;

use std::path::{Path, PathBuf};

use yaml_rust2::Yaml;

use crate::compile::Grader;
use crate::error::{Result, bail};
use crate::files::{children, is_header, relative};
use crate::import::errors::{incomplete, unsupported};
use crate::import::package::{Package, programs_in, yaml};
use crate::import::plan::{Content, Plan};
use crate::problem::Role;
use crate::scoring::{ExpectRule, Expectation};
use crate::verdict::Verdict::{self, CompileError, JudgeError, NoAnswer};

const TASK_FILE: &str = "task.yaml";
/// The keys of `task.yaml` that are read, or that change no verdict.
const KNOWN_KEYS: &str = "name nome_breve title nome time_limit timeout memory_limit memlimit \
    infile outfile n_input score_type score_type_parameters total_value output_only \
    output_only_testcases output_optional_testcases public_testcases risultati primary_language \
    feedback_level score_mode score_precision version max_submission_number max_user_test_number \
    min_submission_interval min_user_test_interval";
/// The folder of a task's checker, in English and in Italian.
const TOOL_FOLDERS: [&str; 2] = ["check", "cor"];

pub fn is_package(folder: &Path) -> bool {
    folder.join(TASK_FILE).is_file()
        && ["input", "gen", "sol"]
            .iter()
            .any(|name| folder.join(name).is_dir())
}

pub fn read(package: &Package) -> Result<Plan> {
    let task = yaml::load(package, &package.folder.join(TASK_FILE))?;
    refuse_other_task_types(package, &task)?;
    let mut plan = Plan::new("a CMS task");
    plan.stated_name = yaml::text(&task["name"]).or(yaml::text(&task["nome_breve"]));
    note_unknown_keys(&task, &mut plan);
    add_limits(&task, &mut plan);
    add_file_names(&task, &mut plan);
    add_checker(package, &mut plan)?;
    let layout = subtasks::read(package, &task)?;
    add_cases(package, &layout.case_names, &mut plan)?;
    for group in &layout.groups {
        plan.settings.add_group(group);
    }
    add_solutions_and_graders(package, &mut plan)?;
    Ok(plan)
}

/// Fails for an output-only task, and for one whose solutions talk to a manager program.
fn refuse_other_task_types(package: &Package, task: &Yaml) -> Result<()> {
    let has_output_only_cases = ["output_only_testcases", "output_optional_testcases"]
        .iter()
        .any(|&key| !yaml::words(&task[key]).is_empty());
    if has_output_only_cases || is_true(&task["output_only"]) {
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

/// Reads a boolean as CMS does. It uses YAML 1.1, where `yes` and `on` are true too, while
/// `yaml_rust2` takes them for strings.
fn is_true(value: &Yaml) -> bool {
    match value {
        Yaml::Boolean(flag) => *flag,
        Yaml::String(word) => matches!(word.to_lowercase().as_str(), "true" | "yes" | "on"),
        _ => false,
    }
}

fn note_unknown_keys(task: &Yaml, plan: &mut Plan) {
    let mut known_keys = KNOWN_KEYS.to_owned();
    // In CMS, a contestant spends *tokens* to see more feedback. Their keys change no verdict.
    for (key, _value) in yaml::entries(task) {
        if key.starts_with("token_") {
            known_keys += &format!(" {key}");
        }
    }
    yaml::note_unknown_keys(task, &known_keys, TASK_FILE, &mut plan.notes);
}

fn add_limits(task: &Yaml, plan: &mut Plan) {
    let limit = |key: &str| yaml::positive_number(&task[key]);
    match limit("time_limit").or(limit("timeout")) {
        Some(seconds) => plan.settings.set_time_limit(seconds),
        None => plan.lacks_time_limit = true,
    }
    if let Some(mebibytes) = limit("memory_limit").or(limit("memlimit")) {
        plan.settings.set_memory_limit(mebibytes);
    }
}

fn add_file_names(task: &Yaml, plan: &mut Plan) {
    if let Some(name) = file_name(&task["infile"], "input.txt") {
        plan.settings.set("input_file", name);
    }
    if let Some(name) = file_name(&task["outfile"], "output.txt") {
        plan.settings.set("output_file", name);
    }
}

/// Returns the file that `infile` or `outfile` names. An empty name means the standard stream, and
/// gives `None`, but a missing key means the default file.
fn file_name(value: &Yaml, default_name: &str) -> Option<String> {
    if value.is_badvalue() {
        return Some(default_name.to_owned());
    }
    yaml::text(value).filter(|name| !name.is_empty())
}

/// Finds the programs in `check/` and `cor/`, sources and binaries alike, that have one of these
/// file stems.
fn tools_named(package: &Package, stems: &[&str]) -> Result<Vec<PathBuf>> {
    let mut tools: Vec<PathBuf> = Vec::new();
    for folder in TOOL_FOLDERS {
        for path in programs_in(&package.folder.join(folder))? {
            let stem = path.file_stem().unwrap_or_default();
            if stems.iter().any(|&wanted| stem == wanted) {
                tools.push(path);
            }
        }
    }
    Ok(tools)
}

fn add_checker(package: &Package, plan: &mut Plan) -> Result<()> {
    let checkers = tools_named(package, &["checker", "correttore"])?;
    // A task often has the checker's binary beside its source.
    let source = checkers
        .iter()
        .find(|path| package.languages.of_file(path).is_some());
    let Some(checker) = source.or(checkers.first()) else {
        plan.settings.set("compare", "tokens");
        plan.add_note("outputs are compared by tokens; CMS would also demand the same line breaks");
        return Ok(());
    };
    if checker.extension().is_none() {
        let label = package.label(checker);
        return Err(incomplete(format!("its checker, {label}, has no source")));
    }
    plan.settings.set("protocol", "cms");
    plan.add_tool(package, Role::Checker, checker)
}

/// Adds the numbered cases, under the `names` that are given in the order of their numbers.
fn add_cases(package: &Package, names: &[String], plan: &mut Plan) -> Result<()> {
    for (number, name) in names.iter().enumerate() {
        let input = package.folder.join(format!("input/input{number}.txt"));
        let answer = package.folder.join(format!("output/output{number}.txt"));
        if let Some(missing) = [&input, &answer].into_iter().find(|file| !file.is_file()) {
            let label = package.label(missing);
            bail!(
                "{label} is missing",
                help = "generate the task's cases, then import again"
            );
        }
        plan.add_case(name, Content::CopyOf(input), Some(Content::CopyOf(answer)));
    }
    let next_input = format!("input/input{}.txt", names.len());
    if package.folder.join(&next_input).exists() {
        plan.add_note(format!(
            "skipped {next_input} and later ones: the task does not count them"
        ));
    }
    Ok(())
}

/// Adds what is in `sol/`. CMS expects nothing of a solution, but the one that made the answers has
/// to match them.
fn add_solutions_and_graders(package: &Package, plan: &mut Plan) -> Result<()> {
    let folder = package.folder.join("sol");
    for path in programs_in(&folder)? {
        let name = relative(&path, &folder);
        let stem = path.file_stem().unwrap_or_default();
        if Grader::is_named_by(&path) {
            // A grader is no solution, but is built with each one. It goes beside the cases.
            if package.languages.of_file(&path).is_some() {
                plan.add_case_file(name, Content::CopyOf(path));
                plan.add_headers(&folder)?;
            }
        } else if stem == "solution" || stem == "soluzione" {
            plan.add_solution(package, &path, &name, &Expectation::to_pass())?;
        } else {
            plan.add_solution(package, &path, &name, &expectation_to_be_judged())?;
        }
    }
    // Headers that did not go with a grader stay beside the solutions.
    for entry in children(&folder)? {
        let name = relative(&entry.path, &folder);
        if plan.solution_count > 0 && is_header(&entry.path) && !plan.has_case_file(&name) {
            plan.add_solution_file(name, Content::CopyOf(entry.path));
        }
    }
    Ok(())
}

/// Permits any verdict, as long as the solution compiles and its cases can be judged.
fn expectation_to_be_judged() -> Expectation {
    let mut permitted: Vec<Verdict> = Verdict::ALL.to_vec();
    permitted.retain(|verdict| ![JudgeError, CompileError, NoAnswer].contains(verdict));
    Expectation::Rules(vec![ExpectRule {
        permitted,
        ..ExpectRule::default()
    }])
}
