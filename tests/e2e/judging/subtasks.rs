//! Tests of groups of cases, their points, and the partial scores of each checker protocol.

use serde_json::{Value, json};

use crate::support::{ECHO, Report, Workspace, rust};

const GROUPS: &str =
    "[groups.small]\npoints = 30\n[groups.large]\npoints = 70\nrequires = ['small']\n";

/// The solution echoes, so a case passes when its input is its answer.
fn with_subtasks(small: &str, large: &str) -> Workspace {
    let workspace = Workspace::solved_by(ECHO);
    workspace
        .case("p/small/1", small, "a")
        .case("p/large/1", large, "b");
    workspace.case("p/large/2", "c", "c").settings(GROUPS);
    workspace
}

/// Returns the first solution's points for each group, and then its total.
fn points(report: &Report) -> Vec<f64> {
    let result = &report.results()[0];
    let groups = result["groups"].as_array().unwrap().iter();
    groups
        .chain([result])
        .map(|scored| scored["score"].as_f64().unwrap())
        .collect()
}

#[test]
fn every_report_shows_the_groups_and_the_total() {
    let workspace = with_subtasks("a", "wrong");
    let report = workspace.json(&["--no-explain", "--junit", "r.xml", "--html", "r.html"]);
    let result = &report.exits(1).results()[0];
    assert_eq!(
        [&result["score"], &result["max_score"]].map(Value::as_f64),
        [Some(30.0), Some(100.0)]
    );
    let large = &result["groups"][0];
    assert_eq!(
        [&large["name"], &large["verdict"]],
        [&json!("large"), &json!("WA")]
    );
    workspace
        .judge(&["--no-explain"])
        .says("30/100 points")
        .says("small AC  30/30");
    for file in ["r.xml", "r.html"] {
        let text = workspace.read(file);
        for points in ["30/30", "0/70", "30/100"] {
            assert!(text.contains(points), "{text}");
        }
    }
}

#[test]
fn a_group_earns_nothing_without_its_prerequisites() {
    let workspace = with_subtasks("wrong", "b");
    assert_eq!(points(&workspace.report()), [0.0, 0.0, 0.0]);
    workspace.judge(&["--no-explain"]).says("0/70, needs small");
}

#[test]
fn a_pass_fail_problem_has_no_scores() {
    let workspace = with_subtasks("a", "b");
    assert_eq!(points(workspace.report().exits(0)), [70.0, 30.0, 100.0]);
    workspace
        .settings("")
        .judge(&[])
        .exits(0)
        .never_says("points")
        .never_says("small");
    assert!(workspace.report().results()[0]["score"].is_null());
}

#[test]
fn chosen_cases_give_no_total_that_they_cannot_vouch_for() {
    let report = with_subtasks("a", "b").json(&["--case", "small"]);
    let result = &report.exits(0).results()[0];
    assert!(result["score"].is_null());
    assert_eq!(result["groups"].as_array().unwrap().len(), 1);
}

#[test]
fn a_case_that_groups_share_runs_once() {
    let workspace = with_subtasks("a", "b");
    let log = workspace.path("../runs");
    let logging = format!(
        r#"write!(std::fs::File::options().append(true).create(true).open({log:?}).unwrap(), "x").unwrap(); print!("{{}}", input())"#
    );
    workspace
        .write("solutions/p.rs", rust(&logging))
        .case("p/large/copy", "a", "a");
    workspace.report().exits(0).verdicts("AC AC AC AC");
    assert_eq!(workspace.read("../runs"), "xxx");
}

#[test]
fn each_protocol_gives_partial_scores() {
    let kattis =
        r#"std::fs::write(argument(3) + "score_multiplier.txt", file(1)).unwrap(); exit(42)"#;
    let rows = [
        (
            "protocol = 'testlib'\nfull_score = 1",
            r#"eprintln!("points {} ok", file(1)); exit(7)"#,
        ),
        ("protocol = 'kattis'", kattis),
        (
            "protocol = 'cms'",
            r#"assert!(file(2) == "answer"); println!("{}", file(3))"#,
        ),
    ];
    for (protocol, checker) in rows {
        let workspace = Workspace::solved_by(ECHO);
        for group in ["all", "min", "sum"] {
            workspace.case(&format!("p/{group}/1"), "0.5", "answer");
            workspace.case(&format!("p/{group}/2"), "1", "answer");
        }
        let groups = ["all", "min", "sum"]
            .map(|name| format!("[groups.{name}]\npoints = 20\naggregate = '{name}'\n"));
        workspace.settings(&format!("{protocol}\n{}", groups.concat()));
        let report = workspace
            .write("cases/p/checker.rs", rust(checker))
            .report();
        assert_eq!(
            points(report.exits(1)),
            [0.0, 10.0, 15.0, 25.0],
            "{protocol}"
        );
    }
}

