//! Tests that `--for atcoder` has AtCoder's flags and libraries, as far as the local tools allow.

use std::process::Command;

use crate::support::{Outcome, Workspace, has};

const FOR_ATCODER: [&str; 4] = ["bundle", "p", "--for", "atcoder"];
const FOR_KATTIS: [&str; 4] = ["bundle", "p", "--for", "kattis"];

fn printing_seven(file: &str, source: &str) -> Workspace {
    let workspace = Workspace::empty();
    workspace
        .write(&format!("solutions/{file}"), source)
        .case("p/1", "", "7");
    workspace
}

#[track_caller]
fn run_in(workspace: &Workspace, script: &str) {
    let run = Command::new("sh")
        .args(["-c", script])
        .current_dir(&workspace.root)
        .output();
    Outcome::from(run.unwrap()).exits(0);
}

#[test]
fn rust_has_the_atcoder_cfg() {
    let source = r#"fn main() { println!("{}", if cfg!(atcoder) { 7 } else { 0 }) }"#;
    let workspace = printing_seven("p.rs", source);
    workspace.judge(&FOR_ATCODER).exits(0);
    workspace.judge(&FOR_KATTIS).exits(1).says("got 0");
}

#[test]
fn python_has_long_integers_and_acl_cpp() {
    let source = "import acl_cpp\nprint(str(acl_cpp.N * 10 ** 5000)[0])";
    for (program, file) in [("python3", "p.py"), ("pypy3", "p.pypy")] {
        if has(program) {
            let workspace = printing_seven(file, source);
            workspace.write("solutions/acl_cpp/__init__.py", "N = 7");
            assert_eq!(workspace.judge(&FOR_ATCODER).exits(0).stdout, source);
        }
    }
}

#[test]
fn a_provided_package_may_be_reached_through_sys_path() {
    if has("python3") {
        let workspace = printing_seven("p.py", "");
        let folder = workspace.root.with_file_name("acl");
        let source =
            format!("import sys\nsys.path.append({folder:?})\nfrom atcoder.dsu import N\nprint(N)");
        workspace
            .write("solutions/p.py", &source)
            .write("../acl/atcoder/dsu.py", "N = 7");
        assert_eq!(workspace.judge(&FOR_ATCODER).exits(0).stdout, source);
    }
}

#[test]
fn the_compiler_gets_the_optional_flags_that_it_takes() {
    // GCC and Clang stop at a depth of 512 unless they are told otherwise.
    let deep = "#include <cstdio>\nconstexpr int f(int n) { return n ? f(n - 1) : 7; }\n\
        #ifdef ATCODER\nconstexpr\n#endif\nint n = f(900);\nint main() { printf(\"%d\", n); }";
    if !has("g++") {
        return;
    }
    let workspace = printing_seven("p.cpp", deep);
    workspace.judge(&FOR_ATCODER).exits(0);
    workspace.write(
        "judge.toml",
        "[judges.atcoder.cpp]\noptional_flags = ['-march=none-such']",
    );
    workspace
        .judge(&FOR_ATCODER)
        .exits(1)
        .says("f(900)")
        .never_says("none-such");
}

#[cfg(target_arch = "x86_64")]
#[test]
fn the_processors_own_instructions_need_no_pragma() {
    let source = "#include <stdio.h>\nint main() {\n#ifdef __SSE4_2__\nputs(\"7\");\n#endif\n}";
    for (compiler, file) in [("gcc", "p.c"), ("g++", "p.cpp")] {
        if has(compiler) {
            let workspace = printing_seven(file, source);
            workspace.judge(&FOR_ATCODER).exits(0);
            workspace.judge(&FOR_KATTIS).exits(1).says("WA");
        }
    }
}

#[test]
fn java_has_the_provided_packages_of_a_jar_and_no_others() {
    if !has("javac") {
        return;
    }
    let source = "import ac_library.*;\npublic class Main { public static void main(String[] a) { System.out.println(DSU.n()); } }";
    let workspace = printing_seven("p.java", source);
    workspace
        .write(
            "../far/ac_library/DSU.java",
            "package ac_library; public class DSU { public static int n() { return 7; } }",
        )
        .write(
            "../far/mine/DSU.java",
            "package mine; public class DSU { public static int n() { return 7; } }",
        );
    run_in(
        &workspace,
        "mkdir out && javac -d out ../far/*/*.java && jar cf ac_library.jar -C out .",
    );
    for flags in [
        "'-cp', 'ac_library.jar'",
        "'-cp', './*'",
        "'-cp', 'out'",
        "'-sourcepath', '../far'",
    ] {
        workspace.write("judge.toml", format!("[languages.java]\nflags = [{flags}]"));
        assert_eq!(
            workspace
                .judge(&FOR_ATCODER)
                .exits(0)
                .says("AC on 1 case")
                .stdout,
            source
        );
    }
    workspace.write(
        "judge.toml",
        "[languages.java]\nflags = ['-cp', 'ac_library.jar']",
    );
    workspace.write("solutions/p.java", source.replace("(DSU", "(mine.DSU"));
    workspace
        .judge(&FOR_ATCODER)
        .exits(1)
        .says("package mine does not exist");
}

#[test]
fn javascript_has_its_packages() {
    if has("node") {
        let workspace = printing_seven("p.js", "console.log(require('ac-library-js').N)");
        workspace.write("node_modules/ac-library-js/index.js", "exports.N = 7;");
        workspace.judge(&FOR_ATCODER).exits(0).says("AC on 1 case");
        workspace
            .judge(&FOR_KATTIS)
            .exits(2)
            .says("it imports `ac-library-js`");
    }
}

#[test]
fn a_provided_library_is_linked_and_may_lie_within_a_folder() {
    if has("gcc") {
        let source =
            "#include <deep/v3/n.h>\nint putchar(int);\nint main() { putchar(resolved()); }";
        let workspace = printing_seven("p.c", source);
        let settings = "[languages.c]\nflags = ['-I../far', '-lresolv']\n[judges.atcoder.c]\nprovides = ['deep/v3'";
        workspace.write("../far/deep/v3/n.h", "int inet_net_pton();\nint resolved(void) { int (*volatile f)() = inet_net_pton; return f ? '7' : '0'; }");
        workspace.write("judge.toml", format!("{settings}, 'resolv.h']"));
        assert_eq!(workspace.judge(&FOR_ATCODER).exits(0).stdout, source);
    }
}
