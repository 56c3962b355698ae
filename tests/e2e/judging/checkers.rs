//! Tests of checkers and validators, in testlib's protocol and in that of Kattis.

use crate::support::{ECHO, Workspace, fetched, has, rust};

/// Returns a problem whose solution prints each of these outputs on one case.
fn with_outputs(outputs: &[&str]) -> Workspace {
    let workspace = Workspace::solved_by(ECHO);
    for (number, output) in outputs.iter().enumerate() {
        workspace.case(&format!("p/{number}"), output, "answer\r\n");
    }
    workspace
}

#[test]
fn a_testlib_checker_is_read_by_status_and_message() {
    let checker = r#"assert_eq!((file(1), std::fs::read(argument(3)).unwrap()), (file(2), b"answer\n".to_vec()));
        let order = file(2); let (code, message) = order.split_once(' ').unwrap(); eprintln!("{message}"); exit(code.parse().unwrap())"#;
    let workspace = with_outputs(&[
        "0 ok fine",
        "1 wrong answer bad",
        "2 wrong output format x",
        "7 points 0.5",
        "0 partially correct (0)",
        "3 partially correct (3)",
        "3 FAIL mine",
        "42 x",
        "9 x",
    ]);
    let report = workspace
        .write("cases/p/checker.rs", rust(checker))
        .report();
    report
        .exits(2)
        .verdicts("AC WA WA WA WA WA JE JE JE")
        .message(0, "ok fine")
        .message(1, "wrong answer bad")
        .message(3, "points 0.5");
    report
        .message(6, "cases/p/checker.rs failed: FAIL mine")
        .message(7, "protocol = \"kattis\"");
}

#[test]
fn a_kattis_checker_gets_its_arguments_and_a_fresh_feedback_folder() {
    let checker = r#"assert!(file(2) == "answer" && argument(4) == "flag" && std::fs::read_dir(argument(3)).unwrap().count() == 0);
        std::fs::write(argument(3) + "judgemessage.txt", "my words").unwrap(); exit(line().parse().unwrap())"#;
    let workspace = with_outputs(&["42", "43", "0", "1"]);
    workspace
        .write("cases/p/checker.rs", rust(checker))
        .settings("protocol = 'kattis'\nchecker_args = ['flag']");
    workspace
        .json(&["-j1", "--no-explain"])
        .exits(2)
        .verdicts("AC WA JE JE")
        .message(1, "my words")
        .message(2, "42 to accept");
}

#[test]
fn a_broken_checker_is_never_a_wrong_answer() {
    let checker = r#"match file(2).as_str() { "panic" => panic!("oops"), "abort" => std::process::abort(), "spin" => spin(), _ => nap() }"#;
    let workspace = with_outputs(&["panic", "abort", "spin", "nap"]);
    workspace
        .write("cases/p/checker.rs", rust(checker))
        .settings("time_limit = 0.2\ntool_time_limit = 0.3");
    workspace
        .report()
        .exits(2)
        .verdicts("JE JE JE JE")
        .message(0, "crashed")
        .message(2, "tool_time_limit")
        .message(3, "idle");
    workspace
        .write("cases/p/checker.rs", "fn main() { oops }")
        .judge(&[])
        .exits(2)
        .says("JE")
        .says("cases/p/checker.rs does not compile")
        .says("`oops`");
    workspace
        .write("cases/p/checker.py", "")
        .judge(&[])
        .exits(2)
        .says("are both the checker");
    workspace.remove("cases/p/checker.rs");
    if has("python3") {
        workspace
            .write("cases/p/checker.py", "1 / 0")
            .report()
            .verdicts("JE JE JE JE")
            .message(0, "ZeroDivisionError");
        let in_a_thread = "import threading; threading.Thread(target=lambda: 1 / 0).start()";
        workspace
            .write("cases/p/checker.py", in_a_thread)
            .report()
            .verdicts("JE JE JE JE");
    }
    workspace
        .remove("cases/p/checker.py")
        .write("cases/p/checker.hs", "")
        .judge(&[])
        .exits(2)
        .says("no known language");
}

