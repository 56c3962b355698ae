//! Tests that a bundle is made and verified as its online judge would build it.

use super::basics::bundled;
use crate::support::{ECHO, Workspace, has, rust};

fn in_cpp(source: &str) -> Option<Workspace> {
    if !has("g++") {
        return None;
    }
    let workspace = Workspace::empty();
    workspace.write("solutions/p.cpp", format!("#include <cstdio>\n{source}"));
    Some(workspace)
}

#[test]
fn includes_are_decided_without_the_users_defines_and_found_by_their_search_paths() {
    let source = "#ifdef LOCAL\n#include \"loud.h\"\n#else\n#include <quiet.h>\n#endif\n#include <far.h>\nint main() { printf(\"%d\", N + far()); }";
    let Some(workspace) = in_cpp(source) else {
        return;
    };
    workspace
        .write(
            "judge.toml",
            "[languages.cpp]\nflags = ['-DLOCAL', '-I../near']",
        )
        .write("solutions/loud.h", "#define N 100")
        .write("../near/quiet.h", "#define N 1")
        .write("../far/far.h", "int far() { return 2; }");
    let far = workspace.path("../far");
    let text = bundled(&workspace.with_variable("CPATH", far), &[], "3");
    assert!(!text.contains("100"), "{text}");
}

#[test]
fn nothing_of_the_users_own_helps_a_bundle_to_pass() {
    let Some(workspace) = in_cpp("int main() { printf(\"%d\", N); }") else {
        return;
    };
    workspace.case("p/1", "", "1").write("n.h", "#define N 1");
    for flags in ["'-DN=1'", "'-include', 'n.h'"] {
        workspace.write("judge.toml", format!("[languages.cpp]\nflags = [{flags}]"));
        workspace.judge(&[]).exits(0);
        workspace
            .judge(&["bundle", "p"])
            .exits(1)
            .says("CE")
            .says("without your own flags");
    }
    for value in [
        "cfg!(local)",
        "option_env!(\"MINE\").is_some()",
        "std::env::var(\"MINE\").is_ok()",
    ] {
        let workspace = Workspace::solved_by(&rust(&format!("println!(\"{{}}\", {value})")))
            .with_variable("MINE", "1");
        workspace
            .write("judge.toml", "[languages.rust]\nflags = ['--cfg', 'local']")
            .case("p/1", "", "true");
        workspace.judge(&[]).exits(0);
        workspace
            .judge(&["bundle", "p"])
            .exits(1)
            .says("got false")
            .says("does better when it is not bundled");
    }
}

#[test]
fn a_profile_has_its_own_flags_and_may_not_define_online_judge() {
    let source = "#ifndef ONLINE_JUDGE\n#include \"mine.h\"\n#else\n#define N 1\n#endif\nint main() { printf(\"%d\", N); }";
    let Some(workspace) = in_cpp(source) else {
        return;
    };
    workspace.write("solutions/mine.h", "#ifndef N\n#define N 2\n#endif");
    assert!(!bundled(&workspace, &["--for", "codeforces"], "1").contains("N 2"));
    let kattis = ["bundle", "p", "--for", "kattis"];
    workspace
        .judge(&kattis)
        .exits(1)
        .says("got 2")
        .says("kattis does not define ONLINE_JUDGE");
    workspace.write("judge.toml", "[judges.kattis.cpp]\nflags = ['-DN=1']");
    workspace.judge(&kattis).exits(0).says("#define N 2");
    workspace.write("judge.toml", "[judges.kattis.cpp]\nflag = []");
    workspace
        .judge(&kattis)
        .exits(2)
        .says("judge.toml:2")
        .says("did you mean `flags`?");

    let both = "println!(\"{}\", cfg!(ONLINE_JUDGE) || std::env::var(\"ONLINE_JUDGE\").is_ok())";
    Workspace::solved_by(&rust(both))
        .case("p/1", "", "false")
        .judge(&kattis)
        .exits(0);
}

#[test]
fn a_header_appears_once_wherever_it_is_first_included() {
    let source = "#if __cplusplus >= 201703L\n#include \"once.h\"\n#include \"guarded.h\"\n#endif\n#include \"once.h\"\n#include \"guarded.h\"\n\
        int main() {\nint n = one() + two();\n#include \"step.h\"\n#include \"step.h\"\nprintf(\"%d\", n); }";
    let Some(workspace) = in_cpp(source) else {
        return;
    };
    workspace
        .write("solutions/once.h", "#pragma once\nint one() { return 1; }")
        .write(
            "solutions/guarded.h",
            "#if !defined(G)\n#define G \\\n 2\nint two() { return G; }\n#endif",
        )
        .write("solutions/step.h", "n *= 2;");
    let text = bundled(&workspace, &[], "12");
    assert_eq!(
        ["int one", "int two", "n *= 2"].map(|code| text.matches(code).count()),
        [1, 1, 2]
    );
}

