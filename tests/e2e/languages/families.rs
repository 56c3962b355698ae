//! Tests that a language which `judge.toml` adds behaves like the built-in one of its family.

use crate::support::{Workspace, has};

const OVERFLOWS: &str = "#include <cstdio>\n#include \"square.h\"\n\
    int main() { int n; scanf(\"%d\", &n); printf(\"%d %ld\\n\", square(n), __cplusplus); }\n";

fn builds_explains_and_bundles(language: &str, file: &str) {
    let workspace = Workspace::empty();
    workspace
        .write("judge.toml", format!("[languages.cpp17]\n{language}"))
        .write(&format!("solutions/{file}"), OVERFLOWS)
        .write(
            "solutions/square.h",
            "inline int square(int n) { return n * n; }\n",
        )
        .case("p/1", "3", "9 201703");
    workspace
        .judge(&["bundle", "p"])
        .exits(0)
        .says("return n * n")
        .says("AC on 1 case");
    workspace.case("p/2", "100000", "10000000000 201703");
    workspace
        .json(&[])
        .verdicts("AC WA")
        .hint(1, "overflow at solutions/square.h:1");
}

#[test]
fn a_language_joins_the_family_of_its_extension() {
    if has("g++") {
        builds_explains_and_bundles("extensions = ['cpp']\nflags = ['-std=c++17']", "p.cpp");
    }
}

#[test]
fn a_language_with_commands_of_its_own_is_still_kin() {
    let language = "extensions = ['c17']\nfamily = 'cpp'\nrun = ['{binary}']\n\
        compile = ['g++', '-std=c++17', '-MD', '-MF', '{deps}', '-o', '{binary}', '-xc++', '{source}']";
    if has("g++") {
        builds_explains_and_bundles(language, "p.c17");
    }
}

#[test]
fn another_python_crashes_and_bundles_as_python() {
    if !has("python3") {
        return;
    }
    let workspace = Workspace::empty();
    workspace
        .write(
            "judge.toml",
            "[languages.pypy]\nextensions = ['py']\ncompile = ['python3', '-c', '']\nrun = ['python3', '{source}']",
        )
        .write("solutions/helper.py", "")
        .write("solutions/p.py", "import helper\n1 / 0\n")
        .case("p/1", "", "");
    workspace.json(&["p"]).verdicts("RE").message(
        0,
        "ZeroDivisionError: division by zero, at solutions/p.py:2",
    );
    workspace
        .judge(&["bundle", "p"])
        .exits(1)
        .says("ZeroDivisionError");
    workspace
        .judge(&["bundle", "p", "--verify", "compile"])
        .exits(0)
        .says("\"helper.py\"");
}

#[test]
fn an_unknown_family_gets_a_suggestion() {
    let workspace = Workspace::solved_by("");
    workspace.write(
        "judge.toml",
        "[languages.x]\nextensions = ['x']\nfamily = 'pyton'",
    );
    workspace
        .judge(&[])
        .exits(2)
        .says("judge.toml:3")
        .says("did you mean `python`?");
}
