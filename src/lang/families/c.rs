//! C and C++.

use std::collections::BTreeSet;
use std::path::Path;

use super::c_reports::{crash, suspicion};
use crate::compile::{
    Build, BuildError, BuildRequest, Compilation, Driver, Inputs, Variant, compile_and_link,
    linked_stack, stack_option,
};
use crate::error::Result;
use crate::lang::c_text::{Hide, defines, directive, mask};
use crate::lang::family::{Family, Libraries};
use crate::lang::headers::{
    OwnFile, note_candidates, note_headers_of_all_sources, note_rivals, own_files,
};
use crate::lang::warnings::asks_for_warnings;
use crate::lang::{checks, debug, precompiled};
use crate::process::{PLATFORM, shell};

/// Less those that contest code is full of, to no harm.
const USUAL_WARNINGS: &str = "-Wall -Wno-sign-compare -Wno-unused-result -Wno-unused-function \
    -Wno-unknown-pragmas -Wno-char-subscripts -Wno-unused-local-typedefs";

pub const C: Family = Family {
    name: "c",
    keys: r#"
extensions = ["c"]
compile = ["gcc", "-MD", "-MF", "{deps}", "{includes}", "-o", "{binary}", "{sources}", "-DONLINE_JUDGE", "-pthread", "{flags}", "-lm"]
flags = ["-O2", "-std=gnu17"]
static_flags = ["-static"]
diagnostic_flags = ["-O0", "-g", "-fsanitize=address,undefined", "-fno-sanitize-recover=all"]
run = ["{binary}"]
version = ["--version"]
"#,
    templates: &[("solution", include_str!("../templates/solution.c"))],
    compilers: &["cc", "g++", "c++", "clang"],
    prepare,
    compile: |build, compilation, out, inputs| {
        let folder = build.root().join(out);
        debug::compile_with_fallbacks(compilation, &folder, |attempt| {
            compile(build, attempt, out, inputs)
        })
    },
    crash,
    suspicion,
    libraries: Libraries::Headers,
    has_main: |text| defines(&mask(text, Hide::CommentsAndLiterals), "main"),
    ..Family::PLAIN
};

pub const CPP: Family = Family {
    name: "cpp",
    keys: r#"
extensions = ["cpp", "cc", "cxx", "c++", "C"]
compile = ["g++", "-pipe", "-MD", "-MF", "{deps}", "{includes}", "-o", "{binary}", "{sources}", "-DONLINE_JUDGE", "-pthread", "{flags}"]
flags = ["-O2", "-std=gnu++20"]
static_flags = ["-static"]
diagnostic_flags = ["-O0", "-g", "-fsanitize=address,undefined", "-fno-sanitize-recover=all", "-D_GLIBCXX_ASSERTIONS"]
run = ["{binary}"]
version = ["--version"]
"#,
    templates: &[
        ("solution", include_str!("../templates/solution.cpp")),
        ("generator", include_str!("../templates/generator.cpp")),
        ("checker", include_str!("../templates/checker.cpp")),
        ("interactor", include_str!("../templates/interactor.cpp")),
    ],
    prepare: prepare_cpp,
    compile: |build, compilation, out, inputs| {
        let folder = build.root().join(out);
        debug::compile_with_fallbacks(compilation, &folder, |attempt| {
            compile_cpp(build, attempt, out, inputs)
        })
    },
    ..C
};

fn prepare_cpp(build: &Build, compilation: &mut Compilation) -> Result<()> {
    // Its static libraries are slow to link.
    compilation.links_statically &= build.request.runs_often;
    prepare(build, compilation)
}

fn compile_cpp(
    build: &mut Build,
    compilation: &Compilation,
    out: &Path,
    inputs: &mut Inputs,
) -> Result<(), BuildError> {
    let Some(header) = precompiled::find(build, compilation)? else {
        request_diagnostic_header(build, compilation)?;
        return compile(build, compilation, out, inputs);
    };
    inputs.include(&header.inputs);
    // g++ looks for the .gch in each include folder, and passes over one that does not fit.
    let with_header = compilation.with_flags([Path::new("-I"), &header.folder]);
    let outcome = compile(build, &with_header, out, inputs);
    inputs.forget_files(|file| file.starts_with(&header.folder));
    match outcome {
        // The error is the user's only if it is there without the header too.
        Err(BuildError::DoesNotCompile(_)) => compile(build, compilation, out, inputs),
        outcome => outcome,
    }
}

