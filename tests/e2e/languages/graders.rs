//! Tests of solutions that are only functions. The problem supplies a *grader*, which has `main`.

use crate::support::{Workspace, has};

/// The programs of one language.
struct Sample {
    compiler: &'static str,
    extension: &'static str,
    grader: &'static str,
    /// This solution has the function that the grader calls.
    solution: &'static str,
    /// This solution has a `main` of its own, and so needs no grader.
    standalone: &'static str,
}

const SAMPLES: [Sample; 7] = [
    Sample {
        compiler: "rustc",
        extension: "rs",
        grader: r#"mod p; fn main() { println!("{}", p::twice(21)) }"#,
        solution: "pub fn twice(n: i32) -> i32 { 2 * n }",
        standalone: r#"fn main() { println!("42") }"#,
    },
    Sample {
        compiler: "gcc",
        extension: "c",
        grader: "#include <stdio.h>\n#include \"task.h\"\nint main() { printf(\"%d\", twice(21)); }",
        solution: "#include \"task.h\"\n// no main() here\nint twice(int n) { return 2 * n; }",
        standalone: "#include <stdio.h>\nint main() { puts(\"42\"); }",
    },
    Sample {
        compiler: "g++",
        extension: "cpp",
        grader: "#include <cstdio>\n#include \"task.h\"\nint main() { printf(\"%d\", twice(21)); }",
        solution: "#include \"task.h\"\nint twice(int n) { return 2 * n; }",
        standalone: "#include <cstdio>\nsigned main() { puts(\"42\"); }",
    },
    Sample {
        compiler: "python3",
        extension: "py",
        grader: "from p import twice\nprint(twice(21))",
        solution: "def twice(n):\n    return 2 * n",
        standalone: "print(42)",
    },
    Sample {
        compiler: "javac",
        extension: "java",
        grader: "public class grader { public static void main(String[] a) { System.out.println(p.twice(21)); } }",
        solution: "public class p { static int twice(int n) { return 2 * n; } }",
        standalone: "class Alone { public static void main(String[] a) { System.out.println(42); } }",
    },
    Sample {
        compiler: "go",
        extension: "go",
        grader: "package main\nimport \"fmt\"\nfunc main() { fmt.Println(twice(21)) }",
        solution: "package main\nfunc twice(n int) int { return 2 * n }",
        standalone: "package main\nimport \"fmt\"\nfunc main() { fmt.Println(42) }",
    },
    Sample {
        compiler: "node",
        extension: "js",
        grader: "console.log(require('./p').twice(21))",
        solution: "exports.twice = n => 2 * n",
        standalone: "console.log(42)",
    },
];

fn with_grader(sample: &Sample) -> Workspace {
    let Sample {
        extension,
        grader,
        solution,
        ..
    } = sample;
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
    for sample in SAMPLES.iter().filter(|sample| has(sample.compiler)) {
        let Sample {
            extension,
            grader,
            standalone,
            ..
        } = sample;
        let workspace = with_grader(sample);
        workspace.write(&format!("solutions/p/alone.{extension}"), standalone);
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
    for sample in SAMPLES.iter().filter(|sample| has(sample.compiler)) {
        let Sample {
            extension,
            solution,
            ..
        } = *sample;
        let workspace = with_grader(sample);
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
