//! Tests `judge mutants`, which finds the wrong edits that a problem's cases let through.

use super::{RIGHT_PYTHON, SPEC, edited, with_one_case, with_reference};
use crate::support::{Workspace, has};

const RIGHT_C: &str = r#"#include <stdio.h>
int main(void) {
    int n, k, value;
    long long total = 0;
    scanf("%d %d", &n, &k);
    while (n--) {
        scanf("%d", &value);
        if (value >= k) total += value;
    }
    printf("%lld\n", total);
}
"#;

#[test]
fn each_reported_edit_passes_the_cases_and_fails_its_input_until_cases_are_saved() {
    if !has("gcc") {
        return;
    }
    let workspace = with_reference("p.c", RIGHT_C);
    let report = workspace.json(&["mutants", "p"]);
    report.exits(1);
    assert_eq!(workspace.files("cases/p").len(), 4);
    let survivors = report.json["survivors"].as_array().unwrap();
    let on_line = |line: u64| survivors.iter().find(|edit| edit["line"] == line).unwrap();
    assert_eq!(edited(&workspace, on_line(8)), RIGHT_C.replace(">=", ">"));
    assert_eq!(on_line(8)["input"], "1 1\n1\n");
    assert!(on_line(4)["new"].as_str().unwrap().starts_with("int total"));

    for survivor in survivors {
        workspace.write("edited.c", edited(&workspace, survivor));
        let input = survivor["input"].as_str().unwrap();
        workspace.judge(&["p", "--solution", "edited.c"]).exits(0);
        let output_of = |file: &str| {
            workspace
                .judge_with_stdin(&["exec", "p", "--solution", file], input)
                .stdout
        };
        assert_ne!(
            output_of("edited.c"),
            output_of("solutions/p.c"),
            "{survivor}"
        );
    }

    workspace
        .judge(&["mutants", "p", "--save"])
        .exits(1)
        .says("solutions/p.c:8")
        .says("saved  cases/p/mutant_1.in");
    let saved_count = (workspace.files("cases/p").len() - 4) / 2;
    assert!(saved_count <= 3, "{saved_count} cases were saved");
    assert_eq!(workspace.read("solutions/p.c"), RIGHT_C);
    workspace.judge(&["p"]).exits(0);
    workspace
        .judge(&["mutants", "p"])
        .exits(0)
        .says("no wrong edit was found");
}

#[test]
fn with_no_spec_or_generator_survivors_are_only_listed() {
    if !has("python3") {
        return;
    }
    let workspace = with_one_case("p.py", RIGHT_PYTHON);
    workspace
        .judge(&["mutants", "p", "--save"])
        .exits(0)
        .says("solutions/p.py:5")
        .says("  + if a[i] > k:\n")
        .says("may be equivalent")
        .never_says("wrong edit");
    assert_eq!(workspace.files("cases/p"), ["1.in", "1.out"]);
}

#[test]
fn an_input_that_the_validator_rejects_proves_nothing() {
    if !has("gcc") || !has("python3") {
        return;
    }
    let validator = "import sys\nn, k, *a = map(int, sys.stdin.read().split())\nsys.exit(k in a)\n";
    let workspace = with_one_case("p.c", RIGHT_C);
    workspace
        .write("cases/p/input.spec", SPEC)
        .write("cases/p/validator.py", validator);
    let report = workspace.json(&["mutants", "p", "--time", "15s"]);
    report.exits(1);
    for survivor in report.json["survivors"].as_array().unwrap() {
        assert_ne!(survivor["new"], ">", "{survivor}");
    }
}

#[test]
fn another_right_answer_is_no_proof_where_a_checker_accepts_it() {
    if !has("python3") {
        return;
    }
    let checker = "import sys\n\
        k, printed = (int(open(path).read()) for path in sys.argv[1:3])\n\
        sys.exit(0 if printed > k else 1)\n";
    let workspace = Workspace::empty();
    workspace
        .write("solutions/p.py", "k = int(input())\nprint(k + 7)\n")
        .write("cases/p/checker.py", checker)
        .write("cases/p/input.spec", "k\n\n1 <= k <= 20\n")
        .case("p/1", "20\n", "50\n");
    workspace
        .judge(&["mutants", "p"])
        .exits(0)
        .says("no wrong edit was found");
}

#[test]
fn a_solution_that_fails_a_case_or_differs_from_the_reference_is_refused() {
    if !has("gcc") {
        return;
    }
    with_reference("p.c", RIGHT_C.replace("total +=", "total ="))
        .judge(&["mutants", "p"])
        .exits(2)
        .says("solutions/p.c gets WA on cases/p/1.in")
        .says("judge why");

    let workspace = with_reference("p.c", RIGHT_C.replace(">=", ">"));
    workspace
        .judge(&["mutants", "p", "--save", "--time", "15s"])
        .exits(2)
        .says("differs from cases/p/reference.rs");
    assert_eq!(workspace.files("cases/p").len(), 4);
}
