//! Tests of folders without the usual layout: plain ones, cargo projects, and one for each contest.

use std::time::{Duration, SystemTime};

use crate::support::{ECHO, Outcome, Workspace, rust};

fn folder(sources: &[&str], cases: &[&str]) -> Workspace {
    let workspace = Workspace::empty();
    for source in sources {
        workspace.write(source, ECHO);
    }
    for case in cases {
        workspace
            .write(&format!("{case}.in"), case)
            .write(&format!("{case}.out"), case);
    }
    workspace
}

/// Returns the names of the cases that a passing run judged.
fn judged(workspace: &Workspace, args: &[&str]) -> String {
    workspace.json(args).exits(0).field("name").join(" ")
}

#[test]
fn a_source_finds_the_cases_beside_it_and_leaves_nothing_there() {
    let workspace = folder(
        &["a.rs", "ab.rs", "a_slow.rs"],
        &["a", "a1", "A_2", "ab1", "z", "test/a-3"],
    );
    let before = workspace.files("");
    for typed in ["a", "a.rs", "./a.rs", "a_slow.rs"] {
        assert_eq!(judged(&workspace, &[typed]), "A_2 a a1 test/a-3", "{typed}");
    }
    assert_eq!(judged(&workspace, &[]), "A_2 a a1 test/a-3 ab1");
    assert_eq!(
        workspace.judge(&["exec", "a", "--case", "1"]).stdout,
        "a1\n"
    );
    workspace
        .judge(&["bundle", "a.rs"])
        .exits(0)
        .says("AC on 4 cases");
    assert_eq!(workspace.files(""), before);

    workspace.write("ab1.out", "other");
    let afar: Outcome = workspace
        .command(&["contest/ab.rs", "--no-explain"])
        .current_dir(workspace.path(".."))
        .output()
        .unwrap()
        .into();
    afar.exits(1)
        .says("WA  contest/ab1.in")
        .says("judge ab --case ab1 --root=contest");
}

#[test]
fn a_compilers_a_out_is_no_answer_and_is_not_overwritten() {
    let workspace = folder(&["a.rs"], &[]);
    std::fs::copy("/bin/sh", workspace.write("a.in", "1").path("a.out")).unwrap();
    workspace.json(&["a"]).verdicts("NA").hint(0, "add a.ans");
    workspace.judge(&["accept", "a"]).exits(0);
    workspace.json(&["a"]).verdicts("AC");
}

#[test]
fn it_says_when_it_is_unclear_whose_the_cases_are() {
    let workspace = folder(&["main.rs", "brute.rs"], &["test/sample-1"]);
    workspace.judge(&["main.rs"]).exits(0).never_says("note");
    workspace
        .write("b.rs", ECHO)
        .judge(&["b"])
        .exits(0)
        .says("unclear whose cases test/sample-1.in");
    workspace.judge(&[]).exits(2).says("are not counted");
    workspace
        .write("checker.rs", ECHO)
        .judge(&["b"])
        .says("unclear whose checker.rs");
    folder(&["a.rs", "a1.rs"], &["a1", "a2"])
        .judge(&["a"])
        .says("1 of 1 case")
        .says("a1.in could belong to a or to a1");
}

#[test]
fn a_source_is_never_judged_on_another_folders_cases() {
    let workspace = folder(
        &["a/main.rs", "b/main.rs"],
        &["a/test/sample-1", "b/test/sample-1"],
    );
    workspace
        .judge(&["a/main.rs", "b/main.rs"])
        .exits(2)
        .says("one folder at a time");
    let paths = ["a/main.rs", "b/main.rs"]
        .map(|source| workspace.judge(&["exec", source, "--path"]).stdout);
    assert_ne!(paths[0], paths[1]);
    folder(&["c1.rs"], &["c1", "c11"])
        .judge(&["c1"])
        .says("unclear whether c11.in");
}

#[test]
fn added_cases_lie_beside_the_others_which_still_count() {
    let workspace = folder(&["a.rs", "b.rs"], &["a1", "test/sample-1"]);
    for problem in ["a", "b"] {
        workspace
            .judge_with_stdin(&["add", problem], "new\n")
            .exits(0);
        workspace.judge(&["accept", problem]).exits(0);
    }
    assert_eq!(
        [judged(&workspace, &["a"]), judged(&workspace, &["b"])],
        ["a1 a_2", "test/b_2 test/sample-1"]
    );
    workspace.case("c/1", "1", "1");
    assert_eq!(judged(&workspace, &["a"]), "a1 a_2");
    workspace
        .judge(&[])
        .says("`judge a` judges it")
        .says("test/sample-1.in is not judged");
}

