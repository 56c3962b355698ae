//! Tests of `judge stress` and `judge generate` with a generator that the user wrote.

use rustix::process::Signal;

use crate::support::{ECHO, Workspace, eventually, rust};

const GENERATOR: &str = r#"let mut below = random(); let n: u64 = argument(2).parse().unwrap(); println!("{n}\n{}", spaced((0..n).map(|_| below(1_000_000_000))))"#;
const RIGHT: &str = r#"println!("{}", numbers()[1..].iter().sum::<i64>())"#;
const OVERFLOWS: &str = r#"println!("{}", numbers()[1..].iter().map(|&a| a as i32).sum::<i32>())"#;
const VALIDATOR: &str = "let rows = rows(); assert!(rows.len() == 2 && rows[0] == [rows[1].len() as i64] && rows[1].iter().all(|&a| a < 1_000_000_000))";

/// A build with run-time checks prints a backtrace at each crash, so shrinking one takes seconds.
/// Tests that do not look at the shrunk input cut that short.
const BRIEF_SHRINKING: &str = "--shrink-time=0.2";

/// Returns a problem that asks for the sum of an array, with a generator and a reference.
fn summing(solution: &str) -> Workspace {
    let workspace = Workspace::solved_by(&rust(solution)).unoptimised();
    workspace
        .write("cases/p/generator.rs", rust(GENERATOR))
        .write("cases/p/reference.rs", rust(RIGHT));
    workspace
}

fn case_files(workspace: &Workspace) -> Vec<String> {
    workspace
        .files("cases/p")
        .into_iter()
        .filter(|name| !name.ends_with(".rs"))
        .collect()
}

#[test]
fn a_checker_that_needs_answers_fails_no_input_for_want_of_one() {
    let workspace = summing(RIGHT);
    let checker = "if file(2) != file(3) { exit(1) }";
    workspace
        .remove("cases/p/reference.rs")
        .write("cases/p/checker.rs", rust(checker));
    let outcome = workspace
        .case("p/1", "1\n5", "5")
        .judge(&["stress", "p", "--rounds", "5"]);
    outcome
        .exits(0)
        .says("checker.rs is left out")
        .says("p has no reference");
}

#[test]
fn a_failure_that_only_checks_show_is_rerun_with_them_and_never_offered_as_the_answer() {
    let workspace = summing(OVERFLOWS);
    let outcome = workspace.remove("cases/p/reference.rs").judge(&[
        "stress",
        "p",
        "--seed",
        "1",
        BRIEF_SHRINKING,
    ]);
    outcome.exits(1).says("judge p --case stress_1 --debug");
    workspace
        .judge(&["p", "--case", "stress_1", "--debug"])
        .exits(1)
        .says("overflow");
    workspace
        .judge(&["p.rs"])
        .says("add stress_1.out by hand, or write a reference for `judge accept`")
        .never_says("this output");
}

#[test]
fn a_right_solution_stops_on_rounds_or_time_and_saves_nothing() {
    let workspace = summing(RIGHT);
    workspace
        .judge(&["stress", "p", "--rounds", "50"])
        .exits(0)
        .says("--seed ")
        .says("no failure in 50 rounds")
        .says("sizes up to 100");
    let report = workspace.json(&["stress", "p", "--time", "200ms", "--seed", "7"]);
    assert!(
        report.exits(0).json["seed"] == 7
            && report.json["rounds"].as_u64() > Some(0)
            && report.json["failure"].is_null()
    );
    assert_eq!(case_files(&workspace), [""; 0]);
}

