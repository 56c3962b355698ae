//! Tests of the hints that explain a failure, some of which come from a build with run-time checks.

use crate::support::{ECHO, Workspace, has, rust};

#[test]
fn a_rust_overflow_is_traced_to_its_line() {
    for sum in ["v[0] + v[1]", "v.iter().sum::<i32>()"] {
        let workspace = Workspace::solved_by(&rust(&format!(
            "let v: Vec<i32> = numbers().iter().map(|&n| n as i32).collect();\n\nprintln!(\"{{}}\", {sum})"
        )));
        workspace.case("p/1", "2000000000 2000000000", "4000000000");
        workspace
            .json(&[])
            .exits(1)
            .verdicts("WA")
            .message(0, "got -294967296")
            .hint(0, "overflow at solutions/p.rs:4");
        let text = workspace.judge(&[]).stdout;
        assert!(text.find("got -294967296").unwrap() < text.find("overflow at").unwrap());
        workspace
            .judge(&["--no-explain"])
            .exits(1)
            .never_says("overflow");
    }
}

#[test]
fn a_plain_mistake_or_an_expected_failure_gets_no_explanation() {
    let workspace = Workspace::expecting_ok(r#"println!("no")"#);
    assert_eq!(workspace.json(&[]).hints(0), [""; 0]);
    workspace
        .write(
            "solutions/p/bad.rs",
            rust(r#"println!("{}", std::hint::black_box(255u8) + 1)"#),
        )
        .settings("expect = { '*' = 'WA' }");
    assert_eq!(workspace.json(&[]).hints(1), [""; 0]);
}

#[test]
fn c_and_cpp_faults_are_traced_to_their_lines() {
    let rows = [
        (
            "c",
            "int a = n * 1000000000;\nprintf(\"%d\", a);",
            "overflow at solutions/p.c:4",
        ),
        (
            "c",
            "int *volatile a = malloc(8);\nprintf(\"%d\", a[n]);",
            "memory error at solutions/p.c:5: heap-buffer-overflow",
        ),
        (
            "cpp",
            "std::vector<int> v(2);\nprintf(\"%d\", v[n]);",
            "index out of range at solutions/p.cpp:5",
        ),
    ];
    if !has("gcc") || !has("g++") {
        return;
    }
    for (extension, body, explanation) in rows {
        let header = if extension == "c" {
            "stdlib.h"
        } else {
            "vector"
        };
        let workspace = Workspace::empty();
        workspace.write(&format!("solutions/p.{extension}"), format!("#include <stdio.h>\n#include <{header}>\nint main() {{ int n; scanf(\"%d\", &n);\n{body} }}"));
        workspace
            .case("p/1", "3", "right")
            .json(&[])
            .verdicts("WA")
            .hint(0, explanation);
    }
}

#[test]
fn each_hint_is_given_only_when_it_is_true() {
    let rows = [
        ("1 2", "1\n2", "passes with `compare = \"tokens\"`"),
        ("YES", "Yes", "passes with `ignore_case = true`"),
        (
            "YES 1",
            "Yes\n1",
            "passes with `compare = \"tokens\"` and `ignore_case = true`",
        ),
        (
            "0.5",
            "0.5000002",
            "passes at `tolerance = 1e-6`; the largest error is 2.0e-7",
        ),
        ("1", "", "the output is empty: is a writer left unflushed?"),
        (
            "1\n2\n3",
            "1\n2",
            "the output is right, but cut short: is a writer left unflushed?",
        ),
        (
            "1",
            "1\ndebug",
            "there is extra output after a right answer: debug prints belong on stderr",
        ),
        ("0.5", "0.5001", ""),
        ("1000000000", "1000000001", ""),
        ("1000000007", "1e+09", ""),
        ("1000000000000000001", "1000000000000000000.0", ""),
        ("12", "1", ""),
        ("1", "12", ""),
        ("1 2\nx", "1\n2 y", ""),
    ];
    let workspace = Workspace::solved_by(ECHO);
    for (number, (answer, output, _)) in rows.iter().enumerate() {
        workspace.case(&format!("p/{number}"), output, answer);
    }
    let report = workspace.report();
    assert_eq!(
        (0..rows.len())
            .map(|case| report.hints(case).concat())
            .collect::<Vec<_>>(),
        rows.map(|(_, _, hint)| match hint.starts_with("passes") {
            true => format!("{hint}if the statement allows that, set it in cases/p/problem.toml"),
            false => hint.to_owned(),
        })
    );
}

#[test]
fn a_pass_near_a_limit_is_flagged() {
    let workspace = Workspace::expecting_ok(r#"let kept = touch(80); burn(0.8); println!("ok")"#);
    workspace
        .settings("time_limit = 1\nmemory_limit = 100")
        .report()
        .exits(0)
        .hint(0, "% of `time_limit`")
        .hint(0, "% of `memory_limit`");
    workspace.judge(&[]).says("! case 1: used 8");
    assert_eq!(workspace.settings("").report().hints(0), [""; 0]);
}

#[test]
fn a_crashed_thread_or_a_written_file_is_not_blamed_on_flushing() {
    let workspace = Workspace::solved_by(&rust(
        r#"if line() == "file" { std::fs::write("output.txt", "ok").unwrap() } else { std::thread::spawn(|| panic!("oops")).join(); }"#,
    ));
    let report = workspace
        .case("p/1", "file", "ok")
        .case("p/2", "thread", "ok")
        .report();
    report
        .hint(0, "wrote output.txt: see `output_file`")
        .hint(1, "threads crashed")
        .outcome
        .never_says("unflushed");
}
