//! Tests of `judge bundle` on a solution's own Rust modules and C++ headers, and of its options.

use std::process::Command;

use crate::support::{ECHO, Outcome, Workspace, has};

/// Bundles the problem `p`, checks with nothing but a compiler that the bundle prints `prints`, and
/// returns its text.
#[track_caller]
pub fn bundled(workspace: &Workspace, flags: &[&str], prints: &str) -> String {
    workspace.case("p/1", "", prints);
    let outcome = workspace.judge(&[&["bundle", "p"], flags].concat());
    outcome.exits(0).says("AC on 1 case");
    let alone = Workspace::empty();
    let is_rust = workspace.path("solutions/p.rs").exists();
    let compile = if is_rust {
        "rustc --edition 2021 --cfg ONLINE_JUDGE main.rs"
    } else {
        "g++ -DONLINE_JUDGE -x c++ main.rs -o main"
    };
    alone.write("main.rs", &outcome.stdout);
    let run = Command::new("sh")
        .args(["-c", &format!("{compile} && ./main </dev/null")])
        .current_dir(&alone.root)
        .output();
    assert_eq!(Outcome::from(run.unwrap()).exits(0).stdout.trim(), prints);
    outcome.stdout
}

#[test]
fn a_file_that_stands_alone_comes_out_byte_for_byte() {
    let source = "\u{feff}// mod library;\r\n#[cfg(local)] mod debug;\r\nfn main() {   println!(\"include!(x)\") }";
    let workspace = Workspace::solved_by(source);
    assert_eq!(bundled(&workspace, &[], "include!(x)"), source);
}

#[test]
fn modules_and_included_files_are_inlined_after_the_users_code() {
    let own = "// My comment stays.\nfn main() {\n    let n: i32 = 2 * include!(\"n.txt\");\n    println!(\"{} {} {n} {} {}\", twice!(library::a::b::B), odd::deep::D, include_str!(\"word.txt\"), inline::f() + extra());\n}\n";
    let workspace = Workspace::solved_by(&format!(
        "#![allow(unused)]\n#[macro_use]\nmod library;\n#[path = \"library/odd name.rs\"]\nmod odd;\ninclude!(\"extra.txt\");\n{own}mod inline {{ pub fn f() -> u8 {{ twice!(1) }} }}\n"
    ));
    let library = "#![allow(dead_code)]\n//! Library docs.\npub mod a;\npub mod unused;\nmacro_rules! twice { ($x:expr) => { 2 * $x } }\n#[cfg(test)] mod tests { #[test] fn my_test() {} }";
    workspace
        .write("solutions/library/mod.rs", library)
        .write("solutions/library/a.rs", "pub mod b; // A remark.");
    workspace.write(
        "solutions/library/a/b.rs",
        "/// Docs.\npub const B: u8 = /* remark */ crate::odd::deep::D + \"// text\".len() as u8;",
    );
    workspace
        .write("solutions/library/unused.rs", "pub fn never_called() {}")
        .write("solutions/library/odd name.rs", "pub mod deep;");
    workspace
        .write(
            "solutions/library/deep/mod.rs",
            "\u{feff}pub const D: u8 = 1;",
        )
        .write("solutions/n.txt", "1 + 2 // three");
    workspace
        .write("solutions/word.txt", "\"a\\b\"")
        .write("solutions/extra.txt", "fn extra() -> u8 { 5 } // five");
    let text = bundled(&workspace, &[], "16 1 6 \"a\\b\" 7");
    assert!(
        text.find("// My comment stays.\nfn main() {\n    let n: i32 = 2 * ")
            .unwrap()
            < text.find("mod library").unwrap(),
        "{text}"
    );
    for dropped in [
        "docs",
        "Docs",
        "remark",
        "my_test",
        "never_called",
        "#[path",
    ] {
        assert!(!text.contains(dropped), "{dropped} in {text}");
    }
}