#[test]
fn what_is_taken_only_if_it_is_there_is_not_there_on_the_judge() {
    let source = "#if __has_include(\"debug.h\")\n#include \"debug.h\"\n#elif __has_include(<elf.h>)\n#define N 3\n#else\n#define N 1\n#endif\nint main() { printf(\"%d\", N); }";
    let Some(workspace) = in_cpp(source) else {
        return;
    };
    assert!(
        !bundled(
            workspace.write("solutions/debug.h", "#define N 2"),
            &[],
            "1"
        )
        .contains("N 2")
    );
}

#[test]
fn provided_headers_stay_and_a_file_may_include_itself() {
    let source = "#if !__INCLUDE_LEVEL__\n#include __FILE__\nint main() { printf(\"%d\", one()); }\n#else\n#include <atcoder/all>\n#endif\n";
    let Some(workspace) = in_cpp(source) else {
        return;
    };
    workspace
        .write("solutions/atcoder/all", "int one() { return 1; }")
        .case("p/1", "", "1");
    workspace.write(
        "solutions/p.cpp",
        source.replace("#else", "#else\n#include <cstdio>"),
    );
    workspace
        .judge(&["bundle", "p", "--for", "atcoder"])
        .exits(0)
        .never_says("return 1");
    workspace
        .judge(&["bundle", "p", "--for", "codeforces"])
        .exits(0)
        .says("return 1");
}

#[test]
fn undefined_behaviour_on_a_small_case_gets_a_warning_with_its_real_line() {
    let source = "#include \"x.h\"\nint main() { int n; scanf(\"%d\", &n); puts(grown(n) ? \"ok\" : \"ok\"); }";
    let Some(workspace) = in_cpp(source) else {
        return;
    };
    workspace
        .write("solutions/x.h", "\nint grown(int n) { return n * n; }")
        .case("p/1", "3", "ok");
    workspace
        .judge(&["bundle", "p"])
        .exits(0)
        .never_says("warning");
    let outcome = workspace
        .case("p/2", "100000", "ok")
        .judge(&["bundle", "p"]);
    assert!(
        outcome
            .exits(0)
            .says("warning:")
            .says("on 2: overflow at solutions/x.h:2")
            .stdout
            .contains("grown")
    );
}

#[test]
fn a_case_with_no_answer_only_has_to_run_cleanly() {
    let workspace = Workspace::solved_by(&rust(
        r#"println!("{}", 6 / line().trim().parse::<i32>().unwrap())"#,
    ));
    workspace
        .write("cases/p/1.in", "2")
        .judge(&["bundle", "p"])
        .exits(0)
        .says("ran cleanly on 1 case");
    workspace
        .case("p/2", "3", "2")
        .judge(&["bundle", "p"])
        .exits(0)
        .says("AC on 1 case, and ran cleanly");
    workspace
        .write("cases/p/3.in", "0")
        .judge(&["bundle", "p"])
        .exits(1)
        .says("RE");
}

#[test]
fn a_solution_that_fails_by_itself_can_be_checked_only_for_building() {
    let workspace = Workspace::solved_by(ECHO);
    workspace.case("p/1", "1 2", "2 1");
    workspace
        .judge(&["bundle", "p"])
        .exits(1)
        .says("fails the same cases")
        .says("--verify compile");
    let compile = ["bundle", "p", "--verify", "compile", "--for", "atcoder"];
    assert_eq!(
        workspace
            .judge(&compile)
            .exits(0)
            .says("was not run")
            .stdout,
        ECHO
    );
    workspace
        .write("solutions/p.rs", "fn main() { let gen = 1; }")
        .judge(&compile)
        .exits(1)
        .says("CE");
}

#[test]
fn includes_are_read_as_the_preprocessor_reads_them() {
    let source = r#"#define ERR "error: "
void complain() { puts(ERR"x("); }
#include "one.h"
int brace(char c) { switch (c) { case'"': return u8'a'; } return 0; } /*
#include "absent.h" */
// C:\
#include "absent.h"
#include \
  "two.h"
#if 1 /* The test
  goes on. */ && 0
#include "absent.h"
#endif
#define NAME(include) \
  #include
%:include <sub//it's.h> // Not /* a block.
int main() { printf("%d%s", one() + two() + three(), NAME(x)); }
"#;
    let Some(workspace) = in_cpp(source) else {
        return;
    };
    workspace
        .write(
            "solutions/one.h",
            "// A remark.\nint one() { return sizeof R\"(\n  // )\" - 6; }",
        )
        .write(
            "solutions/two.h",
            "#define TWO 1 /*\n*/ + 1\nint two() { return TWO; }",
        )
        .write("solutions/sub/it's.h", "int three() { return 3; }");
    let text = bundled(&workspace, &[], "6x");
    workspace.write(
        "judge.toml",
        format!("[judges.tight]\nsize_limit = {}", text.len() - 1),
    );
    assert!(!bundled(&workspace, &["--for", "tight"], "6x").contains("A remark"));
}