#[test]
fn a_failure_is_saved_once_and_explained_and_the_seed_decides_it_at_any_j() {
    let workspace = summing(OVERFLOWS);
    workspace
        .write("cases/p/validator.rs", rust(VALIDATOR))
        .write("cases/p/stress_1.out", "mine");
    let outcome = workspace.judge(&["stress", "p", "--seed", "3", "-j1"]);
    outcome
        .exits(1)
        .says("Saved as cases/p/stress_2.in")
        .says("expected 2147483648")
        .says("overflow at solutions/p.rs:2")
        .says("judge p --case stress_2");
    let saved = workspace.read("cases/p/stress_2.in");
    for jobs in ["-j2", "-j7"] {
        workspace
            .remove("cases/p/stress_2.in")
            .remove("cases/p/stress_2.out")
            .json(&["stress", "p", "--seed", "3", jobs])
            .exits(1)
            .verdicts("WA")
            .hint(0, "overflow at");
        assert_eq!(workspace.read("cases/p/stress_2.in"), saved);
    }
    workspace
        .judge(&["stress", "p", "--no-explain"])
        .says("That is cases/p/stress_2.in, so nothing was saved");
    assert_eq!(
        case_files(&workspace),
        ["stress_1.out", "stress_2.in", "stress_2.out"]
    );
    assert_eq!(
        [
            workspace.read("cases/p/stress_1.out"),
            workspace.read("cases/p/stress_2.out")
        ],
        ["mine", "2147483648\n"]
    );
    workspace.report().verdicts("WA");
}

#[test]
fn with_no_validator_the_saved_case_is_the_generators_own() {
    let workspace = summing(OVERFLOWS);
    workspace.write(
        "cases/p/generator.rs",
        rust(&format!("{GENERATOR}; println!(\"0\")")),
    );
    workspace
        .judge(&["stress", "p", "--seed", "3", "-j1", "--no-explain"])
        .exits(1)
        .says("unvalidated");
    let saved = workspace.read("cases/p/stress_1.in");
    workspace
        .remove("cases/p/stress_1.in")
        .remove("cases/p/stress_1.out")
        .judge(&["stress", "p", "--seed", "3", "-j5", "--no-explain"])
        .exits(1);
    assert_eq!(workspace.read("cases/p/stress_1.in"), saved);
    assert!(
        saved.ends_with("\n0\n") && saved.split_whitespace().count() <= 6,
        "{saved}"
    );
}

