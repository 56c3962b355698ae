//! Tests of importing tasks from CMS, the contest system of the IOI.

use super::{scores, wrong_on};
use crate::importing::packages::with_package;
use crate::support::{ECHO, Workspace, rust};

const STREAMS: &str = "name: p\ninfile: ''\noutfile: ''\ntime_limit: 3\nmemory_limit: 64\n";

fn task(files: &[(&str, &str)]) -> Workspace {
    let workspace = with_package(files);
    for (number, text) in ["a", "b", "c", "d"].iter().enumerate() {
        workspace.write(&format!("../p/input/input{number}.txt"), text);
        workspace.write(&format!("../p/output/output{number}.txt"), text);
    }
    workspace
}

#[test]
fn subtasks_come_from_the_manifest_or_else_from_the_generator_list() {
    let list = "# ST: 30\n1\n#COPY: x\n\n# a comment\n#ST: 70\n2 # small\n3\n";
    let rows = [
        ("", list, [100.0, 30.0]),
        ("n_input: 4\ntotal_value: 40", "", [40.0, 30.0]),
        (
            "n_input: 4\nscore_type: Sum\nscore_type_parameters: 5",
            list,
            [20.0, 15.0],
        ),
        (
            "n_input: 4\nscore_type: GroupMin\nscore_type_parameters: [[9, 3], [1, 1]]",
            list,
            [10.0, 1.0],
        ),
    ];
    for (keys, list, expected) in rows {
        let workspace = task(&[
            ("task.yaml", &format!("{STREAMS}{keys}")),
            ("gen/GEN", list),
            ("sol/solution.rs", ECHO),
            ("sol/wrong.rs", &wrong_on("c")),
        ]);
        workspace
            .judge(&["import", "../p"])
            .exits(0)
            .says("a CMS task");
        assert_eq!(scores(&workspace), expected, "{keys}");
        workspace.judge(&["list"]).says("time 3 s, memory 64 MiB");
    }
}

#[test]
fn a_task_brings_its_files_checker_and_grader() {
    let grader = r#"mod task; fn main() {
        std::fs::write("output.txt", task::solve(std::fs::read_to_string("input.txt").unwrap())).unwrap() }"#;
    let workspace = task(&[
        ("task.yaml", "name: p\nn_input: 4"),
        ("check/checker", "a binary"),
        (
            "check/checker.rs",
            &rust(r#"println!("{}", if file(2) == file(3) { 1.0 } else { 0.5 })"#),
        ),
        ("sol/grader.rs", grader),
        (
            "sol/half.rs",
            "pub fn solve(_: String) -> String { String::from(\"x\") }",
        ),
        (
            "sol/solution.rs",
            "pub fn solve(text: String) -> String { text }",
        ),
    ]);
    workspace.judge(&["import", "../p"]).exits(0);
    assert_eq!(scores(&workspace), [50.0, 100.0]);
}

#[test]
fn other_kinds_of_task_are_refused_by_name() {
    let rows = [
        ("n_input: 4\noutput_only: true", "sol/a.rs", "output-only"),
        ("n_input: 4", "check/manager.cpp", "check/manager.cpp"),
        ("n_input: 4", "check/checker", "has no source"),
        ("n_input: 5", "sol/a.rs", "input/input4.txt is missing"),
        (
            "n_input: 4\nscore_type: GroupMul\nscore_type_parameters: [[100, 4]]",
            "sol/a.rs",
            "GroupMul",
        ),
        (
            "n_input: 4\nscore_type: GroupMin\nscore_type_parameters: [[100, '.*']]",
            "sol/a.rs",
            "by name",
        ),
    ];
    for (keys, file, words) in rows {
        task(&[("task.yaml", keys), (file, "")])
            .judge(&["import", "../p"])
            .exits(2)
            .says(words);
    }
}
