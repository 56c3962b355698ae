//! Words the errors and notes for a user whose workspace lacks something.
//!
//! They are here because they name paths such as `cases/a/1.in`, and only `workspace/` knows where
//! files go.

use crate::compile::Source;
use crate::error::{Error, Message, error};
use crate::input::Spec;
use crate::problem::{Problem, Role, Solution};

pub fn no_workspace() -> Error {
    error!(
        "there is no cases/ folder here or above",
        help = "start a problem with `judge new NAME`, put a.in and a.out beside a.cpp, or give --root"
    )
}

pub fn nothing_to_judge() -> Error {
    error!(
        "there is nothing to judge",
        help = "a problem needs a solution and a case: see `judge new NAME` and `judge add NAME`"
    )
}

pub fn no_solution(problem: &Problem) -> Error {
    let name = &problem.name;
    let extension = &problem.placement.extension;
    error!(
        "cases/{name} has no solution",
        help = "create solutions/{name}.{extension}, or the same name in another language"
    )
}

pub fn no_cases(problem: &Problem, solution: &Solution) -> Message {
    let label = &solution.source.label;
    // A loose problem has no folder in `cases/`, and keeps its cases beside its source.
    let text = if problem.placement.is_loose {
        let prefix = &problem.placement.case_prefix;
        format!("{label} has no cases: add {prefix}1.in and {prefix}1.out")
    } else {
        let name = &problem.name;
        format!("{label} has no cases: add cases/{name}/1.in and 1.out")
    };
    if has_cargo_compete_suites(problem) {
        Message::new(
            text,
            "`judge import testcases` imports cargo-compete's cases",
        )
    } else {
        Message::from(text)
    }
}

/// Whether the workspace has a `testcases/` folder, which is where cargo-compete keeps cases.
fn has_cargo_compete_suites(problem: &Problem) -> bool {
    // The search covers `cases/<problem>/`, `cases/` and the workspace's top folder.
    const FOLDERS_SEARCHED: usize = 3;
    let mut folders = problem.folder.ancestors().take(FOLDERS_SEARCHED);
    folders.any(|folder| folder.join("testcases").is_dir())
}

/// Tells a user who has put a whole contest where one problem belongs how to arrange it.
pub fn contest_in_a_problem(name: &str) -> Message {
    Message::new(
        format!("{name} looks like a contest, but is judged as one problem with several solutions"),
        format!(
            "make each contest a workspace of its own: {name}/solutions/a.py with {name}/cases/a/"
        ),
    )
}

/// Returns the path to suggest for a tool, such as a checker, that the problem does not have yet.
pub fn tool_path(problem: &Problem, role: Role) -> String {
    let prefix = &problem.placement.tool_prefix;
    let extension = &problem.placement.extension;
    format!("{prefix}{}.{extension}", role.name())
}

/// Tells how to enforce a guarantee that the problem's spec does not check.
pub fn validator_filters(problem: &Problem) -> String {
    format!(
        "write {}, which exits with 1 on an illegal input: such inputs are then skipped",
        tool_path(problem, Role::Validator)
    )
}

/// Gives the same advice as a note, if the spec has such a guarantee and no validator checks it.
pub fn unchecked_guarantees(problem: &Problem, spec: &Spec) -> Option<Message> {
    if spec.unchecked.is_empty() || problem.has_written_validator() {
        return None;
    }
    let text = "generated inputs may break what is not checked";
    Some(Message::new(text, validator_filters(problem)))
}

/// Says that a program which should supply answers is still as `judge new` created it.
pub fn only_a_template(source: &Source) -> Error {
    error!(
        "{} is an untouched template, so it cannot supply answers",
        source.label,
        help = "write a solution in it, or delete it"
    )
}

/// Explains how to write a missing tool. `role` is the generator or the reference.
pub fn no_tool(problem: &Problem, role: Role) -> Error {
    let name = &problem.name;
    let path = tool_path(problem, role);
    let description = match role {
        Role::Generator => "called with the arguments SEED and SIZE, it prints one random input",
        _ => "a slow, plainly right solution, whose answers are trusted",
    };
    let alternative = match role {
        Role::Generator => format!(", or `judge spec {name}` learns the input from a sample"),
        _ => String::new(),
    };
    error!(
        "{name} has no {}",
        role.name(),
        help = "create {path}, or the same name in another language: {description}\n`judge new {name} --stress` starts it{alternative}"
    )
}
