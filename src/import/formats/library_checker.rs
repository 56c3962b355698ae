//! Reads a problem of Library Checker (judge.yosupo.jp), once its `generate.py` has made the cases.
//!
//! ```text
//! common/testlib.h          shared by all problems, up to three folders above the problem
//! sample/aplusb/
//!   info.toml               the time limit, the `[[solutions]]` and the `[params]`
//!   in/  out/               the cases
//!   checker.cpp
//!   verifier.cpp            the input validator
//!   params.h                the `[params]` as macros, which all the programs may include
//!   sol/correct.cpp         the solution that made the answers, with the others beside it
//! ```
//!
//! A *tool* here is the checker or the input validator.

use std::path::{Path, PathBuf};

use toml_edit::{Item, Table};

use super::loose;
use crate::error::{Result, bail, error};
use crate::files::{children, files_below, is_header};
use crate::import::package::Package;
use crate::import::plan::{Content, Plan, PlannedFile};
use crate::problem::Role;
use crate::scoring::{ExpectRule, Expectation};
use crate::settings::TomlFile;
use crate::verdict::Verdict::{self, Accepted, RuntimeError, TimeLimit, WrongAnswer};

/// The problems state no memory limit. This is what the site allows.
const MEMORY_LIMIT_MIB: f64 = 1024.0;

/// The keys of `info.toml` that are read, or that change no verdict.
const KNOWN_KEYS: [&str; 8] = [
    "title",
    "timelimit",
    "forum",
    "checker",
    "verifier",
    "tests",
    "solutions",
    "params",
];

const CORRECT_SOLUTION: &str = "sol/correct.cpp";
/// How many folders above the problem's own are searched for `common/`.
const MAX_LEVELS_TO_COMMON: usize = 3;
/// The headers in these folders serve solutions, generators or graders, or all problems. They are
/// not copied with this problem's headers.
const OTHER_PROGRAM_FOLDERS: [&str; 4] = ["sol/", "gen/", "grader/", "common/"];

pub fn is_package(folder: &Path) -> bool {
    folder.join("info.toml").is_file()
}

pub fn read(package: &Package) -> Result<Plan> {
    let info_file = TomlFile::open(&package.folder.join("info.toml"), "info.toml")?
        .ok_or_else(|| error!("info.toml has gone"))?;
    let info = info_file.root();
    let mut plan = Plan::new("a Library Checker problem");

    let case_folders = [package.folder.join("in"), package.folder.join("out")];
    loose::add_cases(package, &case_folders, &mut plan)?;
    if plan.case_count == 0 {
        bail!(
            "it has no in/ and out/ yet",
            help = "make them with the repository's generate.py, then import again"
        );
    }
    if let Some(seconds) = time_limit_seconds(info) {
        plan.settings.set_time_limit(seconds);
    }
    plan.settings.set_memory_limit(MEMORY_LIMIT_MIB);
    plan.settings.set("protocol", "testlib");

    add_common_headers(package, &mut plan)?;
    add_problem_headers(package, info, &mut plan)?;
    // The solutions get copies of these headers too. They are listed before the tools add more.
    let mut headers: Vec<PlannedFile> = plan.case_files.clone();
    headers.retain(|file| is_header(Path::new(&file.name)));

    add_tool(package, info, Role::Checker, "checker", &mut plan)?;
    add_tool(package, info, Role::Validator, "verifier", &mut plan)?;
    add_solutions(package, info, &mut plan)?;
    if plan.solution_count > 0 {
        add_headers_for_solutions(package, headers, &mut plan)?;
    }
    note_unknown_keys(info, &mut plan);
    Ok(plan)
}

fn time_limit_seconds(info: &Item) -> Option<f64> {
    let limit = info.get("timelimit")?;
    match limit.as_integer() {
        Some(whole) => Some(whole as f64),
        None => limit.as_float(),
    }
}

/// Adds the headers of the nearest `common/` that has `testlib.h`.
fn add_common_headers(package: &Package, plan: &mut Plan) -> Result<()> {
    // The folders above an unpacked archive have nothing to do with the problem.
    let levels_above = if package.may_look_outside {
        MAX_LEVELS_TO_COMMON
    } else {
        0
    };
    for folder in package.folder.ancestors().take(1 + levels_above) {
        let common = folder.join("common");
        if common.join("testlib.h").is_file() {
            return plan.add_headers(&common);
        }
    }
    Ok(())
}

/// Adds the problem's own headers. They keep their paths, since programs include them by those.
fn add_problem_headers(package: &Package, info: &Item, plan: &mut Plan) -> Result<()> {
    for file in files_below(package.folder)? {
        let name = package.label(&file);
        let is_for_other_programs = OTHER_PROGRAM_FOLDERS
            .iter()
            .any(|folder| name.starts_with(folder));
        if is_header(&file) && !is_for_other_programs {
            plan.add_case_file_if_absent(name, &file);
        }
    }
    if let Some(params) = info.get("params").and_then(Item::as_table)
        && !plan.has_case_file("params.h")
    {
        plan.add_case_file("params.h".to_owned(), Content::Text(params_header(params)));
    }
    Ok(())
}

