//! Tests of `judge bundle` on Python's modules and Java's classes.

use std::process::Command;

use crate::support::{Outcome, Workspace, has};

fn with_files(files: &[(&str, &str)], prints: &str) -> Workspace {
    let workspace = Workspace::empty();
    for (name, text) in files {
        workspace.write(&format!("solutions/{name}"), text);
    }
    workspace.case("p/1", "", prints);
    workspace
}

/// Bundles `p`, and runs the result as `file` with nothing but `command`.
#[track_caller]
fn runs_alone(workspace: &Workspace, flags: &[&str], (file, command): (&str, &str)) -> String {
    let outcome = workspace.judge(&[&["bundle", "p"], flags].concat());
    let alone = Workspace::empty();
    alone.write(file, &outcome.exits(0).says("AC on 1 case").stdout);
    let run = Command::new("sh")
        .args(["-c", command])
        .current_dir(&alone.root)
        .output();
    assert_eq!(
        Outcome::from(run.unwrap()).exits(0).stdout.trim(),
        workspace.read("cases/p/1.out").trim()
    );
    outcome.stdout
}

const PYTHON: (&str, &str) = ("main.py", "python3 -I main.py");
const JAVA: (&str, &str) = ("Main.java", "javac Main.java && java Main");

#[test]
fn python_modules_keep_their_names_their_namespaces_and_their_text() {
    let tree = "from __future__ import annotations\nfrom . import base\nfrom ..text import QUOTES\nN = base.N + 1  # A remark.\nif __name__ == '__main__':\n    import unittest_only\n";
    let files = [
        (
            "p.py",
            "\u{feff}'''Docs.'''\r\nfrom __future__ import annotations\r\nimport lib.graph.tree as t, plain.leaf\r\nfrom lib import *\r\nN = 0\r\ndef main():\r\n    import late\r\n    print(__name__, t.__name__, t.N, N, t.QUOTES, starred.N, plain.leaf.N, late.N)\r\nmain()",
        ),
        ("lib/__init__.py", "__all__ = ['starred']"),
        ("lib/starred.py", "N = 4"),
        ("lib/unused.py", "never = 1"),
        (
            "lib/text.py",
            "QUOTES = '''\\\\''' + \"\"\"\\n\"\"\".strip() + 'é'",
        ),
        ("lib/graph/__init__.py", ""),
        (
            "lib/graph/base.py",
            "\"\"\"Long docs.\"\"\"\nN = 1\ndef draw():\n    import matplotlib",
        ),
        ("lib/graph/tree.py", tree),
        ("plain/leaf.py", "N = 5"),
        ("late.py", "N = 6"),
        ("unittest_only.py", "never = 2"),
    ];
    if has("python3") {
        let workspace = with_files(&files, "__main__ lib.graph.tree 2 0 \\é 4 5 6");
        let text = runs_alone(&workspace, &[], PYTHON);
        assert!(text.contains(tree) && !text.contains("never"), "{text}");
        workspace.write(
            "judge.toml",
            format!("[judges.tight]\nsize_limit = {}", text.len() - 1),
        );
        assert!(!runs_alone(&workspace, &["--for", "tight"], PYTHON).contains("Long docs"));
    }
}

#[test]
fn python_is_followed_along_the_users_paths_and_verified_without_them() {
    if !has("python3") {
        return;
    }
    let workspace = with_files(
        &[(
            "p.py",
            "import sys\nsys.path.append('../near')\nimport far\nprint(far.N)",
        )],
        "1",
    );
    workspace.write("../far/far.py", "N = 1");
    let far = workspace.path("../far");
    let workspace = workspace.with_variable("PYTHONPATH", &far);
    runs_alone(&workspace, &[], PYTHON);

    let hidden = format!("import sys\nsys.path.append({far:?})\nprint(__import__('f' + 'ar').N)");
    workspace
        .write("solutions/p.py", hidden)
        .judge(&["bundle", "p"])
        .exits(1)
        .says("No module named 'far'");
    workspace
        .write("solutions/p.py", "import far\nprint(far.N)")
        .write("judge.toml", "[judges.rich]\nprovides = ['far']");
    assert_eq!(
        workspace
            .judge(&["bundle", "p", "--for", "rich"])
            .exits(0)
            .stdout,
        "import far\nprint(far.N)"
    );
}

#[test]
fn a_python_module_that_is_only_tried_is_inlined_if_it_is_needed() {
    let source = "try:\n    from debug import N\nexcept ImportError:\n    N = 1\nprint(N)";
    if has("python3") {
        let workspace = with_files(&[("p.py", source), ("debug.py", "N = 2")], "1");
        assert_eq!(runs_alone(&workspace, &[], PYTHON), source);
        workspace
            .case("p/1", "", "2")
            .judge(&["bundle", "p"])
            .exits(0)
            .says("N = 2")
            .says("fails without");
    }
}

