//! Tests that judging identical cases only once changes no result.

use super::{SHELL, same_either_way, without_shortcuts};
use crate::support::Workspace;

const SETTINGS: &str = "
groups.a.points = 30
groups.b.points = 70
groups.c.points = 10
cases.b.validator_args = ['strict']
cases.'c/upper'.ignore_case = true
expect.'wrong.sh' = ['WA']
";

#[test]
fn judging_a_duplicate_case_once_changes_no_result() {
    let workspace = Workspace::empty();
    let counts_its_runs = format!("printf . >> {:?}; cat", workspace.path("runs"));
    workspace
        .write("judge.toml", SHELL)
        .write("solutions/p.sh", counts_its_runs)
        .write("solutions/p/wrong.sh", "echo 1");
    workspace.write(
        "cases/p/validator.sh",
        r#"[ "$1" != strict ] || [ "$(cat)" != 2 ]"#,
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
    let report = same_either_way(&workspace, &["--solution", "solutions/p/wrong.sh", "p"]);
    report.verdicts("AC WA NA WA AC JE NA WA AC WA NA WA");
    same_either_way(&workspace, &["--fail-fast"]);

    workspace.write("runs", "").judge(&[]);
    let with = workspace.read("runs").len();
    without_shortcuts(workspace.write("runs", ""), &[]);
    assert_eq!((with, workspace.read("runs").len()), (10, 12));

    // The same points are too many for one group, partial marks in another and full in the third.
    workspace.write("cases/p/checker.sh", "printf 'points 30' >&2; exit 7");
    for order in [[10, 30, 70], [70, 30, 10]] {
        let [a, b, c] = order;
        workspace.settings(&format!(
            "groups.a.points = {a}\ngroups.b.points = {b}\ngroups.c.points = {c}"
        ));
        let report = same_either_way(&workspace, &[]);
        assert!(report.field("verdict").contains(&"JE") && report.field("verdict").contains(&"AC"));
    }
}
