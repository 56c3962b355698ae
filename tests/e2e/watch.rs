//! `watch`.

use rustix::process::Signal;

use crate::support::{Background, ECHO, Workspace, eventually, rust};

const IDLE: &str = "Watching for changes";

/// What the judge prints in answer to `change`.
fn after<T>(judge: &Background, change: impl FnOnce() -> T) -> String {
    let before = judge.log();
    change();
    judge.wait_for(IDLE, before.matches(IDLE).count() + 1);
    judge.log()[before.len()..].to_owned()
}

#[test]
fn only_the_affected_problem_is_rerun_whatever_changes() {
    let workspace = Workspace::empty();
    workspace
        .write("solutions/apples.rs", "mod library; fn main() { println!(\"{}\", library::N) }")
        .write("solutions/library/mod.rs", "pub const N: u8 = 1;");
    workspace.write("solutions/bananas.rs", ECHO).case("apples/1", "", "1").case(
        "bananas/1",
        "a",
        "a",
    );
    let mut judge = workspace.start(&["watch", "--no-explain"]);
    judge.wait_for(IDLE, 1);

    let log = after(&judge, || workspace.write("solutions/library/mod.rs", "pub const N: u8 = 2;"));
    assert!(log.contains("expected 1, got 2") && !log.contains("bananas"), "{log}");
    let log = after(&judge, || {
        workspace
            .write("solutions/.bananas.rs.swp", "")
            .write("solutions/bananas.rs.tmp", "fn main() { oops }");
        std::fs::rename(
            workspace.path("solutions/bananas.rs.tmp"),
            workspace.path("solutions/bananas.rs"),
        )
        .unwrap();
    });
    assert!(log.contains("CE") && !log.contains("apples"), "{log}");
    assert!(after(&judge, || workspace.write("solutions/bananas.rs", ECHO)).contains("AC  1/1"));
    assert!(after(&judge, || workspace.case("bananas/new/2", "b", "B")).contains("WA  1/2"));
    assert!(
        after(&judge, || workspace.write("cases/bananas/problem.toml", "ignorecase = true"))
            .contains("did you mean")
    );
    assert!(
        after(&judge, || workspace.write("cases/bananas/problem.toml", "ignore_case = true"))
            .contains("AC  2/2")
    );
    assert!(after(&judge, || workspace.write("judge.toml", "[")).contains("judge.toml:1"));
    assert!(after(&judge, || workspace.write("judge.toml", "")).contains("1 of 2 solutions"));
    assert!(!judge.signal(Signal::INT).success());
    workspace.judge(&["watch", "aples"]).exits(2).says("did you mean");
}

#[test]
#[cfg(target_os = "linux")]
fn a_save_cancels_the_run_in_progress() {
    let workspace = Workspace::expecting_ok("nap()");
    let judge = workspace.settings("time_limit = 100").start(&["watch", "p"]);
    eventually("it runs", || {
        workspace.processes().iter().any(|command| command.ends_with("/program\0"))
    });
    let log = after(&judge, || workspace.write("solutions/p.rs", rust(r#"println!("ok")"#)));
    assert!(log.contains("starting over") && log.contains("AC") && !log.contains("WA"), "{log}");
}