#[test]
fn java_classes_come_from_any_package_and_the_main_one_takes_the_judges_name() {
    let main = "package contest;\nimport java.util.*;\nimport lib.a.Pair;\nimport lib.a.Box.Inner;\nimport lib.b.*;\nimport static lib.b.Util.*;\n\
        public class Solver {\n  static Solver made = new Solver();\n  static int half(int MOD) { return MOD / 2; }\n\
          public static void main(String[] x) {\n    List<Integer> list = new ArrayList<>();\n    boolean[] none = flags(0);\n\
            System.out.println(new Pair().n + \" \" + new lib.b.Pair().n + \" \" + Inner.N + \" \" + gcd(MOD, 21) + \" \" + half(8) + \" \" + Main.N + \" Solver \" + Math.abs(-1));\n  }\n}\n";
    let files = [
        ("p.java", main),
        (
            "lib/a/Pair.java",
            "package lib.a;\npublic class Pair { public int n = Math.N + List.N; }",
        ),
        (
            "lib/a/Math.java",
            "package lib.a;\nclass Math { static int N = 1; }",
        ),
        (
            "lib/a/List.java",
            "package lib.a;\nclass List { static int N = 0; }",
        ),
        (
            "lib/a/Box.java",
            "\npackage lib.a;\r\n/** A remark. */\r\npublic\tfinal class Box { public static class Inner { public static int N = 3; } }",
        ),
        (
            "lib/a/Unused.java",
            "package lib.a;\npublic class Unused {}",
        ),
        (
            "lib/b/Pair.java",
            "package lib.b;\nimport java.math.BigInteger;\npublic class Pair { public int n = BigInteger.valueOf(2).intValue(); }",
        ),
        (
            "lib/b/Main.java",
            "package lib.b;\npublic class Main { public static int N = 5; }",
        ),
        (
            "lib/b/Util.java",
            "package lib.b;\npublic class Util { public static final int ONE = 1, MOD = 7;\n\
            public static boolean[] flags(int n) { return new boolean[n]; }\npublic static int gcd(int a, int b) { return b == 0 ? a : gcd(b, a % b); } }",
        ),
    ];
    if has("javac") {
        let workspace = with_files(&files, "1 2 3 7 4 5 Solver 1");
        let text = runs_alone(&workspace, &["--for", "atcoder"], JAVA);
        assert!(
            !text.contains("Unused") && text.contains("A remark"),
            "{text}"
        );
        workspace.write(
            "judge.toml",
            format!("[judges.tight]\nsize_limit = {}", text.len() - 20),
        );
        let own = ("Solver.java", "javac Solver.java && java Solver");
        assert!(!runs_alone(&workspace, &["--for", "tight"], own).contains("A remark"));
    }
}

#[test]
fn an_unrelated_java_file_of_the_same_class_name_is_no_import() {
    let source = "public class Main { public static void main(String[] a) { System.out.println(Edge.N); } }\nclass Edge { static int N = 1; }";
    let others = [
        (
            "Main.java",
            "public class Main { public static void main(String[] a) {} }",
        ),
        ("Edge.java", "class Edge { int unrelated; }"),
    ];
    if has("javac") {
        let workspace = with_files(&[("p.java", source), others[0], others[1]], "1");
        assert_eq!(runs_alone(&workspace, &["--for", "atcoder"], JAVA), source);
        workspace
            .write("solutions/p.java", "class Main { public static void main(String[] a) { System.out.println(Graph.N); } }")
            .write("solutions/Graph.java", "class Graph { static int N = Edge.N; }\nclass Edge { static int N = 1; }");
        assert!(!runs_alone(&workspace, &[], JAVA).contains("unrelated"));
    }
}

#[test]
fn java_is_followed_along_a_source_path_and_a_compiled_library_is_named() {
    if !has("javac") {
        return;
    }
    let source = "import far.Far;\nclass Main { public static void main(String[] a) { System.out.println(Far.N); } }";
    let workspace = with_files(&[("p.java", source)], "1");
    workspace
        .write(
            "../lib/far/Far.java",
            "package far;\npublic class Far { public static final int N = 1; }",
        )
        .write(
            "judge.toml",
            "[languages.java]\nflags = ['-sourcepath', '../lib']",
        );
    runs_alone(&workspace, &[], JAVA);
    assert!(
        Command::new("javac")
            .arg(workspace.path("../lib/far/Far.java"))
            .status()
            .unwrap()
            .success()
    );
    workspace
        .write("judge.toml", "[languages.java]\nflags = ['-cp', '../lib']")
        .judge(&[])
        .exits(0);
    workspace
        .judge(&["bundle", "p"])
        .exits(2)
        .says("solutions/p.java:1: `far.Far` is not among your libraries");
}

#[test]
fn a_python_package_may_add_folders_to_its_path() {
    let here = "os.path.dirname(__file__)";
    for (extension, folder) in [
        (
            format!(
                "for name in ('graphs', 'sums'):\n    __path__.append(os.path.join({here}, name))"
            ),
            "kit/sums",
        ),
        (
            "__path__.append(__path__[0] + '/deep/sums')".to_owned(),
            "kit/deep/sums",
        ),
        (
            format!("__path__ += [os.path.join({here}, '..', 'beside')]"),
            "beside",
        ),
        (format!("__path__ += glob.glob({here} + '/*')"), "kit/more"),
    ] {
        let start = format!("import glob, os\n{extension}\n");
        let module = format!("{folder}/twice.py");
        let files = [
            ("p.py", "from kit.twice import N\nprint(N)"),
            ("kit/__init__.py", start.as_str()),
            ("kit/graphs/unused.py", "never = 1"),
            ("kit/one.py", "ONE = 1"),
            (module.as_str(), "from .one import ONE\nN = 2 * ONE"),
        ];
        if has("python3") {
            assert!(!runs_alone(&with_files(&files, "2"), &[], PYTHON).contains("never"));
        }
    }
}
