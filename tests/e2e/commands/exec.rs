//! Tests of `judge exec`, which runs a solution once without judging it.

use std::process::Command;

use rustix::process::Signal;

use crate::support::{ECHO, Workspace, eventually, has, rust};

#[test]
fn it_runs_on_a_pipe_with_the_judges_stack_no_time_limit_and_its_own_status() {
    let workspace = Workspace::solved_by(&rust(
        r#"fn deep(n: u64) -> u64 { if n == 0 { 0 } else { let pad = std::hint::black_box([n; 128]); deep(n - 1) + pad[n as usize % 128] } }
        let word = line(); if word == "abort" { std::process::abort() } burn(0.2); println!("{word} {}", deep(40_000) > 0); eprintln!("aside"); exit(7)"#,
    ));
    let outcome = workspace
        .settings("time_limit = 0.05")
        .judge_with_stdin(&["exec", "p"], "piped\n");
    assert_eq!(outcome.exits(7).stdout, "piped true\n");
    assert!(
        outcome.stderr.starts_with("aside\nexit status 7; ") && outcome.stderr.ends_with(" MiB\n"),
        "{}",
        outcome.stderr
    );
    workspace
        .judge_with_stdin(&["exec", "p"], "abort\n")
        .exits(134)
        .says("SIGABRT");
    workspace
        .write("solutions/p.rs", "oops")
        .judge(&["exec", "p"])
        .exits(1)
        .says("does not compile");
}

