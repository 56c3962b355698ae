//! Tests of the terminal report and the JSON report.

use std::process::{Command, Stdio};

use crate::support::{ECHO, JUDGE, Outcome, Workspace, rust};

#[track_caller]
fn fits_a_screen(outcome: &Outcome) {
    let text = outcome.text();
    assert!(
        text.lines().count() <= 24 && text.lines().all(|line| line.chars().count() <= 100),
        "{text}"
    );
}

#[test]
fn one_wrong_line_among_many_is_shown_with_its_neighbours() {
    let lines: String = (1..=100_000).map(|number| format!("{number}\n")).collect();
    let workspace = Workspace::solved_by(ECHO);
    let outcome = workspace
        .case("p/big", lines.replace("\n61234\n", "\n7\n"), &lines)
        .judge(&["--no-explain"]);
    outcome
        .exits(1)
        .says("line 61234, token 1: expected 61234, got 7")
        .says("- 61234\n")
        .says("+ 7\n")
        .says("61233\n")
        .says("61235\n");
    fits_a_screen(outcome.says("judge p --case big"));
}

#[test]
fn a_huge_line_or_token_is_shown_around_the_difference() {
    let workspace = Workspace::solved_by(ECHO);
    let line = "12345 ".repeat(90_000);
    workspace.case(
        "p/line",
        format!("{line}oops {line}"),
        format!("{line}fine {line}"),
    );
    fits_a_screen(
        workspace
            .judge(&["--no-explain"])
            .says("token 90001: expected fine, got oops")
            .says("12345 oops 12345"),
    );
    let token = "a".repeat(500_000);
    workspace.case(
        "p/line",
        format!("{token}X{token}"),
        format!("{token}Y{token}"),
    );
    fits_a_screen(
        workspace
            .judge(&["--no-explain"])
            .says("byte 500001")
            .says("aaXaa")
            .says("aaYaa"),
    );
}

#[test]
fn a_thousand_failures_fit_a_screen_and_keep_their_order() {
    let workspace = Workspace::solved_by(ECHO);
    let names: Vec<String> = (1..=1100).map(|number| number.to_string()).collect();
    for name in &names {
        workspace.case(&format!("p/{name}"), "a", "b");
    }
    fits_a_screen(
        workspace
            .judge(&["--no-explain"])
            .exits(1)
            .says("0/1100")
            .says("and 1094 more"),
    );
    assert_eq!(
        workspace.json(&["--no-explain", "-j7"]).field("name"),
        names
    );
}

#[test]
fn a_runtime_error_names_the_panic_or_the_signal() {
    let workspace = Workspace::solved_by(&rust(
        r#"eprintln!("last words"); if line() == "a" { panic!("no luck") } std::process::abort()"#,
    ));
    workspace.case("p/1", "a", "").case("p/2", "b", "");
    workspace
        .report()
        .verdicts("RE RE")
        .message(0, "solutions/p.rs:2:")
        .message(0, "no luck")
        .message(1, "SIGABRT");
    workspace
        .judge(&["--no-explain"])
        .says("stderr    last words")
        .says("input     a");
}

#[test]
fn the_rerun_command_works_in_a_shell() {
    let workspace = Workspace::empty();
    workspace
        .write("solutions/list.rs", ECHO)
        .case("list/it's [1] $x", "a", "A b")
        .case("list/other", "a", "a");
    let outcome = workspace.judge(&["--ignore-case", "--no-explain"]);
    let command = outcome
        .stdout
        .lines()
        .find_map(|line| line.trim().strip_prefix("rerun     judge"))
        .unwrap();
    assert!(command.contains("--ignore-case"));
    let rerun = Command::new("sh")
        .args(["-c", &format!("\"$0\" {command} --no-explain"), JUDGE])
        .current_dir(&workspace.root)
        .output();
    Outcome::from(rerun.unwrap()).exits(1).says("0 of 1 case)");
}

#[test]
fn colour_is_for_terminals_and_bytes_are_escaped_in_every_report() {
    let workspace = Workspace::solved_by(&rust(
        r#"std::io::stdout().write_all(b"a\0\xff\x1b[2J\n").unwrap(); eprintln!("\x1b]0;title\x07")"#,
    ));
    workspace
        .case("p/\x1b[31m", "\x1b[1m", "a")
        .case("p/same", "", b"a\0\xff\x1b[2J\n")
        .write("cases/p/\x1b[5m.txt", "");
    workspace
        .judge(&["--no-explain"])
        .says(r"a\x00\xff\x1b[2J")
        .says(r"\x1b]0;title\x07")
        .says(r"\x1b[31m.in")
        .says(r"\x1b[5m.txt")
        .never_says("\x1b");
    workspace
        .report()
        .verdicts("WA AC")
        .message(0, r"a\x00\xff\x1b[2J")
        .outcome
        .never_says("\x1b");
    let workspace = workspace.with_variable("CLICOLOR_FORCE", "1");
    workspace
        .judge(&["--no-explain"])
        .says("\x1b[31m+")
        .never_says("\x1b[2J");
    workspace
        .with_variable("NO_COLOR", "1")
        .judge(&["--no-explain"])
        .never_says("\x1b");
}

#[test]
fn a_closed_pipe_ends_quietly() {
    let workspace = Workspace::solved_by(ECHO);
    workspace.case("p/1", "a", "a");
    for args in [&[][..], &["list"], &["--format", "json"], &["--help"]] {
        let (reader, writer) = std::io::pipe().unwrap();
        drop(reader);
        let outcome = Outcome::from(
            workspace
                .command(args)
                .stdout(writer)
                .stderr(Stdio::piped())
                .output()
                .unwrap(),
        );
        assert_eq!(outcome.exits(0).stderr, "");
    }
}

#[test]
fn json_has_the_promised_fields() {
    let workspace = Workspace::solved_by(ECHO);
    let report = workspace.case("p/example", "22", "12").report();
    let mut json = report.json.clone();
    for measured in ["cpu_ms", "wall_ms", "memory_kib"] {
        assert!(
            json["results"][0]["cases"][0][measured]
                .take()
                .as_f64()
                .unwrap()
                > 0.0
        );
    }
    let case = serde_json::json!({"name": "example", "verdict": "WA", "cpu_ms": null, "wall_ms": null, "memory_kib": null,
        "message": "line 1, token 1: expected 12, got 22", "hints": []});
    let expected = serde_json::json!({"version": 1, "ok": false, "errors": [], "notes": [], "results": [{"problem": "p",
        "solution": "solutions/p.rs", "verdict": "WA", "expected": ["AC"], "ok": false, "message": null, "cases": [case]}]});
    assert_eq!(json, expected);
}
