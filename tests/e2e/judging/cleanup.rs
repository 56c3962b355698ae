//! Tests that the judge ends cleanly when it is stopped, or when a compiler, a permission or disk
//! space is missing.

use std::os::unix::process::ExitStatusExt;

use rustix::process::Signal;

use crate::support::{ECHO, Outcome, Workspace, eventually, rust, skip};

#[test]
#[cfg(target_os = "linux")]
fn nothing_outlives_an_interrupted_or_killed_judge() {
    let workspace = Workspace::solved_by(&rust(
        r#"if line() == "stay" { unsafe { if fork() == 0 { setsid(); } signal(2, 1); signal(15, 1) }; nap() }"#,
    ));
    workspace
        .case("p/stay", "stay", "")
        .case("p/leave", "", "")
        .settings("time_limit = 60");
    for signal in [Signal::INT, Signal::TERM, Signal::KILL] {
        let mut judge = workspace.start(&["--case", "stay"]);
        eventually("both processes run", || {
            workspace
                .processes()
                .iter()
                .filter(|command| command.ends_with("/program\0"))
                .count()
                == 2
        });
        assert_eq!(judge.signal(signal).signal(), Some(signal.as_raw()));
        eventually("all are gone", || workspace.processes().is_empty());
        workspace.json(&["--case", "leave"]).exits(0);
        assert_eq!(workspace.files("target/judge/scratch"), [""; 0]);
    }
}

#[test]
fn a_compiler_has_a_time_limit_and_dies_with_the_judge() {
    let workspace = Workspace::empty();
    workspace.write(
        "judge.toml",
        "[languages.slow]\nextensions = ['slow']\ncompile = ['sleep', '40']\nrun = ['true']",
    );
    workspace.write("solutions/p.slow", "").case("p/1", "", "");
    workspace
        .judge(&["--compile-time-limit", "0.1"])
        .exits(1)
        .says("CE")
        .says("compile_time_limit");
    if cfg!(target_os = "linux") {
        let mut judge = workspace.start(&[]);
        eventually("it compiles", || {
            workspace
                .processes()
                .iter()
                .any(|command| command.contains("sleep"))
        });
        judge.signal(Signal::KILL);
        eventually("all are gone", || workspace.processes().is_empty());
    }
}

#[track_caller]
fn is_one_error(outcome: &Outcome, words: &str) {
    assert_eq!(
        outcome
            .exits(2)
            .says(words)
            .says("help:")
            .stderr
            .matches("error:")
            .count(),
        1,
        "{}",
        outcome.text()
    );
}

#[test]
fn a_missing_compiler_is_one_error() {
    let workspace = Workspace::solved_by(ECHO).with_variable("PATH", "/nowhere");
    workspace
        .write("solutions/q.rs", ECHO)
        .case("p/1", "", "")
        .case("q/1", "", "");
    is_one_error(&workspace.judge(&[]), "cannot find `rustc`");
}

#[test]
fn an_unreadable_case_or_an_unwritable_workspace_is_one_error() {
    let workspace = Workspace::solved_by(ECHO);
    workspace.case("p/1", "a", "a").chmod("cases/p/1.in", 0);
    if std::fs::read(workspace.path("cases/p/1.in")).is_ok() {
        skip("needs a user whom permissions bind");
        return;
    }
    is_one_error(&workspace.judge(&[]), "cases/p/1.in: Permission denied");
    is_one_error(
        &workspace
            .chmod("cases/p/1.in", 0o644)
            .chmod("cases/p/1.out", 0)
            .judge(&[]),
        "cases/p/1.out: Permission denied",
    );
    let outcome = workspace.remove("target").chmod(".", 0o555).judge(&[]);
    workspace.chmod(".", 0o755);
    is_one_error(&outcome, "cannot write in");
}

#[test]
#[cfg(target_os = "linux")]
fn a_full_disk_is_one_error_and_never_a_compile_error() {
    let workspace = Workspace::solved_by(ECHO);
    workspace.case("p/1", "a", "a");
    let full = std::fs::File::create("/dev/full").unwrap();
    is_one_error(
        &workspace.command(&[]).stdout(full).output().unwrap().into(),
        "No space left",
    );
    workspace.write(
        "judge.toml",
        "[languages.rust]\ncompile = ['cp', '{source}', '/dev/full']",
    );
    is_one_error(&workspace.judge(&[]), "No space left");
}