#[test]
fn a_score_that_cannot_be_is_the_checkers_fault() {
    let workspace = with_subtasks("a", "b");
    workspace.write(
        "cases/p/checker.rs",
        rust(r#"eprintln!("points 500"); exit(7)"#),
    );
    workspace
        .report()
        .exits(2)
        .solution_verdicts("JE")
        .message(0, "500");
    workspace.write("cases/p/checker.rs", rust(r#"println!("fine")"#));
    workspace
        .json(&["--protocol", "cms"])
        .exits(2)
        .message(0, "`fine` in place of an outcome");
}

#[test]
fn mistakes_in_groups_are_named() {
    let workspace = with_subtasks("a", "b");
    workspace
        .settings("[groups.smal]\npoints = 1")
        .judge(&[])
        .exits(1)
        .says("did you mean `small`");
    for (toml, words) in [
        ("[groups.small]\npoints = -1", "points"),
        ("[groups.small]\naggregate = 'product'", "product"),
        (
            "[groups.small]\nrequires = 'larg'\n[groups.large]",
            "no group `larg`",
        ),
        ("[groups.small]\npoint = 1", "points"),
    ] {
        workspace
            .settings(toml)
            .judge(&[])
            .exits(2)
            .says("problem.toml")
            .says(words);
    }
}

/// A Kattis checker that writes the input, if there is one, as the score.
fn scored_by_input(settings: &str, status: i32, inputs: [&str; 2]) -> Report {
    let checker = format!(
        r#"if file(1) != "" {{ std::fs::write(argument(3) + "score.txt", file(1)).unwrap(); }} exit({status})"#
    );
    let workspace = Workspace::solved_by(ECHO);
    workspace
        .case("p/g/1", inputs[0], "")
        .case("p/g/2", inputs[1], "");
    workspace.write("cases/p/checker.rs", rust(&checker));
    workspace.settings(&format!(
        "protocol = 'kattis'\n[cases.g]\npoints = 10\n{settings}"
    ));
    workspace.report()
}

#[test]
fn an_accepted_case_with_no_score_earns_its_default_points() {
    let report = scored_by_input("default_points = 3", 42, ["", "7"]);
    assert_eq!(
        [report.number(0, "score"), report.number(1, "score")],
        [3.0, 7.0]
    );
    assert_eq!(scored_by_input("", 42, ["", "7"]).number(0, "score"), 10.0);
}

#[test]
fn a_kattis_checker_may_reject_with_a_score_of_zero_and_no_other() {
    scored_by_input("", 43, ["0.00", "7"])
        .verdicts("WA JE")
        .message(1, "other than 0");
}

#[test]
fn a_score_under_a_glob_holds_for_each_group_that_it_matches() {
    let workspace = with_subtasks("a", "b");
    workspace.write("solutions/p/other.rs", ECHO);
    let expecting = |score: &str| {
        let rule = format!("[expect]\n'other.rs' = {{ cases = '*', score = {score} }}");
        workspace
            .settings(&format!("{GROUPS}{rule}"))
            .judge(&["--no-explain"])
    };
    expecting("[30, 70]").exits(0);
    expecting("70")
        .exits(1)
        .says("it should score 70 in small, yet scores 30/30");
}

#[test]
fn a_rule_can_name_the_verdict_of_the_first_failure_beside_a_score() {
    let workspace = with_subtasks("a", "b");
    let fails_twice =
        r#"match &*line() { "b" => {}, "c" => exit(1), other => println!("{other}") }"#;
    workspace.write("solutions/p/other.rs", rust(fails_twice));
    let expecting = |verdict: &str| {
        let rule = format!("[expect]\n'other.rs' = {{ verdict = '{verdict}', score = 30 }}");
        workspace
            .settings(&format!("{GROUPS}{rule}"))
            .judge(&["--no-explain"])
    };
    expecting("WA").exits(0);
    expecting("RE")
        .exits(1)
        .says("it should get RE, yet gets WA");
    expecting("AC")
        .exits(1)
        .says("it should get AC, yet gets WA");
}