/// Writes `params.h` as `generate.py` does, with a macro for each entry of `[params]`.
fn params_header(params: &Table) -> String {
    let mut header = String::new();
    for (name, item) in params {
        let definition = if let Some(whole) = item.as_integer() {
            format!("(long long){whole}")
        } else if let Some(value) = item.as_value() {
            // This drops the spaces and any comment around the value.
            value.clone().decorated("", "").to_string()
        } else {
            String::new()
        };
        header += &format!("#define {name} {definition}\n");
    }
    header
}

/// Adds the tool whose path is under `key` in `info.toml`. By default the path is `<key>.cpp`.
fn add_tool(package: &Package, info: &Item, role: Role, key: &str, plan: &mut Plan) -> Result<()> {
    let stated_path = info.get(key).and_then(Item::as_str);
    let path = package.resolve(stated_path.unwrap_or(&format!("{key}.cpp")))?;
    // A problem may do without a tool that `info.toml` does not name.
    if stated_path.is_none() && !path.is_file() {
        if role == Role::Checker {
            plan.add_note("it has no checker.cpp, so outputs are compared with the answers");
        }
        return Ok(());
    }
    if role == Role::Checker && !plan.has_case_file("testlib.h") {
        plan.add_note(
            "common/testlib.h was not found: \
             put it in the problem's folder, or the checker will not compile",
        );
    }
    let tool_folder = path.parent().unwrap_or(package.folder);
    if tool_folder == package.folder {
        return plan.add_tool(package, role, &path);
    }
    // The tool stays one folder down, where `../params.h` still means the problem's.
    let headers = headers_for_nested_tool(tool_folder, plan)?;
    plan.add_tool_in_folder(package, role, &path, &headers)
}

/// Lists the headers beside a tool, and those that are planned for the top of the problem's folder.
fn headers_for_nested_tool(tool_folder: &Path, plan: &Plan) -> Result<Vec<PathBuf>> {
    let mut headers: Vec<PathBuf> = children(tool_folder)?
        .into_iter()
        .map(|entry| entry.path)
        .filter(|path| is_header(path))
        .collect();
    for planned in &plan.case_files {
        if let Content::CopyOf(file) = &planned.content
            && is_header(file)
            && !planned.name.contains('/')
        {
            headers.push(file.clone());
        }
    }
    Ok(headers)
}

fn add_solutions(package: &Package, info: &Item, plan: &mut Plan) -> Result<()> {
    let correct = package.resolve(CORRECT_SOLUTION)?;
    if correct.is_file() {
        plan.add_solution(package, &correct, CORRECT_SOLUTION, &Expectation::to_pass())?;
    }
    let Some(entries) = info.get("solutions").and_then(Item::as_array_of_tables) else {
        return Ok(());
    };
    for entry in entries {
        let Some(file_name) = entry.get("name").and_then(Item::as_str) else {
            continue;
        };
        let name = format!("sol/{file_name}");
        let path = package.resolve(&name)?;
        if is_true(entry, "function") {
            plan.add_note(format!("skipped {name}: it is a function, with no `main`"));
        } else if !path.is_file() {
            plan.add_note(format!("skipped {name}: it is missing"));
        } else if name != CORRECT_SOLUTION {
            plan.add_solution(package, &path, &name, &expectation_of(entry))?;
        }
    }
    Ok(())
}

/// Copies the headers that solutions include: the problem's, as in `../params.h`, and those in
/// `sol/`.
fn add_headers_for_solutions(
    package: &Package,
    problem_headers: Vec<PlannedFile>,
    plan: &mut Plan,
) -> Result<()> {
    for header in problem_headers {
        if header.name != "testlib.h" {
            plan.solution_files.push(header);
        }
    }
    for file in files_below(&package.folder.join("sol"))? {
        if is_header(&file) {
            plan.add_solution_file(package.label(&file), Content::CopyOf(file));
        }
    }
    Ok(())
}

/// Translates an entry of `[[solutions]]`. With `expect = "WA"`, some case has to get WA. With
/// `allow_tle = true`, cases may get TLE.
fn expectation_of(entry: &Table) -> Expectation {
    let expected_code = entry.get("expect").and_then(Item::as_str);
    let mut permitted: Vec<Verdict> = vec![Accepted];
    let mut required: Vec<Verdict> = Vec::new();
    for verdict in [WrongAnswer, TimeLimit, RuntimeError] {
        let allow_key = format!("allow_{}", verdict.code().to_lowercase());
        let is_expected = expected_code == Some(verdict.code());
        if is_expected {
            required.push(verdict);
        }
        if is_expected || is_true(entry, &allow_key) {
            permitted.push(verdict);
        }
    }
    if permitted == [Accepted] {
        return Expectation::to_pass();
    }
    Expectation::Rules(vec![ExpectRule {
        permitted,
        required,
        ..ExpectRule::default()
    }])
}

fn is_true(table: &Table, key: &str) -> bool {
    table.get(key).and_then(Item::as_bool) == Some(true)
}

fn note_unknown_keys(info: &Item, plan: &mut Plan) {
    let Some(table) = info.as_table_like() else {
        return;
    };
    for (key, _value) in table.iter() {
        if !KNOWN_KEYS.contains(&key) {
            plan.add_note(format!(
                "ignored `{key}` in info.toml: the format has no such key"
            ));
        }
    }
}
