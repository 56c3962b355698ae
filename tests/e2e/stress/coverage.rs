//! Tests that `judge stress` says what a pass has covered, and what it had to skip.

use crate::support::{Workspace, rust};

const SUM: &str = r#"println!("{}", numbers().iter().sum::<i64>())"#;
const TRIANGLE: &str =
    "a b c\n\n1 <= a, b, c <= 20\n# not checked: they are the sides of a triangle\n";
const IS_TRIANGLE: &str = "let mut v = numbers(); v.sort(); assert!(v[0] + v[1] > v[2])";

fn with_reference(solution: &str, reference: &str) -> Workspace {
    let workspace = Workspace::solved_by(&rust(solution)).unoptimised();
    workspace.write("cases/p/reference.rs", rust(reference));
    workspace
}

#[test]
fn a_pass_says_how_many_inputs_it_tried_and_how_large() {
    let workspace = with_reference(SUM, SUM);
    workspace
        .case("p/1", "1\n2\n", "3")
        .write(
            "cases/p/input.spec",
            "n\na[n]\n\n1 <= n <= 30\n-500 <= a <= 9\n",
        )
        .judge(&["stress", "p", "--seed=1", "--rounds=200", "--time=5m"])
        .exits(0)
        .says("✓ no failure in 200 rounds")
        .says("different inputs, the problem's 1 case")
        .says("with run-time checks")
        .says("sizes up to 30, values up to 500");
}

#[test]
fn a_search_ends_once_it_has_tried_every_input() {
    let workspace = with_reference(SUM, SUM);
    workspace
        .write("cases/p/input.spec", "a b\n\n1 <= a < b <= 4\n")
        .judge(&["stress", "p", "--time=10m"])
        .exits(0)
        .says("✓")
        .says("6 different inputs (all that the spec allows)");
}

