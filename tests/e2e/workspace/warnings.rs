//! Tests that the judge says so when it ignores a file, a setting or a flag.

use std::process::{Command, Stdio};

use rustix::process::{Pid, Signal, kill_process};

use crate::support::{ECHO, Workspace, eventually};

fn echoing() -> Workspace {
    let workspace = Workspace::solved_by(ECHO);
    workspace.case("p/1", "1", "1");
    workspace
}

#[test]
fn a_tolerance_of_one_or_more_gets_a_warning_wherever_it_is_set() {
    let workspace = echoing();
    workspace
        .judge(&["--tolerance", "0.5"])
        .exits(0)
        .never_says("tolerance");
    workspace
        .judge(&["--absolute-tolerance", "1"])
        .exits(0)
        .says("the command line: a tolerance of 1e0");
    workspace
        .write("judge.toml", "tolerance = 1e6")
        .judge(&["p"])
        .says("judge.toml: a tolerance of 1e6")
        .says("1e-6");
    workspace
        .settings("relative_tolerance = 1e9")
        .judge(&["list"])
        .says("problem.toml: a tolerance of 1e9");
}

#[test]
fn an_expect_glob_that_matches_nothing_gets_a_warning() {
    let workspace = echoing();
    workspace
        .write("solutions/p/right/a.rs", ECHO)
        .write("solutions/q.rs", ECHO)
        .case("q/1", "", "");
    workspace
        .write("judge.toml", "expect = { 'right/*' = 'AC' }")
        .judge(&[])
        .exits(0)
        .never_says("note");
    workspace.judge(&["q"]).never_says("note");
    workspace
        .write("judge.toml", "expect = { 'slow/*' = 'TLE' }")
        .judge(&[])
        .says("`slow/*` under [expect]");
    workspace
        .settings("expect = { 'p.rs' = 'WA' }")
        .judge(&["p"])
        .exits(0)
        .says("`p.rs` under [expect]");
}

#[test]
fn a_named_pipe_in_place_of_a_file_is_an_error() {
    for name in [
        "solutions/p.py",
        "cases/p/2.in",
        "cases/p/checker.rs",
        "cases/p/problem.toml",
        "judge.toml",
        "Cargo.toml",
    ] {
        let workspace = echoing();
        assert!(
            Command::new("mkfifo")
                .arg(workspace.path(name))
                .status()
                .unwrap()
                .success()
        );
        let mut judge = workspace.start(&[]);
        eventually(name, || judge.child.try_wait().unwrap().is_some());
        assert_eq!(judge.child.wait().unwrap().code(), Some(2), "{name}");
        assert!(
            judge.log().contains(name) && judge.log().contains("not an ordinary file"),
            "{name}"
        );
    }
}

#[test]
fn one_sigterm_ends_a_judge_that_is_stuck() {
    // Nobody reads its report, which is larger than a pipe.
    let workspace = echoing();
    for number in 2..900 {
        workspace.case(&format!("p/{number}"), "", "");
    }
    let mut command = workspace.command(&["--format", "json", "--junit", "done.xml"]);
    let mut judge = command.stdout(Stdio::piped()).spawn().unwrap();
    eventually("it has judged", || workspace.path("done.xml").exists());
    kill_process(Pid::from_child(&judge), Signal::TERM).unwrap();
    eventually("it ends", || judge.try_wait().unwrap().is_some());
    assert_eq!(judge.wait().unwrap().code(), None);
}

#[test]
fn list_shows_every_setting() {
    let workspace = echoing();
    let listed = workspace.json(&["list"]).json;
    let text = workspace.judge(&["list"]);
    for key in listed["problems"][0]["settings"]
        .as_object()
        .unwrap()
        .keys()
        .filter(|key| *key != "url")
    {
        let is_in_the_row = ["time_limit", "memory_limit", "output_limit"].contains(&&**key);
        text.says(if is_in_the_row {
            key.trim_end_matches("_limit")
        } else {
            key
        });
    }
    workspace.settings("tool_time_limit = 7\nchecker_args = ['x']\nedition = 2018");
    workspace
        .judge(&["list"])
        .says("tool time 7 s")
        .says("[\"x\"]")
        .says("edition 2018");
}
