//! Tests of `judge import` on packages with scores, passes, included files and expected results.

mod cms;
mod legacy;
mod polygon;

use crate::importing::packages::{TESTLIB, WORD_CHECKER, with_package};
use crate::support::{ECHO, Workspace, has, rust};

const CASES: [(&str, &str); 8] = [
    ("data/sample/1.in", "s"),
    ("data/sample/1.ans", "s"),
    ("data/secret/g1/1.in", "a"),
    ("data/secret/g1/1.ans", "a"),
    ("data/secret/g2/1.in", "b"),
    ("data/secret/g2/1.ans", "b"),
    ("data/secret/g2/2.in", "c"),
    ("data/secret/g2/2.ans", "c"),
];

/// Returns a solution that echoes every input but this one.
fn wrong_on(input: &str) -> String {
    rust(&format!(
        r#"println!("{{}}", line().replace("{input}", "x"))"#
    ))
}

fn imported(files: &[(&str, &str)]) -> Workspace {
    let workspace = with_package(&[&CASES, files].concat());
    workspace.judge(&["import", "../p"]).exits(0);
    workspace
}

/// Judges the workspace, and returns each solution's score.
fn scores(workspace: &Workspace) -> Vec<f64> {
    workspace
        .report()
        .exits(0)
        .results()
        .iter()
        .map(|result| result["score"].as_f64().unwrap())
        .collect()
}

#[test]
fn a_legacy_olympiad_package_keeps_its_points() {
    let workspace = imported(&[
        ("problem.yaml", "type: scoring"),
        (
            "data/testdata.yaml",
            "on_reject: continue\ngrader_flags: ignore_sample",
        ),
        (
            "data/secret/testdata.yaml",
            "grader_flags: first_error accept_if_any_accepted",
        ),
        (
            "data/secret/g1/testdata.yaml",
            "on_reject: break\naccept_score: 40\ngrader_flags: min",
        ),
        (
            "data/secret/g2/testdata.yaml",
            "accept_score: 30\ngrader_flags: sum",
        ),
        ("submissions/accepted/echo.rs", ECHO),
        ("submissions/partially_accepted/a.rs", &wrong_on("a")),
        ("submissions/partially_accepted/b.rs", &wrong_on("b")),
    ]);
    assert_eq!(scores(&workspace), [100.0, 60.0, 70.0]);
    workspace
        .write("solutions/p/partially_accepted/b.rs", ECHO)
        .judge(&[])
        .exits(1);
}

#[test]
fn a_2025_package_keeps_its_prerequisites_and_promised_scores() {
    let workspace = imported(&[
        (
            "problem.yaml",
            "problem_format_version: 2025-09\ntype: scoring",
        ),
        ("data/secret/g1/test_group.yaml", "max_score: 20"),
        (
            "data/secret/g2/test_group.yaml",
            "max_score: 80\nscore_aggregation: sum\nrequire_pass: secret/g1",
        ),
        (
            "submissions/submissions.yaml",
            "some/a.rs: {score: 0}\nsome/b.rs: {score: [50, 60]}",
        ),
        ("submissions/some/a.rs", &wrong_on("a")),
        ("submissions/some/b.rs", &wrong_on("b")),
    ]);
    assert_eq!(scores(&workspace), [0.0, 60.0]);
    workspace
        .write("solutions/p/some/b.rs", ECHO)
        .judge(&[])
        .exits(1)
        .says("50 to 60");
}

#[test]
fn a_score_under_a_glob_holds_for_each_group() {
    for (score, status) in [("50", 0), ("100", 1)] {
        let rules =
            format!("accepted/a.rs:\n  secret/g*: {{score: {score}}}\n  sec*: {{score: 100}}");
        let workspace = imported(&[
            (
                "problem.yaml",
                "problem_format_version: 2025-09\ntype: scoring",
            ),
            ("data/secret/g1/test_group.yaml", "max_score: 50"),
            ("data/secret/g2/test_group.yaml", "max_score: 50"),
            ("submissions/submissions.yaml", &rules),
            ("submissions/accepted/a.rs", ECHO),
        ]);
        workspace.report().exits(status);
    }
}

#[test]
fn a_drafts_groups_may_nest_and_a_leftover_legacy_key_changes_nothing() {
    let workspace = imported(&[
        (
            "problem.yaml",
            "problem_format_version: 2023-07-draft\ntype: scoring",
        ),
        ("data/testdata.yaml", "on_reject: continue"),
        ("data/secret/g1/testdata.yaml", "scoring: {score: 20}"),
        (
            "data/secret/g2/testdata.yaml",
            "scoring: {score: 80, aggregation: sum}",
        ),
        ("data/secret/g2/inner/testdata.yaml", "scoring: {score: 60}"),
        ("data/secret/g2/inner/1.in", "d"),
        ("data/secret/g2/inner/1.ans", "d"),
        ("submissions/rejected/d.rs", &wrong_on("d")),
    ]);
    assert_eq!(scores(&workspace), [40.0]);
}

