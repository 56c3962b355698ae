//! Tests what `judge why` reports, and what it refuses.

use rustix::process::Signal;

use super::{RIGHT_PYTHON, assert_mended, edited, with_one_case, with_reference};
use crate::support::{REPOSITORY, Workspace, eventually, has};

#[test]
fn the_shipped_slip_is_shown_as_a_diff_and_nothing_is_left_behind() {
    let workspace = Workspace::empty();
    let solution = "solutions/blackjack/low_ace_at_21.rs";
    for name in [
        "generator.rs",
        "reference.rs",
        "example_3.in",
        "example_3.out",
    ] {
        let path = format!("cases/blackjack/{name}");
        workspace.write(
            &path,
            std::fs::read(format!("{REPOSITORY}/{path}")).unwrap(),
        );
    }
    let source = std::fs::read_to_string(format!("{REPOSITORY}/{solution}")).unwrap();
    workspace.write(solution, &source);
    workspace
        .judge(&["stress", solution])
        .exits(1)
        .says("\n`judge why blackjack` looks for the line to change.\n");
    let files_before = workspace.files("");

    workspace
        .judge(&["why", "blackjack"])
        .exits(0)
        .says(&format!(
            "first:\n\n{solution}:15\n  - if has_ace && total + 10 < 21 {{\n  + if has_ace && total + 10 <= 21 {{\n"
        ))
        .says(" against cases/blackjack/reference.rs")
        .never_says("weak");
    assert_eq!(workspace.read(solution), source);
    let mut new_files = workspace.files("");
    new_files.retain(|file| !files_before.contains(file));
    assert_eq!(new_files, [""; 0]);
    assert!(workspace.processes().is_empty());
}

#[test]
fn a_failure_is_searched_for_and_every_reported_edit_passes_a_stress_test() {
    if !has("python3") {
        return;
    }
    let wrong = RIGHT_PYTHON.replace(">=", ">");
    let workspace = with_reference("p.py", &wrong);
    let report = assert_mended(&workspace, RIGHT_PYTHON);
    assert_eq!(report.json["failure"]["case"], "a generated input");
    assert_eq!(
        workspace.files("cases/p"),
        ["1.in", "1.out", "input.spec", "reference.rs"]
    );

    let edits = report.json["edits"].as_array().unwrap();
    assert!(edits.len() <= 3);
    for edit in edits {
        assert_eq!(edit["tested_on"]["is_weak"], false);
        workspace.write("edited.py", edited(&workspace, edit));
        workspace
            .judge(&["stress", "p", "--solution", "edited.py", "--rounds", "60"])
            .exits(0);
    }
}

#[test]
fn an_edit_that_mends_only_some_inputs_is_never_offered() {
    if !has("python3") {
        return;
    }
    // Either slip alone can be mended, and that is enough for some inputs.
    let wrong = RIGHT_PYTHON
        .replace(">=", ">")
        .replace("range(n)", "range(min(n, 9))");
    let workspace = with_reference("p.py", wrong);
    workspace.case("p/2", "1 3\n3\n", "3\n");
    workspace
        .judge(&["why", "p"])
        .exits(1)
        .says("small edits mends it")
        .says("would mend this input, but not every other.")
        .says("The fault is probably more than a slip.")
        .never_says("solutions/p.py:");
}

#[test]
fn with_cases_alone_the_evidence_is_called_weak() {
    if !has("python3") {
        return;
    }
    let workspace = with_one_case("p.py", RIGHT_PYTHON.replace(">=", ">"));
    workspace.case("p/2", "2 3\n3 4\n", "7\n");
    workspace
        .judge(&["why", "p"])
        .exits(0)
        .says("may mend it")
        .says("  + if a[i] >= k:\n")
        .says("passes  2 cases\n")
        .says("with the cases alone the evidence is weak");
}

#[test]
fn a_checker_judges_the_edits_where_several_answers_are_right() {
    if !has("python3") {
        return;
    }
    // Any number that is at least k will do, and the last one is k.
    let right = "k = int(input())\nprint(k + 7)\n";
    let checker = "import sys\n\
        k, printed = (int(open(path).read()) for path in sys.argv[1:3])\n\
        sys.exit(0 if printed >= k + 7 else 1)\n";
    let workspace = Workspace::empty();
    workspace
        .write("solutions/p.py", right.replace('+', "-"))
        .write("cases/p/checker.py", checker)
        .write("cases/p/input.spec", "k\n\n1 <= k <= 1000\n")
        .case("p/1", "3\n", "50\n");
    let report = assert_mended(&workspace, right);
    assert_eq!(report.json["edits"][0]["tested_on"]["is_weak"], false);
}

