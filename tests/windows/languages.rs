//! Tests of GCC and Python as they are installed on Windows.

use crate::support::{Workspace, has};
use crate::{c_program, solved_in_c};

#[test]
fn c_gets_its_stack_and_its_crashes_are_explained() {
    let body = r#"int n; scanf("%d", &n); if (n == 1) assert(n > 1); if (n == 2) { volatile char big[50 << 20]; big[0] = 1; n *= big[0]; }
        printf("%d\n", n * 1000000 / (n - 3));"#;
    let Some(workspace) = solved_in_c(body) else {
        return;
    };
    workspace
        .case("p/1", "1", "")
        .case("p/2", "2", "-2000000")
        .case("p/3", "3", "");
    let report = workspace.report();
    report
        .verdicts("RE AC RE")
        .message(0, "solutions/p.c:6: Assertion `n > 1' failed");
    report.message(2, "0xC0000094 (an integer division by zero)");

    workspace.case("p/4", "5000", "1000600");
    workspace
        .judge(&["p", "--case", "4"])
        .exits(1)
        .says("overflow at solutions/p.c:7");
    workspace
        .judge(&["p", "--case", "4", "--debug"])
        .says("RE")
        .says("solutions/p.c:7");
}

#[test]
fn cpp_follows_its_headers_and_names_an_exception() {
    let Some(workspace) = solved_in_c("") else {
        return;
    };
    let source = "#include <cstdio>\n#include \"library/value.h\"\nint main() { if (VALUE > 1) throw 5; puts(\"ok\"); }";
    workspace
        .remove("solutions/p.c")
        .write("solutions/p.cpp", source)
        .case("p/1", "", "ok");
    workspace
        .write("solutions/library/value.h", "#define VALUE 1\r\n")
        .report()
        .verdicts("AC");
    workspace.rewrite_unnoticeably("solutions/library/value.h", "#define VALUE 2\r\n");
    workspace
        .report()
        .verdicts("RE")
        .message(0, "uncaught 'int'");
}

#[test]
fn the_standard_header_is_precompiled_in_the_background_and_may_be_included_twice() {
    let Some(workspace) = solved_in_c("") else {
        return;
    };
    let source = "#include <bits/stdc++.h>\nint main() { puts(\"ok\"); }";
    workspace
        .remove("solutions/p.c")
        .write("solutions/p.cpp", source)
        .case("p/1", "", "ok");
    let home = Workspace::empty();
    let workspace = workspace.with_variable("LOCALAPPDATA", &home.root);
    workspace.judge(&[]).exits(0).says("in the background");
    home.wait_for_headers(2);
    workspace.write(
        "solutions/p.cpp",
        format!("#include <bits/stdc++.h>\n{source}"),
    );
    workspace
        .judge(&[])
        .exits(0)
        .never_says("in the background");
}

#[test]
fn a_programs_crlf_passes_even_an_exact_comparison() {
    let body = r#"for (int i = 0; i < 40000; i++) puts("a"); printf("b\r");"#;
    let Some(workspace) = solved_in_c(body) else {
        return;
    };
    let answer = |line: &str, end: &str| line.repeat(40_000) + end;
    workspace
        .case("p/1", "", answer("a\n", "b\r"))
        .case("p/2", "", answer("a\r\n", "b\r"));
    workspace
        .case("p/3", "", answer("a\n", "b"))
        .settings("compare = 'exact'");
    workspace.report().verdicts("AC AC WA");

    workspace.write(
        "solutions/p.c",
        c_program(&format!("freopen(\"o.txt\", \"w\", stdout); {body}")),
    );
    workspace
        .settings("compare = 'exact'\noutput_file = 'o.txt'")
        .report()
        .verdicts("AC AC WA");
}

#[test]
fn python_is_found_behind_a_stand_in_and_speaks_utf8() {
    if !has("python") {
        return;
    }
    let workspace = Workspace::named("задача 1");
    let python = std::env::split_paths(&std::env::var_os("PATH").unwrap())
        .map(|folder| folder.join("python.exe"))
        .find(|file| file.is_file());
    let launcher = format!(
        "@shift\r\n@\"{}\" %1 %2 %3 %4 %5\r\n",
        python.unwrap().display()
    );
    // The first two fail as the Microsoft Store's stubs do. The third acts as the `py` launcher.
    workspace
        .write("bin/python.bat", "@exit 9009")
        .write("bin/python3.bat", "@exit 9009")
        .write("bin/py.bat", launcher);
    let path = std::env::join_paths(
        [workspace.path("bin")]
            .into_iter()
            .chain(std::env::split_paths(&std::env::var_os("PATH").unwrap())),
    );
    let workspace = workspace.with_variable("PATH", path.unwrap());
    workspace.write(
        "solutions/p.py",
        "from library.loud import shout\nprint(shout(input()))\n",
    );
    workspace.write(
        "solutions/library/loud.py",
        "def shout(word):\n    return word.upper() + word[1]\n",
    );
    workspace.case("p/1", "да", "ДАа").case("p/2", "я", "");
    let report = workspace.report();
    report
        .verdicts("AC RE")
        .message(1, "IndexError")
        .message(1, "at solutions/library/loud.py:2");
    report.outcome.never_says("\\\\").never_says("\\r");
    workspace
        .remove("bin/py.bat")
        .judge(&[])
        .exits(2)
        .says("cannot find `python3`");
}
