//! Tests that the judge points out a file which looks like a case, a tool or settings, but which it
//! does not use.

use crate::support::{ECHO, Workspace};

fn plain_folder() -> Workspace {
    let workspace = Workspace::empty();
    workspace
        .write("a.rs", ECHO)
        .write("a1.in", "1")
        .write("a1.out", "1");
    workspace
}

fn proper_workspace() -> Workspace {
    let workspace = Workspace::solved_by(ECHO);
    workspace.case("p/1", "1", "1");
    workspace
}

/// Adds each file to a fresh folder, whose listing must then have the note that goes with it.
fn assert_noted(start: fn() -> Workspace, args: &[&str], rows: &[(&str, &str)]) {
    for (file, note) in rows {
        start()
            .write(file, "# Mine.")
            .judge(args)
            .exits(0)
            .says(note);
    }
}

#[test]
fn a_plain_folder_names_what_it_does_not_use() {
    let rows = [
        ("in1.txt", "in1.txt is not judged"),
        ("ansA1.txt", "judge import . --name a"),
        ("input.txt", "input.txt is not judged"),
        ("myinput.txt", "myinput.txt is not judged"),
        ("a.inp", "a.inp is not judged"),
        ("a.txt", "a.txt is not judged"),
        ("test/1.txt", "test/1.txt is not judged"),
        (
            "a.in.txt",
            "a.in.txt is not judged, because of the extra extension",
        ),
        ("a2.out", "a2.out is an answer with no input"),
        ("2.ans", "2.ans is an answer with no input"),
        ("big.in", "big.in is named after no problem"),
        ("test/big/1.in", "test/big/1.in is named after no problem"),
        ("samples/1.in", "the cases in samples are not judged"),
        ("a/1.in", "the cases in a are not judged"),
        ("a.toml", "a.toml is not used: name it a_problem.toml"),
        ("problme.toml", "problme.toml is not used"),
        ("problem.toml.txt", "problem.toml.txt is not used"),
        ("judge.yml", "go in judge.toml"),
        (".judge.toml", "go in judge.toml"),
        ("a.spec", "name it a_input.spec"),
        ("check.py", "check.py is not used: name it a_checker.py"),
        (
            "checker_a.py",
            "checker_a.py is not used: name it a_checker.py",
        ),
        ("a_cheker.py", "a_cheker.py is not used"),
        ("checker/main.py", "checker is not used"),
        ("a_checker.hs", "a_checker.hs is in no known language"),
        (
            "a_checker.PY",
            "a_checker.PY is not used: name it a_checker.py",
        ),
        ("a.CPP", "write its extension in lower case"),
        ("gen.py", "gen.py is not used: name it a_generator.py"),
        (
            "a_brute.py",
            "a_brute.py is not used: name it a_reference.py",
        ),
    ];
    assert_noted(plain_folder, &["list"], &rows);
    assert_noted(plain_folder, &["list", "a"], &rows);
    assert_noted(
        plain_folder,
        &["list"],
        &[("b.hs", "b.hs is in no known language")],
    );
}

#[test]
fn a_workspace_names_what_it_does_not_use() {
    let rows = [
        (
            "cases/p/problems.toml",
            "cases/p/problems.toml is not used: name it problem.toml",
        ),
        ("cases/p/problem.yaml", "cases/p/problem.yaml is not used"),
        ("cases/p/judge.toml", "go in judge.toml at the top"),
        ("cases/p/big/problem.toml", "name it cases/p/problem.toml"),
        ("cases/p/tools/checker.py", "name it cases/p/checker.py"),
        ("cases/p/p_checker.py", "name it checker.py"),
        (
            "cases/p/checker.txt",
            "cases/p/checker.txt is in no known language",
        ),
        (
            "cases/p/grader.hs",
            "cases/p/grader.hs is in no known language",
        ),
        ("cases/p/p.spec", "name it input.spec"),
        ("cases/problem.toml", "cases/problem.toml is not used"),
        ("cases/p.toml", "cases/p.toml is not used"),
        ("solutions/p.toml", "solutions/p.toml is not used"),
        (
            "solutions/p1.in",
            "solutions/p1.in is not judged: cases go in cases/p/",
        ),
        (
            "solutions/p/1.in",
            "solutions/p/1.in is not judged: cases go in cases/p/",
        ),
        ("problem.toml", "call it cases/p/problem.toml"),
        ("checker.py", "call it cases/p/checker.py"),
        ("p1.in", "p1.in is not judged"),
        ("p.py", "p.py is not judged"),
    ];
    assert_noted(proper_workspace, &["list"], &rows);
    assert_noted(proper_workspace, &["list", "p"], &rows);
    let of_no_problem = [
        ("1.in", "1.in is not judged"),
        ("solutions/q.hs", "solutions/q.hs is in no known language"),
        ("solutions/q/main.py", "there is no cases/q/"),
    ];
    assert_noted(proper_workspace, &["list"], &of_no_problem);
}

#[test]
fn a_projects_own_files_get_no_note() {
    for workspace in [plain_folder(), proper_workspace()] {
        for file in [
            "README.md",
            "notes.txt",
            "Makefile",
            "pyproject.toml",
            "debug.h",
            "run.sh",
        ] {
            workspace.write(file, "");
        }
        workspace
            .write("template.rs", ECHO)
            .write("gen.py", "")
            .write("brute.cpp", "");
        assert_eq!(workspace.judge(&[]).exits(0).stderr, "");
    }
    let workspace = plain_folder();
    workspace
        .write("a", "compiled")
        .write("checker.rs", ECHO)
        .write("checker.exe", "compiled");
    workspace
        .judge(&["list"])
        .says("checker.rs")
        .never_says("note");
}

#[test]
fn of_two_files_for_one_job_the_unused_one_is_named() {
    let workspace = plain_folder();
    workspace
        .write("a_checker.cpp", "")
        .write("a_checker.py", "")
        .write("checker.rs", "");
    workspace
        .write("a_problem.toml", "time_limit = 7")
        .write("problem.toml", "time_limit = 8");
    workspace
        .judge(&["list"])
        .says("a_checker.py is not used: a has a_checker.cpp")
        .says("checker.rs is not used")
        .says("time 7 s")
        .says("problem.toml is not used: a has a_problem.toml");
}

#[test]
fn stress_names_a_generator_that_it_passes_over() {
    let workspace = plain_folder();
    workspace.write("gen.rs", "fn main() { println!(\"1\") }");
    let stress = ["stress", "a", "--rounds", "1"];
    workspace.judge(&stress).says("gen.rs is not used");
    workspace
        .judge(&[&stress[..], &["--generator", "gen.rs"]].concat())
        .never_says("is not used");
}

#[test]
fn a_folder_of_text_samples_is_told_how_to_use_them() {
    let workspace = Workspace::empty();
    workspace
        .write("a.rs", ECHO)
        .write("in1.txt", "1")
        .write("ans1.txt", "1");
    workspace
        .judge(&[])
        .exits(2)
        .says("in1.txt")
        .says("`judge import . --name a`");
    workspace.judge(&["import", ".", "--name", "a"]).exits(0);
    workspace.report().verdicts("AC");
}

#[test]
fn a_plain_folder_inside_a_workspace_is_not_passed_over_in_silence() {
    let workspace = proper_workspace();
    workspace.write("next/a.rs", ECHO).write("next/a1.in", "1");
    let output = workspace
        .command(&["list"])
        .current_dir(workspace.path("next"))
        .output()
        .unwrap();
    crate::support::Outcome::from(output).says("the cases in this folder are not judged");
}
