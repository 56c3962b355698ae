//! Tests that the Python submissions of a package get the right interpreter and their included
//! files.

use super::packages::with_package;
use crate::support::{Workspace, has};

fn package(files: &[(&str, &str)]) -> Workspace {
    let data = [
        ("data/secret/1.in", "2"),
        ("data/secret/1.ans", "4"),
        (".timelimit", "10"),
    ];
    with_package(&[&data, files].concat())
}

#[test]
fn a_submission_runs_under_pypy_as_it_does_on_kattis() {
    if !has("pypy3") {
        return;
    }
    let source = "import sys\nprint(4 if sys.implementation.name == 'pypy' else 0)";
    let workspace = package(&[
        ("submissions/accepted/a.py", source),
        (
            "submissions/accepted/b.py",
            &format!("#!/usr/bin/python3\n{source}"),
        ),
        ("submissions/accepted/c/__main__.py", "import inner"),
        ("submissions/accepted/c/inner.py", source),
    ]);
    workspace
        .judge(&["import", "../p"])
        .exits(0)
        .says("under PyPy");
    workspace.report().exits(0).verdicts("AC AC AC");
    assert_eq!(
        workspace.read("solutions/p/accepted/b.py"),
        format!("#!/usr/bin/env pypy3\n{source}")
    );
}

#[test]
fn a_submission_that_needs_numpy_is_left_as_it_is() {
    let workspace = package(&[("submissions/accepted/a.py", "import numpy")]);
    workspace
        .judge(&["import", "../p"])
        .exits(0)
        .says("left 1 solution to CPython");
    assert_eq!(workspace.read("solutions/p/accepted/a.py"), "import numpy");
}

#[test]
fn python_2_is_skipped_when_pypy_owns_the_extension() {
    let workspace = package(&[
        ("submissions/accepted/new.py", "print(4)"),
        ("submissions/accepted/old.py", "print 4"),
    ]);
    workspace.write("judge.toml", "[languages.pypy]\nextensions = ['py']");
    workspace
        .judge(&["import", "../p"])
        .exits(0)
        .says("skipped submissions/accepted/old.py");
    assert_eq!(workspace.files("solutions"), ["p/accepted/new.py"]);
}

#[test]
fn an_included_driver_starts_the_program_whatever_the_submission_holds() {
    if !has("python3") {
        return;
    }
    let tested = "def f(x):\n    return 2 * x\nif __name__ == '__main__':\n    assert f(1) == 2";
    let workspace = package(&[
        (
            "include/python3/__main__.py",
            "from solution import f\nprint(f(int(input())))",
        ),
        ("submissions/accepted/file.py", tested),
        ("submissions/accepted/folder/solution.py", tested),
        (
            "submissions/accepted/folder/__main__.py",
            "print('replaced')",
        ),
        ("submissions/accepted/__main__.py", "print('replaced')"),
    ]);
    workspace
        .judge(&["import", "../p"])
        .exits(0)
        .says("include/ replaces all of it");
    workspace.report().exits(0).verdicts("AC AC");
}

#[test]
fn an_included_java_driver_wins_over_the_submissions_main() {
    if !has("javac") {
        return;
    }
    let main = "public static void main(String[] a)";
    let workspace = package(&[
        (
            "include/java/Main.java",
            &format!("public class Main {{ {main} {{ System.out.println(Twice.of(2)); }} }}"),
        ),
        (
            "submissions/accepted/Twice.java",
            &format!(
                "public class Twice {{ static int of(int n) {{ return 2 * n; }} {main} {{}} }}"
            ),
        ),
    ]);
    workspace.judge(&["import", "../p"]).exits(0);
    workspace.report().exits(0).verdicts("AC");
}

#[test]
fn an_included_library_that_tests_itself_is_no_driver() {
    if !has("python3") {
        return;
    }
    let library = "def get(): return int(input())\nif __name__ == '__main__':\n    print('tested')";
    let workspace = package(&[
        ("include/python3/reader.py", library),
        (
            "submissions/accepted/a.py",
            "import reader\nn = reader.get()\nprint(2 * n)",
        ),
    ]);
    workspace.judge(&["import", "../p"]).exits(0);
    workspace.report().exits(0).verdicts("AC");
}

#[test]
fn a_second_included_folder_for_one_language_is_skipped_with_that_reason() {
    let workspace = package(&[
        ("include/python3/a.py", "x = 1"),
        ("include/python3numpy/a.py", "x = 2"),
    ]);
    workspace
        .judge(&["import", "../p"])
        .exits(0)
        .says("include/python3 is for the same language")
        .never_says("Python 2");
}
