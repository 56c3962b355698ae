//! Tests of `judge watch`, which judges again whenever a file changes.

use rustix::process::Signal;

use crate::support::{Background, ECHO, Workspace, eventually, rust};

const IDLE: &str = "Watching for changes";

/// Makes a change, and waits until the judge has printed `words` and is idle again. Returns what it
/// printed meanwhile.
#[track_caller]
fn log_after<T>(judge: &Background, words: &str, change: impl FnOnce() -> T) -> String {
    let start = judge.log().len();
    change();
    eventually(words, || {
        judge.log()[start..]
            .rsplit_once(words)
            .is_some_and(|(_, rest)| rest.contains(IDLE))
    });
    judge.log()[start..].to_owned()
}

#[test]
fn only_the_affected_problem_is_rerun_whatever_changes() {
    let workspace = Workspace::empty();
    workspace
        .write(
            "solutions/apples.rs",
            "mod library; fn main() { println!(\"{}\", library::N) }",
        )
        .write("solutions/library/mod.rs", "pub const N: u8 = 1;");
    workspace
        .write("solutions/bananas.rs", ECHO)
        .case("apples/1", "", "1")
        .case("bananas/1", "a", "a");
    let mut judge = workspace.start(&["watch", "--no-explain"]);
    judge.wait_for(IDLE, 1);

    let log = log_after(&judge, "expected 1, got 2", || {
        workspace.write("solutions/library/mod.rs", "pub const N: u8 = 2;")
    });
    assert!(!log.contains("bananas"), "{log}");
    let log = log_after(&judge, "`oops`", || {
        workspace
            .write("solutions/.bananas.rs.swp", "")
            .write("solutions/bananas.rs.tmp", "fn main() { oops }");
        std::fs::rename(
            workspace.path("solutions/bananas.rs.tmp"),
            workspace.path("solutions/bananas.rs"),
        )
        .unwrap();
    });
    assert!(!log.contains("apples"), "{log}");
    log_after(&judge, "AC  1/1", || {
        workspace.write("solutions/bananas.rs", ECHO)
    });
    log_after(&judge, "WA  1/2", || {
        workspace.case("bananas/new/2", "b", "B")
    });
    log_after(&judge, "did you mean", || {
        workspace.write("cases/bananas/problem.toml", "ignorecase = true")
    });
    log_after(&judge, "AC  2/2", || {
        workspace.write("cases/bananas/problem.toml", "ignore_case = true")
    });
    log_after(&judge, "judge.toml:1", || {
        workspace.write("judge.toml", "[")
    });
    log_after(&judge, "1 of 2 solutions", || {
        workspace.write("judge.toml", "")
    });
    assert!(!judge.signal(Signal::INT).success());
    workspace
        .judge(&["watch", "aples"])
        .exits(2)
        .says("did you mean");
}

#[test]
#[cfg(target_os = "linux")]
fn a_save_cancels_the_run_in_progress() {
    let workspace = Workspace::expecting_ok("nap()");
    let judge = workspace
        .settings("time_limit = 100")
        .start(&["watch", "p"]);
    eventually("it runs", || {
        workspace
            .processes()
            .iter()
            .any(|command| command.ends_with("/program\0"))
    });
    let log = log_after(&judge, "AC", || {
        workspace.write("solutions/p.rs", rust(r#"println!("ok")"#))
    });
    assert!(
        log.contains("starting over") && !log.contains("WA"),
        "{log}"
    );
}

#[test]
fn imports_and_the_files_of_a_failed_build_are_followed() {
    for (tool, name, source, library, broken, mended) in [
        (
            "python3",
            "p.py",
            "from helpers.deep import N\nprint(N)",
            "helpers/deep.py",
            "N = ",
            "N = 1",
        ),
        (
            "node",
            "p.js",
            "console.log(require('../../far.js'))",
            "../far.js",
            "=",
            "module.exports = 1",
        ),
        (
            "gcc",
            "p.c",
            "#include \"../../far.h\"\nint main() { puts(N); }",
            "../far.h",
            "oops",
            "#include <stdio.h>\n#define N \"1\"",
        ),
        (
            "rustc",
            "p.rs",
            "#[path = \"../../far.rs\"] mod far; fn main() { println!(\"{}\", far::N) }",
            "../far.rs",
            "oops",
            "pub const N: u8 = 1;",
        ),
    ] {
        if !crate::support::has(tool) {
            continue;
        }
        let workspace = Workspace::empty();
        workspace
            .write(&format!("solutions/{name}"), source)
            .write(library, broken)
            .case("p/1", "", "1");
        let judge = workspace.start(&["watch", "--no-explain"]);
        judge.wait_for(IDLE, 1);
        log_after(&judge, "AC  1/1", || workspace.write(library, mended));
        log_after(&judge, "got 2", || {
            workspace.write(library, mended.replace('1', "2"))
        });
    }
}
