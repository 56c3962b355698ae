//! Tests that linking statically, or with a faster linker, changes no result.

use super::same_either_way;
use crate::support::{Workspace, has, rust};

#[test]
fn a_static_link_and_a_quick_linker_change_no_result() {
    if !has("gcc") || !has("g++") {
        return;
    }
    let programs = [
        (
            "allocator.c",
            "#include <stdio.h>\nstatic long pool[1 << 16], used;\nvoid *malloc(size_t n) { return pool + (used += n / 16 * 2 + 2) - (n / 16 * 2 + 2); }\nvoid free(void *p) {}\nint main(void) { puts(\"ok\"); }",
        ),
        (
            "constructor.c",
            "#include <stdio.h>\n__attribute__((constructor)) void first(void) { putchar('o'); }\nint main(void) { putchar('k'); }",
        ),
        (
            "crash.c",
            "#include <stdlib.h>\nint main(void) { abort(); }",
        ),
        (
            "exception.cpp",
            "#include <cstdio>\nint main() { try { throw \"ok\"; } catch (const char *text) { std::puts(text); } }",
        ),
        (
            "loader.c",
            "#define _GNU_SOURCE\n#include <dlfcn.h>\n#include <stdio.h>\n#pragma weak dlsym\nint main(void) { puts(!dlsym || dlsym(RTLD_DEFAULT, \"puts\") ? \"ok\" : \"no\"); }",
        ),
        (
            "thread.cpp",
            "#include <cstdio>\n#include <thread>\nint main() { std::thread([] { std::puts(\"ok\"); }).join(); }",
        ),
    ];
    let workspace = Workspace::solved_by(&rust(
        "std::thread::spawn(|| println!(\"ok\")).join().unwrap()",
    ));
    for (name, source) in programs {
        workspace.write(&format!("solutions/p/{name}"), source);
    }
    // With a generator, C++ is linked statically too.
    workspace
        .write("cases/p/generator.c", "int main(void) {}")
        .case("p/1", "", "ok");
    same_either_way(&workspace, &[]).verdicts("AC AC AC RE AC AC AC");
}
