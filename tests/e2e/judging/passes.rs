//! Tests of problems whose solution runs more than once on a case.

use crate::support::{Workspace, rust};

/// The first run doubles a number, and the second halves it again.
const CODEC: &str = r#"let task = line(); let (step, n) = task.split_once(' ').unwrap(); let n: i64 = n.parse().unwrap();"#;
const RIGHT: &str = r#"println!("{}", if step == "encode" { n * 2 } else { n / 2 })"#;
const JUDGING: &str = r#"let (heard, mark) = (line(), argument(3) + "mark");
    if file(1).starts_with("encode") {
        std::fs::write(mark, "").unwrap();
        std::fs::write(argument(3) + "nextpass.in", format!("decode {heard}\n")).unwrap();
        exit(42)
    }
    assert!(std::fs::metadata(mark).is_ok());
    exit(if heard == file(2) { 42 } else { 43 })"#;

fn run_twice(role: &str, solution: &str) -> Workspace {
    let workspace = Workspace::solved_by(&rust(&format!("{CODEC} {solution}")));
    let opening = if role == "interactor" {
        r#"println!("{}", file(1));"#
    } else {
        ""
    };
    workspace.write(
        &format!("cases/p/{role}.rs"),
        rust(&format!("{opening} {JUDGING}")),
    );
    workspace
        .case("p/1", "encode 21\n", "21")
        .settings("protocol = 'kattis'\npasses = 2");
    workspace
}

#[test]
fn a_failure_says_which_pass_in_both_modes() {
    for role in ["checker", "interactor"] {
        let workspace = run_twice(role, RIGHT);
        for (name, body) in [("a", r#"println!("{}", n * 2)"#), ("b", "exit(3)")] {
            workspace.write(
                &format!("solutions/p/{name}.rs"),
                rust(&format!("{CODEC} {body}")),
            );
        }
        let report = workspace.report();
        report
            .verdicts("AC WA RE")
            .message(1, "pass 2: ")
            .message(2, "pass 1: ");
        assert_eq!(report.cases()[1]["pass"], 2);
    }
}

#[test]
fn nothing_that_a_solution_writes_reaches_its_next_pass() {
    let smuggle = r#"if step == "encode" { std::fs::write("note", n.to_string()).unwrap(); }
        println!("{}", std::fs::read_to_string("note").unwrap_or("0".into()))"#;
    run_twice("checker", smuggle).report().verdicts("WA");
}

#[test]
fn each_pass_has_the_whole_time_limit() {
    let workspace = run_twice("checker", &format!("burn(0.3); {RIGHT}"));
    workspace.json(&["--time-limit", "0.5"]).verdicts("AC");
}

#[test]
fn a_checker_that_asks_for_too_many_passes_is_broken() {
    let workspace = run_twice("checker", RIGHT);
    workspace
        .json(&["--passes", "1"])
        .exits(2)
        .message(0, "needs `passes = 2`");
    let endless = r#"std::fs::write(argument(3) + "nextpass.in", "encode 1").unwrap(); exit(42)"#;
    workspace
        .write("cases/p/checker.rs", rust(endless))
        .report()
        .verdicts("JE")
        .message(0, "passes");
}
