//! Tests that a checker from Polygon keeps its points and its resource files.

use super::scores;
use crate::importing::packages::with_package;
use crate::support::{ECHO, Workspace, has, rust};

/// This checker awards the output as points, as testlib's `quitp` would.
const GIVES_POINTS: &str = r#"eprintln!("points {}", file(2)); exit(7)"#;

/// The two tests hold the points that the main solution gets on them.
fn imported(judging: &str, testset: &str, inputs: [&str; 2], other: &str) -> Workspace {
    let problem = format!(
        r#"<problem short-name="p"><judging {judging}><testset name="tests">{testset}</testset></judging>
        <assets><checker type="testlib"><source path="check.rs"/></checker><solutions>
        <solution tag="main"><source path="main.rs"/></solution>
        <solution tag="rejected"><source path="other.rs"/></solution></solutions></assets></problem>"#
    );
    let workspace = with_package(&[
        ("problem.xml", &problem),
        ("tests/01", inputs[0]),
        ("tests/02", inputs[1]),
        ("check.rs", &rust(GIVES_POINTS)),
        ("main.rs", ECHO),
        ("other.rs", &rust(&format!(r#"println!("{{}}", {other})"#))),
    ]);
    workspace.judge(&["import", "../p"]).exits(0);
    workspace
}

#[test]
fn a_complete_group_earns_its_worst_tests_share() {
    let testset = r#"<tests><test group="1" points="60"/><test group="1" points="0"/></tests>
        <groups><group name="1" points="60" points-policy="complete-group"/></groups>"#;
    let percent = r#"treat-points-from-checker-as-percent="true""#;
    assert_eq!(
        scores(&imported(percent, testset, ["100", "100"], "50")),
        [60.0, 30.0]
    );
    assert_eq!(
        scores(&imported("", testset, ["60", "60"], "50")),
        [60.0, 50.0]
    );
}

#[test]
fn no_points_are_full_marks_only_on_a_test_that_is_worth_none() {
    let testset = r#"<tests><test group="0" points="0"/><test group="1" points="100"/></tests>
        <groups><group name="0" points-policy="each-test"/><group name="1" points-policy="each-test">
        <dependencies><dependency group="0"/></dependencies></group></groups>"#;
    let workspace = imported("", testset, ["0", "100"], "0");
    workspace.report().exits(0).verdicts("AC AC AC WA");
    assert_eq!(scores(&workspace), [100.0, 0.0]);
}

#[test]
fn a_checker_finds_the_modules_sources_and_data_that_it_names() {
    let python =
        "import sys, helper\nsys.exit(helper.wanted() != open(sys.argv[2]).read().strip())";
    let helper = "def wanted(): return open('wanted.txt').read()";
    let cpp = "#include \"status.cpp\"\nint main() { return status(); }";
    for (compiler, name, checker) in [("python3", "check.py", python), ("g++", "check.cpp", cpp)] {
        if !has(compiler) {
            continue;
        }
        let problem = format!(
            r#"<problem short-name="p"><judging><testset><tests><test/></tests></testset></judging>
            <files><resources><file path="files/helper.py"/><file path="files/wanted.txt"/>
            <file path="files/status.cpp"/><file path="files/olymp.sty"/></resources></files>
            <assets><checker><source path="files/{name}"/></checker>
            <solutions><solution tag="main"><source path="a.rs"/></solution></solutions></assets></problem>"#
        );
        let workspace = with_package(&[
            ("problem.xml", &problem),
            ("tests/01", "yes"),
            ("tests/01.a", "unused"),
            (&format!("files/{name}"), checker),
            ("files/helper.py", helper),
            ("files/wanted.txt", "yes"),
            ("files/status.cpp", "int status() { return 0; }"),
            ("files/olymp.sty", ""),
            ("a.rs", ECHO),
        ]);
        workspace.judge(&["import", "../p"]).exits(0);
        workspace.report().exits(0).verdicts("AC");
        assert!(!workspace.files("cases").concat().contains("olymp.sty"));
    }
}
