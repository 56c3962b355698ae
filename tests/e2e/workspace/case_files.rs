//! Tests that cases are found and read however people save and name their files.

use std::os::unix::fs::symlink;

use crate::support::{ECHO, Workspace, rust};

fn spellings(clean: &str) -> Vec<Vec<u8>> {
    let windows = clean.replace('\n', "\r\n");
    let utf16 = |order: fn(u16) -> [u8; 2]| {
        format!("\u{feff}{windows}")
            .encode_utf16()
            .flat_map(order)
            .collect()
    };
    let text = [
        windows.clone(),
        format!("\u{feff}{clean}"),
        clean.trim_end().to_owned(),
        clean.replacen('\n', "\r\n", 1),
    ];
    text.map(String::into_bytes)
        .into_iter()
        .chain([utf16(u16::to_le_bytes), utf16(u16::to_be_bytes)])
        .collect()
}

#[test]
fn every_spelling_of_a_file_judges_like_the_clean_one_and_stays_as_it_is() {
    let clean = "é 1\n2\n".repeat(30_000);
    let workspace = Workspace::solved_by(&rust(
        r#"if input() == "é 1\n2\n".repeat(30_000) { print!("{}", "é 1\n2\n".repeat(30_000)) }"#,
    ));
    for (number, bytes) in spellings(&clean).iter().enumerate() {
        workspace.case(&format!("p/{number}"), bytes, bytes);
    }
    workspace.report().verdicts("AC AC AC AC AC AC");
    for (number, bytes) in spellings(&clean).iter().enumerate() {
        assert_eq!(
            &std::fs::read(workspace.path(&format!("cases/p/{number}.in"))).unwrap(),
            bytes
        );
    }
}

#[test]
fn exact_passes_both_files_through_untouched() {
    let workspace = Workspace::solved_by(ECHO);
    for (number, bytes) in spellings("a\nb\n").iter().enumerate() {
        workspace
            .case(&format!("p/same{number}"), bytes, bytes)
            .case(&format!("p/unlike{number}"), bytes, "a\nb\n");
    }
    workspace
        .settings("compare = 'exact'")
        .report()
        .verdicts("AC AC AC AC AC AC WA WA WA WA WA WA");
}

#[test]
fn ordinary_names_and_links_work_in_natural_order() {
    let workspace = Workspace::named("my [round] 1.5, день $x");
    workspace.write("solutions/задача a.b [1].rs", ECHO);
    let folder = "cases/задача a.b [1]";
    let files = [
        ("10.in", "10.ans"),
        ("2.IN", "2.OUT"),
        ("1.in", "1.out"),
        ("a.b [c].in", "a.b [c].out"),
        ("g/日本.in", "g/日本.out"),
    ];
    for (input, answer) in files {
        workspace
            .write(&format!("{folder}/{input}"), input)
            .write(&format!("{folder}/{answer}"), input);
    }
    workspace
        .write(&format!("{folder}/empty.in"), "")
        .write(&format!("{folder}/empty.out"), "");
    for (target, link) in [("1.in", "link.in"), ("1.out", "link.out"), ("g", "h")] {
        symlink(target, workspace.path(&format!("{folder}/{link}"))).unwrap();
    }
    for dropping in [
        ".DS_Store",
        "._1.in",
        "1.in~",
        ".1.in.swp",
        "#1.in#",
        "Thumbs.db",
        "desktop.ini",
        "__MACOSX/1.in",
        "1.in:Zone.Identifier",
    ] {
        workspace.write(&format!("{folder}/{dropping}"), "junk");
    }
    symlink("nobody@host", workspace.path(&format!("{folder}/.#1.in"))).unwrap();
    let report = workspace.json(&["задача a.b [1]"]);
    assert_eq!(
        report.exits(0).field("name"),
        [
            "1", "2", "10", "a.b [c]", "empty", "g/日本", "h/日本", "link"
        ]
    );
    assert_eq!(report.outcome.stderr, "");
}

#[test]
fn nothing_is_skipped_silently() {
    let workspace = Workspace::solved_by(ECHO);
    workspace
        .case("p/1", "a", "a")
        .write("cases/p/1.ans", "a\r\n");
    for stray in [
        "cases/p/2.in.txt",
        "cases/p/3.out",
        "cases/p/input4.txt",
        "cases/5.in",
        "solutions/p.hs",
        "cases/p/check.py",
    ] {
        workspace.write(stray, "");
    }
    let outcome = workspace.judge(&[]);
    outcome
        .exits(0)
        .says("2.in.txt is not judged, because of its extra .txt")
        .says("3.out is an answer with no input");
    outcome
        .says("name it checker.py")
        .says("input4.txt is not judged")
        .says("cases/5.in is not judged")
        .says("p.hs is in no known language");
    workspace
        .write("cases/p/1.ans", "b")
        .report()
        .exits(2)
        .verdicts("JE")
        .message(0, "cases/p/1.ans and cases/p/1.out differ");
}

#[test]
fn broken_and_circular_links_are_errors() {
    let workspace = Workspace::solved_by(ECHO);
    symlink("gone", workspace.path("cases/p/1.in")).unwrap();
    workspace
        .judge(&[])
        .exits(2)
        .says("cases/p/1.in: it is a link to nothing");
    symlink(".", workspace.remove("cases/p/1.in").path("cases/p/again")).unwrap();
    workspace
        .judge(&[])
        .exits(2)
        .says("links to a folder above it");
}
