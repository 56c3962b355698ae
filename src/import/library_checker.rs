//! A problem of Library Checker, once its `generate.py` has made the cases.

use std::path::{Path, PathBuf};

use toml_edit::{Item, Table};

use super::loose;
use super::plan::{Content, Package, Plan};
use crate::error::{Result, bail, error};
use crate::files::{children, files_below, is_header};
use crate::problem::Role;
use crate::scoring::{ExpectRule, Expectation};
use crate::settings::TomlFile;
use crate::verdict::Verdict::{self, Accepted, RuntimeError, TimeLimit, WrongAnswer};

/// The packages state none; this is what the site allows.
const MEMORY_MIB: f64 = 1024.0;

/// Those that are read, and those that change no verdict.
const KEYS: [&str; 8] = [
    "title",
    "timelimit",
    "forum",
    "checker",
    "verifier",
    "tests",
    "solutions",
    "params",
];

const CORRECT: &str = "sol/correct.cpp";

pub fn is_package(folder: &Path) -> bool {
    folder.join("info.toml").is_file()
}

pub fn read(package: &Package) -> Result<Plan> {
    let folder = package.folder;
    let info = TomlFile::open(&folder.join("info.toml"), "info.toml")?
        .ok_or_else(|| error!("info.toml has gone"))?;
    let info = info.root();
    let mut plan = Plan {
        format: "a Library Checker problem",
        ..Plan::default()
    };
    loose::pair(
        package,
        &["in", "out"].map(|name| folder.join(name)),
        &mut plan,
    )?;
    if plan.cases == 0 {
        bail!(
            "it has no in/ and out/ yet",
            help = "make them with the repository's generate.py, then import again"
        );
    }
    let limit = info.get("timelimit").unwrap_or(&Item::None);
    let seconds = limit
        .as_float()
        .or(limit.as_integer().map(|whole| whole as f64));
    seconds.inspect(|&seconds| plan.settings.set_time_limit(seconds));
    plan.settings.set_memory_limit(MEMORY_MIB);
    plan.settings.set("protocol", "testlib");

    let above = folder
        .ancestors()
        .take(if package.may_look_outside { 4 } else { 1 });
    let mut commons = above.map(|folder| folder.join("common"));
    if let Some(common) = commons.find(|common| common.join("testlib.h").is_file()) {
        plan.add_headers(&common)?;
    }
    // Programs include the problem's own headers by their paths from one another.
    for file in files_below(folder)? {
        let name = package.label(&file);
        let is_for_others = ["sol/", "gen/", "grader/", "common/"]
            .iter()
            .any(|other| name.starts_with(other));
        if is_header(&file) && !is_for_others && !plan.has_case_file(&name) {
            plan.case_files.push((name, Content::Copy(file)));
        }
    }
    if let Some(params) = info
        .get("params")
        .and_then(Item::as_table)
        .filter(|_| !plan.has_case_file("params.h"))
    {
        plan.case_files
            .push(("params.h".to_owned(), Content::Text(params_header(params))));
    }
    let headers: Vec<(String, Content)> = plan
        .case_files
        .iter()
        .filter(|(name, _)| is_header(Path::new(name)))
        .cloned()
        .collect();
    add_tool(package, info, Role::Checker, "checker", &mut plan)?;
    add_tool(package, info, Role::Validator, "verifier", &mut plan)?;
    solutions(package, info, &headers, &mut plan)?;
    note_unknown_keys(info, &mut plan);
    Ok(plan)
}

