//! Tests that the build cache notices a new header that the compiler never reported looking for.
//! Edits to files that it did read are tested in `builds/stale_builds.rs`.

use super::same_either_way;
use crate::support::{Workspace, has};

const MAIN: &str = "\n#ifndef V\n#define V 1\n#endif\nint printf(const char *, ...);\nint main(void) { printf(\"%d\", V); }";

#[test]
fn a_cached_build_changes_no_result_when_a_header_appears() {
    if !has("gcc") {
        return;
    }
    let workspace = Workspace::empty();
    // The judge cannot see this script's folder in any flag, as it cannot see /usr/local/include.
    workspace
        .write("bin/gcc", "#!/bin/sh\nexec gcc -isystem installed \"$@\"")
        .chmod("bin/gcc", 0o755);
    workspace.write(
        "judge.toml",
        "languages.c.compile = ['bin/gcc', '-MD', '-MF', '{deps}', '{includes}', '-Iinclude', '-o', '{binary}', '{sources}', '{flags}']",
    );
    let programs = [
        (
            "macro_test",
            "#define NAME \"config.h\"\n#if __has_include(NAME)\n#include NAME\n#endif",
        ),
        (
            "wrapped_test",
            "#define HAS(name) __has_include(name)\n#if HAS(\"config.h\")\n#define V 2\n#endif",
        ),
        ("macro_include", "#define NAME \"iso646.h\"\n#include NAME"),
        (
            "installed",
            "#if __has_include(<contest.h>)\n#define V 2\n#endif",
        ),
        ("hidden_in_the_system", "#include <assert.h>"),
        ("marked", "\u{feff}#include \"stdbool.h\""),
    ];
    for (name, start) in programs {
        workspace.write(&format!("solutions/p/{name}.c"), [start, MAIN].concat());
    }
    workspace
        .case("p/1", "", "1")
        .report()
        .verdicts("AC AC AC AC AC AC");
    for header in [
        "solutions/p/config.h",
        "solutions/p/iso646.h",
        "solutions/p/stdbool.h",
        "installed/contest.h",
    ] {
        workspace.write(header, "#define V 2\n");
    }
    workspace.write(
        "include/features.h",
        "#include_next <features.h>\n#define V 2\n",
    );
    let report = same_either_way(&workspace, &[]);
    // Only glibc's <assert.h> is known to include <features.h>.
    let first = if cfg!(target_os = "linux") {
        "WA"
    } else {
        "AC"
    };
    report.verdicts(&format!("{first} WA WA WA WA WA"));
}