#[test]
fn a_bundle_that_fails_is_not_emitted() {
    let workspace = Workspace::solved_by(ECHO);
    workspace.case("p/1", "a", "b");
    assert_eq!(
        workspace
            .judge(&["bundle", "p"])
            .exits(1)
            .says("expected b, got a")
            .stdout,
        ""
    );
    workspace.judge(&["bundle", "p", "-o", "out.rs"]).exits(1);
    assert!(!workspace.path("out.rs").exists());
    assert_eq!(
        workspace
            .judge(&["bundle", "p", "--no-verify"])
            .exits(0)
            .says("not verified")
            .stdout,
        ECHO
    );
    workspace
        .write("solutions/p.rs", "fn main() { oops }")
        .judge(&["bundle", "p"])
        .exits(1)
        .says("`oops`");
}

#[test]
fn it_goes_to_a_new_file_or_to_the_clipboard() {
    let workspace = Workspace::solved_by(ECHO);
    workspace
        .case("p/1", "a", "a")
        .write("out.rs", "mine")
        .judge(&["bundle", "p", "-o", "out.rs"])
        .exits(2)
        .says("--force");
    assert_eq!(workspace.read("out.rs"), "mine");
    assert_eq!(
        workspace
            .judge(&["bundle", "p", "-o", "out.rs", "--force"])
            .exits(0)
            .stdout,
        ""
    );
    assert_eq!(workspace.read("out.rs"), ECHO);
    workspace
        .judge(&["bundle", "p", "-o", "solutions/p.rs", "--force"])
        .exits(2)
        .says("the solution itself");

    workspace
        .write("../bin/pbcopy", "#!/bin/sh\ncat > copied\n")
        .chmod("../bin/pbcopy", 0o755);
    let path = format!(
        "{}:{}",
        workspace.path("../bin").display(),
        std::env::var("PATH").unwrap()
    );
    let workspace = workspace.with_variable("PATH", path);
    workspace
        .judge(&["bundle", "p", "--copy"])
        .exits(0)
        .says("copied to the clipboard");
    assert_eq!(workspace.read("copied"), ECHO);
}

#[test]
fn a_profile_sets_the_edition_and_the_size_limit() {
    let workspace = Workspace::solved_by(
        "mod library;\nfn main() { let gen = library::big::f(); println!(\"{gen}\") }\n",
    );
    let lines = "        total   =   total   -   -1  ;\n".repeat(100);
    workspace
        .write("solutions/library/mod.rs", "pub mod big;")
        .write(
            "solutions/library/big.rs",
            format!("pub fn f<'a>() -> i32 {{ let mut total = 1 .min(0); {lines} total }}"),
        );
    let plain = bundled(&workspace, &["--for", "codeforces"], "100");
    workspace
        .judge(&["bundle", "p", "--for", "atcoder"])
        .exits(1)
        .says("`gen`");
    workspace.write(
        "judge.toml",
        "[judges.tiny]\nsize_limit = '2 KB'\n[judges.kattis]\nsize_limit = 1000",
    );
    assert!(plain.len() > 2048 && bundled(&workspace, &["--for", "tiny"], "100").len() <= 2048);
    assert_eq!(
        workspace
            .judge(&["bundle", "p", "--for", "kattis"])
            .exits(1)
            .says("largest parts are library::big (1.")
            .stdout,
        ""
    );
    workspace
        .judge(&["bundle", "p", "--for", "codeforce"])
        .exits(2)
        .says("did you mean `codeforces`?");
}

