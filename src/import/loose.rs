//! Loose case files, under the names that judges and other tools give them.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use super::compete;
use super::plan::{Content, Package, Plan};
use crate::error::{Result, bail};
use crate::files::{Shown, children, files_below, lowercase_extension, read_ordinary, relative};
use crate::text::count;

#[derive(Clone, Copy, PartialEq)]
enum Side {
    Input,
    Answer,
}

/// Each has the names of inputs, and those of answers.
type Names = [&'static [&'static str]; 2];
const FOLDERS: Names = [
    &["in", "input", "inputs"],
    &["out", "output", "outputs", "ans", "answers"],
];
const EXTENSIONS: Names = [&["in"], &["out", "ans", "a", "sol", "ok"]];
const PREFIXES: Names = [
    &["input", "in", "i."],
    &["output", "out", "answer", "ans", "o."],
];

fn with_sides(table: Names) -> impl Iterator<Item = (&'static str, Side)> {
    let sides = table.into_iter().zip([Side::Input, Side::Answer]);
    sides.flat_map(|(names, side)| names.iter().map(move |&name| (name, side)))
}

fn side_named(name: &str, table: Names) -> Option<Side> {
    with_sides(table)
        .find(|(known, _)| known.eq_ignore_ascii_case(name))
        .map(|entry| entry.1)
}

/// The side and the case of a file that has its number last, as `task.in.1a` and `task.out2` do.
fn by_numbered_extension(file: &str) -> Option<(Side, String)> {
    for (at, _) in file.rmatch_indices('.') {
        let (task, ending) = (&file[..at], &file[at + 1..]);
        let length = ending
            .find(|letter: char| !letter.is_ascii_alphabetic())
            .unwrap_or(ending.len());
        let (extension, number) = ending.split_at(length);
        let number = number.strip_prefix('.').unwrap_or(number);
        let is_number =
            number.starts_with(|first: char| first.is_ascii_digit()) && !number.contains('.');
        if let Some(side) = side_named(extension, EXTENSIONS)
            && is_number
        {
            return Some((side, format!("{}_{number}", task.replace('.', "_"))));
        }
    }
    None
}

/// Which side a file is, and the parts of its case's name.
fn classify(path: &str) -> Option<(Side, Vec<String>)> {
    let mut parts: Vec<String> = path.split('/').map(str::to_owned).collect();
    let file = parts.pop()?;
    let side_folder = parts
        .iter()
        .rposition(|folder| side_named(folder, FOLDERS).is_some());
    let by_folder = side_folder.and_then(|at| side_named(&parts.remove(at), FOLDERS));
    let file = file
        .strip_suffix(".txt")
        .or(file.strip_suffix(".TXT"))
        .unwrap_or(&file);
    let split = file.rsplit_once('.');
    let by_extension =
        split.and_then(|(stem, ending)| Some((side_named(ending, EXTENSIONS)?, stem)));
    let by_prefix = with_sides(PREFIXES).find_map(|(prefix, side)| {
        let (start, rest) = file.split_at_checked(prefix.len())?;
        let number = rest.trim_start_matches(['_', '-']);
        (start.eq_ignore_ascii_case(prefix) && number.bytes().all(|byte| byte.is_ascii_digit()))
            .then_some((side, if number.is_empty() { "1" } else { number }))
    });
    let is_bare_number = path.ends_with(file) && file.bytes().all(|byte| byte.is_ascii_digit());
    let numbered = by_numbered_extension(file);
    let by_number = numbered.as_ref().map(|(side, name)| (*side, name.as_str()));
    let by_name = by_extension.or(by_prefix).or(by_number);
    parts.push(by_name.map_or(file, |named| named.1).to_owned());
    let side = by_folder.or(by_name.map(|named| named.0));
    Some((side.or(is_bare_number.then_some(Side::Input))?, parts))
}

/// Whether a file looks like the settings or a tool of a format that is not read.
fn may_decide_verdicts(label: &str) -> bool {
    const SETTINGS: [&str; 8] = ["yml", "yaml", "json", "toml", "xml", "conf", "cfg", "ini"];
    const TOOLS: [&str; 8] = [
        "check",
        "chk",
        "spj",
        "interact",
        "grader",
        "manager",
        "scorer",
        "validator",
    ];
    let path = Path::new(label);
    let stem = path
        .file_stem()
        .unwrap_or_default()
        .to_string_lossy()
        .to_lowercase();
    let is_near_the_top = label.matches('/').count() <= 1;
    is_near_the_top
        && (SETTINGS.contains(&&*lowercase_extension(path))
            || TOOLS.iter().any(|tool| stem.contains(tool)))
}

