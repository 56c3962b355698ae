//! Tests of which problems, solutions and cases a command judges, and of its exit status.

use crate::support::{ECHO, Outcome, Workspace};

fn two_problems() -> Workspace {
    let workspace = Workspace::empty();
    workspace
        .write("solutions/apples.rs", ECHO)
        .write("solutions/bananas.rs", ECHO);
    workspace
        .case("apples/1", "a", "a")
        .case("apples/big/2", "b", "b")
        .case("bananas/1", "a", "wrong");
    workspace
}

#[test]
fn a_new_pair_of_files_is_judged_on_the_next_run() {
    let workspace = Workspace::solved_by(ECHO);
    workspace
        .case("p/1", "a", "a")
        .report()
        .exits(0)
        .verdicts("AC");
    workspace
        .case("p/2", "a", "b")
        .report()
        .exits(1)
        .verdicts("AC WA")
        .solution_verdicts("WA");
}

#[test]
fn problems_are_chosen_by_name_glob_or_path() {
    let workspace = two_problems();
    for typed in ["apples", "a*", "solutions/apples.rs", "./cases/apples/"] {
        workspace.json(&[typed]).exits(0).verdicts("AC AC");
    }
    workspace
        .json(&["run", "bananas", "apples", "--no-explain"])
        .exits(1)
        .verdicts("AC AC WA");
    workspace
        .judge(&["aples"])
        .exits(2)
        .says("did you mean `apples`?");
    workspace.json(&["aples"]).exits(2).verdicts("");
    workspace
        .judge(&["--fail-fast", "run"])
        .exits(2)
        .says("goes after `run`");
}

#[test]
fn cases_are_chosen_by_name_glob_group_or_path() {
    let workspace = two_problems();
    for typed in ["big/2", "b*", "big", "cases/apples/big/2.in"] {
        assert_eq!(
            workspace.json(&["--case", typed]).exits(0).field("name"),
            ["big/2"]
        );
    }
    workspace
        .judge(&["apples", "--case", "big/3"])
        .exits(2)
        .says("did you mean `big/2`?");
}

#[test]
fn any_file_can_stand_in_for_the_solution() {
    let workspace = two_problems();
    workspace.write("../elsewhere.rs", "fn main() { println!(\"wrong\"); }");
    workspace
        .json(&["bananas", "--solution", "../elsewhere.rs"])
        .exits(0)
        .verdicts("AC");
    workspace
        .judge(&["--solution", "../elsewhere.rs"])
        .exits(2)
        .says("name the problem too");
    workspace
        .judge(&["apples", "--solution", "nothing.rs"])
        .exits(2)
        .says("there is no file nothing.rs");
}

#[test]
fn the_workspace_is_found_from_below_or_named() {
    let workspace = two_problems();
    Outcome::from(
        workspace
            .command(&["apples"])
            .current_dir(workspace.path("cases/apples/big"))
            .output()
            .unwrap(),
    )
    .exits(0);
    let outside = Workspace::empty();
    outside.judge(&[]).exits(2).says("no cases/ folder");
    outside
        .judge(&["--root", workspace.root.to_str().unwrap(), "run", "apples"])
        .exits(0);
}

#[test]
fn cases_without_a_solution_are_an_error_and_the_reverse_is_a_note() {
    let workspace = two_problems();
    workspace
        .remove("cases/bananas")
        .judge(&[])
        .exits(0)
        .says("note: solutions/bananas.rs has no cases");
    workspace
        .judge(&["bananas"])
        .exits(2)
        .says("nothing to judge");
    workspace
        .case("cherries/1", "", "")
        .report()
        .exits(2)
        .verdicts("AC AC")
        .outcome
        .says("create solutions/cherries.rs");
}

#[test]
fn a_compile_error_spares_the_other_solutions() {
    let workspace = two_problems();
    workspace.write("solutions/bananas.rs", "fn main() { missing }");
    let report = workspace.report();
    report.exits(1).solution_verdicts("AC CE");
    assert!(
        report.results()[1]["message"]
            .as_str()
            .unwrap()
            .contains("solutions/bananas.rs:1:13")
    );
    workspace.judge(&[]).says("cannot find value `missing`");
}

#[test]
fn a_case_with_no_answer_shows_its_output() {
    let workspace = Workspace::solved_by(ECHO);
    workspace
        .write("cases/p/1.in", "hello")
        .judge(&[])
        .exits(1)
        .says("NA")
        .says("output    hello");
}

#[test]
fn fail_fast_stops_at_the_first_failure_in_order() {
    let workspace = Workspace::solved_by(ECHO);
    for number in 1..=40 {
        workspace.case(
            &format!("p/{number}"),
            "a",
            if number < 3 { "a" } else { "b" },
        );
    }
    workspace.write("solutions/q.rs", ECHO).case("q/1", "", "");
    workspace
        .json(&["--fail-fast", "-j8", "--no-explain"])
        .exits(1)
        .verdicts("AC AC WA")
        .solution_verdicts("WA");
}

#[test]
fn list_shows_effective_settings_without_building() {
    let workspace = two_problems();
    workspace
        .write("judge.toml", "time_limit = 3")
        .write("cases/apples/problem.toml", "tolerance = 1e-6");
    workspace
        .judge(&["list"])
        .exits(0)
        .says("apples  2 cases")
        .says("solutions/bananas.rs")
        .says("time 3 s")
        .says("compare tokens");
    assert_eq!(
        workspace.json(&["list"]).json["problems"][0]["settings"]["relative_tolerance"],
        1e-6
    );
    assert!(!workspace.path("target").exists());
}

#[test]
fn shards_split_the_cases_evenly_and_completely() {
    let workspace = two_problems();
    for number in 2..=9 {
        workspace.case(&format!("bananas/{number}"), "a", "a");
    }
    let shard = |shard: &str| {
        workspace
            .json(&["--shard", shard, "--no-explain"])
            .field("name")
            .join(" ")
    };
    assert_eq!(
        ["1/3", "2/3", "3/3"].map(shard),
        ["1 2 5 8", "big/2 3 6 9", "1 4 7"]
    );
    workspace
        .judge(&["--shard", "0/3"])
        .exits(2)
        .says("K from 1 to N");
}

#[test]
fn help_has_examples_and_completions_know_the_commands() {
    let workspace = Workspace::empty();
    let first_page = workspace.judge(&["--help"]);
    first_page
        .exits(0)
        .says("Examples:")
        .says("In a contest:\n  new ")
        .says("\n  combine ");
    assert!(first_page.stdout.lines().count() <= 42);
    workspace
        .judge(&["stress", "--help"])
        .exits(0)
        .says("judge stress sum");
    for shell in ["bash", "zsh", "fish"] {
        workspace
            .judge(&["completions", shell])
            .exits(0)
            .says("bundle")
            .says("max-size");
    }
}

#[test]
fn a_misspelt_command_is_suggested_unless_a_problem_has_that_name() {
    let advice = "did you mean the command `judge stress`?";
    Workspace::empty().judge(&["stres"]).exits(2).says(advice);
    let workspace = Workspace::solved_by(crate::support::ECHO);
    for args in [
        &["stres"][..],
        &["sterss", "p"],
        &["stres", "p", "--rounds", "3"],
    ] {
        workspace.judge(args).exits(2).says(advice);
    }
    workspace.judge(&["q"]).exits(2).never_says("the command");
    workspace
        .case("stres/1", "", "")
        .judge(&["stres", "--case", "2"])
        .exits(2)
        .never_says(advice);
}