#[test]
fn local_headers_are_inlined_once() {
    if !has("g++") {
        return;
    }
    let workspace = Workspace::empty();
    let main = "#include <cstdio>\n#ifndef ONLINE_JUDGE\n#include \"debug.h\"\n#include \"library/once.h\"\n#endif\n#include \"library/a.h\" // first\n#  include \"library/once.h\"\n\
        #include <library/guarded.h>\n/*\n#include \"library/a.h\"\n*/\nconst char *text = R\"(\n#include \"library/a.h\"\n)\";\nint main() { printf(\"%d %c\", a() + Once{}.n + guarded(), text[1]); }\n";
    workspace.write("solutions/p.cpp", main).write(
        "solutions/library/once.h",
        "#pragma once\nstruct Once { int n = 1'000; };",
    );
    workspace.write(
        "solutions/library/guarded.h",
        "#ifndef G\n#define G\n#include \"a.h\"\nint guarded() { return '\"' - 14; }\n#endif\n",
    );
    workspace.write("solutions/library/a.h", "#pragma once\n#include \"once.h\"\n#include \"../library/guarded.h\"\n// A remark.\nint a() { return 3; }\n");
    let text = bundled(&workspace, &[], "1023 #");
    assert_eq!(
        [
            text.matches("int a()").count(),
            text.matches("int guarded()").count(),
            text.matches("#pragma").count()
        ],
        [1, 1, 0]
    );
    workspace.write(
        "judge.toml",
        format!("[judges.tight]\nsize_limit = {}", text.len() - 1),
    );
    assert!(!bundled(&workspace, &["--for", "tight"], "1023 #").contains("remark"));
}

#[test]
fn what_cannot_be_inlined_is_named() {
    let rows = [
        (
            "python3",
            "p.py",
            "import sys\nimport numpy\n",
            "x.py",
            "",
            "solutions/p.py:2: `numpy`",
        ),
        (
            "g++",
            "p.cpp",
            "#include <elf.h>\nint main() {}",
            "x.h",
            "",
            "solutions/p.cpp:1: `<elf.h>`",
        ),
        (
            "g++",
            "p.cpp",
            "#define H \"x.h\"\n#include H\nint main() {}",
            "x.h",
            "",
            "p.cpp:2: a macro names the header \"x.h\"",
        ),
        (
            "go",
            "p.go",
            "package main\nimport _ \"mine/x\"\nfunc main() {}",
            "../go.mod",
            "module mine\n",
            "`mine/x`",
        ),
        (
            "node",
            "p.js",
            "require('./helper.js')\n",
            "helper.js",
            "",
            "`./helper.js`",
        ),
        (
            "rustc",
            "p.rs",
            "fn main() { include_str!(concat!(\"a\", \".md\")); }",
            "a.md",
            "",
            "include_str!(concat!",
        ),
    ];
    for (compiler, file, source, helper, text, name) in rows {
        if !has(compiler) {
            continue;
        }
        let workspace = Workspace::empty();
        workspace
            .write(&format!("solutions/{file}"), source)
            .write(&format!("solutions/{helper}"), text)
            .write("x/x.go", "package x")
            .case("p/1", "", "");
        assert_eq!(
            workspace
                .judge(&["bundle", "p", "--no-verify"])
                .exits(2)
                .says("cannot bundle")
                .says(name)
                .stdout,
            ""
        );
    }
}

#[test]
fn a_test_for_an_inlined_header_still_holds() {
    let source = "#include <cstdio>\n#if __has_include(\"library/x.h\") && !__has_include(\"none.h\")\n#include \"library/x.h\"\n#else\n#define N 2\n#endif\nint main() { printf(\"%d\", N); }";
    if has("g++") {
        bundled(
            Workspace::empty()
                .write("solutions/p.cpp", source)
                .write("solutions/library/x.h", "#define N 1"),
            &[],
            "1",
        );
    }
}

#[test]
fn a_glob_from_a_module_that_a_macro_makes_is_followed_once() {
    let workspace = Workspace::solved_by("mod library;\nfn main() { library::say() }");
    let library = "macro_rules! make { () => { pub mod made { pub fn say() { println!(\"ok\") } } } }\nmake!();\npub use self::made::*;";
    workspace
        .write("solutions/library/mod.rs", library)
        .case("p/1", "", "ok")
        .judge(&["bundle", "p"])
        .exits(0);
}
