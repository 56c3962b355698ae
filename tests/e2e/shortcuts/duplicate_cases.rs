//! Tests that judging identical cases only once changes no result.

use super::{same_either_way, without_shortcuts};
use crate::support::{Workspace, has};

const SETTINGS: &str = "
groups.a.points = 30
groups.b.points = 70
groups.c.points = 10
cases.b.validator_args = ['strict']
cases.'c/upper'.ignore_case = true
expect.'wrong.py' = ['WA']
";

#[test]
fn judging_a_duplicate_case_once_changes_no_result() {
    if !has("python3") {
        return;
    }
    let workspace = Workspace::empty();
    let counts_its_runs = format!(
        "open({:?}, 'a').write('.')\nprint(input())",
        workspace.path("runs")
    );
    workspace
        .write("solutions/p.py", counts_its_runs)
        .write("solutions/p/wrong.py", "print(1)");
    workspace.write(
        "cases/p/validator.py",
        "import sys\nsys.exit('strict' in sys.argv and input() == '2')",
    );
    for group in ["a", "b", "c"] {
        workspace.case(&format!("p/{group}/one"), "1", "1").case(
            &format!("p/{group}/two"),
            "2",
            "2",
        );
        workspace.case(&format!("p/{group}/upper"), "x", "X");
        workspace.write(&format!("cases/p/{group}/unanswered.in"), "3");
    }
    workspace.settings(SETTINGS);
    let report = same_either_way(&workspace, &["--solution", "solutions/p/wrong.py", "p"]);
    report.verdicts("AC WA NA WA AC JE NA WA AC WA NA WA");
    same_either_way(&workspace, &["--fail-fast"]);

    workspace.write("runs", "").judge(&[]);
    let with = workspace.read("runs").len();
    without_shortcuts(workspace.write("runs", ""), &[]);
    assert_eq!((with, workspace.read("runs").len()), (10, 12));

    // The same points are too many for one group, partial marks in another and full in the third.
    workspace.write(
        "cases/p/checker.py",
        "import sys\nsys.stderr.write('points 30')\nsys.exit(7)",
    );
    for order in [[10, 30, 70], [70, 30, 10]] {
        let [a, b, c] = order;
        workspace.settings(&format!(
            "groups.a.points = {a}\ngroups.b.points = {b}\ngroups.c.points = {c}"
        ));
        let report = same_either_way(&workspace, &[]);
        assert!(report.field("verdict").contains(&"JE") && report.field("verdict").contains(&"AC"));
    }
}
