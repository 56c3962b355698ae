//! Several solutions to one problem.

use crate::support::{ECHO, Workspace, rust};

fn with_known_wrong_solutions() -> Workspace {
    let workspace = Workspace::solved_by(ECHO);
    workspace
        .write("solutions/p/wrong/constant.rs", rust(r#"println!("a")"#))
        .write("solutions/p/wrong/crash.rs", rust("exit(1)"));
    workspace.case("p/1", "a", "a").case("p/2", "b", "b");
    workspace.settings("[expect]\n'wrong/crash.rs' = ['RE', 'MLE']\n'wrong/*' = 'wa'");
    workspace
}

#[test]
fn expected_failures_pass_and_are_shown_as_a_table() {
    let workspace = with_known_wrong_solutions();
    workspace.report().exits(0).solution_verdicts("AC WA RE");
    let outcome = workspace.judge(&[]);
    let rows: Vec<Vec<&str>> =
        outcome.stdout.lines().map(|line| line.split_whitespace().collect()).collect();
    assert_eq!(rows[0], ["p", "AC", "WA", "RE"]);
    assert_eq!(
        [&rows[2][..4], &rows[2][8..]].concat(),
        ["✓", "wrong/constant.rs", "WA", "1/2", "1", "1", "·", "expected", "WA"]
    );
    workspace.json(&["--fail-fast"]).exits(0).solution_verdicts("AC WA RE");
}

#[test]
fn a_known_wrong_solution_that_passes_shows_weak_cases() {
    let workspace = with_known_wrong_solutions();
    workspace.judge(&["--case", "1"]).exits(0);
    workspace.remove("cases/p/2.in").judge(&[]).exits(1).says("the cases are too weak");
}

#[test]
fn a_further_solution_is_meant_to_pass_unless_listed() {
    let workspace = with_known_wrong_solutions();
    workspace
        .settings("")
        .judge(&["--no-explain"])
        .exits(1)
        .says("judge p --solution solutions/p/wrong/constant.rs --case 2");
}

#[test]
fn a_shard_does_not_hold_a_known_wrong_solution_to_its_verdict() {
    let workspace = with_known_wrong_solutions();
    workspace
        .write("solutions/p/wrong/both.rs", rust(r#"assert!(line() == "a")"#))
        .report()
        .exits(0);
    workspace.json(&["--shard", "1/2"]).exits(0).solution_verdicts("AC WA AC RE");
    workspace.json(&["--shard", "2/2"]).exits(0).solution_verdicts("AC RE WA RE");
}
