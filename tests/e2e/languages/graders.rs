//! Solutions that are functions, which the problem's grader calls.

use crate::support::{Workspace, has};

/// The compiler, the extension, the grader, a solution for it, and one that stands alone.
const LANGUAGES: [[&str; 5]; 7] = [
    [
        "rustc",
        "rs",
        r#"mod p; fn main() { println!("{}", p::twice(21)) }"#,
        "pub fn twice(n: i32) -> i32 { 2 * n }",
        r#"fn main() { println!("42") }"#,
    ],
    [
        "gcc",
        "c",
        "#include <stdio.h>\n#include \"task.h\"\nint main() { printf(\"%d\", twice(21)); }",
        "#include \"task.h\"\n// no main() here\nint twice(int n) { return 2 * n; }",
        "#include <stdio.h>\nint main() { puts(\"42\"); }",
    ],
    [
        "g++",
        "cpp",
        "#include <cstdio>\n#include \"task.h\"\nint main() { printf(\"%d\", twice(21)); }",
        "#include \"task.h\"\nint twice(int n) { return 2 * n; }",
        "#include <cstdio>\nsigned main() { puts(\"42\"); }",
    ],
    [
        "python3",
        "py",
        "from p import twice\nprint(twice(21))",
        "def twice(n):\n    return 2 * n",
        "print(42)",
    ],
    [
        "javac",
        "java",
        "public class grader { public static void main(String[] a) { System.out.println(p.twice(21)); } }",
        "public class p { static int twice(int n) { return 2 * n; } }",
        "class Alone { public static void main(String[] a) { System.out.println(42); } }",
    ],
    [
        "go",
        "go",
        "package main\nimport \"fmt\"\nfunc main() { fmt.Println(twice(21)) }",
        "package main\nfunc twice(n int) int { return 2 * n }",
        "package main\nimport \"fmt\"\nfunc main() { fmt.Println(42) }",
    ],
    [
        "node",
        "js",
        "console.log(require('./p').twice(21))",
        "exports.twice = n => 2 * n",
        "console.log(42)",
    ],
];

fn with_grader([_, extension, grader, solution, _]: [&str; 5]) -> Workspace {
    let workspace = Workspace::empty();
    workspace
        .write(&format!("cases/p/grader.{extension}"), grader)
        .case("p/1", "", "42");
    workspace.write("cases/p/task.h", "int twice(int n);\n");
    workspace.write(&format!("solutions/p.{extension}"), solution);
    workspace
}

#[test]
fn a_grader_drives_the_solutions_that_have_no_main() {
    for row @ [_, extension, grader, _, alone] in LANGUAGES.into_iter().filter(|row| has(row[0])) {
        let workspace = with_grader(row);
        workspace.write(&format!("solutions/p/alone.{extension}"), alone);
        workspace.report().exits(0).solution_verdicts("AC AC");
        workspace.write(
            &format!("cases/p/grader.{extension}"),
            grader.replace("21", "22"),
        );
        workspace.report().solution_verdicts("WA AC");
    }
}

#[test]
fn a_bundle_is_verified_with_the_grader_and_leaves_it_out() {
    for row @ [_, extension, _, solution, _] in LANGUAGES.into_iter().filter(|row| has(row[0])) {
        let workspace = with_grader(row);
        assert_eq!(
            workspace.judge(&["bundle", "p"]).exits(0).says("AC").stdout,
            solution
        );
        workspace.write(
            &format!("solutions/p.{extension}"),
            solution.replace("2 * n", "3 * n"),
        );
        workspace.judge(&["bundle", "p"]).exits(1).says("WA");
    }
}
