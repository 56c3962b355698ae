//! Tests that `judge stress` aims its inputs at the places where solutions go wrong.

use super::take_saved_input;
use crate::support::{Workspace, has, rust};

const ONE_NUMBER: &str = "n\n\n1 <= n <= 1e9\n";
const ARRAY: &str = "n\na[n]\n\n1 <= n <= 2e5\n1 <= a <= 1e9\n";

/// Returns a problem whose reference prints 0, and whose solution prints 1 if `is_wrong` holds for
/// the input's numbers `v`.
fn wrong_if(spec: &str, is_wrong: &str) -> Workspace {
    let solution = format!(r#"let v = numbers(); println!("{{}}", ({is_wrong}) as i32)"#);
    let workspace = Workspace::solved_by(&rust(&solution)).unoptimised();
    workspace
        .write("cases/p/input.spec", spec)
        .write("cases/p/reference.rs", rust(r#"println!("0")"#));
    workspace
}

/// Runs a search that has to fail, deletes the case that it saves, and returns its `failure`.
fn failure(workspace: &Workspace, flags: &[&str]) -> serde_json::Value {
    let fixed = [
        "stress",
        "p",
        "--no-explain",
        "--time=5m",
        "--shrink-time=20m",
    ];
    let report = workspace.json(&[&fixed, flags].concat());
    let failure = report.exits(1).json["failure"].clone();
    take_saved_input(workspace, &failure);
    failure
}

#[test]
fn a_case_of_the_problem_is_tried_first_and_shrunk() {
    let workspace = wrong_if(ARRAY, "v.contains(&(7_000_000 + v[0] / 1000 + 26))");
    workspace
        .case("p/1", "1\n5\n", "0")
        .case("p/2", "3\n1 7000026 2\n", "0");
    let found = failure(&workspace, &["--rounds=1"]);
    assert_eq!(found["origin"], "case");
    assert_eq!(found["input"], "1\n7000026\n");

    // With no reference, only the case's own answer shows the fault.
    workspace
        .judge(&["stress", "p", "--no-reference", "--no-explain"])
        .exits(1)
        .says("The case cases/p/2.in got WA")
        .says("That is cases/p/2.in, so nothing was saved");
}

#[test]
fn a_checker_that_needs_answers_still_judges_the_cases() {
    let workspace = wrong_if(ONE_NUMBER, "v[0] > 0");
    let checker = "if file(3).is_empty() || file(1) == \"2\" { exit(1) }";
    workspace
        .remove("cases/p/reference.rs")
        .write("cases/p/checker.rs", rust(checker))
        .case("p/1", "1", "another answer");
    let stress = || workspace.judge(&["stress", "p", "--rounds=2", "--no-explain"]);
    stress().exits(0).says("the problem's 1 case");
    workspace.case("p/2", "2", "1");
    stress().exits(1).says("The case cases/p/2.in got WA");
}

#[test]
fn a_case_that_is_too_slow_gives_way_to_a_small_failure_but_never_to_a_pass() {
    let spin = "if v[0] == 77_777 { let start = std::time::Instant::now(); while start.elapsed().as_secs() < 8 {} }";
    let workspace = wrong_if(ONE_NUMBER, &format!("{{ {spin} v[0] == 3 }}"));
    workspace
        .case("p/big", "77777", "0")
        .settings("time_limit = 0.5");
    assert_eq!(failure(&workspace, &["--rounds=10"])["input"], "3\n");
    let found = failure(&workspace, &["--rounds=1", "--max-value=2"]);
    assert_eq!(found["saved"], "cases/p/big.in");
}

#[test]
fn the_smallest_inputs_come_first_at_any_seed() {
    let workspace = wrong_if(ONE_NUMBER, "v[0] % 15 == 8 && v[0] * v[0] / 100 == 5");
    for seed in ["--seed=1", "--seed=2000"] {
        workspace
            .judge(&["stress", "p", seed, "--rounds=100", "--no-explain"])
            .exits(1)
            .says("Round 23 got WA")
            .says("one of the smallest")
            .says("Shrunk no further");
        assert_eq!(workspace.read("cases/p/stress_1.in"), "23\n");
        workspace
            .remove("cases/p/stress_1.in")
            .remove("cases/p/stress_1.out");
    }
}

#[test]
fn a_constant_of_the_source_is_tried_and_any_number_of_workers_finds_the_same() {
    let workspace = wrong_if(ONE_NUMBER, "v[0] == 24 * 60 * 60");
    let found = failure(&workspace, &["--seed=1", "-j1"]);
    assert_eq!(found["origin"], "special");
    assert_eq!(found["input"], "86400\n");
    assert_eq!(failure(&workspace, &["--seed=1", "-j5"]), found);
}

#[test]
fn several_numbers_are_at_their_bounds_at_once() {
    let spec = "a b c d e\n\n-999 <= a, b, c, d, e <= 998\n";
    let workspace = wrong_if(spec, "v.iter().map(|x| x.abs()).sum::<i64>() > 4990");
    let found = failure(&workspace, &["--seed=1", "--rounds=500"]);
    assert_eq!(found["fully_shrunk"], true);
}

#[test]
fn a_sample_with_a_small_change_is_tried() {
    let spec = "a b c\n\n1 <= a, b, c <= 1e9\n";
    let workspace = wrong_if(
        spec,
        "v[0] > 9 && v[0] * v[0] + v[1] * v[1] == (v[2] - 1).pow(2) && v[1] > 99999",
    );
    workspace
        .case("p/1", "1234567 7407402 9\n", "0")
        .case("p/2", "370371 493828 617285\n", "0");
    assert_eq!(failure(&workspace, &["--seed=1"])["origin"], "changed_case");
}

#[test]
fn a_few_inputs_are_large_unless_the_size_is_limited() {
    let workspace = wrong_if(ARRAY, "v.len() > 301");
    let found = failure(&workspace, &["--seed=1", "--rounds=300"]);
    assert_eq!(found["origin"], "large");
    assert!(found["input"].as_str().unwrap().starts_with("301\n"));
    workspace
        .judge(&["stress", "p", "--rounds=300", "--max-size=100", "--time=5m"])
        .exits(0)
        .says("sizes up to 100,");
}

#[test]
fn an_overrun_that_changes_no_answer_is_found_with_a_reference_too() {
    if !has("gcc") {
        return;
    }
    let workspace = Workspace::empty();
    let solution = "#include <stdio.h>\nint a[30], spare[30];\nint main(void) { int n; scanf(\"%d\", &n); \
        for (int i = 1; i <= n; i++) scanf(\"%d\", a + i); printf(\"%d\\n\", n + a[0] + spare[29]); }\n";
    workspace
        .write("solutions/p.c", solution)
        .write(
            "cases/p/reference.rs",
            rust(r#"println!("{}", numbers()[0])"#),
        )
        .write(
            "cases/p/input.spec",
            "n\na[n]\n\n1 <= n <= 30\n1 <= a <= 9\n",
        )
        .judge(&[
            "stress",
            "p",
            "--seed=1",
            "--rounds=600",
            "--time=5m",
            "--shrink-time=1",
        ])
        .exits(1)
        .says("solutions/p.c:3")
        .says("--debug");
}

#[test]
fn a_wrong_answer_is_preferred_to_a_failed_check_that_came_first() {
    let is_wrong = "{ std::hint::black_box(v[0] as i32 + i32::MAX); v[0] * 3 == 333 }";
    let workspace = wrong_if(ONE_NUMBER, is_wrong);
    for jobs in ["-j1", "-j4"] {
        assert_eq!(failure(&workspace, &["--seed=1", jobs])["input"], "111\n");
    }
}

#[test]
fn max_value_limits_every_value_and_says_where_it_cannot() {
    let workspace = wrong_if(ARRAY, "v[1..].iter().any(|&a| a > 7)");
    workspace.case("p/1", "2\n7 7\n", "0");
    let report = workspace.json(&["stress", "p", "--max-value=7", "--rounds=300", "--time=5m"]);
    let coverage = &report.exits(0).json["coverage"];
    assert_eq!(coverage["largest_value"], 7);
    assert!(coverage["largest_size"].as_u64() >= Some(100));
    workspace
        .judge(&["stress", "p", "--max-value=0"])
        .exits(2)
        .says("no value for `a`");
    workspace
        .write("cases/p/generator.rs", rust(r#"println!("1\n1")"#))
        .judge(&["stress", "p", "--max-value=7"])
        .exits(2)
        .says("--max-value applies to a spec");
}

#[test]
fn one_number_shrinks_to_the_least_where_failures_are_sparse() {
    for (is_wrong, sample, least) in [
        ("v[0] >= 23 && v[0] % 15 == 8", "987654323", "23\n"),
        ("v[0] > 5000 && v[0] % 97 == 11", "97000011", "5055\n"),
        (
            "v[0] > 90_000 && (2..300).all(|d| v[0] % d != 0)",
            "999999937",
            "90001\n",
        ),
    ] {
        let workspace = wrong_if(ONE_NUMBER, is_wrong);
        workspace.case("p/1", sample, "0");
        assert_eq!(
            failure(&workspace, &["--seed=1"])["input"],
            least,
            "{is_wrong}"
        );
    }
}

#[test]
fn an_untouched_generator_never_hides_the_spec() {
    let workspace = wrong_if(
        "a b\n\n1 <= a, b <= 100\n",
        "v.len() == 2 && v[0] == 2 * v[1]",
    );
    workspace.judge(&["new", "p", "--stress"]).exits(0);
    workspace
        .judge(&["stress", "p", "--no-explain"])
        .exits(1)
        .says("generator.rs is an untouched template, so the spec makes the inputs");
    assert_eq!(workspace.read("cases/p/stress_1.in"), "2 1\n");
    workspace.judge(&["generate", "p", "--count=2"]).exits(0);
    workspace.judge(&["validate", "p"]).exits(0);
    workspace
        .judge(&["maxtest", "p", "--size=9"])
        .says("random")
        .never_says("seed_1");
}