/// `key` gives the tool's path in `info.toml`, and is its usual stem too.
fn add_tool(package: &Package, info: &Item, role: Role, key: &str, plan: &mut Plan) -> Result<()> {
    let stated = info.get(key).and_then(Item::as_str);
    let path = package.file(stated.unwrap_or(&format!("{key}.cpp")))?;
    if stated.is_none() && !path.is_file() {
        if role == Role::Checker {
            plan.notes
                .push("it has no checker.cpp, so outputs are compared with the answers".to_owned());
        }
        return Ok(());
    }
    if role == Role::Checker && !plan.has_case_file("testlib.h") {
        plan.notes.push("common/testlib.h was not found: put it in the problem's folder, or the checker will not compile".to_owned());
    }
    let own_folder = path.parent().unwrap_or(package.folder);
    if own_folder == package.folder {
        return plan.add_tool(package, role, &path);
    }
    // It stays one folder down, where `../params.h` still means the problem's.
    let mut beside: Vec<PathBuf> = children(own_folder)?
        .into_iter()
        .map(|entry| entry.path)
        .collect();
    beside.retain(|file| is_header(file));
    for (name, content) in &plan.case_files {
        if let Content::Copy(file) = content
            && is_header(file)
            && !name.contains('/')
        {
            beside.push(file.clone());
        }
    }
    plan.add_tool_in_folder(package, role, &path, &beside)
}

fn note_unknown_keys(info: &Item, plan: &mut Plan) {
    let keys = info
        .as_table_like()
        .into_iter()
        .flat_map(|table| table.iter());
    for (key, _) in keys.filter(|(key, _)| !KEYS.contains(key)) {
        plan.notes.push(format!(
            "ignored `{key}` in info.toml: the format has no such key"
        ));
    }
}

fn params_header(params: &Table) -> String {
    let define = |(name, value): (&str, &Item)| match value.as_integer() {
        Some(whole) => format!("#define {name} (long long){whole}\n"),
        None => {
            let bare = value
                .as_value()
                .map(|value| value.clone().decorated("", "").to_string());
            format!("#define {name} {}\n", bare.unwrap_or_default())
        }
    };
    params.iter().map(define).collect()
}

fn solutions(
    package: &Package,
    info: &Item,
    headers: &[(String, Content)],
    plan: &mut Plan,
) -> Result<()> {
    let correct = package.file(CORRECT)?;
    if correct.is_file() {
        plan.add_solution(package, &correct, CORRECT, &Expectation::to_pass())?;
    }
    for entry in info
        .get("solutions")
        .and_then(Item::as_array_of_tables)
        .into_iter()
        .flatten()
    {
        let Some(name) = entry.get("name").and_then(Item::as_str) else {
            continue;
        };
        let name = format!("sol/{name}");
        let path = package.file(&name)?;
        if entry.get("function").and_then(Item::as_bool) == Some(true) {
            plan.notes
                .push(format!("skipped {name}: it is a function, with no `main`"));
        } else if !path.is_file() {
            plan.notes.push(format!("skipped {name}: it is missing"));
        } else if name != CORRECT {
            plan.add_solution(package, &path, &name, &promise(entry))?;
        }
    }
    if plan.solutions > 0 {
        // Solutions include these as `../params.h`, or from beside them.
        plan.solution_files.extend(
            headers
                .iter()
                .filter(|(name, _)| name != "testlib.h")
                .cloned(),
        );
        for file in files_below(&package.folder.join("sol"))? {
            if is_header(&file) {
                plan.solution_files
                    .push((package.label(&file), Content::Copy(file)));
            }
        }
    }
    Ok(())
}

/// Some case has to get what `expect` names, and the others may get what `allow_*` does.
fn promise(entry: &Table) -> Expectation {
    let expected = entry.get("expect").and_then(Item::as_str);
    let mut permitted: Vec<Verdict> = vec![Accepted];
    let mut required: Vec<Verdict> = Vec::new();
    for verdict in [WrongAnswer, TimeLimit, RuntimeError] {
        let key = format!("allow_{}", verdict.code().to_lowercase());
        let is_expected = expected == Some(verdict.code());
        if is_expected {
            required.push(verdict);
        }
        if is_expected || entry.get(&key).and_then(Item::as_bool) == Some(true) {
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
