//! Tests of the score keys of the legacy package format, which Kattis and DOMjudge read
//! differently.

use super::{CASES, imported, scores, wrong_on};
use crate::importing::packages::with_package;
use crate::support::{ECHO, rust};

const SCORING: (&str, &str) = ("problem.yaml", "type: scoring");
const GO_ON: (&str, &str) = (
    "data/testdata.yaml",
    "on_reject: continue\ngrader_flags: ignore_sample",
);
const SECRET: (&str, &str) = (
    "data/secret/testdata.yaml",
    "on_reject: continue\ngrader_flags: sum",
);

fn promising(score: u32, source: &str) -> String {
    format!("// @EXPECTED_SCORE@: {score}\n{source}")
}

/// Returns an output validator. It accepts an echo with the score that `formula` makes of `input`,
/// and rejects all else with 0.
fn validator(formula: &str) -> String {
    rust(&format!(
        r#"let input = file(1); let is_right = line() == input;
        let score = if is_right {{ {formula} }} else {{ 0 }};
        std::fs::write(argument(3) + "score.txt", score.to_string()).unwrap();
        exit(if is_right {{ 42 }} else {{ 43 }})"#
    ))
}

#[test]
fn the_promised_score_tells_whether_accept_score_is_for_a_group_or_a_case() {
    // On Kattis the sample earns 1, and each of the two cases of g2 earns 20.
    for (best, partial, judge) in [(30, 10, "as on DOMjudge"), (51, 31, "as on Kattis")] {
        let workspace = with_package(&CASES);
        for (name, content) in [
            SCORING,
            ("data/testdata.yaml", "on_reject: continue"),
            SECRET,
            ("data/secret/g1/testdata.yaml", "accept_score: 10"),
            ("data/secret/g2/testdata.yaml", "accept_score: 20"),
            ("submissions/accepted/a.rs", &promising(best, ECHO)),
            (
                "submissions/partial/b.rs",
                &promising(partial, &wrong_on("b")),
            ),
        ] {
            workspace.write(&format!("../p/{name}"), content);
        }
        workspace.judge(&["import", "../p"]).exits(0).says(judge);
        assert_eq!(scores(&workspace), [best, partial].map(f64::from));
    }
}

#[test]
fn groups_can_be_averaged_or_give_their_best() {
    for (flag, expected) in [("avg", [20.0, 5.0]), ("max", [30.0, 10.0])] {
        let workspace = imported(&[
            SCORING,
            GO_ON,
            (
                "data/secret/testdata.yaml",
                &format!("grader_flags: {flag}"),
            ),
            (
                "data/secret/g1/testdata.yaml",
                "accept_score: 10\ngrader_flags: min",
            ),
            (
                "data/secret/g2/testdata.yaml",
                "accept_score: 30\ngrader_flags: min",
            ),
            ("submissions/accepted/a.rs", ECHO),
            ("submissions/partially_accepted/b.rs", &wrong_on("b")),
        ]);
        assert_eq!(scores(&workspace), expected, "{flag}");
    }
}

#[test]
fn a_validator_scores_for_domjudge_without_being_declared_to() {
    let workspace = imported(&[
        ("problem.yaml", "type: scoring\nvalidation: custom"),
        ("data/testdata.yaml", "on_reject: continue"),
        SECRET,
        ("data/secret/g1/testdata.yaml", "range: 0 40"),
        (
            "data/secret/g2/testdata.yaml",
            "range: 0 60\non_reject: continue",
        ),
        ("output_validators/v.rs", &validator("25")),
        ("submissions/accepted/a.rs", ECHO),
        ("submissions/wrong_answer/b.rs", &wrong_on("b")),
    ]);
    assert_eq!(scores(&workspace), [75.0, 50.0]);
}

#[test]
fn a_template_that_could_score_does_not_make_a_validator_that_does() {
    let template = "// - accept_with_score(score) writes score.txt\n";
    let workspace = imported(&[
        ("problem.yaml", "type: scoring\nvalidation: custom"),
        GO_ON,
        SECRET,
        (
            "output_validators/v.rs",
            &format!("{template}{}", rust("exit(42)")),
        ),
        ("submissions/accepted/a.rs", ECHO),
    ]);
    assert_eq!(scores(&workspace), [3.0]);
}

#[test]
fn a_partial_score_on_the_samples_does_not_stop_the_judging() {
    let workspace = imported(&[
        ("problem.yaml", "type: scoring\nvalidation: custom score"),
        ("data/testdata.yaml", "range: 0 100"),
        (
            "output_validators/v.rs",
            &validator(r#"if input == "s" { 1 } else { 10 }"#),
        ),
        ("submissions/accepted/a.rs", ECHO),
    ]);
    assert_eq!(scores(&workspace), [31.0]);
}

#[test]
fn a_case_that_the_validator_does_not_score_earns_accept_score() {
    let workspace = imported(&[
        (
            "problem.yaml",
            "type: scoring\nvalidation: custom score\ngrading: {accept_score: 4}",
        ),
        GO_ON,
        (
            "data/secret/testdata.yaml",
            "range: 0 100\ngrader_flags: sum",
        ),
        ("output_validators/v.rs", &rust("exit(42)")),
        ("submissions/accepted/a.rs", ECHO),
    ]);
    assert_eq!(scores(&workspace), [12.0]);
}

#[test]
fn scoring_that_cannot_be_followed_is_refused_with_its_place() {
    let rows = [
        (
            "data/testdata.yaml",
            "grading: custom",
            "`grading: custom`, in data/)",
        ),
        (
            "data/secret/testdata.yaml",
            "grading: custom",
            "`grading: custom`, in data/secret)",
        ),
        (
            "data/secret/testdata.yaml",
            "grader_flags: avg",
            "`avg` with `on_reject: break`",
        ),
        (
            "data/secret/g2/testdata.yaml",
            "grader_flags: accept_if_any_accepted",
            "in data/secret/g2",
        ),
        (
            "problem.yaml",
            "type: scoring\ngrading: {reject_score: -1}",
            "`reject_score`",
        ),
    ];
    for (name, content, words) in rows {
        let workspace = with_package(&[&CASES[..], &[SCORING]].concat());
        for group in ["sample", "secret/g1", "secret/g2"] {
            workspace.write(
                &format!("../p/data/{group}/testdata.yaml"),
                "grading: default",
            );
        }
        workspace.write(&format!("../p/{name}"), content);
        workspace.judge(&["import", "../p"]).exits(2).says(words);
    }
}

#[test]
fn expected_results_bind_beside_an_expected_score() {
    for (results, status) in [("WRONG-ANSWER", 0), ("TIMELIMIT", 1), ("CORRECT", 1)] {
        let source = format!(
            "// @EXPECTED_RESULTS@: {results}\n{}",
            promising(2, &wrong_on("a"))
        );
        let workspace = imported(&[
            SCORING,
            GO_ON,
            SECRET,
            ("submissions/partial/a.rs", &source),
        ]);
        workspace.report().exits(status);
    }
}

#[test]
fn a_submission_for_domjudge_may_fail_in_other_ways_after_its_first_failure() {
    let source = rust(r#"if line() != "s" { exit(1) }"#);
    for (comment, status) in [("// @EXPECTED_RESULTS@: WRONG-ANSWER", 0), ("", 1)] {
        let file = (
            "submissions/wrong_answer/a.rs",
            &*format!("{comment}\n{source}"),
        );
        imported(&[file])
            .report()
            .exits(status)
            .verdicts("WA RE RE RE");
    }
}