#[test]
fn a_loop_that_never_ends_is_mended() {
    if !has("python3") {
        return;
    }
    let right = "n = int(input())\nsteps = 0\nwhile n > 0 and steps < 10**8:\n    n //= 2\n    steps += 1\nprint(steps)\n";
    let workspace = Workspace::empty();
    workspace
        .write("solutions/p.py", right.replace("n > 0", "n >= 0"))
        .settings("time_limit = 0.3")
        .case("p/1", "5\n", "3\n")
        .case("p/2", "100\n", "7\n");
    let report = assert_mended(&workspace, right);
    assert_eq!(report.json["failure"]["verdict"], "TLE");
}

#[test]
fn state_that_is_not_reset_is_found_with_no_reference() {
    if !has("python3") {
        return;
    }
    let right =
        "total = 0\nfor _ in range(int(input())):\n    total = int(input())\n    print(total)\n";
    let workspace = Workspace::empty();
    workspace
        .write(
            "solutions/p.py",
            right.replace("total = int", "total += int"),
        )
        .write(
            "cases/p/input.spec",
            "t\nrepeat t:\n    x\n\n1 <= t <= 5\n1 <= x <= 9\n",
        )
        .case("p/1", "1\n4\n", "4\n");
    assert_mended(&workspace, right);
}

#[test]
fn a_failure_that_does_not_repeat_makes_the_evidence_weak() {
    if !has("python3") {
        return;
    }
    let workspace = with_reference("p.py", format!("import first_run\n{RIGHT_PYTHON}"));
    let marker = workspace.path("has_run");
    workspace.write(
        "solutions/first_run.py",
        format!("import os\nif not os.path.exists({marker:?}):\n    print(open({marker:?}, 'w').close())\n"),
    );
    workspace
        .judge(&["why", "p", "--time", "5s"])
        .says("the unedited solution also passes that input in some runs")
        .never_says("✓");
}

#[test]
fn a_solution_that_passes_has_nothing_to_mend() {
    if !has("python3") {
        return;
    }
    let workspace = with_reference("p.py", RIGHT_PYTHON);
    workspace
        .judge(&["why", "p", "--time", "2s"])
        .exits(1)
        .says("There is nothing to mend: solutions/p.py passes 1 case and");
}

/// The solution leaves a file for each of its runs, and so shows when edits are being tried.
#[test]
fn an_interrupt_keeps_the_edit_that_has_been_found() {
    if !has("python3") {
        return;
    }
    let workspace = Workspace::empty();
    let runs = workspace.path("runs");
    std::fs::create_dir(&runs).unwrap();
    workspace.write(
        "solutions/slow.py",
        format!("import os, time\nopen(os.path.join({runs:?}, str(os.getpid())), 'w').close()\ntime.sleep(0.3)\n"),
    );
    let padding = "unused = [n + 1, n * 2, n - 3, n % 4]\n".repeat(10);
    let right = format!("import slow\nn = int(input())\nprint(n <= 5)\n{padding}");
    workspace
        .write("solutions/p.py", right.replace("<=", "<"))
        .case("p/1", "5\n", "True\n")
        .case("p/2", "6\n", "False\n");
    let mut judge = workspace.start(&["why", "p", "-j1"]);
    eventually("several edits have run", || {
        workspace.files("runs").len() >= 9
    });
    assert_eq!(judge.signal(Signal::INT).code(), Some(0), "{}", judge.log());
    assert!(
        judge.log().contains("  + print(n <= 5)\n"),
        "{}",
        judge.log()
    );
}

#[test]
fn when_the_time_runs_out_the_edits_that_are_left_are_counted() {
    if !has("python3") {
        return;
    }
    let source = format!(
        "import time\ntime.sleep(0.2)\n{}",
        RIGHT_PYTHON.replace("print(total)", "print()")
    );
    let report = with_one_case("p.py", source).json(&["why", "p", "--time", "1s"]);
    report.exits(1);
    assert!(report.json["tried"].as_u64() > Some(0));
    assert!(report.json["untried"].as_u64() > Some(0));
}

#[test]
fn other_languages_interactive_problems_and_huge_sources_are_refused() {
    for command in ["why", "mutants"] {
        with_one_case("p.java", "class p {}")
            .judge(&[command, "p"])
            .exits(2)
            .says("cannot edit solutions/p.java: it knows only C, C++, Python and Rust");
        with_one_case("p.py", RIGHT_PYTHON)
            .write("cases/p/interactor.py", "pass")
            .judge(&[command, "p"])
            .exits(2)
            .says("p is interactive");
        with_one_case("p.py", "pass\n".repeat(60_000))
            .judge(&[command, "p"])
            .exits(2)
            .says("solutions/p.py is too long to edit: the limit is 256 KiB");
    }
}

#[test]
fn a_problem_that_is_named_like_either_command_is_still_judged() {
    for name in ["why", "mutants"] {
        let workspace = Workspace::empty();
        workspace
            .write(
                &format!("solutions/{name}.rs"),
                "fn main() { println!(\"ok\") }",
            )
            .case(&format!("{name}/1"), "", "ok\n");
        workspace
            .judge(&[name])
            .exits(0)
            .says("1 of 1 solution passed");
    }
}
