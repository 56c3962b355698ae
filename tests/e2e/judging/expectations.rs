//! Tests of problems with several solutions, some of which are expected to fail.

use crate::support::{ECHO, Workspace, eventually, rust};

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
    let rows: Vec<Vec<&str>> = outcome
        .stdout
        .lines()
        .map(|line| line.split_whitespace().collect())
        .collect();
    assert_eq!(rows[0], ["p", "AC", "WA", "RE"]);
    assert_eq!(
        [&rows[2][..4], &rows[2][8..]].concat(),
        [
            "✓",
            "wrong/constant.rs",
            "WA",
            "1/2",
            "1",
            "1",
            "·",
            "expected",
            "WA"
        ]
    );
    workspace
        .json(&["--fail-fast"])
        .exits(0)
        .solution_verdicts("AC WA RE");
}

#[test]
fn a_known_wrong_solution_that_passes_shows_weak_cases() {
    let workspace = with_known_wrong_solutions();
    workspace.judge(&["--case", "1"]).exits(0);
    workspace
        .remove("cases/p/2.in")
        .judge(&[])
        .exits(1)
        .says("the cases are too weak");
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
        .write(
            "solutions/p/wrong/both.rs",
            rust(r#"assert!(line() == "a")"#),
        )
        .report()
        .exits(0);
    workspace
        .json(&["--shard", "1/2"])
        .exits(0)
        .solution_verdicts("AC WA AC RE");
    workspace
        .json(&["--shard", "2/2"])
        .exits(0)
        .solution_verdicts("AC RE WA RE");
}

#[test]
fn rules_state_what_every_case_may_get_and_what_one_must() {
    let workspace = with_known_wrong_solutions();
    workspace.remove("solutions/p/wrong/crash.rs");
    for (rule, breach) in [
        ("{ permitted = ['AC', 'WA'], required = 'WA' }", None),
        (
            "{ permitted = ['AC', 'TLE'] }",
            Some("may only get AC or TLE, yet gets WA"),
        ),
        ("{ required = 'TLE' }", Some("should get TLE on some case")),
        (
            "[{ required = 'WA' }, { cases = '1', permitted = 'AC' }]",
            None,
        ),
        (
            "{ cases = '2', permitted = 'AC' }",
            Some("may only get AC in 2"),
        ),
        ("{ score = 4 }", None),
        (
            "{ score = [5, 10] }",
            Some("should score 5 to 10, yet scores 4/10"),
        ),
    ] {
        let points = "cases.1.points = 4\ncases.2.points = 6";
        workspace.settings(&format!("{points}\n[expect]\n'wrong/*' = {rule}"));
        let outcome = workspace.judge(&["--no-explain"]);
        outcome
            .exits(breach.is_some().into())
            .says(breach.unwrap_or("expected"));
    }
}

#[test]
fn fail_fast_stops_a_known_wrong_solution_once_its_promise_is_settled() {
    let workspace = with_known_wrong_solutions();
    let counts = || {
        let report = workspace.json(&["--fail-fast"]);
        let results = report.exits(0).results().iter();
        results
            .map(|result| result["cases"].as_array().unwrap().len())
            .collect::<Vec<_>>()
    };
    workspace.case("p/3", "c", "c");
    assert_eq!(counts(), [3, 2, 1]);
    workspace.settings("[expect]\n'wrong/*' = { required = ['WA', 'RE'] }");
    assert_eq!(counts(), [3, 2, 1]);
}

#[test]
fn an_interrupted_run_reports_what_it_finished() {
    let workspace = Workspace::empty();
    let mark = workspace.path("../mark");
    let body = format!(r#"if line() == "b" {{ std::fs::write({mark:?}, "").unwrap(); nap() }}"#);
    workspace
        .write("solutions/p.rs", rust(&body))
        .case("p/1", "a", "")
        .case("p/2", "b", "");
    let mut judge = workspace.start(&["-j1", "--time-limit", "30", "--junit", "r.xml"]);
    eventually("the second case starts", || mark.exists());
    assert!(!judge.signal(rustix::process::Signal::INT).success());
    let log = judge.log();
    assert!(log.contains("1/1") && log.contains("interrupted"), "{log}");
    assert!(workspace.read("r.xml").contains("<testcase"));
}

#[test]
fn timelimit_derives_a_limit_from_the_solutions_that_must_keep_to_it() {
    let workspace = Workspace::solved_by(&rust("burn(0.2)"));
    workspace
        .write("solutions/p/slow.rs", rust("burn(0.5)"))
        .case("p/1", "", "");
    workspace
        .settings("time_multiplier = 3 # kept\ntime_resolution = 0.5\nexpect.'slow.rs' = 'TLE'\n");
    workspace
        .judge(&["timelimit", "p"])
        .exits(0)
        .says("time_limit = 1")
        .says("slow.rs should time out");
    assert!(workspace.read("cases/p/problem.toml").contains("3 # kept"));
    workspace.judge(&["list"]).says("time 1 s");
    workspace
        .judge(&["timelimit", "p"])
        .exits(2)
        .says("--force");
}

#[test]
fn timelimit_is_not_derived_while_a_solution_fails_to_compile_unexpectedly() {
    let workspace = Workspace::solved_by(&rust(""));
    workspace
        .write("solutions/p/broken.rs", "fn main() {")
        .write("solutions/p/slow.rs", rust("burn(0.2)"))
        .case("p/1", "", "");
    workspace
        .judge(&["timelimit", "p"])
        .exits(2)
        .says("broken.rs gets CE");
    assert!(!workspace.path("cases/p/problem.toml").exists());

    workspace.settings("expect.'broken.rs' = 'CE'\n");
    workspace
        .judge(&["timelimit", "p"])
        .exits(0)
        .says("slow.rs on case 1 is the slowest");
}