#[test]
fn folders_and_rules_promise_what_the_format_says() {
    let rules = "wrong_answer:\n  sample: {permitted: [AC]}";
    let (secret, sample) = (wrong_on("a"), wrong_on("s"));
    for (name, source, status) in [
        ("wrong_answer", &*secret, 0),
        ("wrong_answer", &sample, 1),
        ("time_limit_exceeded", &secret, 1),
        ("run_time_error", &secret, 1),
        ("rejected", &secret, 0),
        ("compiler_error", "no Rust", 0),
        (
            "mixed",
            &format!("// @EXPECTED_RESULTS@: CORRECT, TIMELIMIT\n{secret}"),
            1,
        ),
    ] {
        let source = (&*format!("submissions/{name}/a.rs"), source);
        let manifest = ("problem.yaml", "problem_format_version: 2025-09");
        imported(&[manifest, ("submissions/submissions.yaml", rules), source])
            .report()
            .exits(status);
    }
}

#[test]
fn passes_constants_and_flags_of_single_groups_are_honoured() {
    let checker = rust(
        r#"if file(1) != "{{last}}" { std::fs::write(argument(3) + "nextpass.in", argument(4)).unwrap(); }
        exit(if line() == file(1) { 42 } else { 43 })"#,
    );
    let workspace = imported(&[
        (
            "problem.yaml",
            "problem_format_version: 2025-09\ntype: multi-pass\nconstants: {last: z}\nlimits: {validation_passes: 3, validation_time: 20}",
        ),
        ("data/test_group.yaml", "output_validator_args: [z]"),
        (
            "data/secret/g2/test_group.yaml",
            "output_validator_args: [y]",
        ),
        ("output_validator/check.rs", &checker),
        ("submissions/accepted/echo.rs", ECHO),
    ]);
    workspace.report().verdicts("AC AC JE JE");
    workspace
        .judge(&["list"])
        .says("passes 3")
        .says("tool time 20 s");
}

#[test]
fn included_files_and_a_submissions_own_data_are_beside_it() {
    if !has("g++") {
        return;
    }
    let reads = rust(r#"print!("{}{}", std::fs::read_to_string("prefix.txt").unwrap(), input())"#);
    let workspace = imported(&[
        ("problem.yaml", "name: P"),
        ("include/cpp/echo.h", "int echo(int letter);"),
        (
            "include/cpp/driver.cpp",
            "#include <cstdio>\n#include \"echo.h\"\nint main() { putchar(echo(getchar())); }",
        ),
        (
            "submissions/accepted/function.cpp",
            "#include \"echo.h\"\nint echo(int letter) { return letter; }",
        ),
        (
            "submissions/accepted/tested.cpp",
            "int echo(int letter) { return letter; }\n#ifdef SELF_TEST\nint main() {}\n#endif",
        ),
        ("submissions/accepted/data/main.rs", &reads),
        ("submissions/accepted/data/prefix.txt", " "),
    ]);
    workspace.report().exits(0).solution_verdicts("AC AC AC");
}

#[test]
fn a_polygon_package_brings_its_groups_and_grader_and_may_lack_answers() {
    if !has("g++") {
        return;
    }
    let workspace = with_package(&[
        (
            "problem.xml",
            r#"<problem short-name="p"><judging><testset name="tests"><time-limit>1000</time-limit>
          <tests><test group="1" points="30"/><test group="2" points="35"/><test group="2" points="35"/></tests>
          <groups><group name="1" points-policy="complete-group"/><group name="2" points-policy="each-test">
            <dependencies><dependency group="1"/></dependencies></group></groups></testset></judging>
          <files><resources><file for-type="cpp.*" path="files/grader.cpp" type="cpp.g++17">
            <stages><stage name="compile"/></stages><assets><asset name="solution"/></assets></file></resources></files>
          <assets><checker type="testlib"><source path="files/check.cpp"/></checker><solutions>
            <solution tag="main"><source path="solutions/main.cpp"/></solution>
            <solution tag="wrong-answer"><source path="solutions/wrong.cpp"/></solution></solutions></assets></problem>"#,
        ),
        ("files/testlib.h", TESTLIB),
        ("files/check.cpp", WORD_CHECKER),
        (
            "files/grader.cpp",
            "#include <cstdio>\nint f(int);\nint main() { putchar(f(getchar())); }",
        ),
        ("solutions/main.cpp", "int f(int c) { return c; }"),
        (
            "solutions/wrong.cpp",
            "int f(int c) { return c == 'c' ? 'x' : c; }",
        ),
        ("tests/01", "a"),
        ("tests/02", "b"),
        ("tests/03", "c"),
    ]);
    workspace
        .judge(&["import", "../p"])
        .exits(0)
        .says("judge accept");
    workspace
        .judge(&["accept", "p", "--solution", "solutions/p/main.cpp"])
        .exits(0);
    assert_eq!(scores(&workspace), [100.0, 65.0]);
}