/// With its header made beforehand, the first wrong answer is explained at once.
fn request_diagnostic_header(build: &mut Build, optimised: &Compilation) -> Result<()> {
    let language = optimised.language;
    if optimised.variant != Variant::Optimised || language.diagnostic_flags.is_empty() {
        return Ok(());
    }
    let mut diagnostic_build = Build {
        builder: build.builder,
        runner: build.runner,
        request: BuildRequest {
            variant: Variant::Diagnostic,
            ..build.request
        },
        consulted: Vec::new(),
    };
    let entry = diagnostic_build.root().join(&optimised.entry);
    let mut diagnostic = Compilation::new(&diagnostic_build, language, &entry)?;
    diagnostic.driver = optimised.driver;
    prepare_cpp(&diagnostic_build, &mut diagnostic)?;
    precompiled::request(&mut diagnostic_build, &diagnostic)
}

fn prepare(build: &Build, compilation: &mut Compilation) -> Result<()> {
    let folders = build.search_from(&compilation.folder);
    compilation.values.set(
        "includes",
        folders.into_iter().flat_map(|it| ["-idirafter".into(), it]),
    );
    compilation.links_statically |= PLATFORM.mixes_up_libraries;
    if compilation.driver == Driver::Known {
        compilation.linked_stack = linked_stack(build);
        checks::narrow(compilation);
    }
    if compilation.is_adjustable() {
        // On Windows, testlib's validators would insist on CRLF, and inputs never have it.
        compilation.added_flags.extend(
            (PLATFORM.prints_returns && build.request.is_tool).then(|| "-DFOR_LINUX".into()),
        );
        let forbids_warnings = compilation.flags.iter().any(|flag| flag == "-Werror");
        let flags = match (compilation.variant, asks_for_warnings(compilation.language)) {
            // A report needs only line numbers, which are quicker to make than all symbols.
            (Variant::Diagnostic, _) => "-g1 -Wconversion -Wno-sign-conversion -Wno-error",
            (_, false) => USUAL_WARNINGS,
            (_, true) if forbids_warnings => "",
            (_, true) => "-Wuninitialized",
        };
        compilation
            .added_flags
            .extend(flags.split_whitespace().map(Into::into));
        if compilation.variant.has_checks() {
            prepare_checks(build, compilation)?;
        }
    } else if compilation.is_local {
        debug::keep_off_local_files(build.root(), compilation, &BTreeSet::new());
    }
    Ok(())
}

fn prepare_checks(build: &Build, compilation: &mut Compilation) -> Result<()> {
    // Fast readers load words from any address, which every judge's processor allows.
    compilation
        .added_flags
        .push("-fno-sanitize=alignment".into());
    if compilation
        .added_flags
        .iter()
        .any(|flag| flag == "-D_GLIBCXX_ASSERTIONS")
    {
        // These are the same assertions in Clang's own library, which macOS has.
        compilation
            .added_flags
            .push("-D_LIBCPP_HARDENING_MODE=_LIBCPP_HARDENING_MODE_EXTENSIVE".into());
    }
    let own = own_files(build.root(), compilation);
    debug::allow_own_allocator(compilation, &own);
    if compilation.variant == Variant::Debug {
        let keeps_streams =
            debug::keep_c_off_local_files(compilation, &own, build.request.settings);
        debug::add_debug_headers(build, compilation, keeps_streams)?;
    }
    Ok(())
}

fn compile(
    build: &mut Build,
    compilation: &Compilation,
    out: &Path,
    inputs: &mut Inputs,
) -> Result<(), BuildError> {
    // The default linker is a fifth of the time from an edit to a verdict.
    let is_installed = |name: &&str| shell::find_program(&format!("ld.{name}"), out).is_some();
    let linker = ["lld", "gold"]
        .into_iter()
        .filter(|_| PLATFORM.has_quick_linking)
        .find(is_installed)
        .map(|it| format!("-fuse-ld={it}"));
    let stack = stack_option(build, compilation, "-dumpmachine")?.map(|it| format!("-Wl,{it}"));
    let mut compilation = compilation
        .with_flags(stack)
        .with_flags(checks::handler_flags(build, compilation)?);
    let own = own_files(build.root(), &compilation);
    if PLATFORM.has_quick_linking && needs_shared_libraries(&own) {
        compilation.links_statically = false;
    }
    note_candidates(build, &compilation, &own, inputs)?;
    compile_and_link(build, &compilation, linker, out, inputs)?;
    note_headers_of_all_sources(build, &compilation, inputs)?;
    note_rivals(build.root(), &compilation, &own, inputs);
    Ok(())
}

/// Whether a program uses a part of the C library that may work differently when it is linked
/// statically. Before glibc 2.34, for example, joining a `std::thread` then crashes.
fn needs_shared_libraries(own: &[OwnFile]) -> bool {
    let signs = [
        "thread",
        "async",
        "call_once",
        "condition_variable",
        "dlopen",
        "dlsym",
        "iconv",
        "locale",
        "getpw",
    ];
    own.iter().any(|file| {
        // Many templates include every standard header, and use few.
        let mut lines = file
            .code
            .lines()
            .filter(|line| !matches!(directive(line), Some(("include", _))));
        lines.any(|line| signs.iter().any(|sign| line.contains(sign)))
    })
}