#[test]
fn a_generator_that_repeats_itself_gets_no_tick() {
    let workspace = with_reference(SUM, SUM);
    for generator in [r#"println!("1 2")"#, r#"println!("1 {}", argument(2))"#] {
        workspace
            .write("cases/p/generator.rs", rust(generator))
            .judge(&["stress", "p", "--rounds=150", "--time=5m"])
            .exits(0)
            .says("generator.rs repeats itself")
            .never_says("✓");
    }
    workspace
        .write(
            "cases/p/generator.rs",
            rust(r#"println!("1 {}", argument(1))"#),
        )
        .judge(&["stress", "p", "--rounds=150", "--time=5m"])
        .says("✓")
        .says("150 different inputs");
}

#[test]
fn a_search_that_ends_among_the_smallest_inputs_gets_no_tick() {
    let slow = format!("std::thread::sleep(Duration::from_millis(100)); {SUM}");
    with_reference(&slow, SUM)
        .write("cases/p/input.spec", "n\n\n1 <= n <= 1e9\n")
        .judge(&["stress", "p", "--time=300ms", "-j1"])
        .exits(0)
        .says("ended before it came to the larger inputs")
        .never_says("✓");
}

#[test]
fn answers_that_are_all_the_same_get_no_tick() {
    let always_no = r#"for test in 1..=numbers()[0] { println!("Case #{test}: NO") }"#;
    let workspace = with_reference(always_no, always_no);
    workspace.write(
        "cases/p/input.spec",
        "t\nrepeat t: n\n\n1 <= t <= 99\n1 <= n <= 1e9\n",
    );
    let report = workspace.json(&["stress", "p", "--rounds=40", "--time=5m"]);
    let warning = report.exits(0).json["coverage"]["warnings"][0]
        .as_str()
        .unwrap();
    assert!(
        warning.contains("every answer was the same") && warning.contains("`NO`"),
        "{warning}"
    );
    report.outcome.says("but that shows little").never_says("✓");
}

#[test]
fn a_reference_that_copes_only_with_tiny_inputs_gets_no_tick() {
    let slow = r#"let n = numbers()[0]; let start = std::time::Instant::now();
        while n > 3 && start.elapsed().as_secs() < 30 {} println!("{n}")"#;
    with_reference(SUM, slow)
        .write("cases/p/input.spec", "n\n\n1 <= n <= 1e9\n")
        .judge(&["stress", "p", "--rounds=30", "--time=5m", "--seed=1", "-j1"])
        .exits(0)
        .says("reference.rs timed out on")
        .says("--max-value")
        .never_says("✓");
}

#[test]
fn a_doubt_about_the_input_comes_before_the_blame_and_names_the_way_out() {
    let workspace = with_reference("numbers(); println!(\"0\")", SUM);
    workspace.write("cases/p/input.spec", TRIANGLE);
    // With JSON on stdout, the notes and the steps share stderr, so their order shows.
    let report = workspace.json(&["stress", "p", "--no-explain"]);
    let text = report
        .exits(1)
        .outcome
        .says("write cases/p/validator.rs")
        .text();
    let text = &text[text.find("Testing ").unwrap()..];
    assert!(
        text.find("may not be legal").unwrap() < text.find("got WA").unwrap(),
        "{text}"
    );
    // The saved input is the first case of the next search, and is as doubtful as before.
    workspace
        .judge(&["stress", "p", "--no-explain"])
        .says("The case cases/p/stress_1.in got WA")
        .says("may not be legal");
    for command in ["validate", "spec"] {
        workspace
            .judge(&[command, "p"])
            .says("write cases/p/validator.rs");
    }
}

#[test]
fn a_validator_filters_what_a_spec_generates() {
    let wrong = r#"let v = numbers(); println!("{}", v.iter().sum::<i64>() + (v[0] == 7) as i64)"#;
    let workspace = with_reference(SUM, SUM);
    workspace
        .write("cases/p/input.spec", TRIANGLE)
        .write("cases/p/validator.rs", rust(IS_TRIANGLE))
        .judge(&["stress", "p", "--rounds=60", "--time=5m"])
        .exits(0)
        .says("that the validator rejected");
    workspace
        .judge(&["generate", "p", "--count=9", "--seed=1"])
        .exits(0)
        .says("that the validator rejected");
    workspace
        .write("solutions/p.rs", rust(wrong))
        .judge(&["stress", "p", "--seed=1", "--time=5m", "--no-explain"])
        .exits(1)
        .never_says("may not be legal");
    workspace.judge(&["validate", "p"]).exits(0);

    workspace.write("cases/p/validator.rs", rust("exit(1)"));
    workspace
        .write("solutions/p.rs", rust(SUM))
        .judge(&["stress", "p", "--time=5m"])
        .exits(2)
        .says("could not be used")
        .says("validator.rs rejects")
        .says("1 1 1");
    workspace
        .judge(&["generate", "p", "--count=1"])
        .exits(2)
        .says("none of 500 inputs");
}

#[test]
fn one_illegal_test_does_not_spoil_an_input_with_many() {
    let workspace = with_reference(SUM, SUM);
    let validator = "if numbers()[1..].iter().any(|n| n % 3 == 1) { exit(1) }";
    workspace
        .write(
            "cases/p/input.spec",
            "t\nrepeat t: n\n\n1 <= t <= 1000\n1 <= n <= 1e9\n",
        )
        .write("cases/p/validator.rs", rust(validator));
    let report = workspace.json(&["stress", "p", "--seed=1", "--rounds=160", "--time=5m"]);
    let coverage = &report.exits(0).json["coverage"];
    assert!(coverage["largest_bytes"].as_u64() > Some(500), "{coverage}");
    workspace.judge(&["maxtest", "p"]).exits(0).says("✓ random");
    workspace
        .judge(&["generate", "p", "--count=1", "--size=1000", "--seed=1"])
        .exits(0);
    assert!(
        workspace
            .read("cases/p/generated_1.in")
            .starts_with("1000\n")
    );
    workspace.judge(&["validate", "p"]).exits(0);
}

#[test]
fn a_reference_may_crash_on_an_input_only_if_that_may_be_illegal() {
    let reference = r#"let mut v = numbers(); v.sort(); if v[0] + v[1] <= v[2] { exit(3) } println!("{}", v.iter().sum::<i64>())"#;
    let workspace = with_reference(SUM, reference);
    let stress = || workspace.judge(&["stress", "p", "--seed=1", "--rounds=60", "--time=5m"]);
    workspace.write("cases/p/input.spec", TRIANGLE);
    stress()
        .exits(0)
        .says("that the reference failed on")
        .says("reference.rs got RE");
    workspace.write("cases/p/input.spec", TRIANGLE.split('#').next().unwrap());
    stress().exits(2).says("reference.rs got RE").says("2 1 1");
}
