//! Tests of problems with a score to minimise or maximise, and of the record of their best scores.

use crate::support::{Workspace, rust};

/// Like AtCoder's `vis`, it exits with 0 whatever it finds, and leaves a page behind.
const VIS: &str = r#"std::fs::write("vis.html", "").unwrap();
    match file(2).parse::<u32>() { Ok(n) => println!("Score = {n}"), Err(_) => println!("Parse error\nScore = 0") }"#;

fn scoring(formula: &str) -> String {
    rust(&format!(
        r#"let n = numbers()[0]; println!("{{}}", {formula})"#
    ))
}

fn heuristic() -> Workspace {
    let workspace = Workspace::solved_by(&scoring("n"));
    workspace
        .write("cases/p/1.in", "100")
        .write("cases/p/2.in", "200");
    workspace.write("cases/p/checker.rs", rust(VIS));
    workspace.settings("objective = 'min'\nprotocol = 'atcoder'");
    workspace
}

#[test]
fn a_run_stands_against_the_best_and_the_previous_one() {
    let workspace = heuristic();
    workspace
        .judge(&[])
        .exits(0)
        .says("score 300")
        .says("100.00%")
        .never_says("previous");
    workspace.write("solutions/p.rs", scoring("if n == 100 { 50 } else { 800 }"));
    let second = workspace.judge(&[]);
    second
        .says("score 850")
        .says("62.50%, with 1 new best")
        .says("1 better, 1 worse");
    second.says("1 (100 → 50)").says("2 (200 → 800)");
    let report = workspace.report();
    assert_eq!(
        [report.number(0, "score"), report.number(1, "score")],
        [50.0, 800.0]
    );
    assert!(!workspace.files("cases").concat().contains("vis.html"));
}

#[test]
fn an_invalid_output_is_wrong_and_no_best_score() {
    let workspace = heuristic();
    workspace.write("solutions/p/broken.rs", scoring("-n"));
    workspace
        .report()
        .exits(1)
        .solution_verdicts("AC WA")
        .message(2, "Parse error");
    assert_eq!(workspace.report().results()[0]["relative"], 1.0);
}

#[test]
fn solutions_stand_side_by_side_and_are_plotted() {
    let workspace = heuristic();
    workspace.write("solutions/p/double.rs", scoring("2 * n"));
    let outcome = workspace.judge(&["--html", "r.html"]);
    let rows: Vec<Vec<&str>> = outcome
        .exits(0)
        .stdout
        .lines()
        .map(|line| line.split_whitespace().collect())
        .collect();
    assert!(
        rows.contains(&vec!["total", "300", "100.00%", "600", "50.00%"]),
        "{rows:?}"
    );
    let with_scores = workspace.read("r.html").matches("<svg").count();
    workspace
        .settings("")
        .remove("cases/p/checker.rs")
        .judge(&["--html", "r.html"]);
    assert_eq!(
        with_scores,
        workspace.read("r.html").matches("<svg").count() + 2
    );
}

#[test]
fn the_record_outlives_the_cache_and_is_void_for_a_changed_input() {
    let workspace = heuristic();
    workspace.judge(&[]).exits(0);
    workspace
        .remove("target")
        .write("solutions/p.rs", scoring("2 * n"));
    workspace.write("cases/p/2.in", "900");
    assert_eq!(workspace.report().results()[0]["relative"], 0.75);
}

#[test]
fn two_judges_lose_none_of_each_others_scores() {
    let workspace = heuristic();
    workspace.judge(&["--case", "1"]).exits(0);
    for round in 0..5 {
        workspace.remove("cases/p/scores.json");
        let judges = ["1", "2"].map(|case| workspace.start(&["--case", case]));
        assert!(
            judges
                .into_iter()
                .all(|mut judge| judge.child.wait().unwrap().success())
        );
        let record: serde_json::Value =
            serde_json::from_str(&workspace.read("cases/p/scores.json")).unwrap();
        assert_eq!(record["version"], 1);
        assert_eq!(
            record["cases"].as_object().unwrap().len(),
            2,
            "round {round}"
        );
    }
}

#[test]
fn a_record_that_cannot_be_read_is_left_alone() {
    let workspace = heuristic();
    for (text, words) in [
        ("<<<<<<< HEAD", "is damaged"),
        (r#"{"version": 9}"#, "later release"),
    ] {
        workspace
            .write("cases/p/scores.json", text)
            .judge(&[])
            .exits(2)
            .says(words)
            .says("300");
        assert_eq!(workspace.read("cases/p/scores.json"), text);
    }
}

#[test]
fn the_same_real_score_is_neither_gained_nor_lost() {
    // A parser that takes shortcuts reads this back as the next number.
    let workspace = heuristic();
    workspace.write(
        "cases/p/checker.rs",
        rust(r#"println!("Score = 449.49106478873813")"#),
    );
    workspace.judge(&[]).exits(0);
    workspace
        .judge(&[])
        .exits(0)
        .says("0 better, 0 worse")
        .never_says("new best");
}
