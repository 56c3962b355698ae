//! Tests of comparison modes, of tolerances, and of how a difference is described.

use std::fs::File;
use std::process::{Command, Stdio};

use crate::support::{ECHO, Workspace, fetched};

/// Each pair is an answer and an output.
fn echoing(pairs: &[(&str, &str)]) -> Workspace {
    let workspace = Workspace::solved_by(ECHO);
    for (number, (answer, output)) in pairs.iter().enumerate() {
        workspace.case(&format!("p/{number}"), output, answer);
    }
    workspace
}

#[test]
fn each_mode_forgives_what_it_says() {
    let workspace = echoing(&[
        ("a b\n", "a b\n"),
        ("a b\n", "a b \t\n\n\n"),
        ("a b\n", " a\nb\n"),
        ("a b\n", "A b\n"),
        ("a\nb\n", "a\n\nb\n"),
        ("a b\n", "ab\n"),
    ]);
    workspace.report().verdicts("AC AC WA WA WA WA");
    workspace
        .settings("compare = 'tokens'")
        .report()
        .verdicts("AC AC AC WA AC WA");
    workspace
        .settings("compare = 'exact'")
        .report()
        .verdicts("AC WA WA WA WA WA");
    workspace
        .settings("ignore_case = true")
        .report()
        .verdicts("AC AC WA AC WA WA");
}

#[test]
fn tolerances_are_absolute_relative_or_either() {
    let workspace = echoing(&[
        ("0", "1e-7"),
        ("1000.0", "1000.0005"),
        ("1", "1.1"),
        ("0.5", "+.5"),
        ("inf", "infinity"),
        ("1", "nan"),
        ("16", "0x10"),
    ]);
    workspace
        .settings("tolerance = 1e-6")
        .report()
        .verdicts("AC AC WA AC WA WA WA");
    workspace
        .settings("absolute_tolerance = 1e-6")
        .report()
        .verdicts("AC WA WA AC WA WA WA");
    workspace
        .settings("relative_tolerance = 1e-6")
        .report()
        .verdicts("WA AC WA AC WA WA WA");
}

#[test]
fn integers_that_pass_only_by_the_tolerance_are_flagged() {
    let workspace = echoing(&[
        ("1000000000", "1000000001"),
        ("9007199254740993", "9007199254740992"),
        ("5", "05"),
        ("5", "5.0000001"),
    ]);
    let report = workspace.settings("tolerance = 1e-6").report();
    report
        .exits(0)
        .hint(0, "integers differ")
        .hint(1, "integers differ");
    assert!(report.hints(2).is_empty() && report.hints(3).is_empty());
    workspace
        .judge(&[])
        .says("expected 1000000000, got 1000000001");
}

#[test]
fn the_first_difference_is_put_into_words() {
    let rows = [
        ("12", "22", "line 1, token 1: expected 12, got 22"),
        (
            "a\n1 2 34",
            "a\n1 2 345",
            "line 2, token 3: expected 34, got 345",
        ),
        (
            "1 2 3\n4",
            "1 2\n4",
            "line 1, token 3: expected 3, got end of line",
        ),
        (
            "1\n2",
            "1 5\n2",
            "line 1, token 2: expected end of line, got 5",
        ),
        (
            "1\n2",
            "1",
            "line 2, token 1: expected 2, got end of output",
        ),
        (
            "1",
            "1\n2",
            "line 2, token 1: expected end of output, got 2",
        ),
        ("1", "", "line 1, token 1: expected 1, got end of output"),
        (
            "1 2",
            "1  2",
            "line 1: the spacing differs: expected \" \", got \"  \"",
        ),
        (
            "1\u{a0}2",
            "1 2",
            "line 1, token 1: expected 1\\u{a0}2, got 1; the answer file has a no-break space (U+00A0) on line 1",
        ),
        (
            "ab",
            "a\u{200b}b",
            "line 1, token 1: expected ab, got a\\u{200b}b; the output has a zero-width space (U+200B) on line 1",
        ),
    ];
    let report = echoing(&rows.map(|(answer, output, _)| (answer, output))).report();
    assert_eq!(report.field("message"), rows.map(|(_, _, message)| message));
}

#[test]
fn float_verdicts_agree_with_problemtools() {
    let Some(validator) = fetched("default_validator") else {
        return;
    };
    // Hexadecimal, a bare exponent mark and NUL are left out: there, problemtools departs from the
    // format.
    let mut tokens: Vec<String> = "0 -0 1 1. .5 +.5 0.5 5 1e0 1E-9 -1 inf INF nan infinity abc ABC 1e400 1.0e400 1000000000 1000000001 . - 1,5 1.2.3".split(' ').map(str::to_owned).collect();
    let mut pairs: Vec<(String, String)> = tokens
        .iter()
        .flat_map(|a| tokens.iter().map(move |b| (a.clone(), b.clone())))
        .collect();
    let mut random = fastrand::Rng::with_seed(4);
    for _ in 0..200 {
        let value = (random.f64() - 0.5) * 10f64.powi(random.i32(-7..9));
        let error = (random.f64() - 0.5) * 4e-6 * if random.bool() { value } else { 1.0 };
        tokens = vec![format!("{value:.12}"), format!("{:e}", value + error)];
        pairs.push((format!("x {}", tokens[0]), format!("X\n{}", tokens[1])));
    }
    let workspace = echoing(
        &pairs
            .iter()
            .map(|(a, b)| (a.as_str(), b.as_str()))
            .collect::<Vec<_>>(),
    );
    for key in ["tolerance", "absolute_tolerance", "relative_tolerance"] {
        let report = workspace
            .settings(&format!("ignore_case = true\n{key} = 1e-6"))
            .report();
        for (number, verdict) in report.field("verdict").into_iter().enumerate() {
            let [input, answer] = ["in", "out"]
                .map(|extension| workspace.path(&format!("cases/p/{number}.{extension}")));
            let mut command = Command::new(&validator);
            command
                .args([&input, &answer, &workspace.path("../")])
                .args([&format!("float_{key}"), "1e-6"]);
            let theirs = command
                .stdin(File::open(&input).unwrap())
                .stdout(Stdio::null())
                .status()
                .unwrap()
                .code();
            assert_eq!(
                theirs,
                Some(if verdict == "AC" { 42 } else { 43 }),
                "{key} {:?}",
                pairs[number]
            );
        }
    }
}

#[test]
fn a_sample_dialogue_points_to_an_interactor() {
    let workspace = Workspace::solved_by(ECHO);
    let rows = [
        ("8\n1\n0", "? 5\n? 3\n! 4", true),
        ("? 1 2\n3\n! 2 1", "something else", true),
        ("lower\nhigher\ncorrect", "500\n250\n375", true),
        ("? ? a\n?#?", "? a ?", false),
        ("1", "2", false),
    ];
    for (number, (input, answer, _)) in rows.iter().enumerate() {
        workspace.case(&format!("p/{number}"), input, answer);
    }
    let report = workspace.report();
    for (number, (input, _, is_dialogue)) in rows.into_iter().enumerate() {
        let hints = report.hints(number).concat();
        assert_eq!(
            hints.contains("`judge new p --interactor`"),
            is_dialogue,
            "{input}"
        );
    }
}

#[test]
fn a_missing_answer_mentions_accept_behind_another_failure_too() {
    let workspace = Workspace::solved_by(ECHO);
    workspace.case("p/1", "a", "b").write("cases/p/2.in", "c");
    workspace
        .judge(&["--no-explain"])
        .says("2 (NA)")
        .says("`judge accept` writes one");
}