#[test]
fn a_case_is_fed_clean_and_in_the_way_that_the_problem_says() {
    let workspace = Workspace::solved_by(ECHO);
    workspace
        .case("p/1", "\u{feff}a\r\nb", "")
        .case("p/2", "c", "");
    assert_eq!(
        workspace
            .judge(&["exec", "p", "--case", "1"])
            .exits(0)
            .stdout,
        "a\nb\n"
    );
    workspace
        .judge(&["exec", "p", "--case", "*"])
        .exits(2)
        .says("matches 2 cases");
    workspace.write(
        "solutions/p.rs",
        rust(r#"std::fs::copy("x.in", "x.out").unwrap();"#),
    );
    workspace.settings("input_file = 'x.in'\noutput_file = 'x.out'");
    assert_eq!(
        workspace
            .judge(&["exec", "p", "--case", "2"])
            .exits(0)
            .stdout,
        "c\n"
    );
    assert!(!workspace.path("x.out").exists());
}

#[test]
fn gdb_valgrind_and_editors_get_a_build_with_symbols() {
    if !has("gcc") || !has("gdb") || !has("valgrind") {
        return;
    }
    let workspace = Workspace::named("it's here");
    let source = "#include <stdio.h>\n#include <stdlib.h>\nint main() { int n, *a = malloc(4); scanf(\"%d\", &n);\na[1] = n;\nprintf(\"%d\", n); }";
    workspace
        .write("solutions/p.c", source)
        .case("p/1", "42", "42");
    let gdb = "gdb -q -nx -batch -ex 'break p.c:4' -ex run -ex 'print n'";
    workspace
        .judge(&["exec", "p", "--case", "1", "--with", gdb])
        .exits(0)
        .says("$1 = 42");
    workspace
        .judge(&["exec", "p", "--case", "1", "--with", "valgrind -q"])
        .says("Invalid write")
        .says("p.c:4");
    workspace
        .judge(&["exec", "p", "--with", "no-such-tool"])
        .exits(2)
        .says("cannot find `no-such-tool`");

    let path = workspace
        .judge(&["exec", "p", "--path"])
        .exits(0)
        .stdout
        .clone();
    workspace.write("solutions/p.c", source.replace("%d\", n", "new\""));
    assert_eq!(workspace.judge(&["exec", "p", "--path"]).stdout, path);
    assert_eq!(
        Command::new(path.trim_end())
            .stdin(std::process::Stdio::null())
            .output()
            .unwrap()
            .stdout,
        b"new"
    );
}

#[test]
#[cfg(target_os = "linux")]
fn ending_the_judge_ends_the_program() {
    let workspace =
        Workspace::expecting_ok(r#"unsafe { signal(15, 1) }; println!("started"); nap()"#);
    let mut judge = workspace.start(&["exec", "p"]);
    judge.wait_for("started", 1);
    assert!(!judge.signal(Signal::TERM).success());
    eventually("all are gone", || workspace.processes().is_empty());
}

#[test]
fn a_problem_called_exec_is_still_judged_by_its_name() {
    let workspace = Workspace::empty();
    workspace
        .write("solutions/exec.rs", ECHO)
        .case("exec/1", "a", "a");
    workspace.json(&["exec"]).verdicts("AC");
    workspace
        .judge(&["exec", "--case", "1"])
        .exits(0)
        .says("1 of 1 solution passed");
    assert_eq!(
        workspace.judge(&["exec", "exec", "--case", "1"]).stdout,
        "a\n"
    );
}

#[test]
fn a_solution_overwrites_no_answer_unless_forced() {
    let workspace = Workspace::empty();
    let body = r#"let name = "gates"; std::fs::copy(format!("{name}.in"), format!("{name}.out")).unwrap();
        std::fs::write("log.txt", std::fs::read("extra.txt").unwrap()).unwrap()"#;
    workspace
        .write("gates.rs", rust(body))
        .write("extra.txt", "kept");
    workspace
        .write("gates.in", "mine\n")
        .write("gates.out", "right");
    for settings in ["", "input_file = 'gates.in'\noutput_file = 'gates.out'"] {
        let outcome = workspace
            .write("problem.toml", settings)
            .judge(&["exec", "gates"]);
        assert_eq!(
            outcome
                .exits(0)
                .says("gates.out is the name of a case's answer")
                .stdout,
            "mine\n"
        );
        assert_eq!(
            [workspace.read("gates.out"), workspace.read("log.txt")],
            ["right", "kept"]
        );
    }
    // Its own output must not become the answer either.
    workspace
        .remove("gates.out")
        .judge(&["exec", "gates"])
        .exits(0);
    assert!(!workspace.path("gates.out").exists());
    workspace
        .judge(&["exec", "gates", "--force"])
        .exits(0)
        .never_says("note");
    assert_eq!(workspace.read("gates.out"), "mine\n");
}

#[test]
fn an_answer_in_a_workspace_is_safe_from_any_folder() {
    let body =
        r#"for name in ["1.out", "cases/p/1.out"] { let _ = std::fs::write(name, "wrong"); }"#;
    let workspace = Workspace::solved_by(&rust(body));
    workspace.case("p/1", "", "right");
    for folder in ["", "cases/p"] {
        let output = workspace
            .command(&["exec", "p"])
            .current_dir(workspace.path(folder))
            .output();
        assert_eq!(output.unwrap().stdout, b"wrong");
        assert_eq!(workspace.read("cases/p/1.out"), "right");
    }
}

#[test]
fn python_overwrites_no_answer_by_its_own_path_or_from_a_library() {
    if !has("python3") {
        return;
    }
    let folder = Workspace::empty();
    folder.write("a.in", "1 2").write("a.out", "3");
    folder.write(
        "a.py",
        "import sys\nsys.stdout = open(__file__[:-3] + '.out', 'w')",
    );
    folder
        .judge(&["a"])
        .exits(1)
        .says("a.out is a case's answer");
    folder
        .judge(&["exec", "a"])
        .exits(1)
        .says("a.out is a case's answer");
    folder.write("a.py", "import lib\nprint(99)");
    folder.write("lib.py", "import sys\nsys.stdout = open('a.out', 'w')");
    folder.judge(&["exec", "a"]).exits(0).says("99");
    assert_eq!(folder.read("a.out"), "3");
    folder.write("a.py", "open(__file__[:-3] + '.out', 'w').write('4')");
    folder.judge(&["exec", "a", "--force"]).exits(0);
    assert_eq!(folder.read("a.out"), "4");
}
