//! Tests of the JUnit and HTML reports.

use crate::support::{ECHO, Workspace};

const HOSTILE: &[u8] = b"<script>alert(1)</script>]]>&\"\0\xff\x1b\xef\xbf\xbf";

/// Returns the `tests`, `failures` and `errors` of a run's JUnit report, after checking them
/// against its elements.
fn junit_totals(workspace: &Workspace, flags: &[&str], status: i32) -> [usize; 3] {
    workspace
        .judge(&[flags, &["--no-explain", "--junit", "out/report.xml"]].concat())
        .exits(status);
    let xml = workspace.read("out/report.xml");
    let document = roxmltree::Document::parse(&xml).unwrap();
    [
        ("tests", "testcase"),
        ("failures", "failure"),
        ("errors", "error"),
    ]
    .map(|(total, element)| {
        let count = document
            .descendants()
            .filter(|node| node.has_tag_name(element))
            .count();
        assert_eq!(
            document.root_element().attribute(total),
            Some(count.to_string().as_str())
        );
        count
    })
}

#[test]
fn junit_agrees_with_the_exit_status() {
    let workspace = Workspace::solved_by(ECHO);
    workspace
        .case("p/1", "a", "a")
        .write("solutions/p/wrong.rs", "fn main() {}")
        .settings("expect = { 'wrong.rs' = 'WA' }");
    assert_eq!(junit_totals(&workspace, &[], 0), [2, 0, 0]);
    assert_eq!(
        junit_totals(workspace.write("solutions/p/wrong.rs", ECHO), &[], 1),
        [3, 1, 0]
    );
    assert_eq!(
        junit_totals(workspace.write("solutions/p/wrong.rs", "<"), &[], 1),
        [2, 1, 0]
    );
    assert_eq!(
        junit_totals(
            workspace
                .remove("solutions/p")
                .case("p/<\"\x1b", HOSTILE, "a"),
            &[],
            1
        ),
        [2, 1, 0]
    );
    assert!(
        workspace
            .read("out/report.xml")
            .contains(r"]]&gt;&amp;&quot;\x00\xff\x1b\u{ffff}")
    );
    assert_eq!(
        junit_totals(workspace.write("cases/p/1.ans", "b"), &[], 2),
        [2, 1, 1]
    );
    assert_eq!(junit_totals(&workspace, &["nothing"], 2), [1, 0, 1]);
}

#[test]
fn the_page_stands_alone_and_keeps_output_as_text() {
    let workspace = Workspace::solved_by(ECHO);
    workspace
        .case("p/1", "a", "a")
        .case("p/<img src=x>", HOSTILE, "a")
        .case("p/3", "Yes", "YES");
    workspace
        .judge(&["--no-explain", "--html", "report.html"])
        .exits(1);
    let page = workspace.read("report.html");
    assert_eq!(
        [
            page.matches("<td class=\"AC\"").count(),
            page.matches("<td class=\"WA\"").count(),
            page.matches("<svg").count()
        ],
        [1, 2, 2]
    );
    for wanted in [
        "0 of 1 solution passed",
        "limit: 2000 ms",
        "&lt;script&gt;",
        r"\x00\xff\x1b",
        "<u>YES</u>",
        "ignore_case = true",
    ] {
        assert!(page.contains(wanted), "no {wanted}");
    }
    for unwanted in ["<script", "<img", "<link", "://", "\0", "\x1b"] {
        assert!(!page.contains(unwanted), "{unwanted}");
    }
}

#[test]
fn a_report_replaces_only_a_report() {
    let workspace = Workspace::solved_by(ECHO);
    workspace
        .case("p/1", "a", "a")
        .judge(&["--html", "solutions/p.rs"])
        .exits(2)
        .says("--force");
    assert_eq!(workspace.read("solutions/p.rs"), ECHO);
    workspace
        .write("old.html", "mine")
        .judge(&["--html", "old.html", "--force"])
        .exits(0);
    workspace.judge(&["--html", "old.html"]).exits(0);
}
