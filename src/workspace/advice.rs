//! What to tell a user whose workspace lacks something.

use crate::compile::Source;
use crate::error::{Error, Message, error};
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

pub fn no_solution(
    Problem {
        name, placement, ..
    }: &Problem,
) -> Error {
    let extension = &placement.extension;
    error!(
        "cases/{name} has no solution",
        help = "create solutions/{name}.{extension}, or the same name in another language"
    )
}

pub fn no_cases(
    Problem {
        name,
        placement,
        folder,
        ..
    }: &Problem,
    solution: &Solution,
) -> Message {
    let (label, prefix) = (&solution.source.label, &placement.case_prefix);
    let text = match placement.is_loose {
        true => format!("{label} has no cases: add {prefix}1.in and {prefix}1.out"),
        false => format!("{label} has no cases: add cases/{name}/1.in and 1.out"),
    };
    let suites = folder
        .ancestors()
        .take(3)
        .any(|root| root.join("testcases").is_dir());
    Message {
        text,
        help: suites.then(|| "`judge import testcases` takes cargo-compete's".to_owned()),
    }
}

pub fn contest_in_a_problem(name: &str) -> Message {
    Message::new(
        format!("{name} looks like a contest, but is judged as one problem with several solutions"),
        format!(
            "a folder for each contest is a workspace for each: {name}/solutions/a.py with {name}/cases/a/"
        ),
    )
}

pub fn tool_path(Problem { placement, .. }: &Problem, role: Role) -> String {
    format!(
        "{}{}.{}",
        placement.tool_prefix,
        role.name(),
        placement.extension
    )
}

pub fn only_a_template(source: &Source) -> Error {
    error!(
        "{} is an untouched template, so it cannot supply answers",
        source.label,
        help = "write a solution in it, or delete it"
    )
}

/// For a generator or a reference.
pub fn no_tool(problem: &Problem, role: Role) -> Error {
    let spec = format!(
        ", or `judge spec {}` learns the input from a sample",
        problem.name
    );
    let other_way = if role == Role::Generator { &spec } else { "" };
    let job = match role {
        Role::Generator => "called with the arguments SEED and SIZE, it prints one random input",
        _ => "a slow, plainly right solution, whose answers are trusted",
    };
    let (name, path, role) = (&problem.name, tool_path(problem, role), role.name());
    error!(
        "{name} has no {role}",
        help = "create {path}, or the same name in another language: {job}\n`judge new {name} --stress` starts it{other_way}"
    )
}
