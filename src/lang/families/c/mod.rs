//! Describes C and C++, which are built by GCC or Clang. Each is a [`Family`]: a language's default
//! settings, with the code that builds its programs and reads their crashes.
//!
//! - `flags` chooses the flags that are added to the user's.
//! - `compiling` runs the compiler, and records the headers that it read.
//! - `mingw_ubsan` gives checks for undefined behaviour to GCC on Windows.
//! - `crash` and `warnings` read what a program and its compiler print.
//! - `edits` lists the small edits of a source.

mod compiling;
mod crash;
mod edits;
mod flags;
mod mingw_ubsan;
mod warnings;

use crate::lang::family::{Family, Libraries};
use crate::lang::scan::c::{Hide, defines_function, mask};

pub const C: Family = Family {
    name: "c",
    default_settings: r#"
extensions = ["c"]
compile = ["gcc", "-MD", "-MF", "{deps}", "{includes}", "-o", "{binary}", "{sources}", "-DONLINE_JUDGE", "-pthread", "{flags}", "-lm"]
flags = ["-O2", "-std=gnu17"]
static_flags = ["-static"]
diagnostic_flags = ["-O0", "-g", "-fsanitize=address,undefined", "-fno-sanitize-recover=all"]
run = ["{binary}"]
version = ["--version"]
"#,
    templates: &[("solution", include_str!("../../templates/solution.c"))],
    compilers: &["cc", "g++", "c++", "clang"],
    prepare: flags::prepare_c,
    compile: compiling::compile_c,
    parse_crash: crash::parse_crash,
    classify_warning: warnings::classify_warning,
    libraries: Libraries::Headers,
    has_main: |text| defines_function(&mask(text, Hide::CommentsAndLiterals), "main"),
    editing: Some(&edits::C_EDITING),
    ..Family::PLAIN
};

pub const CPP: Family = Family {
    name: "cpp",
    default_settings: r#"
extensions = ["cpp", "cc", "cxx", "c++", "C"]
compile = ["g++", "-pipe", "-MD", "-MF", "{deps}", "{includes}", "-o", "{binary}", "{sources}", "-DONLINE_JUDGE", "-pthread", "{flags}"]
flags = ["-O2", "-std=gnu++20"]
static_flags = ["-static"]
diagnostic_flags = ["-O0", "-g", "-fsanitize=address,undefined", "-fno-sanitize-recover=all", "-D_GLIBCXX_ASSERTIONS"]
run = ["{binary}"]
version = ["--version"]
"#,
    templates: &[
        ("solution", include_str!("../../templates/solution.cpp")),
        ("generator", include_str!("../../templates/generator.cpp")),
        ("checker", include_str!("../../templates/checker.cpp")),
        ("interactor", include_str!("../../templates/interactor.cpp")),
    ],
    prepare: flags::prepare_cpp,
    compile: compiling::compile_cpp,
    editing: Some(&edits::CPP_EDITING),
    ..C
};
