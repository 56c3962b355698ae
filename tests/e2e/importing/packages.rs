//! Tests of `judge import` on problem packages. After an import, every submission has to get the
//! verdict that its package promises.

use crate::support::write_zip;
use crate::support::{ECHO, Workspace, has, rust};

/// Returns an empty workspace, beside which the folder `../p` holds these files.
pub fn with_package(files: &[(&str, &str)]) -> Workspace {
    let workspace = Workspace::empty().unoptimised();
    for (name, content) in files {
        workspace.write(&format!("../p/{name}"), content);
    }
    workspace
}

const DATA: [(&str, &str); 4] = [
    ("data/sample/1.in", "yes 1\n"),
    ("data/sample/1.ans", "YES\n1.0000001\n"),
    ("data/secret/g/2.in", "no 2\n"),
    ("data/secret/g/2.ans", "NO 2\n"),
];

#[test]
fn a_legacy_kattis_package_keeps_its_limits_flags_and_promises() {
    let (wrong, slow, hungry, validator) = (
        rust(r#"println!("yes 1")"#),
        rust("spin()"),
        rust("let kept = touch(100);"),
        rust(r#"exit(if argument(1) == "strict" { 42 } else { 43 })"#),
    );
    let files = [
        (
            "problem.yaml",
            "name: P\nvalidator_flags: float_tolerance 1e-6\nlimits:\n  memory: 64\nunknown: 1\n",
        ),
        ("domjudge-problem.ini", "; a comment\ntimelimit = '0.3'\n"),
        ("data/testdata.yaml", "input_validator_flags: strict\n"),
        ("data/secret/-hidden.in", ""),
        ("data/invalid_input/3.in", ""),
        (
            "output_validators/ignored.rs",
            "not used by default validation",
        ),
        ("input_validators/a.ctd", ""),
        ("input_validators/b.rs", &validator),
        ("submissions/accepted/echo.rs", ECHO),
        (
            "submissions/accepted/several/main.rs",
            "mod inner; fn main() { inner::main() }",
        ),
        (
            "submissions/accepted/several/inner.rs",
            &format!("pub {ECHO}"),
        ),
        (
            "submissions/accepted/old.py",
            "#!/usr/bin/env python2\nprint 1",
        ),
        ("submissions/accepted/odd.hs", ""),
        ("submissions/wrong_answer/[1].rs", &wrong),
        ("submissions/time_limit_exceeded/slow.rs", &slow),
        ("submissions/run_time_error/hungry.rs", &hungry),
    ];
    let workspace = Workspace::empty();
    let wrapped: Vec<(String, &str)> = files
        .iter()
        .chain(&DATA)
        .map(|(name, content)| (format!("p/{name}"), *content))
        .collect();
    write_zip(
        &workspace,
        "../p.kpp",
        &wrapped
            .iter()
            .map(|(name, content)| (name.as_str(), *content))
            .collect::<Vec<_>>(),
    );
    let outcome = workspace.judge(&["import", "../p.kpp"]);
    outcome
        .exits(0)
        .says("2 cases and 5 solutions")
        .says("skipped submissions/accepted/odd.hs")
        .says("old.py")
        .says("a.ctd");
    assert!(!workspace.path("target").exists());
    let report = workspace.report();
    assert_eq!(
        report
            .exits(0)
            .solution_verdicts("AC AC MLE TLE WA")
            .field("name")[..2],
        ["sample/1", "secret/g/2"]
    );
}

#[test]
fn a_2025_package_brings_its_output_validator_and_its_submission_rules() {
    let checker = rust(r#"exit(if argument(4) == "7" && line() == file(1) { 42 } else { 43 })"#);
    let files = [
        (
            "problem.yaml",
            "problem_format_version: 2025-09\ntype: [pass-fail]\nlimits: {time_limit: 1.5}\n",
        ),
        ("data/test_group.yaml", "output_validator_args: [7]\n"),
        ("data/secret/test_group.yaml", ""),
        ("output_validator/check.rs", &checker),
        (
            "submissions/submissions.yaml",
            "mixed/{a,b}*:\n  required: [WA]\n  permitted: [AC, WA]\naccepted/echo: {entrypoint: go.rs}\n",
        ),
        ("submissions/accepted/echo.rs", ECHO),
        ("submissions/accepted/echo/main.rs", "fn main() {}"),
        ("submissions/accepted/echo/go.rs", ECHO),
        ("submissions/mixed/a/main.rs", "fn main() {}"),
        ("submissions/mixed/a.rs", "fn main() {}"),
    ];
    let workspace = with_package(&[&files[..], &DATA].concat());
    workspace.judge(&["import", "../p"]).exits(0);
    assert_eq!(
        workspace
            .report()
            .exits(0)
            .solution_verdicts("AC AC WA WA")
            .results()[2]["expected"],
        serde_json::json!(["WA", "OLE"])
    );
    workspace
        .judge(&["list"])
        .says("time 1.5 s, memory 2048 MiB, output 8 MiB");
    workspace
        .remove("../p/output_validator")
        .remove("../p/data/test_group.yaml");
    workspace
        .judge(&["import", "../p", "--force"])
        .exits(0)
        .says("cases/p/checker is not from this import");
}

#[test]
fn an_interactive_draft_package_works_and_its_build_script_runs_only_when_judged() {
    let build = "#!/bin/sh\ntouch \"$MARK\"\nrustc --edition 2021 -Awarnings talk.rs -o run\n";
    let (talk, right) = (
        rust(r#"println!("{}", file(1)); exit(if line() == file(1) { 42 } else { 43 })"#),
        rust(r#"println!("{}", line())"#),
    );
    let files = [
        (
            "problem.yaml",
            "problem_format_version: 2023-07-draft\ntype: pass-fail interactive\n",
        ),
        (".timelimit", "0.2\n"),
        ("output_validator/talk/build", build),
        ("output_validator/talk/talk.rs", &talk),
        ("submissions/accepted/right.rs", &right),
        ("submissions/time_limit_exceeded/mute.rs", &rust("input();")),
    ];
    let workspace = with_package(&[&files[..], &DATA].concat());
    let mark = workspace.path("../mark");
    let workspace = workspace.with_variable("MARK", &mark);
    workspace.judge(&["import", "../p"]).exits(0);
    assert!(!mark.exists());
    workspace.report().exits(0).solution_verdicts("AC TLE");
    assert!(mark.exists());
}

#[test]
fn what_would_change_verdicts_is_refused_by_name() {
    let rows = [
        ("problem.yaml", "type: submit-answer", "submit-answer"),
        (
            "problem.yaml",
            "type: [pass-fail, multi-pass]",
            "no output validator",
        ),
        (
            "problem.yaml",
            "limits: {validation_memory: 9999}",
            "validation_memory",
        ),
        (
            "problem.yaml",
            "limits: {time_limit: 2s}",
            "`time_limit` is not a number",
        ),
        ("domjudge-problem.ini", "special_run = x", "special_run"),
        ("data/testdata.yaml", "grading: custom", "grading: custom"),
        (
            "data/testdata.yaml",
            "grader_flags: always_accept",
            "always_accept",
        ),
        ("problem.yaml", "validator_flags: fuzzy", "`fuzzy`"),
        (
            "problem.yaml",
            "validator_flags: float_tolerance -1",
            "not a tolerance",
        ),
        ("problem.yaml", "a: [", "problem.yaml:"),
        ("problem.yaml", "a: &a [1]\nb: &b [*a, *a]", "without bound"),
        ("static_validator/check.py", "", "static_validator/"),
        ("data/secret/g/2.files/x", "", "2.files"),
        ("data/secret/g/2.yaml", "args: [x]", "`args`"),
        ("output_validator/check.hs", "", "no known language"),
    ];
    for (name, content, words) in rows {
        let workspace = with_package(&[&[(name, content)][..], &DATA].concat());
        workspace.judge(&["import", "../p"]).exits(2).says(words);
        assert_eq!(workspace.root.read_dir().unwrap().count(), 0);
    }
}

#[test]
fn what_looks_as_if_it_counted_and_does_not_is_named() {
    let rows = [
        ("data/extra/1.in", "", "such as data/extra/1.in"),
        ("data/secret/3.ans", "", "such as data/secret/3.ans"),
        (
            "submissions/a.rs",
            "",
            "submissions/a.rs: a submission has to be in a folder",
        ),
        ("output_validators/v.rs", "", "lacks `validation: custom`"),
        (
            "data/testdata.yaml",
            "accept_score: 5",
            "lacks `type: scoring`",
        ),
        (
            "generators/generators.yaml",
            "output_validator_args: [x]",
            "generators.yaml",
        ),
        (".timelimit", "fast", "ignored the time limit in .timelimit"),
        (
            "problem.yaml",
            "problem_format_version: 2031-01",
            "`2031-01` is unknown",
        ),
        (
            "submissions/mixed/a.rs",
            "// @EXPECTED_RESULTS@: LUCKY",
            "`LUCKY` is not a verdict",
        ),
    ];
    for (name, content, words) in rows {
        let workspace = with_package(&[&[(name, content)][..], &DATA].concat());
        workspace.judge(&["import", "../p"]).exits(0).says(words);
    }
}

#[test]
fn a_broken_link_in_a_program_is_named() {
    let workspace = with_package(&[&[("output_validator/check.rs", "")][..], &DATA].concat());
    std::os::unix::fs::symlink(
        "../../gone.h",
        workspace.path("../p/output_validator/shared.h"),
    )
    .unwrap();
    workspace
        .judge(&["import", "../p"])
        .exits(0)
        .says("output_validator/shared.h: it is a broken link");
}

const POLYGON: &str = r#"<?xml version="1.0" encoding="utf-8"?>
<problem short-name="a-plus-b"><judging input-file="" output-file=""><testset name="tests">
  <time-limit>300</time-limit><memory-limit>67108864</memory-limit><test-count>2</test-count>
  <input-path-pattern>tests/%02d</input-path-pattern><answer-path-pattern>tests/%02d.a</answer-path-pattern>
  <tests><test method="manual"/><test method="generated"/></tests></testset></judging>
<assets><checker type="testlib"><source path="files/check.cpp" type="cpp.g++17"/><testset><test-count>9</test-count></testset></checker>
<solutions><solution tag="main"><source path="solutions/main.rs"/></solution>
  <solution tag="wrong-answer"><source path="solutions/wrong.rs"/></solution>
  <solution tag="do-not-run"><source path="solutions/no.rs"/></solution></solutions></assets></problem>"#;

/// This header stands in for testlib's, which takes seconds to compile. An import only has to put
/// it where the checker finds it. The real one is tested in `judging/checkers.rs`.
pub const TESTLIB: &str = r#"#include <stdio.h>
#include <string.h>
inline bool have_same_words(const char *one_path, const char *other_path) {
    FILE *one = fopen(one_path, "r"), *other = fopen(other_path, "r");
    char word[99], other_word[99];
    while (fscanf(one, "%98s", word) == 1)
        if (fscanf(other, "%98s", other_word) != 1 || strcmp(word, other_word)) return false;
    return fscanf(other, "%98s", other_word) != 1;
}
"#;
/// This checker compares words, as testlib's `wcmp.cpp` does.
pub const WORD_CHECKER: &str = r#"#include "testlib.h"
int main(int, char **paths) { return have_same_words(paths[2], paths[3]) ? 0 : 1; }
"#;

#[test]
fn a_polygon_package_brings_its_checker_and_tags() {
    if !has("g++") {
        return;
    }
    let workspace = with_package(&[
        ("problem.xml", POLYGON),
        ("files/testlib.h", TESTLIB),
        ("files/check.cpp", WORD_CHECKER),
        ("tests/01", "1  2\r\n"),
        ("tests/01.a", "1 2\r\n"),
        ("tests/02", "3\n"),
        ("solutions/main.rs", ECHO),
        ("solutions/wrong.rs", "fn main() {}"),
    ]);
    workspace
        .remove("../p/tests/02")
        .judge(&["import", "../p"])
        .exits(2)
        .says("tests/02 is missing")
        .says("doall.sh");
    workspace
        .write("../p/tests/02", "3\n")
        .write("../p/tests/02.a", "3\n")
        .judge(&["import", "../p"])
        .exits(0)
        .says("do-not-run");
    workspace
        .json(&["a_plus_b"])
        .exits(0)
        .solution_verdicts("AC WA");
    workspace.judge(&["list"]).says("time 0.3 s, memory 64 MiB");
    for (from, to, words) in [
        ("<judging", "<judging run-count=\"2\"", "twice"),
        ("files/check.cpp", "../../x.cpp", "leads out"),
    ] {
        workspace
            .write("../p/problem.xml", POLYGON.replace(from, to))
            .judge(&["import", "../p", "--name", "q"])
            .exits(2)
            .says(words);
    }
}

#[test]
fn a_library_checker_problem_brings_its_checker_verifier_and_parameters() {
    if !has("g++") {
        return;
    }
    let workspace = with_package(&[
        ("common/testlib.h", TESTLIB),
        (
            "math/sum/info.toml",
            "title = 'Sum'\ntimelimit = 5.0\n[[solutions]]\nname = 'wa.cpp'\nexpect = 'WA'\n[params]\nN_MAX = 7\n",
        ),
        ("math/sum/checker.cpp", WORD_CHECKER),
        (
            "math/sum/verifier.cpp",
            "#include \"params.h\"\nint main() { return N_MAX - 7; }",
        ),
        (
            "math/sum/sol/correct.cpp",
            "#include <cstdio>\n#include \"../params.h\"\nint main() { printf(\"%lld\", N_MAX); }",
        ),
        ("math/sum/sol/wa.cpp", "int main() {}"),
    ]);
    workspace
        .judge(&["import", "../p/math/sum"])
        .exits(2)
        .says("generate.py");
    workspace
        .write("../p/math/sum/in/a_00.in", "")
        .write("../p/math/sum/out/a_00.out", "7")
        .judge(&["import", "../p/math/sum"])
        .exits(0);
    workspace.json(&["sum"]).exits(0).solution_verdicts("AC WA");
}

#[test]
fn a_library_checker_problem_may_keep_its_tools_and_headers_in_folders() {
    if !has("g++") {
        return;
    }
    let info = "checker = 'chk/own.cpp'\nverifier = 'ver/own.cpp'\n[params]\nN = 7\n\
        [[solutions]]\nname = 'crash.cpp'\nexpect = 'WA'\nallow_re = true";
    let includes = "#include \"../params.h\"\n#include \"../lib/seven.hpp\"\n";
    let program = format!("{includes}int main() {{ return N - SEVEN; }}");
    let workspace = with_package(&[
        ("info.toml", info),
        ("in/a_00.in", ""),
        ("out/a_00.out", "only the checker accepts an empty output"),
        ("lib/seven.hpp", "#define SEVEN 7"),
        ("chk/own.cpp", &program),
        ("ver/own.cpp", &program),
        ("sol/correct.cpp", &program),
        ("sol/crash.cpp", "int main() { return 1; }"),
    ]);
    workspace.judge(&["import", "../p"]).exits(0);
    workspace
        .report()
        .exits(1)
        .verdicts("AC RE")
        .outcome
        .says("it should get WA on some case");
    workspace.judge(&["list"]).says("cases/p/validator");
    workspace
        .remove("../p/chk")
        .judge(&["import", "../p", "--force"])
        .exits(2)
        .says("cannot read chk/own.cpp");
}
