//! Compares the terminal report, word for word, with the files in `tests/e2e/snapshots/`.

use crate::support::{ECHO, Workspace, assert_snapshot, rust};

/// This program does what its input says.
const OBEDIENT: &str = r#"match line().as_str() {
    "right" => println!("1 2\n3"),
    "wrong" => println!("1 2\n4"),
    "spaced" => println!("1  2 3"),
    "short" => println!("1 2"),
    "slow" => spin(),
    "large" => { let _kept = touch(100); nap() }
    "loud" => loop { println!("{}", "x".repeat(39)) },
    "crash" => { println!("1"); eprintln!("about to fail"); panic!("no {}", 7) }
    "status" => exit(3),
    "wraps" => println!("{}", std::hint::black_box(i32::MAX) + 1),
    _ => println!("unchecked"),
}"#;

#[test]
fn each_verdict() {
    let workspace = Workspace::solved_by(&rust(OBEDIENT));
    workspace.settings("time_limit = 0.3\nmemory_limit = 64\noutput_limit = 1");
    let cases = [
        "right", "wrong", "spaced", "short", "slow", "large", "loud", "crash", "status", "wraps",
    ];
    for case in cases {
        workspace.case(&format!("p/{case}"), case, "1 2\n3\n");
    }
    workspace
        .write("cases/p/open.in", "open")
        .case("p/torn", "right", "1")
        .write("cases/p/torn.ans", "2");
    let mut outcomes: Vec<_> = cases
        .iter()
        .chain(&["open", "torn"])
        .map(|case| workspace.judge(&["--case", &format!("{case}*"), "--case", "right"]))
        .collect();
    outcomes.push(
        workspace
            .remove("cases/p/torn.ans")
            .judge(&["--no-explain"]),
    );
    workspace.write(
        "solutions/p.rs",
        "compile_error!(\"not yet\");\nfn main() {}\n",
    );
    outcomes.push(workspace.judge(&[]));
    assert_snapshot("verdicts", &outcomes);
}

#[test]
fn several_solutions() {
    let workspace = Workspace::solved_by(ECHO);
    workspace
        .case("p/1", "a", "a")
        .case("p/big/2", "b", "b")
        .case("q/1", "c", "c");
    workspace.settings("[expect]\n'wrong/*' = 'WA'\n'weak.rs' = ['TLE', 'RE']");
    workspace
        .write("solutions/q.rs", ECHO)
        .write("solutions/p/weak.rs", ECHO)
        .write("solutions/p/wrong/a.rs", rust(r#"println!("a")"#))
        .write("solutions/p/b.rs", rust(r#"println!("b")"#))
        .write("solutions/p/notes.xyz", "")
        .write("cases/q/2.in.txt", "");
    let outcomes = [
        workspace.judge(&["--no-explain"]),
        workspace.judge(&["solutions/p/b.rs", "--no-explain", "--time-limit", "3"]),
    ];
    assert_snapshot("several", &outcomes);
}

#[test]
fn checkers_and_dialogues() {
    let workspace = Workspace::solved_by(&rust(r#"println!("? {}", line()); line();"#));
    workspace.case("p/1", "5", "6");
    let checker = r#"eprintln!("{} is not {}", file(2), file(3)); exit(1)"#;
    let mut outcomes = vec![
        workspace
            .write("cases/p/checker.rs", rust(checker))
            .judge(&["--no-explain"]),
    ];
    workspace.write(
        "cases/p/validator.rs",
        rust(r#"assert!(line() == "4", "too large")"#),
    );
    outcomes.push(workspace.judge(&[]));
    workspace
        .remove("cases/p/validator.rs")
        .remove("cases/p/checker.rs");
    let interactor = r#"println!("{}", file(1)); eprintln!("not {}", line()); exit(1)"#;
    outcomes.push(
        workspace
            .write("cases/p/interactor.rs", rust(interactor))
            .judge(&["--no-explain"]),
    );
    workspace.write(
        "cases/p/interactor.rs",
        "compile_error!(\"not yet\");\nfn main() {}\n",
    );
    outcomes.push(workspace.judge(&[]));
    assert_snapshot("tools", &outcomes);
}

#[test]
fn stress_and_its_kin() {
    let workspace = Workspace::solved_by(&rust(r#"println!("{}", numbers()[0].min(20))"#));
    let stress = || workspace.judge(&["stress", "p", "--seed=1", "--rounds=200", "--no-explain"]);
    let mut outcomes = vec![stress()];
    workspace.write(
        "cases/p/generator.rs",
        rust(r#"println!("{}", argument(2).len() * 17)"#),
    );
    outcomes.push(stress());
    outcomes.push(workspace.write("cases/p/reference.rs", ECHO).judge(&[
        "generate",
        "p",
        "--count=2",
        "--seed=1",
    ]));
    outcomes.push(stress());
    outcomes.push(workspace.judge_with_stdin(&["add", "p"], "7\n"));
    outcomes.push(workspace.judge(&["accept", "p"]));
    outcomes.push(workspace.judge(&["bundle", "p"]));
    assert_snapshot("stress", &outcomes);
}

#[test]
fn errors() {
    let workspace = Workspace::empty();
    let mut outcomes = vec![workspace.judge(&[])];
    outcomes.push(workspace.case("sum/1", "", "").judge(&[]));
    workspace.write("solutions/sum.rs", ECHO);
    for args in [
        &["sun"][..],
        &["--case", "2"],
        &["--time-limit", "2000"],
        &["--tolerance", "1e-6", "--compare", "exact"],
        &["stress", "sum", "--time", "soon"],
        &["new", "sum"],
        &["bundle", "sum", "--for", "codeforce"],
    ] {
        outcomes.push(workspace.judge(args));
    }
    for settings in [
        "\ntimelimit = 2",
        "memory_limit = 'lots'",
        "time_limit = 2 s",
        "[expect]\na.rs = 'WA'",
    ] {
        outcomes.push(
            workspace
                .write("cases/sum/problem.toml", settings)
                .judge(&[]),
        );
    }
    outcomes.push(workspace.json(&[]).outcome);
    workspace.remove("cases/sum/problem.toml");
    for settings in [
        "[languages.rust]\nrun = ['{binry}']",
        "[languages.rust]\ncompile = ['no-rustc']",
    ] {
        outcomes.push(workspace.write("judge.toml", settings).judge(&[]));
    }
    assert_snapshot("errors", &outcomes);
}