#[test]
fn stress_and_watch_work_in_a_plain_folder() {
    let workspace = folder(&["a.rs"], &["a1"]);
    workspace
        .judge(&["stress", "a", "--rounds", "1"])
        .says("create a_reference.rs");
    workspace
        .judge(&["new", "a", "--stress"])
        .exits(0)
        .says("Wrote a_reference.rs");
    let judge = workspace.start(&["watch", "a.rs", "--no-explain"]);
    judge.wait_for("Watching", 1);
    workspace.write(
        "a_reference.rs",
        rust(r#"println!("{}", input().to_uppercase())"#),
    );
    workspace
        .write("a_generator.rs", rust(r#"println!("x")"#))
        .judge(&["stress", "a", "--no-explain"])
        .exits(1)
        .says("Saved as a_stress_1.in");
    judge.wait_for("WA  1/2", 1);
    workspace.write("a.rs", "oops");
    judge.wait_for("CE", 1);
    assert!(!workspace.path("target").exists() && !workspace.path("cases").exists());
}

#[test]
fn a_cargo_compete_project_is_judged_where_it_is() {
    let workspace = folder(&["src/bin/a.rs", "src/bin/b.rs"], &[]);
    workspace.write("Cargo.toml", "[package]\nname = 'abc300'\nedition = '2021'");
    for task in ["a", "b"] {
        workspace.write(
            &format!("testcases/{task}.yml"),
            "type: Batch\nmatch: Lines\ncases:\n  - in: x\n    out: x\n",
        );
    }
    workspace
        .judge(&["a"])
        .exits(2)
        .says("src/bin/a.rs has no cases")
        .says("judge import testcases");
    workspace
        .judge(&["import", "testcases"])
        .exits(0)
        .never_says("judge new");
    assert_eq!(
        workspace.json(&["a"]).verdicts("AC").results()[0]["solution"],
        "src/bin/a.rs"
    );
    workspace.report().verdicts("AC AC");
    assert_eq!(
        workspace.json(&["src/bin/b.rs"]).results()[0]["problem"],
        "b"
    );
}

#[test]
fn a_workspace_keeps_its_meaning_and_says_what_it_passes_over() {
    let workspace = folder(
        &[
            "solutions/p.rs",
            "p.rs",
            "scratch.rs",
            "next/p.rs",
            "next/q.rs",
        ],
        &["cases/p/1", "p1", "next/p1", "next/q1"],
    );
    assert_eq!(
        [
            judged(&workspace, &[]),
            judged(&workspace, &["*"]),
            judged(&workspace, &["p.rs"])
        ],
        ["1", "1", "1"]
    );
    workspace
        .judge(&["next/p.rs"])
        .exits(0)
        .says("p1.in is not judged")
        .says("--root");
    assert_eq!(judged(&workspace, &["next/q.rs"]), "q1");
}

#[test]
fn contests_share_the_users_settings_and_a_contest_inside_a_workspace_gets_a_note() {
    let workspace = folder(&["solutions/abc400/a.rs"], &["cases/abc400/a/1"]);
    workspace.write(
        "../config/judge/judge.toml",
        "time_limit = 7\nmemory_limit = 77\ntolerance = 1e-6",
    );
    workspace.write("judge.toml", "time_limit = 3\ncompare = 'exact'");
    workspace
        .judge(&["list"])
        .says("time 3 s, memory 77 MiB")
        .says("compare exact")
        .says("make each contest a workspace of its own");
    workspace
        .judge(&["new", "abc401/a"])
        .exits(2)
        .says("judge new a --root abc401");
    workspace
        .write("../config/judge/judge.toml", "time_limt = 1")
        .judge(&[])
        .exits(2)
        .says("config/judge/judge.toml:1");
}

#[test]
fn last_picks_the_solution_that_was_saved_last() {
    let proper = folder(
        &[
            "solutions/a.rs",
            "solutions/b.rs",
            "solutions/library/mod.rs",
        ],
        &["cases/a/1", "cases/b/2"],
    );
    let plain = folder(&["a.rs", "b.rs"], &["a1", "b2"]);
    for (workspace, base) in [(proper, "solutions/"), (plain, "")] {
        for (seconds, name, case) in [(100, "b", "2"), (200, "a", "1")] {
            let file = std::fs::File::options()
                .append(true)
                .open(workspace.path(&format!("{base}{name}.rs")));
            file.unwrap()
                .set_modified(SystemTime::now() + Duration::from_secs(seconds))
                .unwrap();
            assert!(judged(&workspace, &["--last"]).ends_with(case));
            workspace
                .judge(&["bundle", "--last"])
                .exits(0)
                .says(&format!("bundle of {base}{name}.rs"));
        }
    }
}

#[test]
fn new_takes_several_names_and_registers_a_hand_made_solution() {
    let workspace = folder(&["solutions/x.rs"], &[]);
    workspace
        .write("Cargo.toml", "[package]\nname = \"mine\"\n")
        .judge(&["new", "a", "b", "c.py", "x"])
        .exits(0);
    assert_eq!(
        workspace.files("solutions"),
        ["a.rs", "b.rs", "c.py", "x.rs"]
    );
    assert_eq!(workspace.read("solutions/x.rs"), ECHO);
    assert!(
        workspace
            .read("Cargo.toml")
            .contains("name = \"x\"\npath = \"solutions/x.rs\"")
    );
    workspace
        .judge(&["new", "a", "d"])
        .exits(2)
        .says("a.rs exists")
        .says("Wrote solutions/d.rs");
    workspace
        .judge(&["stress", "c"])
        .says("create cases/c/generator.py");
}

#[test]
fn a_second_attempt_or_a_stress_script_takes_no_case() {
    let workspace = folder(
        &["a.rs", "a_2.rs", "a_stress.rs"],
        &["a_1", "a_2", "a_stress_1"],
    );
    for args in [&["a"][..], &["a_2.rs"], &[]] {
        assert_eq!(judged(&workspace, args), "a_1 a_2 a_stress_1", "{args:?}");
    }
    workspace.judge(&["a"]).never_says("note");
    workspace.judge(&["list"]).says("a_2.rs is not judged");
}

#[test]
fn a_longer_name_with_cases_stays_a_problem_and_the_shorter_one_is_told() {
    let workspace = folder(
        &["a.rs", "a_hard.rs", "a_hard_2.rs", "b.rs", "b_2.rs"],
        &["a1", "a_hard1", "b", "b_2"],
    );
    assert_eq!(judged(&workspace, &["a_hard_2.rs"]), "a_hard1");
    assert_eq!(judged(&workspace, &["b_2"]), "b_2");
    workspace
        .judge(&["list", "a"])
        .says("a  1 case")
        .says("a_hard1.in could belong to a or to");
    workspace
        .judge(&["list", "b"])
        .says("b  1 case")
        .says("b_2.in could belong to b or to b_2");
    workspace.judge(&["list", "a_hard"]).never_says("note");

    let before = workspace.files("");
    workspace
        .judge(&["add", "a", "--name", "hard"])
        .exits(2)
        .says("a case of a_hard.rs");
    workspace
        .judge(&["add", "a", "--name", "big/1"])
        .exits(2)
        .says("would not be judged");
    workspace
        .judge(&["generate", "a", "--count", "1", "--name", "hard"])
        .exits(2)
        .says("a_hard.rs");
    assert_eq!(workspace.files(""), before);
}

#[test]
fn each_problem_in_a_plain_folder_can_have_settings() {
    let workspace = folder(&["a.rs", "b.rs"], &["a1"]);
    workspace.write("b1.in", "2.500").write("b1.out", "2.5");
    workspace
        .json(&["b", "--no-explain"])
        .verdicts("WA")
        .hint(0, "set it in b_problem.toml");
    workspace.write("b_problem.toml", "tolerance = 1e-6");
    workspace.judge(&[]).exits(0).never_says("note");
    workspace.judge(&["list", "a"]).never_says("1e-6");
    workspace.judge(&["timelimit", "a"]).exits(0);
    assert!(workspace.read("a_problem.toml").contains("time_limit"));
}

#[test]
fn new_leaves_a_plain_folder_plain() {
    let workspace = folder(&["main.rs"], &["test/sample-1"]);
    workspace
        .write("problem.toml", "time_limit = 7")
        .write("generator.rs", ECHO);
    workspace
        .judge(&["new", "main", "--stress"])
        .exits(0)
        .never_says("main_generator");
    workspace
        .judge(&["new", "b", "--lang", "py"])
        .exits(0)
        .says("Wrote b.py")
        .says("test/sample-1.in, generator.rs and problem.toml are main's only until");
    assert_eq!(judged(&workspace, &[]), "test/sample-1");
    workspace
        .judge(&["list"])
        .says("time 7 s")
        .never_says("not counted");
    assert!(!workspace.path("cases").exists() && !workspace.path("solutions").exists());

    let downloaded = folder(&[], &["c1"]);
    downloaded.judge(&["new", "c"]).exits(0).says("Wrote c.rs");
    downloaded.judge(&["list"]).says("c  1 case");
}

#[test]
fn a_problem_named_like_a_helper_keeps_its_cases_and_a_compiled_program_is_no_answer() {
    let folder = Workspace::empty();
    for name in ["prime", "prime_test"] {
        folder.write(&format!("{name}.rs"), ECHO);
        folder
            .write(&format!("{name}.in"), name)
            .write(&format!("{name}.ans"), name);
    }
    folder
        .write("prime.out", b"\x7fELF\x02\x01\x01\0\0\0\0\0\0\0\0\0")
        .chmod("prime.out", 0o755);
    folder.report().solution_verdicts("AC AC").verdicts("AC AC");
}
