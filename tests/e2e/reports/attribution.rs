//! Tests that each result and hint is reported for its own solution, also when a solution before
//! it could not be built and so was never run.

use serde_json::Value;

use crate::support::{Report, Workspace, rust};

/// Returns a problem with three solutions. The first and the last overflow, each on a line of its
/// own and with an output of its own, and the one between them does not compile.
fn broken_between_two_wrong() -> Workspace {
    let workspace = Workspace::empty();
    let adds = r#"println!("{}", std::hint::black_box(255u8) + 1)"#;
    let multiplies = r#"println!("{}", std::hint::black_box(129u8) * 2)"#;
    workspace
        .write("solutions/p/a.rs", rust(adds))
        .write("solutions/p/b.rs", "fn main() { oops }")
        .write("solutions/p/c.rs", rust(&format!("\n\n{multiplies}")))
        .case("p/1", "", "right");
    workspace
}

/// Asserts that `result` is about the solution `name`, and mentions none of the others.
#[track_caller]
fn assert_is_only_about(result: &Value, name: &str) {
    let text = result.to_string();
    for solution in ["a.rs", "b.rs", "c.rs"] {
        let path = format!("solutions/p/{solution}");
        assert_eq!(text.contains(&path), solution == name, "{path} in {text}");
    }
}

/// Asserts that the compiler's error is with the second solution.
#[track_caller]
fn assert_second_does_not_compile(report: &Report) {
    let result = &report.results()[1];
    assert_is_only_about(result, "b.rs");
    assert!(result.to_string().contains("`oops`"), "{result}");
}

/// Asserts that the last solution has its own output and the hint about its own line.
#[track_caller]
fn assert_last_is_explained(report: &Report) {
    report
        .message(1, "got 2")
        .hint(1, "overflow at solutions/p/c.rs:4");
    assert_is_only_about(&report.results()[2], "c.rs");
}

#[test]
fn a_solution_that_does_not_compile_shifts_no_result_or_hint() {
    let report = broken_between_two_wrong().json(&[]);
    report
        .exits(1)
        .solution_verdicts("WA CE WA")
        .verdicts("WA WA");
    report
        .message(0, "got 0")
        .hint(0, "overflow at solutions/p/a.rs:2");
    assert_is_only_about(&report.results()[0], "a.rs");
    assert_second_does_not_compile(&report);
    assert_last_is_explained(&report);
}

#[test]
fn fail_fast_shifts_no_result_or_hint_whichever_solution_it_stops_at() {
    let workspace = broken_between_two_wrong();
    let report = workspace.json(&["--fail-fast"]);
    report.exits(1).solution_verdicts("WA");
    report
        .message(0, "got 0")
        .hint(0, "overflow at solutions/p/a.rs:2");
    assert_is_only_about(&report.results()[0], "a.rs");

    // A failure that is expected does not stop the run, and is not explained.
    let report = workspace
        .settings("expect.'a.rs' = 'WA'")
        .json(&["--fail-fast"]);
    report
        .exits(1)
        .solution_verdicts("WA CE")
        .message(0, "got 0");
    assert_is_only_about(&report.results()[0], "a.rs");
    assert_second_does_not_compile(&report);

    let report = workspace
        .settings("expect = { 'a.rs' = 'WA', 'b.rs' = 'CE' }")
        .json(&["--fail-fast"]);
    report
        .exits(1)
        .solution_verdicts("WA CE WA")
        .message(0, "got 0");
    assert_eq!(report.hints(0), [""; 0]);
    assert_is_only_about(&report.results()[0], "a.rs");
    assert_second_does_not_compile(&report);
    assert_last_is_explained(&report);
}