/// Adds the cases among the files below `folders`.
pub fn pair(package: &Package, folders: &[PathBuf], plan: &mut Plan) -> Result<()> {
    let mut cases: BTreeMap<Vec<String>, [Option<PathBuf>; 2]> = BTreeMap::new();
    let mut others: Vec<String> = Vec::new();
    // The folder that was named may itself say what its files are, as AtCoder's `tools/in` does.
    let own_name = package.folder.file_name().unwrap_or_default().display();
    let in_own_folder = |label: &str| format!("{own_name}/{label}");
    for file in folders
        .iter()
        .map(|folder| files_below(folder))
        .collect::<Result<Vec<_>>>()?
        .concat()
    {
        let label = package.label(&file);
        let Some((side, name)) = classify(&label).or_else(|| classify(&in_own_folder(&label)))
        else {
            others.push(label);
            continue;
        };
        match &mut cases.entry(name).or_default()[side as usize] {
            Some(known) if read_ordinary(known)? != read_ordinary(&file)? => {
                let both = format!("{} and {label}", package.label(known));
                bail!(
                    "{both} belong to the same case, and differ",
                    help = "delete the wrong one"
                );
            }
            slot => *slot = Some(file),
        }
    }
    let without_input = cases.extract_if(.., |_, [input, _]| input.is_none());
    others.extend(without_input.filter_map(|(_, [_, answer])| Some(package.label(&answer?))));
    // Folders that hold all the cases, such as oj's `test/`, are no groups.
    let first = cases.keys().next().cloned().unwrap_or_default();
    let is_shared = |&at: &usize| {
        cases
            .keys()
            .all(|it| at + 1 < it.len() && it[at] == first[at])
    };
    let shared = (0..first.len()).take_while(is_shared).count();
    let unanswered = cases
        .values()
        .filter(|[_, answer]| answer.is_none())
        .count();
    for (name, [input, answer]) in cases {
        let input = Content::Copy(input.unwrap_or_default());
        plan.add_case(&name[shared..].join("/"), input, answer.map(Content::Copy));
    }
    plan.notes.extend(
        (unanswered > 0).then(|| format!("{} came with no answer", count(unanswered, "input"))),
    );
    for label in others.extract_if(.., |label| may_decide_verdicts(label)) {
        plan.notes.push(format!(
            "ignored {label}: no limits, scores, checker or grader come with loose cases"
        ));
    }
    if !others.is_empty() {
        let more = if others.len() > 5 { ", …" } else { "" };
        let (files, some) = (
            count(others.len(), "file"),
            others[..others.len().min(5)].join(", "),
        );
        plan.notes.push(format!(
            "skipped {files} with no case to belong to: {some}{more}"
        ));
    }
    Ok(())
}

fn one(package: &Package, cases: &Path) -> Result<Plan> {
    let mut plan = Plan {
        format: "loose cases",
        ..Plan::default()
    };
    let inner = Package {
        folder: cases,
        ..*package
    };
    pair(&inner, &[cases.to_owned()], &mut plan)?;
    let suite = PathBuf::from(format!("{}.yml", cases.shown()));
    if suite.is_file() && (package.may_look_outside || cases != package.folder) {
        compete::read(package, &suite, &mut plan)?;
    }
    Ok(plan)
}

/// One plan, or one for each problem of a contest.
pub fn read(package: &Package) -> Result<Vec<Plan>> {
    let inner = package.folder.join("testcases");
    let base = if inner.is_dir() {
        inner
    } else {
        package.folder.to_owned()
    };
    let mut problems: Vec<PathBuf> = Vec::new();
    for entry in children(&base)? {
        let name = relative(&entry.path, &base);
        let is_letter = name.len() <= 2 && !name.starts_with(|first: char| first.is_ascii_digit());
        let is_task = is_letter && entry.path.join("in").is_dir();
        if is_task || compete::is_suite(package, &entry.path) {
            problems.push(if is_task {
                entry.path
            } else {
                entry.path.with_extension("")
            });
        }
    }
    problems.dedup();
    let named = |it: &PathBuf| {
        Ok(Plan {
            task: Some(relative(it, &base)),
            ..one(package, it)?
        })
    };
    match &problems[..] {
        [] => Ok(vec![one(package, package.folder)?]),
        tasks => tasks.iter().map(named).collect(),
    }
}

/// A cargo-compete test suite, with the folder of the same name beside it.
pub fn read_suite(package: &Package, suite: &Path) -> Result<Plan> {
    let mut plan = Plan {
        format: "a cargo-compete test suite",
        ..Plan::default()
    };
    let cases = suite.with_extension("");
    pair(
        &Package {
            folder: &cases,
            ..*package
        },
        std::slice::from_ref(&cases),
        &mut plan,
    )?;
    compete::read(package, suite, &mut plan)?;
    Ok(plan)
}
