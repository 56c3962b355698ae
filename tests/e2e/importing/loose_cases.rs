//! Tests of `judge import` on folders and archives that hold only cases.

use zip::write::{SimpleFileOptions, ZipWriter};

use crate::support::{ECHO, Workspace, write_zip};

#[test]
fn every_naming_is_paired_from_a_folder_or_an_archive() {
    let namings = [
        ("test/sample-1.in", "test/sample-1.out", "sample-1"),
        ("testcases/a/in/7.txt", "testcases/a/out/7.txt", "7"),
        ("in1.txt", "ans1.txt", "1"),
        ("input/input00.txt", "output/output00.txt", "00"),
        (
            "abc300/A/in/random_01",
            "abc300/A/out/random_01",
            "random_01",
        ),
        ("in/x.in", "out/x.in", "x"),
        ("1.in", "1.ans", "1"),
        ("I.3", "O.3", "3"),
        ("in/random_00.in", "out/random_00.out", "random_00"),
        ("tests/01", "tests/01.a", "01"),
        ("task.in.1a", "task.out.1a", "task_1a"),
        ("task.dummy.in.2", "task.dummy.out.2", "task_dummy_2"),
        ("task.in3", "task.ok3", "task_3"),
        ("task.4.in", "task.4.sol", "task.4"),
    ];
    for (input, answer, case) in namings {
        let workspace = Workspace::empty();
        workspace
            .write(&format!("../My Cases/{input}"), "i")
            .write(&format!("../My Cases/{answer}"), "a");
        write_zip(
            &workspace,
            "../zipped.zip",
            &[
                (&input.replace('/', "\\"), "i"),
                (answer, "a"),
                ("__MACOSX/._1.in", ""),
            ],
        );
        for (path, problem) in [("../My Cases", "my_cases"), ("../zipped.zip", "zipped")] {
            workspace.judge(&["import", path]).exits(0).says("1 case");
            assert_eq!(
                ["in", "out"].map(|side| workspace.read(&format!("cases/{problem}/{case}.{side}"))),
                ["i", "a"],
                "{input}"
            );
        }
        assert_eq!(workspace.files("").len(), 4);
    }
}

#[test]
fn a_contest_becomes_several_problems_with_cargo_competes_samples_and_settings() {
    let workspace = Workspace::empty();
    let suite = "---\ntype: Batch\ntimelimit: 2s 500ms\nmatch:\n  Float:\n    relative_error: 1e-6\n    absolute_error: ~\ncases:\n  - name: sample1\n    in: |\n      1\n    out: |\n      2\n";
    workspace
        .write("../abc/testcases/a.yml", suite)
        .write("../abc/testcases/a/in/big.txt", "")
        .write("../abc/testcases/a/out/big.txt", "");
    workspace
        .write(
            "../abc/testcases/b.yml",
            "type: Batch\nmatch: Lines\ncases:\n  - in: x\n",
        )
        .judge(&["import", "../abc"])
        .exits(0);
    assert_eq!(
        workspace.files("cases"),
        [
            "abc_a/big.in",
            "abc_a/big.out",
            "abc_a/problem.toml",
            "abc_a/sample1.in",
            "abc_a/sample1.out",
            "abc_b/inline_1.in"
        ]
    );
    assert_eq!(
        workspace.read("cases/abc_a/problem.toml"),
        "time_limit = 2.5\nrelative_tolerance = 0.000001\n"
    );
    workspace
        .judge(&["import", "../abc/testcases/a.yml"])
        .exits(0)
        .says("2 cases");
    workspace
        .judge(&["import", "../abc/testcases/a", "--name", "again"])
        .exits(0)
        .says("2 cases");
}

#[test]
fn an_import_joins_a_problem_but_replaces_nothing_unasked() {
    let workspace = Workspace::solved_by(ECHO);
    workspace.case("p/1", "mine", "mine");
    write_zip(
        &workspace,
        "../new.zip",
        &[
            ("1.in", "a"),
            ("1.out", "->1.in"),
            ("2.in", "b"),
            ("2.out", "b"),
            ("3.out", ""),
        ],
    );
    workspace
        .judge(&["import", "../new.zip", "--name", "p"])
        .exits(2)
        .says("cases/p/1.out exists already");
    assert_eq!(
        (workspace.files("").len(), workspace.read("cases/p/1.in")),
        (3, "mine".to_owned())
    );
    workspace
        .judge(&["import", "../new.zip", "--name", "p", "--force"])
        .exits(0)
        .says("3.out");
    workspace
        .judge(&["import", "../new.zip", "--name", "p"])
        .exits(0);
    workspace.report().verdicts("AC AC");
}

