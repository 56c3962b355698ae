//! Tests that each command besides `judge run` works on Windows.

use std::io::{Read, Write};

use crate::support::{REPOSITORY, Workspace, has};
use crate::{c_program, solved_in_c};

const DOUBLE: &str = r#"int n; scanf("%d", &n); printf("%d\n", 2 * n);"#;

#[test]
fn stress_shrinks_a_failure_and_what_is_saved_has_no_returns() {
    let wrong = r#"int n; scanf("%d", &n); printf("%d\n", n > 6 ? 0 : 2 * n);"#;
    let Some(workspace) = solved_in_c(wrong) else {
        return;
    };
    workspace.write("cases/p/generator.c", c_program("puts(words[2]);"));
    workspace.write("cases/p/reference.c", c_program(DOUBLE));
    workspace
        .judge(&["stress", "p", "--seed", "1", "--max-size", "10"])
        .exits(1)
        .says("Saved as cases/p/stress_1.in");
    workspace
        .judge(&["generate", "p", "--count", "1", "--size", "3"])
        .exits(0);
    workspace.judge_with_stdin(&["add", "p"], "4\n").exits(0);
    workspace.judge(&["accept", "p"]).exits(0);
    let saved = [
        "stress_1.in",
        "stress_1.out",
        "generated_1.in",
        "generated_1.out",
        "1.out",
    ];
    assert_eq!(
        saved
            .map(|name| workspace.read(&format!("cases/p/{name}")))
            .concat(),
        "7\n14\n3\n6\n8\n"
    );
}

#[test]
fn a_bundle_has_its_libraries_in_it() {
    let Some(workspace) = solved_in_c("") else {
        return;
    };
    let source =
        "#include \"library\\two.h\"\r\n".to_owned() + &c_program(r#"printf("%d\n", TWO);"#);
    workspace
        .write("solutions/p.c", source.replace("#include <windows.h>", ""))
        .case("p/1", "", "2");
    workspace.write(
        "solutions/library/two.h",
        "#pragma once\r\n#define TWO 2\r\n",
    );
    workspace
        .judge(&["bundle", "p"])
        .exits(0)
        .says("#define TWO 2")
        .says("AC")
        .never_says("#include \"");
    if has("python") {
        workspace.write(
            "solutions/p.py",
            "from library import two\nprint(two.TWO)\n",
        );
        workspace.write("solutions/library/two.py", "TWO = 2\n");
        workspace
            .judge(&["bundle", "solutions\\p.py"])
            .exits(0)
            .says("TWO = 2")
            .says("AC");
    }
}

#[test]
fn the_other_commands_work() {
    let Some(workspace) = solved_in_c(DOUBLE) else {
        return;
    };
    workspace.case("p/1", "1", "2").case("p/big/2", "20", "40");
    workspace
        .judge_with_stdin(&["exec", "p"], "21")
        .exits(0)
        .says("42")
        .says("CPU time");
    workspace
        .judge(&["exec", "p", "--case", "big/2", "--with", "cmd /c"])
        .exits(0)
        .says("40");
    let path = workspace.judge(&["exec", "p", "--path"]).stdout;
    assert!(
        path.ends_with("/programs/p.exe\n") && std::path::Path::new(path.trim()).is_file(),
        "{path}"
    );

    workspace
        .judge_with_stdin(
            &["spec", "p", "--statement", "-"],
            "One integer n (1 <= n <= 100).",
        )
        .exits(0);
    for command in ["validate", "maxtest", "timelimit", "list"] {
        workspace.judge(&[command, "p"]).exits(0).never_says("\\");
    }
    for shard in ["1", "2"] {
        let report = workspace.json(&["--shard", &format!("{shard}/2")]);
        workspace.write(&format!("{shard}.json"), report.outcome.stdout);
    }
    workspace
        .judge(&["combine", "1.json", "2.json", "--html", "r.html"])
        .exits(0)
        .says("2 of 2");

    let watcher = workspace.start(&["watch"]);
    watcher.wait_for("2 of 2", 1);
    workspace.write("cases/p/1.out", "3");
    watcher.wait_for("expected 3, got 2", 1);
}

#[test]
fn edits_of_a_solution_are_tried() {
    let Some(workspace) = solved_in_c(DOUBLE) else {
        return;
    };
    workspace.case("p/1", "2", "4");
    workspace
        .judge(&["mutants", "p"])
        .exits(0)
        .says("solutions/p.c:")
        .never_says("\\p.c");
    workspace.case("p/1", "2", "6").case("p/2", "5", "15");
    let report = workspace.json(&["why", "p"]);
    assert_eq!(report.exits(0).json["edits"][0]["new"], "3");
}

#[test]
fn listen_saves_a_problem() {
    let workspace = Workspace::empty();
    let judge = workspace.start(&["listen", "--once"]);
    judge.wait_for("problems go in", 1);
    let log = judge.log();
    let port = log
        .split("localhost:")
        .nth(1)
        .unwrap()
        .split(' ')
        .next()
        .unwrap();
    let body = r#"{"name": "Con", "tests": [{"input": "1\n", "output": "2\n"}]}"#;
    let mut stream = std::net::TcpStream::connect(format!("127.0.0.1:{port}")).unwrap();
    let head = format!(
        "POST / HTTP/1.1\r\nHost: localhost\r\nContent-Type: application/json\r\nContent-Length: {}",
        body.len()
    );
    stream
        .write_all(format!("{head}\r\n\r\n{body}").as_bytes())
        .unwrap();
    stream.read_to_end(&mut Vec::new()).unwrap();
    assert_eq!(workspace.files("solutions"), ["p_con.rs"]);
}

#[test]
fn the_shipped_problems_pass() {
    let workspace = Workspace::empty();
    for folder in ["cases", "solutions"] {
        let original = std::path::Path::new(REPOSITORY).join(folder);
        judge_base::process::filesystem::make_link(&original, &workspace.path(folder)).unwrap();
    }
    workspace
        .judge(&[])
        .exits(0)
        .says("blackjack")
        .says("bridge_sort")
        .says("card_game");
}