#[test]
fn crashes_are_hunted_with_no_reference_and_a_checker_or_interactor_needs_none() {
    let workspace = summing("assert!(numbers()[0] < 20)");
    let outcome = workspace.remove("cases/p/reference.rs").judge(&[
        "stress",
        "p",
        "--no-explain",
        BRIEF_SHRINKING,
    ]);
    outcome
        .exits(1)
        .says("for crashes and exceeded limits only")
        .says("create cases/p/reference.rs")
        .says("RE");
    assert_eq!(case_files(&workspace), ["stress_1.in"]);

    workspace
        .write("solutions/p.rs", rust(r#"println!("{}", line())"#))
        .write("cases/p/checker.rs", rust("exit(file(2).len() as i32 - 1)"));
    workspace
        .json(&["stress", "p", "--no-explain"])
        .exits(1)
        .verdicts("WA")
        .outcome
        .says("against cases/p/checker.rs");
    workspace.remove("cases/p/checker.rs").write(
        "cases/p/interactor.rs",
        rust(r#"println!("{}", file(1)); exit((line() == "5") as i32)"#),
    );
    workspace
        .json(&["stress", "p", "--no-explain"])
        .exits(1)
        .verdicts("WA")
        .outcome
        .says("against cases/p/interactor.rs");
}

#[test]
fn settings_apply_as_they_do_in_run() {
    let workspace = summing(r#"println!("{}.0000001", numbers()[1..].iter().sum::<i64>())"#);
    workspace
        .judge(&["stress", "p", "--rounds", "20", "--tolerance", "1e-6"])
        .exits(0);
    workspace
        .json(&["stress", "p", "--rounds", "20", "--no-explain"])
        .exits(1)
        .hint(0, "tolerance = 1e-6");
}

#[test]
fn a_broken_trusted_program_is_named_with_the_seed_and_nothing_is_saved() {
    let workspace = summing(RIGHT);
    workspace
        .write(
            "bad.rs",
            rust(r#"if argument(1) == "12" { panic!("oops") } println!("1 1")"#),
        )
        .write("quits.rs", rust("exit(5)"));
    for command in [
        &["stress", "p", "--seed", "10"][..],
        &["generate", "p", "--seed", "10", "--count", "9"],
    ] {
        workspace
            .judge(&[command, &["--generator", "bad.rs"]].concat())
            .exits(2)
            .says("bad.rs crashed")
            .says("seed 12");
        workspace
            .judge(&[command, &["--reference", "quits.rs"]].concat())
            .exits(2)
            .says("quits.rs got RE")
            .says("seed 10");
        workspace
            .write("cases/p/validator.rs", rust("exit(3)"))
            .judge(command)
            .exits(2)
            .says("validator.rs rejects")
            .says("seed 10");
        workspace.remove("cases/p/validator.rs");
    }
    assert_eq!(case_files(&workspace), [""; 0]);
    workspace
        .remove("cases/p/reference.rs")
        .judge(&["generate", "p", "--count", "1"])
        .exits(2)
        .says("create cases/p/reference.rs");
    workspace
        .remove("cases/p/generator.rs")
        .judge(&["stress", "p"])
        .exits(2)
        .says("create cases/p/generator.rs")
        .says("SEED and SIZE");
}

#[test]
fn shrinking_keeps_its_best_when_interrupted_or_out_of_time() {
    let workspace = summing(&format!(
        "std::thread::sleep(Duration::from_millis(100)); {OVERFLOWS}"
    ));
    workspace
        .write("cases/p/validator.rs", rust(VALIDATOR))
        .write(
            "cases/p/generator.rs",
            rust(&GENERATOR.replace("argument(2)", "\"100\"")),
        );
    let mut judge = workspace.start(&["stress", "p", "--seed", "1"]);
    judge.wait_for("Round 1 got WA", 1);
    assert_eq!(judge.signal(Signal::INT).code(), Some(1));
    eventually("all are gone", || workspace.processes().is_empty());
    workspace
        .judge(&[
            "stress",
            "p",
            "--seed",
            "500",
            "--shrink-time",
            "1s",
            "--no-explain",
        ])
        .exits(1)
        .says("stopped early");
    workspace.report().verdicts("WA WA");
}

#[test]
fn generate_writes_cases_that_the_reference_passes_and_never_repeats_one() {
    let workspace = summing(RIGHT);
    workspace
        .judge(&[
            "generate", "p", "--count", "3", "--seed", "1", "--size", "4",
        ])
        .exits(0)
        .says("generated_1 to generated_3");
    workspace
        .judge(&[
            "generate", "p", "--count", "3", "--seed", "3", "--size", "4",
        ])
        .exits(0)
        .says("generated_4 to generated_5")
        .says("1 repeated input");
    assert!(workspace.read("cases/p/generated_5.in").starts_with("4\n"));
    workspace.report().verdicts("AC AC AC AC AC");
    workspace
        .write("solutions/p.rs", ECHO)
        .report()
        .verdicts("WA WA WA WA WA");
}

#[test]
fn a_reference_that_fails_a_sample_is_doubted() {
    let workspace = summing(RIGHT);
    workspace
        .case("p/1", "1 5", "5")
        .judge(&["stress", "p", "--rounds", "1"])
        .never_says("is trusted");
    workspace
        .case("p/1", "1 5", "6")
        .judge(&["stress", "p", "--rounds", "1"])
        .says("reference.rs is trusted, but gets WA on cases/p/1.in");
}

#[test]
fn a_generator_that_is_a_folder_finds_its_data_files() {
    let workspace = Workspace::solved_by(&rust(""));
    workspace
        .write(
            "cases/p/generator/main.rs",
            rust(r#"print!("{}", std::fs::read_to_string("words.txt").unwrap())"#),
        )
        .write("cases/p/generator/words.txt", "apple\n");
    workspace
        .judge(&["generate", "p", "--count", "1", "--no-reference"])
        .exits(0);
    assert_eq!(workspace.read("cases/p/generated_1.in"), "apple\n");
}
