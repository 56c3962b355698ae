//! Tests that the precompiled `bits/stdc++.h` changes no result, however a program includes it.

use super::{assert_same, without_shortcuts};
use crate::support::{Workspace, cpp_is_clang, has};

const HEADER: &str = "#include <bits/stdc++.h>\n";
const MAIN: &str = "int main() { std::cout << \"ok\"; }\n";
/// Its `ok` needs the header to be compiled under a `#pragma pack(1)`.
const PACKED: &str =
    "int main() { std::puts(sizeof(std::pair<char, long>) == 9 ? \"ok\" : \"no\"); }\n";

#[test]
fn the_precompiled_header_changes_no_result() {
    if !has("g++") || cpp_is_clang() {
        return;
    }
    let home = Workspace::empty();
    let workspace = Workspace::empty().with_variable("XDG_CACHE_HOME", &home.root);
    workspace.write(
        "judge.toml",
        "languages.cpp = { flags = ['-std=gnu++17'], diagnostic_flags = [] }",
    );
    workspace
        .write("solutions/p.cpp", [HEADER, MAIN].concat())
        .case("p/1", "", "ok");
    workspace.report().verdicts("AC");
    home.wait_for_headers(1);

    workspace.write("solutions/again.h", ["#pragma once\n", HEADER].concat());
    workspace.write("solutions/packing.h", "#  pragma pack(1)\n");
    let programs = [
        (
            "a_twice",
            [HEADER, HEADER, "#include \"again.h\"\n", MAIN].concat(),
        ),
        (
            "b_extensions",
            [HEADER, "#include <bits/extc++.h>\n", MAIN].concat(),
        ),
        (
            "c_macro_first",
            [
                "#define NDEBUG\n",
                HEADER,
                "#include <cassert>\nint main() { assert(0); std::cout << \"ok\"; }",
            ]
            .concat(),
        ),
        (
            "d_pragma_first",
            ["_Pragma(\"pack(1)\")\n", HEADER, PACKED].concat(),
        ),
        (
            "e_pragma_in_a_header",
            ["#include \"packing.h\"\n", HEADER, PACKED].concat(),
        ),
        (
            "f_warns",
            [
                HEADER,
                "int main() { int unused; std::cout << __COUNTER__; }",
            ]
            .concat(),
        ),
        (
            "g_broken",
            [HEADER, "int main() { std::vector<int>().nothing(); }"].concat(),
        ),
    ];
    for (name, source) in programs {
        workspace.write(&format!("solutions/p/{name}.cpp"), source);
    }
    let args = ["--no-explain", "--format", "json"];
    let with = workspace.report();
    with.solution_verdicts("AC AC AC AC AC AC WA CE");
    assert_same(&with, &without_shortcuts(&workspace, &args).into());

    // Whatever goes wrong with the header, the solution is not blamed.
    let forwarder = home
        .files("")
        .into_iter()
        .find(|file| file.ends_with("bits/stdc++.h"))
        .unwrap();
    let size = home.read(&forwarder).len();
    home.write(&forwarder, format!("{:size$}", "#error damaged"));
    workspace
        .remove("solutions/p")
        .write("solutions/p.cpp", [HEADER, HEADER, MAIN].concat());
    workspace.report().verdicts("AC");
}
