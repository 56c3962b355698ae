//! Tests that the precompiled `bits/stdc++.h` changes no result, however a program includes it.

use super::same_either_way;
use crate::support::{Workspace, cpp_is_clang, has};

const HEADER: &str = "#include <bits/stdc++.h>\n";
const MAIN: &str = "int main() { std::puts(\"ok\"); }\n";
/// This prints `ok` only if the header was compiled under a `#pragma pack(1)`.
const PACKED: &str =
    "int main() { std::puts(sizeof(std::pair<char, long>) == 9 ? \"ok\" : \"no\"); }\n";

/// Gives the workspace a case, and has the header precompiled into the cache in `home`. It leaves
/// no solution behind.
fn with_precompiled_header(workspace: Workspace, home: &Workspace) -> Workspace {
    let workspace = workspace.with_variable("XDG_CACHE_HOME", &home.root);
    workspace.write(
        "judge.toml",
        "languages.cpp = { flags = ['-std=gnu++17'], diagnostic_flags = [] }",
    );
    workspace
        .write("solutions/p.cpp", [HEADER, MAIN].concat())
        .case("p/1", "", "ok");
    workspace.report().verdicts("AC");
    home.wait_for_headers(1);
    workspace.remove("solutions/p.cpp");
    workspace
}

#[test]
fn the_real_header_may_be_included_again_and_before_its_extensions() {
    if !has("g++") || cpp_is_clang() {
        return;
    }
    let home = Workspace::empty();
    let workspace = with_precompiled_header(Workspace::empty(), &home);
    let includes = "#include \"again.h\"\n#include <bits/extc++.h>\n";
    let main = "int main() { std::cout << \"ok\"; }\n";
    workspace
        .write("solutions/again.h", ["#pragma once\n", HEADER].concat())
        .write("solutions/p.cpp", [HEADER, HEADER, includes, main].concat());
    same_either_way(&workspace, &[]).verdicts("AC");
}

#[test]
fn the_precompiled_header_changes_no_result() {
    if !has("g++") || cpp_is_clang() {
        return;
    }
    let home = Workspace::empty();
    let workspace =
        with_precompiled_header(Workspace::empty().with_small_standard_header(&home), &home);
    workspace.write("solutions/packing.h", "#  pragma pack(1)\n");
    let asserts = "#include <cassert>\nint main() { assert(0); std::puts(\"ok\"); }";
    let warns = "int main() { int unused; std::printf(\"%d\", __COUNTER__); }";
    let broken = "int main() { std::vector<int>().nothing(); }";
    let programs = [
        ("a_plain", ["", HEADER, MAIN]),
        ("b_twice", [HEADER, HEADER, MAIN]),
        ("c_macro_first", ["#define NDEBUG\n", HEADER, asserts]),
        ("d_pragma_first", ["_Pragma(\"pack(1)\")\n", HEADER, PACKED]),
        (
            "e_pragma_in_a_header",
            ["#include \"packing.h\"\n", HEADER, PACKED],
        ),
        ("f_warns", ["", HEADER, warns]),
        ("g_broken", ["", HEADER, broken]),
    ];
    for (name, parts) in programs {
        workspace.write(&format!("solutions/p/{name}.cpp"), parts.concat());
    }
    same_either_way(&workspace, &[]).solution_verdicts("AC AC AC AC AC WA CE");

    // Whatever goes wrong with the header, the solution is not blamed.
    let cached_files = home.files("judge");
    let forwarder = cached_files
        .iter()
        .find(|file| file.ends_with("bits/stdc++.h"))
        .unwrap();
    let forwarder = format!("judge/{forwarder}");
    let size = home.read(&forwarder).len();
    home.write(&forwarder, format!("{:size$}", "#error damaged"));
    workspace
        .remove("solutions/p")
        .write("solutions/p.cpp", [HEADER, HEADER, MAIN].concat());
    workspace.report().verdicts("AC");
}

#[test]
fn the_real_header_with_run_time_checks_still_catches_a_bad_index() {
    if !has("g++") || cpp_is_clang() {
        return;
    }
    let home = Workspace::empty();
    let workspace = Workspace::empty().with_variable("XDG_CACHE_HOME", &home.root);
    let reading = |index: usize| {
        format!(
            "{HEADER}int main() {{ std::vector<int> v(1); v.reserve(2); std::printf(\"%d\", v[{index}] * 0 + {index}); }}"
        )
    };
    workspace
        .write("solutions/p.cpp", reading(0))
        .case("p/1", "", "0");
    workspace.report().verdicts("AC");
    home.wait_for_headers(2);
    workspace.write("solutions/p.cpp", reading(1));
    workspace
        .json(&[])
        .verdicts("WA")
        .hint(0, "index out of range");
}
