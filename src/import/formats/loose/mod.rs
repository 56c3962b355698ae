//! Reads *loose cases*: input and answer files that are in no package, such as `1.in` and `1.out`.
//!
//! A folder of them is one problem, unless it is laid out as a contest:
//!
//! ```text
//! abc300/                 project/testcases/
//!   A/in/  A/out/           a.yml             a cargo-compete suite
//!   B/in/  B/out/           a/in/  a/out/     its further cases, if it has any
//! ```
//!
//! cargo-compete is a tool for contests in Rust, and a *suite* is its YAML file of cases.
//! `file_names` tells inputs from answers, and `pairing` joins them into cases.

mod file_names;
mod pairing;

use std::path::{Path, PathBuf};

use super::cargo_compete;
use crate::error::Result;
use crate::files::{Shown, children, relative};
use crate::import::package::Package;
use crate::import::plan::Plan;
pub use pairing::add_cases;

/// A problem of a contest has a name such as `A` or `Ex`.
const MAX_TASK_LETTER_LENGTH: usize = 2;

/// Makes one plan, or one for each problem of a contest.
pub fn read(package: &Package) -> Result<Vec<Plan>> {
    let mut contest_folder = package.folder.join("testcases");
    if !contest_folder.is_dir() {
        contest_folder = package.folder.to_owned();
    }
    let problem_folders = contest_problem_folders(package, &contest_folder)?;
    if problem_folders.is_empty() {
        return Ok(vec![read_problem(package, package.folder)?]);
    }
    let mut plans: Vec<Plan> = Vec::new();
    for folder in problem_folders {
        let mut plan = read_problem(package, &folder)?;
        plan.name_in_contest = Some(relative(&folder, &contest_folder));
        plans.push(plan);
    }
    Ok(plans)
}

/// Reads a cargo-compete suite, such as `a.yml`, with the cases in the folder `a/` beside it.
pub fn read_suite(package: &Package, suite: &Path) -> Result<Plan> {
    let mut plan = Plan::new("a cargo-compete test suite");
    add_cases_in_folder(package, &suite.with_extension(""), &mut plan)?;
    cargo_compete::add_suite(package, suite, &mut plan)?;
    Ok(plan)
}

/// Lists the folder of each problem, or nothing if this is not a contest. The suite `a.yml` gives
/// the folder `a`, which need not exist.
fn contest_problem_folders(package: &Package, contest_folder: &Path) -> Result<Vec<PathBuf>> {
    let mut folders: Vec<PathBuf> = Vec::new();
    for entry in children(contest_folder)? {
        let name = relative(&entry.path, contest_folder);
        let is_task_letter = name.len() <= MAX_TASK_LETTER_LENGTH
            && !name.starts_with(|first: char| first.is_ascii_digit());
        if is_task_letter && entry.path.join("in").is_dir() {
            folders.push(entry.path);
        } else if cargo_compete::is_suite(package, &entry.path) {
            folders.push(entry.path.with_extension(""));
        }
    }
    // `a/` and `a.yml` are one problem.
    folders.dedup();
    Ok(folders)
}

/// Reads the cases in `folder`, and the cargo-compete suite of the same name if there is one.
fn read_problem(package: &Package, folder: &Path) -> Result<Plan> {
    let mut plan = Plan::new("loose cases");
    add_cases_in_folder(package, folder, &mut plan)?;
    let suite = PathBuf::from(format!("{}.yml", folder.shown()));
    // A suite lies beside its folder, so the top folder's suite is outside the package.
    let is_suite_in_package = folder != package.folder;
    if suite.is_file() && (is_suite_in_package || package.may_look_outside) {
        cargo_compete::add_suite(package, &suite, &mut plan)?;
    }
    Ok(plan)
}

/// Adds the cases below `folder`, named by their paths from there.
fn add_cases_in_folder(package: &Package, folder: &Path, plan: &mut Plan) -> Result<()> {
    add_cases(&package.with_folder(folder), &[folder.to_owned()], plan)
}
