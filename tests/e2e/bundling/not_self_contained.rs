//! Tests that a bundle which still needs the user's files is never reported as verified.

use crate::support::{Outcome, Workspace, has, rust};

/// The one case expects `7`, which the files in `../home/kit` hold. In a source, `KIT` is that
/// folder.
fn with_kit(extension: &str, source: &str) -> Workspace {
    let workspace = Workspace::empty();
    let home = workspace.root.with_file_name("home");
    workspace
        .write("../home/kit/seven.py", "N = 7\n")
        .write("../home/kit/seven.js", "exports.N = 7;\n")
        .write("../home/kit/seven.txt", "7")
        .write("seven.txt", "7")
        .write(
            &format!("solutions/p.{extension}"),
            source.replace("KIT", home.join("kit").to_str().unwrap()),
        )
        .case("p/1", "", "7");
    workspace
}

#[track_caller]
fn passes_only_unbundled(workspace: &Workspace) -> Outcome {
    workspace.report().exits(0);
    let outcome = workspace.judge(&["bundle", "p"]);
    assert_eq!(
        outcome.exits(1).never_says("absent-on-the-judge").stdout,
        ""
    );
    outcome
}

fn pythons() -> Vec<&'static str> {
    let all = [("python3", "py"), ("pypy3", "pypy")].into_iter();
    all.filter(|(program, _)| has(program))
        .map(|(_, extension)| extension)
        .collect()
}

#[test]
fn python_cannot_load_the_users_code_by_any_path() {
    let routes = [
        "exec(open(path).read())",
        "import pathlib; exec(pathlib.Path(path).read_text())",
        "import io; exec(io.FileIO(path).read())",
        "import os; exec(os.read(os.open(path, os.O_RDONLY), 99))",
        "import runpy; N = runpy.run_path(path)['N']",
        "import importlib.util as u; s = u.spec_from_file_location('m', path); m = u.module_from_spec(s); s.loader.exec_module(m); N = m.N",
        "import sys; sys.path.append(path[:-9]); N = __import__('sev' + 'en').N",
        "import json; json.__path__.append(path[:-9]); from json.seven import N",
    ];
    for extension in pythons() {
        for route in routes {
            // No search of the text can find a path that is spelt like this.
            let source = format!("path = '!KIT/seven.py'[1:]\n{route}\nprint(N)\n");
            passes_only_unbundled(&with_kit(extension, &source)).never_says("hide_files");
        }
        passes_only_unbundled(&with_kit(
            extension,
            "exec(open('KIT/seven.py').read())\nprint(N)",
        ))
        .says("/home/kit/seven.py, which an online judge does not have");
    }
}

#[test]
fn python_keeps_its_own_files_and_sees_the_users_as_absent() {
    let source = "import io, os, pathlib, sys, tempfile\n\
        assert isinstance(io.FileIO(0, closefd=False), io.FileIO) and open('/dev/stdin').read() == ''\n\
        with tempfile.TemporaryDirectory() as folder:\n\
        \x20   own = pathlib.Path(folder, 'n').resolve(); own.write_text('7'); n = own.read_text()\n\
        print(0 if os.path.exists('!KIT/seven.txt'[1:]) else n)\n";
    for extension in pythons() {
        with_kit(extension, source)
            .judge(&["bundle", "p"])
            .exits(0)
            .says("AC on 1 case");
    }
}

#[test]
fn no_other_language_can_read_the_users_files() {
    let c = "#include <stdio.h>\nint main() { putchar(getc(fopen(\"KIT/seven.txt\", \"r\"))); }";
    let in_rust = rust(r#"print!("{}", std::fs::read_to_string("KIT/seven.txt").unwrap())"#);
    let java = "public class Main { public static void main(String[] a) throws Exception { System.out.println((char) new java.io.FileReader(\"KIT/seven.txt\").read()); } }";
    let go = "package main\nimport \"os\"\nfunc main() { b, _ := os.ReadFile(\"KIT\" + \"/seven.txt\"); os.Stdout.Write(b) }";
    let script = "const kit = 'KIT'; console.log(require(kit + '/seven.js').N)";
    for (compiler, extension, source) in [
        ("gcc", "c", c),
        ("rustc", "rs", &in_rust),
        ("javac", "java", java),
        ("go", "go", go),
        ("node", "js", script),
    ] {
        if has(compiler) {
            passes_only_unbundled(&with_kit(extension, source))
                .says("it needs /")
                .says("/home/kit");
        }
    }
}

#[test]
fn neither_the_home_folder_nor_the_workspace_is_in_reach() {
    if has("gcc") {
        let at_home = "#include <stdlib.h>\nint main() { return system(\"cat ~/kit/seven.txt\"); }";
        let workspace = with_kit("c", at_home);
        let home = workspace.path("../home");
        passes_only_unbundled(&workspace.with_variable("HOME", home));

        let embeds = r#"asm(".data\nn: .incbin \"seven.txt\"\n.text"); extern char n asm("n"); int putchar(int); int main() { putchar(n); }"#;
        passes_only_unbundled(&with_kit("c", embeds)).says("it needs seven.txt");
    }
    if has("node") {
        let workspace = with_kit("js", "const name = 'seven'; console.log(require(name).N)");
        passes_only_unbundled(workspace.write("node_modules/seven.js", "exports.N = 7;"));
    }
}

#[test]
fn a_path_that_no_case_needs_is_pointed_out() {
    if has("gcc") {
        let source = "#include <stdio.h>\nint main() {\nif (fopen(\"KIT/seven.txt\", \"r\")) return 1;\nputs(\"7\"); }";
        let workspace = with_kit("c", source);
        let outcome = workspace.judge(&["bundle", "p"]);
        outcome
            .exits(0)
            .says("AC on 1 case")
            .says("another input may need it");
        assert_eq!(outcome.stdout, workspace.read("solutions/p.c"));
    }
    if has("python3") {
        let workspace = with_kit(
            "py",
            "def rarely():\n    exec(open('KIT/seven.py').read())\nprint(7)",
        );
        for depth in ["cases", "compile"] {
            let outcome = workspace.judge(&["bundle", "p", "--submit", "--verify", depth]);
            outcome
                .exits(1)
                .says("warning: it names")
                .says("Nothing was submitted")
                .never_says("✓");
        }
    }
}