#[test]
fn an_archives_links_become_copies_unless_they_go_round() {
    let workspace = Workspace::empty();
    let links = [
        ("a/1.out", "->../b/./2.out"),
        ("b/2.out", "->2.in"),
        ("c", "->a"),
    ];
    write_zip(
        &workspace,
        "../p.zip",
        &[&links[..], &[("a/1.in", "x"), ("b/2.in", "y")]].concat(),
    );
    workspace.judge(&["import", "../p.zip"]).exits(0);
    let answers = workspace
        .files("cases")
        .into_iter()
        .filter(|name| name.ends_with(".out"));
    assert_eq!(
        answers
            .map(|name| workspace.read(&format!("cases/{name}")))
            .collect::<String>(),
        "yyy"
    );
    for circle in [
        [("a/up", "->.."), ("1.in", "")],
        [("1.in", "->2.in"), ("2.in", "->1.in")],
    ] {
        write_zip(&workspace, "../bad.zip", &circle);
        workspace
            .judge(&["import", "../bad.zip"])
            .exits(2)
            .says("in a circle");
    }
}

#[test]
fn a_name_that_windows_forbids_is_mended_or_noted() {
    let workspace = Workspace::empty();
    write_zip(&workspace, "../aux.zip", &[("con.in", ""), ("con.out", "")]);
    workspace
        .judge(&["import", "../aux.zip"])
        .exits(0)
        .says("rename it to con_.in");
    assert_eq!(workspace.files("cases"), ["p_aux/con.in", "p_aux/con.out"]);
}

#[test]
fn an_archive_that_reaches_outside_or_is_too_large_leaves_no_trace() {
    let workspace = Workspace::empty();
    workspace
        .write("../secret", "secret")
        .write("../not.zip", "text");
    let refuses = |path: &str, words: &str| {
        workspace.judge(&["import", path]).exits(2).says(words);
        assert_eq!(workspace.root.read_dir().unwrap().count(), 0);
    };
    let secret = format!("->{}", workspace.path("../secret").display());
    for entry in [
        ("../../../escaped.in", ""),
        ("/tmp/escaped.in", ""),
        ("..\\escaped.in", ""),
        ("2.in", &secret),
        ("2.in", "->../../../secret"),
    ] {
        write_zip(&workspace, "../bad.zip", &[("1.in", ""), entry]);
        refuses("../bad.zip", "leads out of the package");
    }
    refuses("../not.zip", "not a ZIP file");
    refuses("../nothing", "cannot import ../nothing");

    // The index states each entry's size 24 bytes into its record.
    let with_stated_size = |size: u32| {
        write_zip(
            &workspace,
            "../bomb.zip",
            &[("1.in", "0123456789"), ("1.out", "0123456789")],
        );
        let mut bytes = std::fs::read(workspace.path("../bomb.zip")).unwrap();
        for at in memchr::memmem::find_iter(&bytes.clone(), b"PK\x01\x02") {
            bytes[at + 24..at + 28].copy_from_slice(&size.to_le_bytes());
        }
        workspace.write("../bomb.zip", bytes);
    };
    with_stated_size(3 << 30);
    refuses("../bomb.zip", "over 4 GiB");
    with_stated_size(2);
    refuses("../bomb.zip", "cannot unpack 1.in");

    let mut zip = ZipWriter::new(std::io::Cursor::new(Vec::new()));
    for number in 0..200_001 {
        zip.add_directory(number.to_string(), SimpleFileOptions::default())
            .unwrap();
    }
    workspace.write("../many.zip", zip.finish().unwrap().into_inner());
    refuses("../many.zip", "over 200,000 entries");
}

#[test]
fn a_folder_of_inputs_is_known_by_its_own_name() {
    let workspace = Workspace::empty();
    workspace
        .write("../tools/in/0000.txt", "1")
        .write("../tools/in/0001.txt", "2");
    workspace
        .judge(&["import", "../tools/in", "--name", "a"])
        .exits(0);
    assert_eq!(workspace.files("cases"), ["a/0000.in", "a/0001.in"]);
}

#[test]
fn the_settings_and_tools_of_an_unknown_format_are_named_one_by_one() {
    let workspace = Workspace::empty();
    for name in [
        "1.in",
        "1.out",
        "1.in.bak",
        "a",
        "b",
        "c",
        "d",
        "e",
        "init.yml",
        "src/checker.cpp",
    ] {
        workspace.write(&format!("../p/{name}"), name);
    }
    let outcome = workspace.judge(&["import", "../p"]);
    outcome
        .exits(0)
        .says("1 case")
        .says("ignored init.yml")
        .says("ignored src/checker.cpp");
}