#[test]
fn a_checker_needs_no_answer_file_and_may_be_a_folder() {
    let workspace = Workspace::solved_by(ECHO);
    workspace
        .write("cases/p/1.in", "even")
        .write("cases/p/2.in", "odd")
        .write("cases/p/checker/sample.in", "not a case");
    workspace.write(
        "cases/p/checker/main.rs",
        format!("mod rule;\n{}", rust("exit(rule::status(&file(2)))")),
    );
    workspace
        .write(
            "cases/p/checker/rule.rs",
            "pub fn status(word: &str) -> i32 { word.len() as i32 % 2 }",
        )
        .report()
        .verdicts("AC WA");

    workspace
        .remove("cases/p/checker")
        .write("cases/p/checker/word", "odd");
    workspace
        .write(
            "cases/p/checker/build",
            "#!/bin/sh\nprintf '#!/bin/sh\\ngrep -q %s \"$2\"\\n' $(cat word) > run\n",
        )
        .report()
        .verdicts("WA AC");
    workspace
        .write("cases/p/checker/word", "even")
        .report()
        .verdicts("AC WA");
    assert_eq!(workspace.files("cases/p/checker"), ["build", "word"]);
    workspace
        .write(
            "cases/p/checker/build",
            "#!/bin/sh\r\necho 'exit 0' > run\r\n",
        )
        .report()
        .verdicts("AC AC");
    workspace
        .write("cases/p/checker/build", "#!/no/such/shell")
        .report()
        .solution_verdicts("JE")
        .outcome
        .says("needs /no/such/shell");
    workspace
        .write("cases/p/checker/build", "echo no luck; exit 1")
        .judge(&[])
        .exits(2)
        .says("no luck");
}

#[test]
fn a_failing_case_that_the_validator_rejects_is_the_cases_fault() {
    let workspace = Workspace::solved_by(ECHO);
    workspace
        .case("p/1", "-1", "-1")
        .case("p/2", "5", "6")
        .case("p/3", "-1", "6");
    workspace.write(
        "cases/p/validator.rs",
        rust(r#"if numbers()[0] < 0 { eprintln!("n is negative"); exit(3) }"#),
    );
    workspace
        .report()
        .exits(2)
        .verdicts("AC WA JE")
        .message(2, "validator.rs rejects the input: n is negative");
    workspace.judge(&["--no-explain"]).says("JE  cases/p/3.in");
    workspace
        .write(
            "cases/p/validator.rs",
            rust("exit(if numbers()[0] < 0 { 0 } else { 42 })"),
        )
        .settings("protocol = 'kattis'");
    workspace.report().verdicts("AC WA JE");
    workspace
        .write("cases/p/validator.rs", rust("std::process::abort()"))
        .report()
        .verdicts("AC JE JE")
        .message(1, "crashed");
}

/// Returns a problem `p` that echoes, with the real `testlib.h` in its folder.
pub fn with_testlib() -> Option<Workspace> {
    if !has("g++") {
        return None;
    }
    let header = std::fs::read(fetched("testlib/testlib.h")?).unwrap();
    let workspace = Workspace::solved_by(ECHO).unoptimised();
    workspace.write("cases/p/testlib.h", header);
    Some(workspace)
}

#[test]
fn testlibs_stock_checkers_and_validators_work() {
    let Some(workspace) = with_testlib() else {
        return;
    };
    let stock = |name: &str| {
        std::fs::read(fetched(&format!("testlib/checkers/{name}.cpp")).unwrap()).unwrap()
    };
    workspace
        .case("p/1", "1  2", "1 2")
        .case("p/2", "1 3", "1 2")
        .case("p/3", "1 x", "1 2")
        .case("p/4", "1 2", "1 x");
    workspace
        .write("cases/p/checker.cpp", stock("wcmp"))
        .report()
        .verdicts("AC WA WA WA")
        .message(1, "2nd words differ");
    workspace
        .write("cases/p/checker.cpp", stock("ncmp"))
        .report()
        .verdicts("AC WA WA JE")
        .message(2, "wrong output format");
    let validator = "#include \"testlib.h\"\nint main(int c, char **v) { registerValidation(c, v); inf.readInt(); inf.readSpace(); inf.readInt(); inf.readEoln(); inf.readEof(); }";
    workspace
        .write("cases/p/validator.cpp", validator)
        .write("cases/p/2.in", "1 3\r\n")
        .report()
        .verdicts("AC WA JE JE")
        .message(2, "Expected integer");
}
